//! One step of the router in one range of nodes.

use super::backlog::Backlog;
use super::outbox::BATCH;
use super::scratch::REGION;
use super::{Flight, Rules, Steering, Traffic, Worker};
use std::mem::take;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::vec::IntoIter;

/// Waiting packets for each that moves, beyond which real queues are cheaper than retrying.
const DEEP: usize = 6;

/// New packets queue behind those that came over any link.
const INJECTED: usize = usize::MAX;

#[repr(align(128))]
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
            worker.scratch.expect_only(
                flights.map(|flight| (flight.at, rules.steering.port(flight.at, &flight.route))),
            );
        }
        for batch in [waiting].into_iter().chain(arrivals.drain(..).map(|(_, batch)| batch)) {
            let mut flights = batch.into_iter();
            while flights.len() > 0 {
                self.serve_some(&mut flights, worker, rules);
            }
        }
        self.arrivals = arrivals;
        let first = rules.first + u64::from(self.nodes.start);
        worker
            .scratch
            .clean(|node, port| _ = rules.meter.inspect(|meter| meter.add_alone(first + node as u64, port)));
        if self.waiting.len() > DEEP * (worker.hops - hops_before) as usize {
            self.enqueue(worker, rules);
        }
    }

    /// Serves the next batch of `flights`. Each stage is a loop of its own, so that the processor
    /// overlaps the cache misses of many packets, and meets few branches that it cannot predict.
    fn serve_some(
        &mut self,
        flights: &mut IntoIter<Flight<S, T>>,
        worker: &mut Worker<S, T>,
        rules: &Rules<S, T>,
    ) {
        let (steering, len) = (rules.steering, flights.len().min(BATCH));
        let batch = &mut flights.as_mut_slice()[..len];
        let (mut ports, mut fates, mut movers) = ([0; BATCH], [Fate::Waits; BATCH], [0u8; BATCH]);
        batch
            .iter()
            .zip(&mut ports)
            .for_each(|(flight, port)| *port = steering.port(flight.at, &flight.route) as u32);

        let claims = batch.iter().zip(&ports).map(|(flight, &port)| (flight.at, port as usize));
        let longest = worker
            .scratch
            .claim(claims, |index, free| fates[index] = if free { Fate::Moves } else { Fate::Waits });
        let mut moving = 0;
        for (index, &fate) in fates[..len].iter().enumerate() {
            movers[moving % BATCH] = index as u8;
            moving += usize::from(fate == Fate::Moves);
        }
        (worker.max_queue, worker.hops) = (worker.max_queue.max(longest), worker.hops + moving as u64);

        let movers =
            movers[..moving].iter().map(|&index| (usize::from(index), ports[usize::from(index)] as usize));
        if rules.keep_hops {
            self.hops.extend(movers.clone().map(|(index, port)| (batch[index].at, port, batch[index].tag)));
        }
        for (index, port) in movers {
            fates[index] = if batch[index].cross(port, steering) { Fate::Arrives } else { Fate::Moves };
        }
        for (flight, (port, fate)) in flights.take(len).zip(ports.into_iter().zip(fates)) {
            if fate == Fate::Waits {
                self.waiting.push(flight);
            } else {
                self.post(flight, port as usize, fate == Fate::Arrives, worker, rules);
            }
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
        backlog.serve(may_go, |(mut flight, _)| {
            let port = rules.steering.port(flight.at, &flight.route);
            worker.hops += 1;
            rules.meter.inspect(|meter| meter.add_alone(rules.first + u64::from(flight.at), port));
            self.hops.extend(rules.keep_hops.then_some((flight.at, port, flight.tag)));
            let arrived = flight.cross(port, rules.steering);
            self.post(flight, port, arrived, worker, rules);
        });
        self.backlog = backlog;
    }

    /// Sends on a packet that has come through `port`, unless its last leg ends there.
    #[inline(always)]
    fn post(
        &mut self,
        mut flight: Flight<S, T>,
        port: usize,
        arrived: bool,
        worker: &mut Worker<S, T>,
        rules: &Rules<S, T>,
    ) {
        if arrived {
            let Some(to) = next_leg(rules, &mut self.log, &mut flight.tag, flight.at) else { return };
            flight.route = rules.steering.plan(flight.at, to);
        }
        worker.outbox.push(flight.at as usize / REGION, port, flight);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Waits,
    Moves,
    Arrives,
}

impl<S: Steering, T: Traffic> Flight<S, T> {
    /// Crosses a link, and returns whether that ends a leg.
    #[inline(always)]
    fn cross(&mut self, port: usize, steering: &S) -> bool {
        T::hopped(&mut self.tag);
        self.at = steering.across(self.at, &self.route, port);
        steering.advance(self.at, &mut self.route, port)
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
