//! Who is at each node of a region, and which links are taken, within one step.

use crate::meter::{Counts, REGION};
use std::mem::take;

/// It is all zero between uses.
pub(super) struct Scratch {
    queues: Vec<u32>,
    /// A bit for each node, port by port.
    taken: Vec<u64>,
    /// Words of `taken` for each port.
    plane: usize,
    /// The (node, port) pairs to clean, when they are few.
    touched: Vec<(usize, usize)>,
}

impl Scratch {
    pub(super) fn new(nodes: usize, ports: usize) -> Self {
        let plane = nodes.div_ceil(64);
        Self { queues: vec![0; nodes], taken: vec![0; plane * ports], plane, touched: Vec::new() }
    }

    /// Promises that only these claims will be made, so that cleaning need not visit every node.
    pub(super) fn expect_only(&mut self, claims: impl Iterator<Item = (u16, usize)>) {
        self.touched.extend(claims.map(|(node, port)| (node as usize % REGION, port)));
    }

    #[inline(always)]
    pub(super) fn claims(&mut self) -> Claims<'_> {
        Claims { queues: &mut self.queues, taken: &mut self.taken, plane: self.plane }
    }

    /// Ends the step, and counts each link that was taken in its port's `loads`, if there are any.
    /// Returns the longest queue.
    #[inline(always)]
    pub(super) fn clean(&mut self, loads: &mut [Counts]) -> u32 {
        let mut longest = 0;
        if self.touched.is_empty() {
            longest = self.queues.iter_mut().fold(0, |longest, queue| longest.max(take(queue)));
            if loads.is_empty() {
                self.taken.fill(0);
            }
            for (counts, taken) in loads.iter_mut().zip(self.taken.chunks_mut(self.plane)) {
                counts.add_bits(taken);
            }
        }
        for (node, port) in self.touched.drain(..) {
            let word = &mut self.taken[port * self.plane + node / 64];
            let bit = 1 << (node % 64);
            if let Some(counts) = loads.get_mut(port).filter(|_| *word & bit != 0) {
                counts.add(node);
            }
            *word &= !bit;
            longest = longest.max(take(&mut self.queues[node]));
        }
        longest
    }
}

/// The scratch, borrowed in a form that stays in registers.
pub(super) struct Claims<'a> {
    queues: &'a mut [u32],
    taken: &'a mut [u64],
    plane: usize,
}

impl Claims<'_> {
    /// Counts a packet at `node`, and takes its link. Returns whether that was free.
    #[inline(always)]
    pub(super) fn take(&mut self, node: u16, port: usize) -> bool {
        let node = usize::from(node);
        self.queues[node] += 1;
        let word = &mut self.taken[port * self.plane + node / 64];
        let bit = 1 << (node % 64);
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
