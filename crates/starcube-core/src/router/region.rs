//! One step of the router in one range of nodes.

use super::backlog::Backlog;
use super::outbox::BATCH;
use super::{Flight, Rules, Steering, Traffic, Worker};
use std::mem::take;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Nodes in a region: few enough that their [`Scratch`] stays in the second-level cache.
pub(super) const REGION: usize = 1 << 15;

/// Waiting packets for each that moves, beyond which real queues are cheaper than retrying.
const DEEP: usize = 6;

/// New packets queue behind those that came over any link.
const INJECTED: usize = usize::MAX;

pub(super) struct Region<S: Steering, T: Traffic> {
    nodes: Range<u32>,
    /// Packets that have been passed over, those that have waited longest first.
    waiting: Vec<Flight<S, T>>,
    /// Takes the place of `waiting` when queues are deep, and under a single port. Each packet is
    /// held with the step in which it could first have left.
    backlog: Backlog<(Flight<S, T>, u32)>,
    /// Batches of packets that arrived in the last step, each with its port.
    arrivals: Vec<(usize, Vec<Flight<S, T>>)>,
    pub(super) hops: Vec<(u32, usize, T::Tag)>,
    pub(super) log: T::Log,
}

/// The state of a region's nodes within one step. It is all zero between uses.
pub(super) struct Scratch {
    queues: Vec<u32>,
    /// A bit for each port of each node.
    taken: Vec<u64>,
    ports: usize,
    /// The nodes to clean, when they are few.
    touched: Vec<u32>,
}

impl<S: Steering, T: Traffic> Region<S, T> {
    pub(super) fn new(nodes: Range<u32>) -> Self {
        let (waiting, backlog, arrivals, hops, log) = Default::default();
        Self { nodes, waiting, backlog, arrivals, hops, log }
    }

    pub(super) fn len(&self) -> usize {
        self.waiting.len()
            + self.backlog.len()
            + self.arrivals.iter().map(|(_, batch)| batch.len()).sum::<usize>()
    }

    pub(super) fn receive(&mut self, port: usize, batch: Vec<Flight<S, T>>) {
        self.arrivals.push((port, batch));
    }

    pub(super) fn inject(
        &mut self,
        rules: &Rules<S, T>,
        sources: &impl Fn(Range<u32>, &mut dyn FnMut(u32, u32, T::Tag)),
    ) {
        let mut batch = Vec::new();
        sources(self.nodes.clone(), &mut |at, to, mut tag| {
            let to = if to == at { next_leg(rules, &mut self.log, &mut tag, at) } else { Some(to) };
            batch.extend(to.map(|to| Flight { route: rules.steering.plan(at, to), at, tag }));
            if batch.len() == BATCH {
                self.arrivals.push((INJECTED, std::mem::replace(&mut batch, Vec::with_capacity(BATCH))));
            }
        });
        if !batch.is_empty() {
            self.arrivals.push((INJECTED, batch));
        }
    }

    /// All-port: the first packet for each link crosses it.
    pub(super) fn serve_links(&mut self, worker: &mut Worker<S, T>, rules: &Rules<S, T>) {
        let (len, hops_before) = (self.len(), worker.hops);
        if len == 0 {
            return;
        }
        if self.backlog.len() > 0 || len > DEEP * self.nodes.len() * rules.steering.ports() {
            self.enqueue(worker, rules);
            return self.dequeue(worker, rules, |_| true);
        }
        self.arrivals.sort_by_key(|&(port, _)| port);
        let (waiting, mut arrivals) = (take(&mut self.waiting), take(&mut self.arrivals));
        if len < self.nodes.len() / 32 {
            let flights = waiting.iter().chain(arrivals.iter().flat_map(|(_, batch)| batch));
            worker.scratch.touched.extend(flights.map(|flight| flight.at));
        }
        for batch in [waiting].into_iter().chain(arrivals.drain(..).map(|(_, batch)| batch)) {
            for flight in batch {
                let port = rules.steering.port(flight.at, &flight.route);
                worker.max_queue = worker.max_queue.max(worker.scratch.join(flight.at));
                if worker.scratch.take(flight.at, port) {
                    self.depart(flight, port, worker, rules);
                } else {
                    self.waiting.push(flight);
                }
            }
        }
        self.arrivals = arrivals;
        worker.scratch.clean();
        if self.waiting.len() > DEEP * (worker.hops - hops_before) as usize {
            self.enqueue(worker, rules);
        }
    }

    /// Single-port, first half: each node offers the head of its queue to the next node on its way.
    pub(super) fn make_offers(&mut self, worker: &mut Worker<S, T>, rules: &Rules<S, T>) {
        self.enqueue(worker, rules);
        for (offers, bid) in self.backlog.heads().map(|head| offer(head, rules)) {
            offers.fetch_max(bid, Relaxed);
        }
    }

    /// Single-port, second half: the packets whose offers won cross their links.
    pub(super) fn serve_offers(&mut self, worker: &mut Worker<S, T>, rules: &Rules<S, T>) {
        // No bid is 0, so a winner may clear the way for the next step while losers still look.
        self.dequeue(worker, rules, |head| {
            let (offers, bid) = offer(head, rules);
            offers.compare_exchange(bid, 0, Relaxed, Relaxed).is_ok()
        });
    }

    /// Moves the waiting packets, and then the arrivals, into the backlog.
    fn enqueue(&mut self, worker: &mut Worker<S, T>, rules: &Rules<S, T>) {
        self.arrivals.sort_by_key(|&(port, _)| port);
        self.backlog.reserve(self.len() - self.backlog.len());
        for flight in
            take(&mut self.waiting).into_iter().chain(self.arrivals.drain(..).flat_map(|(_, batch)| batch))
        {
            let queue =
                if rules.offers.is_empty() { rules.steering.port(flight.at, &flight.route) } else { 0 };
            worker.max_queue =
                worker.max_queue.max(self.backlog.push(flight.at, queue, (flight, rules.step as u32)));
        }
    }

    fn dequeue(
        &mut self,
        worker: &mut Worker<S, T>,
        rules: &Rules<S, T>,
        may_go: impl FnMut(&(Flight<S, T>, u32)) -> bool,
    ) {
        let mut backlog = take(&mut self.backlog);
        backlog.serve(may_go, |(flight, _)| {
            let port = rules.steering.port(flight.at, &flight.route);
            self.depart(flight, port, worker, rules);
        });
        self.backlog = backlog;
    }

    #[inline(always)]
    fn depart(&mut self, flight: Flight<S, T>, port: usize, worker: &mut Worker<S, T>, rules: &Rules<S, T>) {
        let Flight { mut route, at: from, mut tag } = flight;
        worker.hops += 1;
        if rules.keep_hops {
            self.hops.push((from, port, tag));
        }
        if let Some(meter) = rules.meter {
            meter.add_alone(rules.first + u64::from(from), port);
        }
        T::hopped(&mut tag);
        let at = rules.steering.across(from, &route, port);
        if rules.steering.advance(at, &mut route, port) {
            let Some(to) = next_leg(rules, &mut self.log, &mut tag, at) else { return };
            route = rules.steering.plan(at, to);
        }
        worker.outbox.push(at as usize / REGION, port, Flight { route, at, tag });
    }
}

/// Where the head of a queue bids, and its bid: the longest wait wins, and then the lower sender.
fn offer<'r, S: Steering, T: Traffic>(
    (flight, since): &(Flight<S, T>, u32),
    rules: &'r Rules<S, T>,
) -> (&'r AtomicU64, u64) {
    let to = rules.steering.across(flight.at, &flight.route, rules.steering.port(flight.at, &flight.route));
    (
        &rules.offers[to as usize],
        u64::from((rules.step as u32).wrapping_sub(*since)) << 32 | u64::from(!flight.at),
    )
}

/// The end of the packet's next leg that goes anywhere.
#[inline]
fn next_leg<S, T: Traffic>(rules: &Rules<S, T>, log: &mut T::Log, tag: &mut T::Tag, at: u32) -> Option<u32> {
    std::iter::from_fn(|| rules.traffic.next(log, tag, at, rules.step)).find(|&to| to != at)
}

impl Scratch {
    pub(super) fn new(nodes: usize, ports: usize) -> Self {
        Self {
            queues: vec![0; nodes],
            taken: vec![0; (nodes * ports).div_ceil(64)],
            ports,
            touched: Vec::new(),
        }
    }

    /// Counts a packet at `node`, and returns how many are there so far.
    #[inline(always)]
    fn join(&mut self, node: u32) -> u32 {
        let queue = &mut self.queues[node as usize % REGION];
        *queue += 1;
        *queue
    }

    /// Takes a link for this step, if it is free.
    #[inline(always)]
    fn take(&mut self, node: u32, port: usize) -> bool {
        let link = node as usize % REGION * self.ports + port;
        let word = &mut self.taken[link / 64];
        std::mem::replace(word, *word | 1 << (link % 64)) >> (link % 64) & 1 == 0
    }

    fn clean(&mut self) {
        if self.touched.is_empty() {
            self.queues.fill(0);
            self.taken.fill(0);
        }
        for node in self.touched.drain(..).map(|node| node as usize % REGION) {
            self.queues[node] = 0;
            self.taken[node * self.ports / 64..((node + 1) * self.ports).div_ceil(64)].fill(0);
        }
    }
}
