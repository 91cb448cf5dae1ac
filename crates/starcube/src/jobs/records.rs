//! Choosing the smallest record that holds the keys. It changes the host's speed and nothing else.

use super::keys::Dealt;
use crate::grid::{Record, Tagged, word_record};
use crate::key::ordinal;
use crate::{Key, Result};
use rayon::prelude::*;
use std::ops::Range;

/// Work that can be done on records of any type.
pub(super) trait OnRecords {
    type Output;

    /// `record(slot)` is the key dealt to that slot, or padding.
    fn run<R: Record>(&self, record: &(dyn Fn(usize) -> R + Sync)) -> Result<Self::Output>;

    /// Must be `words.run(self)`. Written out in an `impl` that is not generic, it has the algorithms
    /// compiled once, in this crate, and not again by each program for each type of key.
    fn run_on_words(&self, words: Words) -> Result<Self::Output>;
}

/// The records of keys that have ordinals, by slot.
pub(super) enum Words<'a> {
    Narrow(&'a (dyn Fn(usize) -> Narrow + Sync)),
    Wide(&'a (dyn Fn(usize) -> Wide + Sync)),
}

impl Words<'_> {
    pub(super) fn run<W: OnRecords>(self, work: &W) -> Result<W::Output> {
        match self {
            Self::Narrow(record) => work.run(record),
            Self::Wide(record) => work.run(record),
        }
    }
}

/// Does `work` on records that order as the keys do.
pub(super) fn with_records<K: Key, W: OnRecords>(keys: &Dealt<K>, work: &W) -> Result<W::Output> {
    with_records_of(keys, |key| key, Needed::All, work)
}

/// How many of the keys will become records.
#[derive(PartialEq)]
pub(super) enum Needed {
    All,
    /// So few that narrow records would not repay a look at every key.
    Few,
}

/// Does `work` on records that order as `view` makes the keys, and equal ones in input order.
pub(super) fn with_records_of<K: Key, J: Key, W: OnRecords>(
    keys: &Dealt<K>,
    view: impl Fn(K) -> J + Sync,
    needed: Needed,
    work: &W,
) -> Result<W::Output> {
    if const { J::ORDINAL.is_none() } {
        return work
            .run(&|slot| keys.get(slot).map_or(Tagged::Pad, |key| Tagged::Key(view(key), slot as u64)));
    }
    let ordinal = |key: K| ordinal(&view(key));
    if needed == Needed::All && keys.parts.total() < u32::MAX as usize {
        let widest = |a: (u64, u64), b: (u64, u64)| (a.0.min(b.0), a.1.max(b.1));
        let span =
            |keys: &[K]| keys.iter().map(|&key| (ordinal(key), ordinal(key))).fold((u64::MAX, 0), widest);
        let span = keys.own.par_chunks(1 << 14).map(span).reduce(|| (u64::MAX, 0), widest);
        let (least, most) = keys.parts.team().reduce(span, widest)?;
        if (most - least) >> 32 == 0 {
            let record =
                |slot| keys.get(slot).map_or(Narrow::PAD, |key| Narrow::new(ordinal(key) - least, slot));
            return work.run_on_words(Words::Narrow(&record));
        }
    }
    let record =
        |slot| keys.get(slot).map_or(Wide::PAD, |key| Wide(u128::from(ordinal(key)) << 64 | slot as u128));
    work.run_on_words(Words::Wide(&record))
}

/// A 32-bit key above a 32-bit origin. Signed, because vector units compare signed words.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Narrow(i64);

impl Narrow {
    fn new(key: u64, origin: usize) -> Self {
        Self((key << 32 | origin as u64) as i64 ^ i64::MIN)
    }
}

word_record!(Narrow(i64), u32);

/// A 64-bit key above a 64-bit origin.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wide(u128);

word_record!(Wide(u128), u64);

pub(super) fn deal_records<R: Record>(slots: Range<usize>, record: &(dyn Fn(usize) -> R + Sync)) -> Vec<R> {
    slots.into_par_iter().with_min_len(1 << 14).map(record).collect()
}
