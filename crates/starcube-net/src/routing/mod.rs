//! Choosing the [`RoutingFunction`] for a network and its faults.

mod detours;
mod source;

use crate::base::{Error, Node, Random, Result};
pub use crate::families::has_compiled_routing;
use crate::families::star::ChainRouting;
use crate::families::{with_compiled_routing, with_grid_routing};
use crate::faults::{Faults, Survivors, is_intact};
use crate::network::{Network, NetworkExt};
use crate::topology::Wiring;
pub use crate::topology::{Channel, RoutingFunction, WithRouting};
use detours::RoundFaults;
use source::SourceRouting;

/// How a packet's whole journey is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// Straight to its destination.
    Greedy,
    /// Greedily to a random node, and greedily on from there.
    Valiant,
}

impl Policy {
    /// The greedy routes that a journey is made of.
    pub fn legs(self) -> u32 {
        match self {
            Self::Greedy => 1,
            Self::Valiant => 2,
        }
    }

    /// The node that a packet from `from` heads for first, unless that is its destination.
    ///
    /// Valiant's is drawn from those that `from` can reach. On a small island it is `from` itself.
    #[inline]
    pub fn waypoint(self, reach: &Reach, random: Random, packet: u64, from: Node) -> Option<Node> {
        match self {
            Self::Greedy => None,
            Self::Valiant => {
                let mut draws = (0..32).map(|attempt| random.below(packet << 5 | attempt, reach.nodes));
                Some(draws.find(|&node| reach.joins(from, node)).unwrap_or(from))
            }
        }
    }
}

/// Where packets can go on a network with its faults.
pub struct Reach<'a> {
    net: &'a Network,
    nodes: u64,
    /// None if there is a greedy way between any two nodes.
    survivors: Option<Survivors<'a>>,
}

impl<'a> Reach<'a> {
    /// It takes no room on a network that is whole.
    pub fn new(net: &'a Network, faults: &'a Faults) -> Result<Self> {
        let survivors = (!is_intact(net, faults)).then(|| Survivors::new(net, faults));
        Ok(Self { net, nodes: net.nodes(), survivors: survivors.transpose()? })
    }

    /// Whether a packet can get from one node to the other.
    #[inline]
    pub fn joins(&self, a: Node, b: Node) -> bool {
        self.survivors.as_ref().is_none_or(|survivors| survivors.joins(a, b))
    }

    /// Runs `work` with greedy routing, round the faults if there are any.
    pub fn with_routing<W: WithRouting>(&self, work: W) -> W::Output {
        match &self.survivors {
            None => with_greedy(self.net, None, work),
            Some(survivors) => with_greedy(self.net, None, RoundFaults { survivors, work }),
        }
    }
}

/// Runs `work` with the network's greedy routing.
///
/// Given `Some(axes)`, it routes in the grid's first block of that many axes. Blocks are alike, so that serves
/// for any of them.
pub fn with_greedy<W: WithRouting>(net: &Network, axes: Option<usize>, work: W) -> W::Output {
    with_compiled_routing(net.topology(), axes, work)
        .unwrap_or_else(|work| work.run(&SourceRouting(net.topology())))
}

/// As [`with_greedy`], along the lines of the network's grid, correcting the lowest digit first.
pub fn with_lines<W: WithRouting>(net: &Network, axes: usize, work: W) -> W::Output {
    let topology = net.topology();
    match topology.permutations() {
        Some(star) if topology.wiring() == Some(Wiring::Chains) => work.run(&ChainRouting { star, axes }),
        // Where neighbours share a link, greedy routes follow the lines already.
        _ => with_greedy(net, Some(axes), work),
    }
}

/// As [`with_greedy`], in the first block of a grid. It compiles `work` for half as many routing functions.
pub fn with_greedy_in_grid<W: WithRouting>(net: &Network, axes: usize, work: W) -> Result<W::Output> {
    with_grid_routing(net.topology(), Some(axes), work)
        .map_err(|_| Error::Unsupported(format!("{net} has no grid")))
}
