//! The store-and-forward packet router.
//!
//! It stores packets, not queues. Nodes are cut into regions that fit the cache, and each step serves
//! a region's waiting packets in order, then its arrivals port by port, against one bit for each link.
//! That is FIFO, with ties going to the lower incoming port, however the regions fall to threads.
//! A region whose queues grow deep moves them into a [`backlog`], which serves in the same order.

mod backlog;
mod outbox;
mod region;
mod steering;

pub(crate) use steering::{CubeSteering, MeshSteering, StarSteering, Steering, with_steering};

use crate::{Cost, Ports, parallel};
use outbox::Outbox;
use region::{REGION, Region, Scratch};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

/// How packets choose their way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Routing {
    /// Straight to the destination.
    #[default]
    Greedy,
    /// Greedily to a random node, and from there to the destination, with no barrier between.
    Valiant,
}

/// What the packets are for.
pub(crate) trait Traffic: Sync {
    /// What a packet carries besides its route.
    type Tag: Copy + Send;
    /// What is noted as packets arrive. Each region keeps one.
    type Log: Default + Send;

    /// A packet has reached the end of a leg, in `step`: names the end of its next, if it goes on.
    fn next(&self, log: &mut Self::Log, tag: &mut Self::Tag, at: u32, step: u64) -> Option<u32>;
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
}

/// One thread's tools.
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

    /// With `keep_hops`, one thread does the work, so that the hops come in the same order each time.
    pub(crate) fn new(steering: &'a S, traffic: &'a T, nodes: usize, ports: Ports, keep_hops: bool) -> Self {
        let region = |first: usize| Region::new(first as u32..nodes.min(first + REGION) as u32);
        let regions: Vec<_> = (0..nodes).step_by(REGION).map(region).collect();
        let worker = |_| Worker {
            scratch: Scratch::new(nodes.min(REGION), steering.ports()),
            outbox: Outbox::new(regions.len(), steering.ports(), nodes),
            hops: 0,
            max_queue: 0,
        };
        let threads = if keep_hops { 1 } else { rayon::current_num_threads().min(regions.len()) };
        let offers = (0..if ports == Ports::Single { nodes } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        let workers = (0..threads).map(worker).collect();
        Self {
            rules: Rules { steering, traffic, step: 0, offers, keep_hops },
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

    pub(crate) fn is_busy(&self) -> bool {
        self.in_flight > 0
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

    /// The hops made since the last call, as (from, port, tag).
    pub(crate) fn take_hops(&mut self) -> impl Iterator<Item = (u32, usize, T::Tag)> {
        self.regions.iter_mut().flat_map(|region| region.hops.drain(..))
    }

    pub(crate) fn finish(self) -> (Cost, Vec<T::Log>) {
        (self.cost(), self.regions.into_iter().map(|region| region.log).collect())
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
