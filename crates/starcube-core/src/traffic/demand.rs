//! The packets of one batch.

use super::Pattern;
use crate::random::Stream;
use crate::router::HOMEWARD;
use crate::{Error, Node, Random, Result, Simulator};
use std::collections::HashSet;
use std::ops::Range;

/// Some packets from one node to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flow {
    /// The source.
    pub from: Node,
    /// The destination.
    pub to: Node,
    /// How many packets.
    pub count: u64,
}

/// The traffic to route. A list of `(source, destination)` pairs converts to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Demand {
    /// One packet from each live node, or for all-to-all, one to each other node.
    Pattern(Pattern),
    /// These packets, numbered in order.
    Flows(Vec<Flow>),
}

impl From<Pattern> for Demand {
    fn from(pattern: Pattern) -> Self {
        Self::Pattern(pattern)
    }
}

impl FromIterator<(Node, Node)> for Demand {
    fn from_iter<I: IntoIterator<Item = (Node, Node)>>(pairs: I) -> Self {
        Self::Flows(pairs.into_iter().map(|(from, to)| Flow { from, to, count: 1 }).collect())
    }
}

impl Demand {
    /// Why this is no permutation, if it is not, with the index of the flow that shows it.
    /// A permutation may leave nodes out.
    pub fn clash(&self) -> Option<(Option<usize>, String)> {
        let flows = match self {
            Self::Pattern(pattern) if pattern.is_permutation() => return None,
            Self::Pattern(pattern) => {
                return Some((None, format!("the {} pattern is not one", pattern.name())));
            }
            Self::Flows(flows) => flows,
        };
        let (mut sources, mut destinations) = (HashSet::new(), HashSet::new());
        flows.iter().enumerate().filter(|(_, flow)| flow.count > 0).find_map(|(index, flow)| {
            let sends = (flow.count > 1 || !sources.insert(flow.from))
                .then(|| format!("node {} sends more than one packet", flow.from));
            let receives = || {
                (!destinations.insert(flow.to))
                    .then(|| format!("node {} receives more than one packet", flow.to))
            };
            Some((Some(index), sends.or_else(receives)?))
        })
    }

    /// How many packets there are on `sim`, counting those of faulty nodes.
    pub fn count(&self, sim: &Simulator) -> u64 {
        let nodes = sim.network().nodes();
        match self {
            Self::Pattern(Pattern::AllToAll) => nodes.saturating_mul(nodes - 1),
            Self::Pattern(_) => nodes,
            Self::Flows(flows) => flows.iter().fold(0, |sum, flow| sum.saturating_add(flow.count)),
        }
    }
}

/// A demand, numbered packet by packet. A pattern takes no room.
pub struct Packets<'a> {
    sim: &'a Simulator,
    nodes: u64,
    source: Source<'a>,
}

enum Source<'a> {
    /// Each node sends `turns` packets.
    Pattern { pattern: &'a Pattern, random: Random, turns: u32 },
    /// Each packet's ends, and the packets in order of source.
    Listed { ends: Vec<(u32, u32)>, order: Vec<u32> },
}

impl<'a> Packets<'a> {
    /// Checks the demand against the network.
    pub fn new(sim: &'a Simulator, demand: &'a Demand) -> Result<Self> {
        let (net, count) = (sim.network(), demand.count(sim));
        sim.require_native("routing")?;
        if count > HOMEWARD.into() {
            return Err(Error::Unsupported(format!(
                "the router takes up to 2^31 packets at a time, not {count}"
            )));
        }
        let nodes = net.prepare("the router")? as u64;
        let source = match demand {
            Demand::Pattern(pattern) => {
                pattern.check(net)?;
                Source::Pattern {
                    pattern,
                    random: sim.random(Stream::Pattern),
                    turns: (count / nodes) as u32,
                }
            }
            Demand::Flows(flows) => {
                let mut ends = Vec::with_capacity(count as usize);
                for flow in flows {
                    let pair = (net.check(flow.from)? as u32, net.check(flow.to)? as u32);
                    ends.extend(std::iter::repeat_n(pair, flow.count as usize));
                }
                let mut order: Vec<_> = (0..count as u32).collect();
                order.sort_by_key(|&packet| ends[packet as usize].0);
                Source::Listed { ends, order }
            }
        };
        Ok(Self { sim, nodes, source })
    }

    /// A packet's source and destination.
    #[inline]
    pub fn ends(&self, packet: u32) -> (u32, u32) {
        match self.source {
            Source::Pattern { pattern, random, turns } => {
                let (from, turn) = (packet / turns, packet % turns);
                (
                    from,
                    pattern.destination(self.sim.network(), self.nodes, random, from.into(), turn.into())
                        as u32,
                )
            }
            Source::Listed { ref ends, .. } => ends[packet as usize],
        }
    }

    /// The packets that start at these nodes, in order of source.
    pub fn starting_at(&self, nodes: Range<u32>) -> impl Iterator<Item = u32> {
        let first = |node: u32| match &self.source {
            Source::Pattern { turns, .. } => node * turns,
            Source::Listed { ends, order } => {
                order.partition_point(|&packet| ends[packet as usize].0 < node) as u32
            }
        };
        (first(nodes.start)..first(nodes.end)).filter_map(|place| match &self.source {
            // A faulty node makes no packets of its own.
            Source::Pattern { turns, .. } => {
                (!self.sim.faults().has_node((place / turns).into())).then_some(place)
            }
            Source::Listed { order, .. } => Some(order[place as usize]),
        })
    }
}
