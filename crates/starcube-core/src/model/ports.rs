//! The port rule: which hops may not share a step.

use starcube_net::Node;

/// How many links a node may use in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ports {
    /// One packet on each direction of each link.
    #[default]
    All,
    /// A node sends at most one packet and receives at most one.
    Single,
}

impl Ports {
    /// `all` or `single`.
    pub fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Single => "single",
        }
    }

    /// Whether a node's links share one output and one input. Otherwise each link has its own.
    #[inline(always)]
    pub(crate) fn are_shared(self) -> bool {
        match self {
            Self::All => false,
            Self::Single => true,
        }
    }

    /// The output that a packet for `port` waits for.
    #[inline(always)]
    pub(crate) fn output(self, port: usize) -> usize {
        if self.are_shared() { 0 } else { port }
    }
}

/// Numbers the outputs and inputs of a network. Two hops may share a step unless they claim the same one.
#[derive(Clone, Copy)]
pub(crate) struct PortRule {
    ports: Ports,
    /// The numbers that belong to each node.
    stride: u64,
}

impl PortRule {
    /// For nodes of up to `degree` links.
    pub(crate) fn new(ports: Ports, degree: usize) -> Self {
        Self { ports, stride: if ports.are_shared() { 2 } else { degree.max(1) as u64 } }
    }

    /// The claims on so many `nodes` are numbered below this.
    pub(crate) fn resources(self, nodes: u64) -> u64 {
        nodes * self.stride
    }

    /// What a hop holds for its step. An input that is not shared is free whenever its link is.
    #[inline]
    pub(crate) fn claims(self, from: Node, port: usize, to: Node) -> impl Iterator<Item = u64> + Clone {
        let output = from * self.stride + self.ports.output(port) as u64;
        let input = self.ports.are_shared().then_some(to * self.stride + 1);
        std::iter::once(output).chain(input)
    }
}
