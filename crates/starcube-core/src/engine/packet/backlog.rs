//! Real FIFO queues, for when retrying every waiting packet at every step would take quadratic time.

use starcube_net::NodeMap;

const END: u32 = u32::MAX;

/// Queues by (node, port), as lists threaded through one slab. An empty queue takes no room.
pub(super) struct Backlog<F> {
    /// Each entry, with the next in its queue or in the free list.
    slab: Vec<(Option<F>, u32)>,
    free: u32,
    /// The head and tail of each queue.
    queues: NodeMap<(u32, u32)>,
    at_node: NodeMap<u32>,
    len: usize,
}

impl<F> Default for Backlog<F> {
    fn default() -> Self {
        Self { slab: Vec::new(), free: END, queues: NodeMap::default(), at_node: NodeMap::default(), len: 0 }
    }
}

impl<F> Backlog<F> {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Makes room for `more` entries, without the slack of doubling.
    pub(super) fn reserve(&mut self, more: usize) {
        if self.len + more > self.slab.capacity() {
            self.slab.reserve_exact((self.len + more) * 9 / 8 - self.slab.len());
        }
    }

    /// Joins a queue, and returns the entries now at the node.
    pub(super) fn push(&mut self, node: u32, port: usize, entry: F) -> u32 {
        if self.free == END {
            self.free = self.slab.len() as u32;
            self.slab.push((None, END));
        }
        let slot = self.free;
        self.free = std::mem::replace(&mut self.slab[slot as usize], (Some(entry), END)).1;
        let (_, tail) = self.queues.entry((port as u64) << 32 | u64::from(node)).or_insert((slot, slot));
        if *tail != slot {
            self.slab[std::mem::replace(tail, slot) as usize].1 = slot;
        }
        self.len += 1;
        *self.at_node.entry(node.into()).and_modify(|count| *count += 1).or_insert(1)
    }

    /// The head of each queue.
    pub(super) fn heads(&self) -> impl Iterator<Item = &F> {
        self.queues.values().filter_map(|&(head, _)| self.slab[head as usize].0.as_ref())
    }

    /// Hands each head that `may_go` to `go`.
    pub(super) fn serve(&mut self, mut may_go: impl FnMut(&F) -> bool, mut go: impl FnMut(F)) {
        self.queues.retain(|&key, (head, _)| {
            let (slot, next) = &mut self.slab[*head as usize];
            let Some(entry) = slot.take_if(|entry| may_go(entry)) else { return true };
            go(entry);
            let following = std::mem::replace(next, self.free);
            self.free = std::mem::replace(head, following);
            self.len -= 1;
            let node = key & u64::from(u32::MAX);
            if *self.at_node.entry(node).and_modify(|count| *count -= 1).or_default() == 0 {
                self.at_node.remove(&node);
            }
            following != END
        });
        if self.len == 0 {
            *self = Self::default();
        } else if self.queues.len() < self.queues.capacity() / 8 {
            self.queues.shrink_to_fit();
        }
    }
}
