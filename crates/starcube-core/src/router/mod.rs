//! The store-and-forward packet router.
//!
//! It stores packets, not queues. Nodes are cut into regions that fit the cache, and each step serves
//! a region's waiting packets in order, then its arrivals port by port, against one bit for each link.
//! That is FIFO, with ties going to the lower incoming port, however the regions fall to threads.
//! A region whose queues grow deep moves them into a [`backlog`], which serves in the same order.

mod backlog;
mod outbox;
mod region;
mod scratch;
pub(crate) mod steering;

pub(crate) use steering::{Steering, with_steering};

use crate::meter::Meter;
use crate::view::Leg;
use crate::wire::Wire;
use crate::{Cost, Node, Ports, Result, Simulator, parallel};
use outbox::Outbox;
use region::Region;
use scratch::{REGION, Scratch};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

/// A 32-bit tag is a packet's number, with this bit set once it heads for its destination.
pub(crate) const HOMEWARD: u32 = 1 << 31;

/// What the packets are for.
pub(crate) trait Traffic: Sync {
    /// What a packet carries besides its route.
    type Tag: Copy + Send;
    /// What is noted as packets arrive. Each region keeps one.
    type Log: Default + Send;

    /// A packet has reached the end of a leg, in `step`: names the end of its next, if it goes on.
    fn next(&self, log: &mut Self::Log, tag: &mut Self::Tag, at: u32, step: u64) -> Option<u32>;

    /// A packet has crossed a link.
    fn hopped(_tag: &mut Self::Tag) {}
}

/// A packet on its way.
struct Flight<S: Steering, T: Traffic> {
    route: S::Route,
    at: u32,
    tag: T::Tag,
}

/// What every region reads during a step.
struct Rules<'a, S, T> {
    steering: &'a S,
    traffic: &'a T,
    step: u64,
    /// Single-port only: for each node, the best offer of a packet that it has had in this step.
    offers: Vec<AtomicU64>,
    keep_hops: bool,
    meter: Option<&'a Meter>,
    /// The network's number for the router's node 0.
    first: Node,
}

/// One thread's tools, on cache lines of their own.
#[repr(align(128))]
struct Worker<S: Steering, T: Traffic> {
    scratch: Scratch,
    outbox: Outbox<Flight<S, T>>,
    hops: u64,
    max_queue: u32,
}

pub(crate) struct Router<'a, S: Steering, T: Traffic> {
    rules: Rules<'a, S, T>,
    regions: Vec<Region<S, T>>,
    workers: Vec<Worker<S, T>>,
    in_flight: usize,
}

impl<'a, S: Steering, T: Traffic> Router<'a, S, T> {
    /// Packets below which a step is not worth sharing between threads.
    const BUSY: usize = 1 << 13;

    /// A router for `nodes`, which it numbers from 0. In an audit it keeps its hops for the wire, and
    /// one thread does the work, so that they come in the same order each time.
    pub(crate) fn new(
        sim: &Simulator,
        steering: &'a S,
        traffic: &'a T,
        nodes: Range<usize>,
        meter: Option<&'a Meter>,
    ) -> Self {
        let (first, nodes, ports, keep_hops) =
            (nodes.start as Node, nodes.len(), sim.ports(), sim.is_auditing());
        let region = |first: usize| Region::new(first as u32..nodes.min(first + REGION) as u32);
        let regions: Vec<_> = (0..nodes).step_by(REGION).map(region).collect();
        let worker = |_| Worker {
            scratch: Scratch::new(nodes.min(REGION), steering.ports()),
            outbox: Outbox::new(regions.len(), steering.ports(), nodes),
            hops: 0,
            max_queue: 0,
        };
        let threads =
            if keep_hops || S::SERIAL { 1 } else { rayon::current_num_threads().min(regions.len()) };
        let offers = (0..if ports == Ports::Single { nodes } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        let workers = (0..threads).map(worker).collect();
        Self {
            rules: Rules { steering, traffic, step: 0, offers, keep_hops, meter, first },
            regions,
            workers,
            in_flight: 0,
        }
    }

    /// Adds packets. `sources` is given ranges of nodes, and launches (from, to, tag) from each.
    pub(crate) fn inject(&mut self, sources: impl Fn(Range<u32>, &mut dyn FnMut(u32, u32, T::Tag)) + Sync) {
        self.each_region(true, |region, _, rules| region.inject(rules, &sources));
        self.in_flight = self.regions.iter().map(Region::len).sum();
    }

    /// The packets under way.
    pub(crate) fn in_flight(&self) -> usize {
        self.in_flight
    }

    /// Steps until every packet has arrived, replaying each hop on the wire if there is one.
    pub(crate) fn drain(
        self,
        sim: &Simulator,
        mut wire: Option<&mut Wire>,
        item: impl Fn(T::Tag) -> Option<u64>,
    ) -> Result<(Cost, Vec<T::Log>)> {
        let first = self.rules.first;
        self.drain_with(sim, |hops| {
            let Some(wire) = &mut wire else { return Ok(()) };
            for (from, port, tag) in hops {
                wire.hop(first + Node::from(from), Leg { delay: 0, port }, item(tag))?;
            }
            wire.advance(1)
        })
    }

    /// Steps until every packet has arrived. `replay` gets each step's kept hops, as (from, port, tag).
    pub(crate) fn drain_with(
        mut self,
        sim: &Simulator,
        mut replay: impl FnMut(&mut dyn Iterator<Item = (u32, usize, T::Tag)>) -> Result,
    ) -> Result<(Cost, Vec<T::Log>)> {
        while self.in_flight > 0 {
            sim.progress().check()?;
            sim.progress().advance(self.step());
            replay(&mut self.regions.iter_mut().flat_map(|region| region.hops.drain(..)))?;
        }
        Ok((self.cost(), self.take_logs()))
    }

    /// Runs one step, and returns its hops.
    pub(crate) fn step(&mut self) -> u64 {
        let (before, busy) = (self.cost().hops, self.in_flight >= Self::BUSY);
        self.rules.step += 1;
        if self.rules.offers.is_empty() {
            self.each_region(busy, Region::serve_links);
        } else {
            self.each_region(busy, Region::make_offers);
            self.each_region(busy, Region::serve_offers);
        }
        for worker in &mut self.workers {
            worker.outbox.drain(|region, port, flights| self.regions[region].receive(port, flights));
        }
        self.in_flight = self.regions.iter().map(Region::len).sum();
        self.cost().hops - before
    }

    /// What has been noted since the last call.
    pub(crate) fn take_logs(&mut self) -> Vec<T::Log> {
        self.regions.iter_mut().map(|region| std::mem::take(&mut region.log)).collect()
    }

    /// The longest queue since the last call.
    pub(crate) fn take_max_queue(&mut self) -> u32 {
        self.workers.iter_mut().map(|worker| std::mem::take(&mut worker.max_queue)).max().unwrap_or(0)
    }

    fn cost(&self) -> Cost {
        let work =
            |worker: &Worker<S, T>| Cost { steps: 0, hops: worker.hops, max_queue: worker.max_queue.into() };
        Cost { steps: self.rules.step, ..self.workers.iter().map(work).sum() }
    }

    fn each_region(
        &mut self,
        shared: bool,
        serve: impl Fn(&mut Region<S, T>, &mut Worker<S, T>, &Rules<'a, S, T>) + Sync,
    ) {
        let rules = &self.rules;
        if !shared || self.workers.len() == 1 {
            return self.regions.iter_mut().for_each(|region| serve(region, &mut self.workers[0], rules));
        }
        let regions = Mutex::new(self.regions.iter_mut());
        parallel::tasks(self.workers.iter_mut(), |_, worker| {
            while let Some(region) = regions.lock().ok().and_then(|mut regions| regions.next()) {
                serve(region, worker, rules);
            }
        });
    }
}
