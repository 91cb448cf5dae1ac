//! Successive draws from a counter-based stream.

use crate::Random;

pub(super) struct Draws {
    random: Random,
    counter: u64,
}

impl Draws {
    pub(super) fn new(random: Random) -> Self {
        Self { random, counter: 0 }
    }

    #[inline]
    pub(super) fn word(&mut self) -> u64 {
        self.counter += 1;
        self.random.word(self.counter)
    }

    #[inline]
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.counter += 1;
        self.random.below(self.counter, bound as u64) as usize
    }

    pub(super) fn permutation(&mut self, len: usize) -> Vec<u32> {
        let mut order: Vec<u32> = (0..len as u32).collect();
        for last in (1..len).rev() {
            order.swap(last, self.below(last + 1));
        }
        order
    }
}
