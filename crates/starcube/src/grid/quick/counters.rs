//! Several small counters in one packet.

use std::ops::Range;

/// The layout of a segment's counters in two words, which is what a routed packet can carry.
/// Counter i counts the keys up to pivot i.
#[derive(Clone, Copy)]
pub(super) struct Counters {
    pub(super) pivots: usize,
    bits: usize,
    /// A 1 in every counter.
    ones: u128,
}

impl Counters {
    /// How many counters fit, if none passes `longest`.
    pub(super) fn room(longest: usize) -> usize {
        128 / Self::bits(longest)
    }

    pub(super) fn new(pivots: usize, longest: usize) -> Self {
        let bits = Self::bits(longest);
        Self { pivots, bits, ones: (0..pivots).map(|pivot| 1 << (pivot * bits)).sum() }
    }

    fn bits(longest: usize) -> usize {
        longest.ilog2() as usize + 1
    }

    /// The counts of a single key.
    pub(super) fn one(&self, bucket: u8) -> u128 {
        self.ones & u128::MAX.unbounded_shl(u32::from(bucket) * self.bits as u32)
    }

    /// The places that a bucket takes among the `keys` that were counted.
    pub(super) fn places(&self, counts: u128, keys: u32, bucket: u8) -> Range<u32> {
        let up_to = |pivot: usize| (counts >> (pivot * self.bits)) as u32 & (u32::MAX >> (32 - self.bits));
        let bucket = usize::from(bucket);
        bucket.checked_sub(1).map_or(0, up_to)..if bucket < self.pivots { up_to(bucket) } else { keys }
    }
}
