//! Who is at each node of a region, and which links are taken, within one step.

use crate::bits::members;

/// Nodes in a region: few enough that their [`Scratch`] stays in the second-level cache.
pub(super) const REGION: usize = 1 << 14;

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
        Claims { queues: &mut self.queues, taken: &mut self.taken, plane: self.plane, longest: 0 }
    }

    /// Ends the step, naming each link that was taken. They come in the order of the link meter,
    /// which is too large for the cache.
    #[inline(always)]
    pub(super) fn clean(&mut self, mut taken: impl FnMut(usize, usize)) {
        let mut clear = |port: usize, index: usize, word: &mut u64| {
            members(index, std::mem::take(word)).for_each(|node| taken(node, port))
        };
        if self.touched.is_empty() {
            self.queues.fill(0);
            for (port, words) in self.taken.chunks_mut(self.plane).enumerate() {
                words.iter_mut().enumerate().for_each(|(index, word)| clear(port, index, word));
            }
        }
        for (node, port) in self.touched.drain(..) {
            self.queues[node] = 0;
            clear(port, node / 64, &mut self.taken[port * self.plane + node / 64]);
        }
    }
}

/// The scratch, borrowed in a form that stays in registers.
pub(super) struct Claims<'a> {
    queues: &'a mut [u32],
    taken: &'a mut [u64],
    plane: usize,
    /// The longest queue so far.
    pub(super) longest: u32,
}

impl Claims<'_> {
    /// Counts a packet at `node`, and takes its link. Returns whether that was free.
    #[inline(always)]
    pub(super) fn take(&mut self, node: u16, port: usize) -> bool {
        let node = usize::from(node);
        self.queues[node] += 1;
        self.longest = self.longest.max(self.queues[node]);
        let (word, bit) = (&mut self.taken[port * self.plane + node / 64], 1 << (node % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
