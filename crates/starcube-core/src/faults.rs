//! Dead nodes and cut links, fixed for a run and known to all.

use crate::{Error, Network, Node, Result};
use std::collections::BTreeSet;

/// The faults of one network. A faulty node holds no data, sends nothing and relays nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faults {
    nodes: BTreeSet<Node>,
    links: BTreeSet<(Node, Node)>,
}

impl Faults {
    /// Checks that `net` has these nodes and links. Repeats count once.
    pub fn new(
        net: &Network,
        nodes: impl IntoIterator<Item = Node>,
        links: impl IntoIterator<Item = (Node, Node)>,
    ) -> Result<Self> {
        let link = |(a, b): (Node, Node)| match net.port_to(net.check(a)?, net.check(b)?) {
            Some(_) => Ok((a.min(b), a.max(b))),
            None => Err(Error::Input(format!("{net} has no link between nodes {a} and {b}"))),
        };
        Ok(Self {
            nodes: nodes.into_iter().map(|node| net.check(node)).collect::<Result<_>>()?,
            links: links.into_iter().map(link).collect::<Result<_>>()?,
        })
    }

    /// Whether everything works.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.links.is_empty()
    }

    /// The faulty nodes, in order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> {
        self.nodes.iter().copied()
    }

    /// The cut links, in order, each with its lower end first.
    pub fn links(&self) -> impl ExactSizeIterator<Item = (Node, Node)> {
        self.links.iter().copied()
    }

    /// Whether a fault stops packets between the neighbours `a` and `b`.
    pub(crate) fn blocks(&self, a: Node, b: Node) -> bool {
        self.nodes.contains(&a) || self.nodes.contains(&b) || self.links.contains(&(a.min(b), a.max(b)))
    }

    /// One of the faults, in words.
    pub(crate) fn example(&self) -> Option<String> {
        let node = self.nodes().next().map(|node| format!("faulty node {node}"));
        node.or_else(|| self.links().next().map(|(a, b)| format!("faulty link {a}-{b}")))
    }
}
