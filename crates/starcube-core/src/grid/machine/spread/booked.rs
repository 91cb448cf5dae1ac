//! An all-port multicast in one process.
//!
//! A link serves its queue at one packet a step whatever else happens, so a copy knows when it will leave as soon
//! as it joins. A queue is therefore stored as the step in which its last copy leaves, and a copy is filed under the
//! step in which it arrives. No copy is looked at while it waits, and the leaves of a tree are never stored.

use super::landings::Landings;
use super::tree::{APPROACH, Branch, Forest, Fork, Tree};
use crate::meter::REGION;
use crate::model::Cost;
use crate::simd::accelerated;
use starcube_net::base::parallel;
use starcube_net::{Node, Progress, ProgressExt, Result};
use std::collections::VecDeque;

/// A step. It is short because there is one for each link.
type Stamp = u16;

/// Copies below which a step is not worth sharing between threads.
const BUSY: usize = 1 << 12;

/// The hops that are prepared at a time.
const BATCH: usize = 192;

/// The most ports at a node.
const PORTS: usize = size_of::<Fork>();

/// A copy that has crossed a link.
#[derive(Clone, Copy, Default)]
struct Arrival {
    message: u32,
    /// Its node within its region.
    at: u16,
    port: u8,
    branch: Branch,
}

/// The arrivals of one step, by region.
type Page = Vec<Vec<Arrival>>;

/// One region's queues in one step.
struct Queues<'a> {
    first: usize,
    step: u32,
    /// For each node and port, the step in which the last copy leaves.
    last_out: &'a mut [Stamp],
}

/// One thread's tools and counts, on cache lines of their own.
#[repr(align(128))]
struct Worker<'a, T> {
    forest: &'a Forest<'a, T>,
    landings: &'a Landings,
    regions: usize,
    /// The arrivals that it has filed, for this step's end and those after.
    calendar: VecDeque<Page>,
    /// Room for a region's arrivals in order.
    ordered: Vec<Arrival>,
    /// A batch of hops: each one's branch, and the place of the arrival that it comes of.
    branches: [Branch; BATCH + PORTS],
    parents: [u8; BATCH + PORTS],
    /// The batch's copies that go on, each after its wait and region; and those that nodes keep.
    onward: [(u32, u32, Arrival); BATCH + PORTS],
    kept: [(u32, u32); BATCH + PORTS],
    cost: Cost,
    delivered: u64,
}

/// Returns the cost and the copies that nodes have kept, unless it takes more steps than a stamp can hold.
pub(super) fn run(
    forest: &Forest<impl Tree>,
    nodes: usize,
    landings: &Landings,
    progress: &Progress,
) -> Result<Option<(Cost, u64)>> {
    let ports = forest.tree.ports().max(1);
    let regions = nodes.div_ceil(REGION);
    let threads = rayon::current_num_threads().min(regions);
    let share = regions.div_ceil(threads);
    let mut workers: Vec<_> = (0..threads).map(|_| Worker::new(forest, landings, regions)).collect();
    let mut last_out: Vec<Stamp> = vec![0; nodes * ports];

    // For each region, the lists of this step's arrivals.
    let mut due = vec![vec![Vec::new()]; regions];
    for (message, sent) in (0..).zip(forest.messages) {
        let source = sent.source as usize;
        let start = Arrival { message, at: (source % REGION) as u16, port: 0, branch: APPROACH };
        due[source / REGION][0].push(start);
    }
    let mut reported = 0;
    for step in 1.. {
        let serve = |thread: usize, ((worker, due), last_out): ((&mut Worker<_>, &mut [_]), &mut [Stamp])| {
            let mut arrivals = std::mem::take(&mut worker.ordered);
            for (region, (lists, last_out)) in
                (thread * share..).zip(due.iter_mut().zip(last_out.chunks_mut(REGION * ports)))
            {
                order(lists, ports, &mut arrivals);
                let mut queues = Queues { first: region * REGION, step, last_out };
                accelerated(
                    #[inline(always)]
                    || worker.serve(&arrivals, &mut queues),
                );
            }
            worker.ordered = arrivals;
        };
        let busy = threads > 1 && due.iter().flatten().map(Vec::len).sum::<usize>() >= BUSY;
        let shares =
            workers.iter_mut().zip(due.chunks_mut(share)).zip(last_out.chunks_mut(share * REGION * ports));
        if busy {
            parallel::tasks(shares, serve);
        } else {
            shares.enumerate().for_each(|(thread, share)| serve(thread, share));
        }

        let cost = workers.iter().map(|worker| worker.cost).fold(Cost::default(), Cost::beside);
        if cost.steps > Stamp::MAX.into() {
            break;
        }
        let mut done = true;
        for page in workers.iter_mut().filter_map(|worker| worker.calendar.pop_front()) {
            due.iter_mut().zip(page).for_each(|(lists, list)| lists.push(list));
            done = false;
        }
        if done || cost.hops - reported >= BUSY as u64 {
            progress.check()?;
            progress.advance(cost.hops - std::mem::replace(&mut reported, cost.hops));
        }
        if done {
            return Ok(Some((cost, workers.iter().map(|worker| worker.delivered).sum())));
        }
    }
    Ok(None)
}

/// Empties a region's lists into one, by port, which is the order in which arrivals join a node's queues.
fn order(lists: &mut Vec<Vec<Arrival>>, ports: usize, ordered: &mut Vec<Arrival>) {
    let mut next = [0u32; PORTS];
    for list in &*lists {
        list.iter().for_each(|arrival| next[usize::from(arrival.port) % PORTS] += 1);
    }
    let len = next[..ports].iter_mut().fold(0, |start, next| start + std::mem::replace(next, start));
    ordered.resize(len as usize, Arrival::default());
    for list in lists.drain(..) {
        for &arrival in &list {
            let next = &mut next[usize::from(arrival.port) % PORTS];
            ordered[*next as usize] = arrival;
            *next += 1;
        }
    }
}

impl<'a, T: Tree> Worker<'a, T> {
    fn new(forest: &'a Forest<T>, landings: &'a Landings, regions: usize) -> Self {
        Self {
            forest,
            landings,
            regions,
            calendar: VecDeque::new(),
            ordered: Vec::new(),
            branches: [0; _],
            parents: [0; _],
            onward: [Default::default(); _],
            kept: [(0, 0); _],
            cost: Cost::default(),
            delivered: 0,
        }
    }

    /// Each arrival puts its copies in their queues. No stage of a batch branches on what it finds, so the
    /// processor overlaps the look-ups of many copies.
    #[inline(always)]
    fn serve(&mut self, mut arrivals: &[Arrival], queues: &mut Queues) {
        let ports = self.forest.tree.ports();
        while !arrivals.is_empty() {
            let (taken, hops) = self.fork(arrivals, queues.first);
            let (batch, rest) = arrivals.split_at(taken);
            // So short a loop has many of the nodes' stamps on their way from memory at once.
            let stamp = |arrival: &Arrival| queues.last_out[usize::from(arrival.at) * ports];
            std::hint::black_box(batch.iter().fold(0, |all, arrival| all | stamp(arrival)));
            let (onward, kept) = self.book(batch, hops, queues);
            self.measure(batch, queues);
            self.file(onward);
            self.kept[..kept].iter().for_each(|&(message, node)| self.landings.land(message, node.into()));
            arrivals = rest;
        }
    }

    /// Lists a batch of hops. Returns the arrivals that it took, and their hops.
    #[inline(always)]
    fn fork(&mut self, arrivals: &[Arrival], first: usize) -> (usize, usize) {
        let forest = self.forest;
        let mut taken = 0;
        let mut hops = 0;
        for arrival in arrivals.iter().take(BATCH) {
            let Some(copies) = self.branches[hops..].first_chunk_mut() else { break };
            let at = (first + usize::from(arrival.at)) as Node;
            self.parents[hops..][..PORTS].fill(taken as u8);
            hops += forest.fork(&forest.messages[arrival.message as usize], at, arrival.branch, copies);
            taken += 1;
        }
        (taken, hops)
    }

    /// Books each hop's link. Returns how many copies go on, and how many nodes keep.
    #[inline(always)]
    fn book(&mut self, batch: &[Arrival], hops: usize, queues: &mut Queues) -> (usize, usize) {
        let forest = self.forest;
        let ports = forest.tree.ports();
        let mut latest = 0;
        let mut onward = 0;
        let mut kept = 0;
        let mut delivered = 0;
        for (&branch, &parent) in self.branches[..hops].iter().zip(&self.parents) {
            let Arrival { message: number, at, .. } = batch[usize::from(parent)];
            let message = &forest.messages[number as usize];
            let hop = forest.hop(message, (queues.first + usize::from(at)) as Node, branch);
            let last_out = &mut queues.last_out[usize::from(at) * ports + hop.port];
            let leaves = queues.step.max(u32::from(*last_out) + 1);
            *last_out = leaves as Stamp;
            latest = latest.max(leaves);

            let to = hop.to as usize;
            let copy = Arrival { message: number, at: (to % REGION) as u16, port: hop.port as u8, branch };
            self.onward[onward] = (leaves - queues.step, (to / REGION) as u32, copy);
            onward += usize::from(!hop.ends);
            self.kept[kept] = (number, to as u32);
            kept += usize::from(hop.kept & !message.is_broadcast);
            delivered += u64::from(hop.kept);
        }
        self.cost.steps = self.cost.steps.max(latest.into());
        self.cost.hops += hops as u64;
        self.delivered += delivered;
        (onward, kept)
    }

    /// Notes the most copies that wait at one of the batch's nodes.
    #[inline(always)]
    fn measure(&mut self, batch: &[Arrival], queues: &Queues) {
        let ports = self.forest.tree.ports();
        let gone = (queues.step - 1) as Stamp;
        // Sixteen stamps are one vector. Those of other nodes count as gone for ever.
        let gone: [Stamp; 16] = std::array::from_fn(|port| if port < ports { gone } else { Stamp::MAX });
        let mut longest = 0;
        for arrival in batch {
            let stamps = &queues.last_out[usize::from(arrival.at) * ports..];
            let mut waiting = 0;
            // Plain loops, since iterator adapters are not always inlined into the vectorised copy.
            if let Some(stamps) = stamps.first_chunk::<16>().filter(|_| ports <= 16) {
                for port in 0..16 {
                    waiting += u32::from(stamps[port].saturating_sub(gone[port]));
                }
            } else {
                for stamp in &stamps[..ports] {
                    waiting += u32::from(stamp.saturating_sub(gone[0]));
                }
            }
            longest = waiting.max(longest);
        }
        self.cost.max_queue = self.cost.max_queue.max(longest.into());
    }

    /// Files the first `onward` copies under the steps in which they arrive.
    #[inline(always)]
    fn file(&mut self, onward: usize) {
        let copies = &self.onward[..onward];
        let pages = copies.iter().map(|&(wait, ..)| wait as usize + 1).max().unwrap_or(0);
        if self.calendar.len() < pages {
            // A small block has one list to a page, and would spend more on growing it than on filling it.
            let room = if self.regions == 1 { 64 } else { 0 };
            self.calendar
                .resize_with(pages, || (0..self.regions).map(|_| Vec::with_capacity(room)).collect());
        }
        for &(wait, region, copy) in copies {
            self.calendar[wait as usize][region as usize].push(copy);
        }
    }
}
