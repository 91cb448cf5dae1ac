//! Synthetic traffic, by the names that BookSim uses.

use crate::network::{Family, Label};
use crate::{Error, Network, Node, Random, Result};

/// A rule that gives each node's packets their destination. An address is a node's number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// Any node at random, the source included.
    Uniform,
    /// One permutation, drawn from the seed.
    Randperm,
    /// The address with every bit flipped.
    Bitcomp,
    /// The address with its bits reversed.
    Bitrev,
    /// The address with its high and low halves swapped.
    Transpose,
    /// The address rotated left by one bit.
    Shuffle,
    /// Each coordinate plus ⌈side / 2⌉ - 1, modulo the side.
    Tornado,
    /// Each coordinate plus 1, modulo the side.
    Neighbor,
    /// One of these nodes at random.
    Hotspot(Vec<Node>),
    /// The inverse of the source's label: the bad case for greedy routing on a star.
    Inverse,
    /// Every other node.
    AllToAll,
}

impl Pattern {
    /// Every pattern, with node 0 as the hotspot.
    pub fn all() -> Vec<Self> {
        use Pattern::*;
        vec![
            Uniform,
            Randperm,
            Bitcomp,
            Bitrev,
            Transpose,
            Shuffle,
            Tornado,
            Neighbor,
            Hotspot(vec![0]),
            Inverse,
            AllToAll,
        ]
    }

    /// Reads a pattern's name. Hotspots are listed after it, as in `hotspot:3,9`.
    pub fn parse(text: &str, net: &Network) -> Result<Self> {
        if let Some(nodes) = text.strip_prefix("hotspot:") {
            return Ok(Self::Hotspot(nodes.split(',').map(|node| net.node(node)).collect::<Result<_>>()?));
        }
        Self::all().into_iter().find(|pattern| pattern.name() == text).ok_or_else(|| {
            let names: Vec<_> = Self::all().iter().map(Self::name).collect();
            Error::Input(format!("unknown pattern {text:?}; use one of {}", names.join(", ")))
        })
    }

    /// The name that the command uses.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Randperm => "randperm",
            Self::Bitcomp => "bitcomp",
            Self::Bitrev => "bitrev",
            Self::Transpose => "transpose",
            Self::Shuffle => "shuffle",
            Self::Tornado => "tornado",
            Self::Neighbor => "neighbor",
            Self::Hotspot(_) => "hotspot",
            Self::Inverse => "inverse",
            Self::AllToAll => "all-to-all",
        }
    }

    pub(super) fn is_permutation(&self) -> bool {
        !matches!(self, Self::Uniform | Self::Hotspot(_) | Self::AllToAll)
    }

    /// Refuses a network that the pattern does not fit.
    #[doc(hidden)]
    pub fn check(&self, net: &Network) -> Result {
        let (nodes, labelled) = (net.nodes(), matches!(net.family(), Family::Permutations(_)));
        let needs = match self {
            Self::Bitcomp | Self::Bitrev | Self::Shuffle if !nodes.is_power_of_two() => "2^b nodes",
            Self::Transpose if !nodes.is_power_of_two() || nodes.ilog2() % 2 == 1 => "2^b nodes with b even",
            Self::Tornado | Self::Neighbor if !matches!(net.family(), Family::Cube(_) | Family::Mesh(_)) => {
                "a mesh, torus, ring or cube"
            }
            Self::Inverse if !labelled => "a star, pancake or bubble network",
            Self::Hotspot(spots) if spots.is_empty() => "at least one hotspot",
            Self::Hotspot(spots) => return spots.iter().try_for_each(|&spot| net.check(spot).map(drop)),
            _ => return Ok(()),
        };
        Err(Error::Input(format!(
            "the {} pattern needs {needs}, so it does not fit {net} with its {nodes} nodes",
            self.name()
        )))
    }

    /// The destination of the packet that `from` sends in its `turn`-th turn.
    #[inline]
    pub(super) fn destination(
        &self,
        net: &Network,
        nodes: u64,
        random: Random,
        from: Node,
        turn: u64,
    ) -> Node {
        match self {
            Self::Uniform => random.below(turn * nodes + from, nodes),
            Self::Randperm => random.permute(from, nodes),
            _ => self.other_destination(net, nodes, random, from, turn),
        }
    }

    /// Apart from the two commonest patterns, so that those stay small enough to inline.
    #[inline(never)]
    fn other_destination(&self, net: &Network, nodes: u64, random: Random, from: Node, turn: u64) -> Node {
        let bits = nodes.ilog2();
        let rotate = |by: u32| (from << by | from >> (bits - by.min(bits))) & (nodes - 1);
        match (self, net.family()) {
            (Self::Bitcomp, _) | (Self::Neighbor, Family::Cube(_)) => from ^ (nodes - 1),
            (Self::Bitrev, _) => from.reverse_bits().unbounded_shr(64 - bits),
            (Self::Transpose, _) => rotate(bits / 2),
            (Self::Shuffle, _) => rotate(1),
            (Self::Tornado | Self::Neighbor, Family::Mesh(mesh)) => {
                let ahead = |side: u64| if *self == Self::Neighbor { 1 } else { side.div_ceil(2) - 1 };
                mesh.axes
                    .iter()
                    .map(|axis| (from / axis.stride + ahead(axis.side)) % axis.side * axis.stride)
                    .sum()
            }
            (Self::Hotspot(spots), _) => {
                spots[random.below(turn * nodes + from, spots.len() as u64) as usize]
            }
            (Self::Inverse, Family::Permutations(net)) => {
                Label::of(net.n, nodes - 1).relative_to(&net.label_of(from)).node()
            }
            (Self::AllToAll, _) => (from + 1 + turn % (nodes - 1).max(1)) % nodes,
            // A tornado on sides of 2 goes nowhere, and `check` refuses the rest.
            _ => from,
        }
    }
}
