//! The load on each direction of each link.

use crate::parallel::{self, GRAIN};
use crate::ranks::{Spread, Team};
use crate::view::{Leg, Lines, Move};
use crate::{Network, Node, Result, Simulator, View};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

/// Links that share one allocation of high digits.
const PAGE: usize = 1 << 14;

/// Counts packets by link. Most links carry few, so each has a byte, and higher digits come by the page.
pub(crate) struct Meter {
    net: Network,
    /// This rank's first node, and how many it has.
    first: Node,
    nodes: usize,
    /// Port by port, because a step of a cube's routing uses only a few ports.
    low: Vec<AtomicU8>,
    high: Vec<OnceLock<Vec<AtomicU32>>>,
    /// Counts for other ranks' links, as (node, port, packets), until they are settled.
    owed: Mutex<Vec<(Node, u32, u32)>>,
}

impl Meter {
    pub(crate) fn new(sim: &Simulator) -> Self {
        let (net, Range { start: first, end }) = (sim.network(), sim.share());
        let (nodes, ports) = ((end - first) as usize, net.topology().ports());
        // Written now, since a fresh page that is read before it is written faults twice.
        let low = parallel::generate(nodes * ports, |_| AtomicU8::new(0));
        let high = (0..(nodes * ports).div_ceil(PAGE)).map(|_| OnceLock::new()).collect();
        Self { net: net.clone(), first, nodes, low, high, owed: Mutex::default() }
    }

    /// Counts one packet. No other thread may be counting for `node`, which saves a locked instruction.
    #[inline(always)]
    pub(crate) fn add_alone(&self, node: Node, port: usize) {
        let link = port * self.nodes + (node - self.first) as usize;
        let count = self.low[link].load(Relaxed).wrapping_add(1);
        self.low[link].store(count, Relaxed);
        if count == 0 {
            self.carry(link, 1);
        }
    }

    fn add(&self, node: Node, port: usize, packets: u64) {
        let place = node.wrapping_sub(self.first) as usize;
        if place >= self.nodes {
            return self.owed.lock().unwrap_or_else(PoisonError::into_inner).push((
                node,
                port as u32,
                packets as u32,
            ));
        }
        let link = port * self.nodes + place;
        let carry = (u64::from(self.low[link].fetch_add(packets as u8, Relaxed)) + packets) >> 8;
        if carry > 0 {
            self.carry(link, carry as u32);
        }
    }

    #[cold]
    fn carry(&self, link: usize, carry: u32) {
        let page = self.high[link / PAGE].get_or_init(|| (0..PAGE).map(|_| AtomicU32::new(0)).collect());
        page[link % PAGE].fetch_add(carry, Relaxed);
    }

    /// Counts `packets` packets along the links `legs` from `node`.
    #[inline]
    pub(crate) fn add_path(&self, node: Node, legs: &[Leg], packets: u64) {
        let Some((last, before)) = legs.split_last() else { return };
        let topology = self.net.topology();
        let cross = |at, leg: &Leg| {
            self.add(at, leg.port, packets);
            topology.neighbor(at, leg.port).unwrap_or(at)
        };
        self.add(before.iter().fold(node, cross), last.port, packets);
    }

    /// Counts a move among `points`, made with `packets` packets in all.
    pub(crate) fn add_move(
        &self,
        view: &View,
        (axis, kind): (usize, Move),
        lines: Lines,
        points: &Range<usize>,
        packets: u64,
    ) {
        let step = if lines == Lines::Special { view.block_size(axis) } else { 1 };
        let (first, end) = (points.start / step, points.end / step);
        parallel::ranges((end - first) * usize::from(packets > 0), GRAIN, |range| {
            let mut legs = Vec::new();
            for point in range.map(|index| (first + index + 1) * step - 1) {
                for dir in view.directions(point, axis, kind) {
                    view.path(axis, kind, point, dir, &mut legs);
                    self.add_path(view.node(point), &legs, packets);
                }
            }
        });
    }

    /// Counts `packets(port)` packets on the first `ports` links of each of these nodes.
    pub(crate) fn add_everywhere(
        &self,
        nodes: &Range<usize>,
        ports: usize,
        packets: impl Fn(usize) -> u64 + Sync,
    ) {
        parallel::ranges(nodes.len(), GRAIN, |range| {
            for port in 0..ports {
                range.clone().for_each(|index| self.add((nodes.start + index) as Node, port, packets(port)));
            }
        });
    }

    /// Passes on what was counted for other ranks' links, by an operation in this block.
    pub(crate) fn settle(&self, spread: &Spread) -> Result {
        if spread.team.is_alone() {
            return Ok(());
        }
        let owed = std::mem::take(&mut *self.owed.lock().unwrap_or_else(PoisonError::into_inner));
        let counts = owed.into_iter().map(|count| (spread.owner(count.0 as usize - spread.first), count));
        spread.team.deal(counts, |_, (node, port, packets)| self.add(node, port as usize, packets.into()))
    }

    pub(crate) fn finish(self) -> LinkLoads {
        let page = |page: OnceLock<Vec<AtomicU32>>| {
            page.into_inner().into_iter().flatten().map(AtomicU32::into_inner).collect()
        };
        let low = self.low.into_iter().map(AtomicU8::into_inner).collect();
        let senders = self.first..self.first + self.nodes as Node;
        LinkLoads { net: self.net, senders, low, high: self.high.into_iter().map(page).collect() }
    }
}

/// The packets that crossed one link in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkLoad {
    /// The sending end.
    pub from: Node,
    /// The receiving end.
    pub to: Node,
    /// How many crossed.
    pub packets: u64,
}

/// The packets that crossed each direction of each link during a run.
/// On several ranks, each has the links that leave its own nodes.
#[derive(Clone)]
pub struct LinkLoads {
    net: Network,
    senders: Range<Node>,
    low: Vec<u8>,
    /// Empty for a page with no load above 255.
    high: Vec<Vec<u32>>,
}

impl LinkLoads {
    /// Both directions of every link, in order of sender.
    pub fn iter(&self) -> impl Iterator<Item = LinkLoad> {
        self.senders.clone().enumerate().flat_map(move |(place, from)| {
            let packets = move |port: usize| self.load(port * self.nodes() + place);
            self.net.links(from).map(move |(port, to)| LinkLoad { from, to, packets: packets(port) })
        })
    }

    /// Up to `count` of the links that carried anything, the busiest first.
    pub fn busiest(&self, count: usize) -> Vec<LinkLoad> {
        let (mut best, mut bar) = (BinaryHeap::new(), 0);
        for (page, low) in self.low.chunks(PAGE).enumerate() {
            if self.high[page].is_empty()
                && u64::from(low.iter().fold(0, |most, &load| load.max(most))) <= bar
            {
                continue;
            }
            for link in page * PAGE..page * PAGE + low.len() {
                if self.load(link) > bar {
                    best.push((Reverse(self.load(link)), link));
                    if best.len() > count {
                        bar = best.pop().map_or(bar, |(Reverse(load), _)| load);
                    }
                }
            }
        }
        let nodes = self.nodes();
        let describe = |(Reverse(packets), link): (_, usize)| {
            let from = self.senders.start + (link % nodes) as Node;
            Some(LinkLoad { from, to: self.net.topology().neighbor(from, link / nodes)?, packets })
        };
        best.into_sorted_vec().into_iter().filter_map(describe).collect()
    }

    /// As [`Self::busiest`], over the links of every rank.
    pub(crate) fn busiest_of_all(&self, team: Team, count: usize) -> Result<Vec<LinkLoad>> {
        let own = self.busiest(count).into_iter().map(|link| (link.from, link.to, link.packets));
        let mut all = team.concat(own.collect())?;
        all.sort_by_key(|&(from, to, packets)| (Reverse(packets), self.net.port_to(from, to), from));
        Ok(all.into_iter().take(count).map(|(from, to, packets)| LinkLoad { from, to, packets }).collect())
    }

    fn nodes(&self) -> usize {
        (self.senders.end - self.senders.start) as usize
    }

    fn load(&self, link: usize) -> u64 {
        u64::from(self.high[link / PAGE].get(link % PAGE).copied().unwrap_or(0)) << 8
            | u64::from(self.low[link])
    }
}

impl std::fmt::Debug for LinkLoads {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LinkLoads").field("busiest", &self.busiest(3)).finish_non_exhaustive()
    }
}
