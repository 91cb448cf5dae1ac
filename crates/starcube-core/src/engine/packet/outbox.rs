//! Packets that have just crossed a link, sorted by the region that they enter and the port they took.

/// Packets travel in batches of one size. Those just served are filled again while still in cache,
/// so a step needs no second copy of the traffic.
pub(super) const BATCH: usize = 256;

pub(super) struct Outbox<F> {
    ports: usize,
    batch: usize,
    /// The batch being filled, for each region and port.
    open: Vec<Vec<F>>,
    in_use: Vec<usize>,
    full: Vec<(usize, Vec<F>)>,
    spare: Vec<Vec<F>>,
}

impl<F> Outbox<F> {
    pub(super) fn new(regions: usize, ports: usize, nodes: usize) -> Self {
        let open = (0..regions * ports).map(|_| Vec::new()).collect();
        Self { ports, batch: BATCH.min(nodes), open, in_use: Vec::new(), full: Vec::new(), spare: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, region: usize, port: usize, packet: F) {
        let list = region * self.ports + port;
        // Were the packet passed to `renew`, every one would be built on the stack and stall on its way out.
        loop {
            match &mut self.open[list] {
                batch if batch.len() != batch.capacity() => return batch.push(packet),
                _ => self.renew(list),
            }
        }
    }

    /// Takes back an empty batch.
    pub(super) fn recycle(&mut self, batch: Vec<F>) {
        if batch.capacity() == self.batch && self.spare.len() < 64 {
            self.spare.push(batch);
        }
    }

    #[cold]
    fn renew(&mut self, list: usize) {
        let new = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(self.batch));
        let old = std::mem::replace(&mut self.open[list], new);
        if old.is_empty() { self.in_use.push(list) } else { self.full.push((list, old)) }
    }

    /// Hands over every batch, as (region, port, packets).
    pub(super) fn drain(&mut self, mut deliver: impl FnMut(usize, usize, Vec<F>)) {
        let open = self.in_use.drain(..).map(|list| (list, std::mem::take(&mut self.open[list])));
        self.full
            .drain(..)
            .chain(open)
            .for_each(|(list, batch)| deliver(list / self.ports, list % self.ports, batch));
    }
}
