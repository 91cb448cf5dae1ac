//! Dead nodes and cut links, fixed for a run and known to all.

use crate::random::Stream;
use crate::{Error, Network, Node, Result, Simulator};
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
        Ok(Self {
            nodes: nodes.into_iter().map(|node| net.check(node)).collect::<Result<_>>()?,
            links: links.into_iter().map(|(a, b)| net.check_link(a, b)).collect::<Result<_>>()?,
        })
    }

    /// Whether everything works.
    #[inline]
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

    /// Whether `node` is faulty.
    pub fn has_node(&self, node: Node) -> bool {
        self.nodes.contains(&node)
    }

    /// These faults, and the given shares of all nodes and links, rounded to whole numbers.
    pub(crate) fn with_rates(&self, sim: &Simulator, node_rate: f64, link_rate: f64) -> Result<Self> {
        if let Some(rate) = [node_rate, link_rate].into_iter().find(|rate| !(0.0..=1.0).contains(rate)) {
            return Err(Error::Input(format!("a fault rate is a share from 0 to 1, not {rate}")));
        }
        let (net, ports) = (sim.network(), sim.network().topology().ports() as u64);
        let (nodes, links) =
            ((node_rate * net.nodes() as f64).round(), (link_rate * net.edges() as f64).round());
        sim.afford("the list of faults", 40.0 * (nodes + links))?;

        let mut faults = self.clone();
        let random = sim.random(Stream::NodeFaults);
        faults.nodes.extend((0..nodes as u64).map(|index| random.permute(index, net.nodes())));
        // Each link is met from both its ends, and counts from the lower.
        let (random, ends) = (sim.random(Stream::LinkFaults), net.nodes().saturating_mul(ports));
        let link = |end: u64| {
            let far = net.topology().neighbor(end / ports, (end % ports) as usize)?;
            (end / ports < far).then_some((end / ports, far))
        };
        faults
            .links
            .extend((0..ends).filter_map(|index| link(random.permute(index, ends))).take(links as usize));
        Ok(faults)
    }

    /// Whether a fault stops packets between the neighbours `a` and `b`.
    pub fn blocks(&self, a: Node, b: Node) -> bool {
        self.has_node(a) || self.has_node(b) || self.links.contains(&(a.min(b), a.max(b)))
    }

    /// One of the faults, in words.
    pub(crate) fn example(&self) -> Option<String> {
        let node = self.nodes().next().map(|node| format!("faulty node {node}"));
        node.or_else(|| self.links().next().map(|(a, b)| format!("faulty link {a}-{b}")))
    }
}
