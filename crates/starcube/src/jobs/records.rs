//! Choosing the smallest record that holds the keys. It changes the host's speed and nothing else.

use crate::grid::{Record, Tagged};
use crate::{Key, Packet, Result};
use rayon::prelude::*;
use std::cmp::Reverse;

/// Work that can be done on records of any type.
pub(super) trait OnRecords {
    type Output;

    /// `record(slot)` is the key dealt to that slot, or padding.
    fn run<R: Record>(&self, record: &(dyn Fn(usize) -> R + Sync)) -> Result<Self::Output>;
}

/// Does `work` on records that order as the keys do.
pub(super) fn with_records<K: Key, W: OnRecords>(keys: &[K], work: &W) -> Result<W::Output> {
    with_records_of(keys, |key| key, work)
}

/// Does `work` on records that put larger keys first, and equal ones still in input order.
pub(super) fn with_descending_records<K: Key, W: OnRecords>(keys: &[K], work: &W) -> Result<W::Output> {
    with_records_of(keys, Reverse, work)
}

fn with_records_of<K: Key, J: Key, W: OnRecords>(
    keys: &[K],
    view: impl Fn(K) -> J + Sync,
    work: &W,
) -> Result<W::Output> {
    let span = |&key: &K| view(key).ordinal().map(|ordinal| (ordinal, ordinal));
    let span =
        keys.par_iter().map(span).try_reduce(|| (u64::MAX, 0), |a, b| Some((a.0.min(b.0), a.1.max(b.1))));
    let ordinal = |slot: usize| view(*keys.get(slot)?).ordinal();
    match span {
        Some((least, most)) if most.saturating_sub(least) >> 32 == 0 && keys.len() < u32::MAX as usize => {
            work.run(&|slot| ordinal(slot).map_or(Narrow::PAD, |key| Narrow::new(key - least, slot)))
        }
        Some(_) => work
            .run(&|slot| ordinal(slot).map_or(Wide::PAD, |key| Wide(u128::from(key) << 64 | slot as u128))),
        None => {
            work.run(&|slot| keys.get(slot).map_or(Tagged::Pad, |&key| Tagged::Key(view(key), slot as u64)))
        }
    }
}

/// A 32-bit key above a 32-bit origin. Signed, because vector units compare signed words.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Narrow(i64);

impl Narrow {
    fn new(key: u64, origin: usize) -> Self {
        Self((key << 32 | origin as u64) as i64 ^ i64::MIN)
    }
}

impl Packet for Narrow {
    fn item(&self) -> Option<u64> {
        (*self != Self::PAD).then_some((self.0 as u32).into())
    }

    #[inline]
    fn pack(&self, words: &mut Vec<u64>) {
        self.0.pack(words);
    }

    #[inline]
    fn unpack(words: &mut &[u64]) -> Option<Self> {
        Packet::unpack(words).map(Self)
    }
}

impl Record for Narrow {
    const PAD: Self = Self(i64::MAX);
}

/// A 64-bit key above a 64-bit origin.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wide(u128);

impl Packet for Wide {
    const WORDS: usize = 1;

    fn item(&self) -> Option<u64> {
        (*self != Self::PAD).then_some(self.0 as u64)
    }

    #[inline]
    fn pack(&self, words: &mut Vec<u64>) {
        self.0.pack(words);
    }

    #[inline]
    fn unpack(words: &mut &[u64]) -> Option<Self> {
        Packet::unpack(words).map(Self)
    }
}

impl Record for Wide {
    const PAD: Self = Self(u128::MAX);
}

pub(super) fn deal_records<R: Record>(slots: usize, record: &(dyn Fn(usize) -> R + Sync)) -> Vec<R> {
    (0..slots).into_par_iter().with_min_len(1 << 14).map(record).collect()
}
