//! A set of nodes that threads can add to.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A bit for each index below some length.
pub struct Bits(Vec<AtomicU64>);

impl Bits {
    /// The empty set.
    pub fn new(len: usize) -> Self {
        Self((0..len.div_ceil(64)).map(|_| AtomicU64::new(0)).collect())
    }

    /// Whether `index` is a member.
    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64].load(Relaxed) >> (index % 64) & 1 == 1
    }

    /// Returns whether `index` is new.
    #[inline]
    pub fn insert(&self, index: usize) -> bool {
        !self.contains(index)
            && self.0[index / 64].fetch_or(1 << (index % 64), Relaxed) >> (index % 64) & 1 == 0
    }

    /// Returns whether `index` was there.
    #[inline]
    pub fn remove(&mut self, index: usize) -> bool {
        let word = self.0[index / 64].get_mut();
        std::mem::replace(word, *word & !(1 << (index % 64))) >> (index % 64) & 1 == 1
    }

    pub(crate) fn words(&self) -> &[AtomicU64] {
        &self.0
    }
}

/// The members of word number `index` of a set.
#[inline]
pub fn members(index: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(64 * index + bit as usize)
    })
}
