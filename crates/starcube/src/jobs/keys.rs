//! A job's keys, as one rank holds them. A single process is the rank that holds them all.

use super::report::{fingerprint, fingerprint_parts, key_word};
use crate::{Error, Key, Number, Result, Simulator};
use starcube_core::SimulatorExt;
use starcube_core::ranks::Parts;
use std::borrow::Cow;
use std::ops::Range;

/// The keys that this rank's nodes are dealt. A key goes by its place in the whole input.
pub(super) struct Dealt<'a, K: Key> {
    pub(super) parts: Parts<'a>,
    pub(super) own: Cow<'a, [K]>,
    first: usize,
}

impl<'a, K: Key> Dealt<'a, K> {
    /// Deals the input of which this rank was `given` the `part`. It moves only if the deal cuts it elsewhere.
    pub(super) fn new(sim: &'a Simulator, given: &Parts, part: &'a [K]) -> Result<Self> {
        check_order(given, part)?;
        let parts = sim.dealt(given.total());
        Ok(Self { own: given.recut(part.into(), &parts)?, first: parts.own().start, parts })
    }

    /// The key at `place`, if this rank has it.
    #[inline]
    pub(super) fn get(&self, place: usize) -> Option<K> {
        self.own.get(place.wrapping_sub(self.first)).copied()
    }

    /// The keys at these places, which every rank asks for alike.
    pub(super) fn fetch(&self, places: &[usize]) -> Result<Vec<K>> {
        self.parts.fetch(places, |place| self.own[place])
    }
}

/// What a job asks of its keys, whatever their type.
pub(super) trait Input: Sync {
    /// The value in traces of the key at `place`.
    fn number(&self, place: usize) -> Option<Number>;

    /// A fingerprint of all the keys.
    fn fingerprint(&self) -> Result<u64>;

    /// A fingerprint of the keys at these places, which every rank asks for alike.
    fn fingerprint_at(&self, places: &[usize]) -> Result<u64>;

    /// How many keys at the front of `places` are no smaller, or no larger, than the one at `bar`.
    fn no_better(&self, places: Range<usize>, bar: usize, smallest: bool) -> usize;
}

impl<K: Key> Input for Dealt<'_, K> {
    fn number(&self, place: usize) -> Option<Number> {
        self.get(place)?.number()
    }

    fn fingerprint(&self) -> Result<u64> {
        fingerprint_parts(&self.parts, &self.own, key_word)
    }

    fn fingerprint_at(&self, places: &[usize]) -> Result<u64> {
        Ok(fingerprint(&self.fetch(places)?, key_word))
    }

    fn no_better(&self, places: Range<usize>, bar: usize, smallest: bool) -> usize {
        let keys = &self.own[places.start - self.first..places.end - self.first];
        let bar = self.own[bar - self.first];
        let better = if smallest {
            keys.iter().position(|key| *key < bar)
        } else {
            keys.iter().position(|key| *key > bar)
        };
        better.unwrap_or(keys.len())
    }
}

/// Refuses keys that cannot be ordered.
pub(super) fn check_order<K: Key>(parts: &Parts, part: &[K]) -> Result {
    refuse_keys(parts, part, |key| key.partial_cmp(key).is_none(), "is NaN, which has no order; leave it out")
}

/// Refuses, on every rank, the first key that is `bad`. `why` ends the sentence.
pub(super) fn refuse_keys<K>(parts: &Parts, part: &[K], bad: impl Fn(&K) -> bool, why: &str) -> Result {
    let found = parts.team().gather(part.iter().position(bad))?;
    match found.into_iter().enumerate().find_map(|(rank, place)| Some((rank, place? + 1))) {
        None => Ok(()),
        Some((_, key)) if parts.team().is_alone() => Err(Error::Input(format!("key {key} {why}"))),
        Some((rank, key)) => Err(Error::Input(format!("key {key} of rank {rank} {why}"))),
    }
}
