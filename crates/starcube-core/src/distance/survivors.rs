//! What faults leave of a network, in a form quick enough to ask at every hop.

use crate::bits::Bits;
use crate::{Error, Faults, Network, Node, Result, Simulator};

pub(crate) struct Survivors<'a> {
    pub(crate) net: &'a Network,
    faults: &'a Faults,
    /// Faulty nodes, and one end of each faulty link.
    suspect: Bits,
    /// The lowest node of each node's component. A faulty node is alone in its own.
    components: Vec<u32>,
}

impl Simulator {
    /// Whether there is surely a way, and a greedy one, between any two nodes.
    pub(crate) fn is_intact(&self) -> bool {
        self.faults().is_empty() && self.network().is_connected()
    }

    /// Refuses faults that leave no node, or cut some off from the largest part, naming those.
    #[doc(hidden)]
    pub fn require_connected(&self) -> Result {
        if self.via().is_none() {
            return self.connected(|node| node);
        }
        let view = self.view()?;
        self.logical()?.connected(|point| view.node(point as usize)).map_err(|error| match error {
            Error::Disconnected(why) => {
                Error::Disconnected(format!("in the guest's grid, which has no wrap-around links, {why}"))
            }
            other => other,
        })
    }

    /// `named` gives the number by which the user knows a node.
    fn connected(&self, named: impl Fn(Node) -> Node) -> Result {
        if self.is_intact() {
            return Ok(());
        }
        self.afford("a search for the connected pieces", 9.0 * self.network().nodes() as f64)?;
        let survivors = Survivors::new(self)?;
        let mut sizes = vec![0u32; survivors.components.len()];
        survivors.components.iter().for_each(|&root| sizes[root as usize] += 1);
        let Some(largest) = survivors.roots().min_by_key(|&root| !sizes[root as usize]) else {
            return Err(Error::Disconnected(format!("the faults leave no node of {}", self.network())));
        };
        let apart = self.live_nodes() - u64::from(sizes[largest as usize]);
        if apart == 0 {
            return Ok(());
        }
        let cut_off = (0..self.network().nodes())
            .filter(|&node| survivors.is_live(node) && !survivors.joins(node as u32, largest as u32));
        let cause = if self.faults().is_empty() {
            format!("{} is in {} pieces, which cuts off", self.network(), survivors.roots().count())
        } else if self.network().is_connected() {
            "the faults cut off".into()
        } else {
            format!("{} is in pieces even without its faults, and together they cut off", self.network())
        };
        let named = cut_off.take(20).map(|node| named(node).to_string()).collect::<Vec<_>>().join(", ");
        let (nodes, more) = (
            if apart == 1 { "node" } else { "nodes" },
            if apart > 20 { format!(" and {} more", apart - 20) } else { String::new() },
        );
        Err(Error::Disconnected(format!(
            "{cause} {nodes} {named}{more} from the rest; mark them faulty, or restore a way to them"
        )))
    }
}

impl<'a> Survivors<'a> {
    /// Takes about 4 bytes a node.
    pub(crate) fn new(sim: &'a Simulator) -> Result<Self> {
        let (net, faults) = (sim.network(), sim.faults());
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

    #[inline]
    pub(crate) fn blocks(&self, a: Node, b: Node) -> bool {
        (self.suspect.contains(a as usize) || self.suspect.contains(b as usize)) && self.faults.blocks(a, b)
    }

    /// A node's ports that still work, each with the node beyond.
    pub(crate) fn links(&self, node: Node) -> impl Iterator<Item = (usize, Node)> {
        self.net.links(node).filter(move |&(_, other)| !self.blocks(node, other))
    }

    pub(crate) fn is_live(&self, node: Node) -> bool {
        !(self.suspect.contains(node as usize) && self.faults.has_node(node))
    }

    /// Whether a packet can get from one node to the other.
    pub(crate) fn joins(&self, a: u32, b: u32) -> bool {
        self.components[a as usize] == self.components[b as usize] && self.is_live(a.into())
    }

    /// The lowest node of each component.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Node> {
        (0..self.net.nodes())
            .filter(|&node| Node::from(self.components[node as usize]) == node && self.is_live(node))
    }
}

fn root(parents: &mut [u32], mut node: usize) -> usize {
    while parents[node] as usize != node {
        parents[node] = parents[parents[node] as usize];
        node = parents[node] as usize;
    }
    node
}
