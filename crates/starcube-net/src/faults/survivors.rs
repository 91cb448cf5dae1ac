//! What faults leave of a network, in a form quick enough to ask at every hop.

use super::Faults;
use super::detour::detour;
use crate::base::bits::Bits;
use crate::base::{Error, Node, Result};
use crate::network::{Network, NetworkExt};

/// Whether there is surely a way, and a greedy one, between any two nodes.
pub fn is_intact(net: &Network, faults: &Faults) -> bool {
    faults.is_empty() && net.topology().is_connected()
}

/// The live nodes and working links, and their components.
pub struct Survivors<'a> {
    net: &'a Network,
    faults: &'a Faults,
    /// Faulty nodes, and one end of each faulty link.
    suspect: Bits,
    /// The lowest node of each node's component. A faulty node is alone in its own.
    components: Vec<u32>,
}

impl<'a> Survivors<'a> {
    /// The bytes that it takes to find them, and to name those that are cut off.
    pub fn footprint(net: &Network) -> f64 {
        9.0 * net.nodes() as f64
    }

    /// Finds the components.
    pub fn new(net: &'a Network, faults: &'a Faults) -> Result<Self> {
        let nodes = net.prepare("a search for the connected pieces")?;
        let suspect = Bits::new(nodes);
        faults
            .nodes()
            .chain(faults.links().map(|(end, _)| end))
            .for_each(|node| _ = suspect.insert(node as usize));
        let mut survivors = Self { net, faults, suspect, components: Vec::new() };

        // Union-find, in which a parent is never higher than its child.
        let mut parents: Vec<u32> = (0..nodes as u32).collect();
        for node in 0..nodes as Node {
            for (_, lower) in survivors.links(node).filter(|&(_, other)| other < node) {
                let [a, b] = [node, lower].map(|node| root(&mut parents, node as usize));
                parents[a.max(b)] = a.min(b) as u32;
            }
        }
        (0..nodes).for_each(|node| parents[node] = parents[parents[node] as usize]);
        survivors.components = parents;
        Ok(survivors)
    }

    pub(crate) fn network(&self) -> &'a Network {
        self.net
    }

    /// As [`Faults::blocks`], but quicker.
    #[inline]
    pub fn blocks(&self, a: Node, b: Node) -> bool {
        (self.suspect.contains(a as usize) || self.suspect.contains(b as usize)) && self.faults.blocks(a, b)
    }

    /// A node's ports that still work, each with the node beyond.
    pub(crate) fn links(&self, node: Node) -> impl Iterator<Item = (usize, Node)> {
        self.net.topology().links(node).filter(move |&(_, other)| !self.blocks(node, other))
    }

    #[inline]
    pub(crate) fn is_live(&self, node: Node) -> bool {
        !(self.suspect.contains(node as usize) && self.faults.has_node(node))
    }

    /// Whether a packet can get from one node to the other.
    #[inline]
    pub fn joins(&self, a: Node, b: Node) -> bool {
        self.components[a as usize] == self.components[b as usize] && self.is_live(a)
    }

    /// The lowest node of each component.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Node> {
        (0..self.net.nodes())
            .filter(|&node| Node::from(self.components[node as usize]) == node && self.is_live(node))
    }

    /// The nodes of a working route, both ends included, or none if there is no way.
    pub fn detour(&self, from: Node, to: Node) -> Vec<Node> {
        detour(self.net, |a, b| self.blocks(a, b), from, to, |_| Ok(())).ok().flatten().unwrap_or_default()
    }

    /// Refuses faults that leave no node, or cut some off from the largest part, naming those.
    /// `named` gives the number by which the user knows a node.
    pub fn require_connected(&self, named: impl Fn(Node) -> Node) -> Result {
        let net = self.net;
        let mut sizes = vec![0u32; self.components.len()];
        self.components.iter().for_each(|&root| sizes[root as usize] += 1);
        let Some(largest) = self.roots().min_by_key(|&root| !sizes[root as usize]) else {
            return Err(Error::Disconnected(format!("the faults leave no node of {net}")));
        };
        let apart = net.nodes() - self.faults.nodes().len() as u64 - u64::from(sizes[largest as usize]);
        if apart == 0 {
            return Ok(());
        }
        let cut_off = (0..net.nodes()).filter(|&node| self.is_live(node) && !self.joins(node, largest));
        let cause = if self.faults.is_empty() {
            format!("{net} is in {} pieces, which cuts off", self.roots().count())
        } else if net.topology().is_connected() {
            "the faults cut off".into()
        } else {
            format!("{net} is in pieces even without its faults, and together they cut off")
        };
        let named = cut_off.take(20).map(|node| named(node).to_string()).collect::<Vec<_>>().join(", ");
        let nodes = if apart == 1 { "node" } else { "nodes" };
        let more = if apart > 20 { format!(" and {} more", apart - 20) } else { String::new() };
        Err(Error::Disconnected(format!(
            "{cause} {nodes} {named}{more} from the rest; mark them faulty, or restore a way to them"
        )))
    }
}

fn root(parents: &mut [u32], mut node: usize) -> usize {
    while parents[node] as usize != node {
        parents[node] = parents[parents[node] as usize];
        node = parents[node] as usize;
    }
    node
}
