//! The load on each direction of each link.

use crate::parallel::{self, GRAIN};
use crate::view::{Leg, Lines, Move};
use crate::{Network, Node, View};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

/// Links that share one allocation of high digits.
const PAGE: usize = 1 << 14;

/// Counts packets by link. Most links carry few, so each has a byte, and higher digits come by the page.
pub(crate) struct Meter {
    net: Network,
    nodes: usize,
    /// Port by port, because a step of a cube's routing uses only a few ports.
    low: Vec<AtomicU8>,
    high: Vec<OnceLock<Vec<AtomicU32>>>,
}

impl Meter {
    pub(crate) fn new(net: &Network) -> Self {
        let (nodes, ports) = (net.nodes() as usize, net.topology().ports());
        // Written now, since a fresh page that is read before it is written faults twice.
        let low = parallel::generate(nodes * ports, |_| AtomicU8::new(0));
        let high = (0..(nodes * ports).div_ceil(PAGE)).map(|_| OnceLock::new()).collect();
        Self { net: net.clone(), nodes, low, high }
    }

    /// Counts one packet. No other thread may be counting for `node`, which saves a locked instruction.
    #[inline(always)]
    pub(crate) fn add_alone(&self, node: Node, port: usize) {
        let link = port * self.nodes + node as usize;
        let count = self.low[link].load(Relaxed).wrapping_add(1);
        self.low[link].store(count, Relaxed);
        if count == 0 {
            self.carry(link, 1);
        }
    }

    fn add(&self, node: Node, port: usize, packets: u64) {
        let link = port * self.nodes + node as usize;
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
        parallel::ranges(points.len() / step * usize::from(packets > 0), GRAIN, |range| {
            let mut legs = Vec::new();
            for point in range.map(|index| points.start + (index + 1) * step - 1) {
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

    pub(crate) fn finish(self) -> LinkLoads {
        let page = |page: OnceLock<Vec<AtomicU32>>| {
            page.into_inner().into_iter().flatten().map(AtomicU32::into_inner).collect()
        };
        let low = self.low.into_iter().map(AtomicU8::into_inner).collect();
        LinkLoads { net: self.net, low, high: self.high.into_iter().map(page).collect() }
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
#[derive(Clone)]
pub struct LinkLoads {
    net: Network,
    low: Vec<u8>,
    /// Empty for a page with no load above 255.
    high: Vec<Vec<u32>>,
}

impl LinkLoads {
    /// Both directions of every link, in order of sender.
    pub fn iter(&self) -> impl Iterator<Item = LinkLoad> {
        (0..self.net.nodes()).flat_map(move |from| {
            let packets = move |port: usize| self.load(port * self.net.nodes() as usize + from as usize);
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
        let nodes = self.net.nodes() as usize;
        let describe = |(Reverse(packets), link): (_, usize)| {
            let from = (link % nodes) as Node;
            Some(LinkLoad { from, to: self.net.topology().neighbor(from, link / nodes)?, packets })
        };
        best.into_sorted_vec().into_iter().filter_map(describe).collect()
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
