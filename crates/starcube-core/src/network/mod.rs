//! Interconnection networks. Links are computed on demand, so a network takes no room.

mod cube;
mod label;
mod mesh;
pub(crate) mod packed;
mod permutations;
mod spec;
mod tables;

pub(crate) use cube::Cube;
pub use label::Label;
pub(crate) use mesh::Mesh;
pub(crate) use permutations::{Generators, Permutations};
pub(crate) use tables::Tables;

use crate::{Error, Result};
use std::fmt;
use std::sync::Arc;

/// A node's number, from 0.
pub type Node = u64;

/// An undirected network, made from a spec such as `star:8`, `cube:10` or `torus:4x4x4`.
///
/// ```
/// # use starcube_core::Network;
/// let star: Network = "star:4".parse()?;
/// assert_eq!(star.nodes(), 24);
/// assert_eq!(star.node("@1234")?, 23);
/// assert_eq!(star.neighbors(0).collect::<Vec<_>>(), [1, 5, 21]);
/// # Ok::<(), starcube_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Network {
    name: Arc<str>,
    family: Arc<Family>,
}

pub(crate) enum Family {
    Permutations(Permutations),
    Cube(Cube),
    Mesh(Mesh),
}

/// What each family of networks defines.
pub(crate) trait Topology {
    fn nodes(&self) -> u64;

    /// A node's links are numbered below this. Links into one node leave by different ports.
    fn ports(&self) -> usize;

    /// The node at the far end of a port, if a link is plugged into it.
    fn neighbor(&self, node: Node, port: usize) -> Option<Node>;

    /// The port by which greedy routing leaves `at` for `to`; none on arrival.
    fn toward(&self, at: Node, to: Node) -> Option<usize>;

    /// The links on greedy routing's way: the distance, except on a pancake graph.
    fn greedy_hops(&self, from: Node, to: Node) -> u64;

    /// A number for the link at a port, the same from both ends, and below nodes times ports.
    fn link(&self, from: Node, port: usize, to: Node) -> u64 {
        from.min(to) * self.ports() as u64 + port as u64
    }

    /// The dimension that a port's link belongs to, from 0.
    fn dimension(&self, port: usize) -> usize {
        port
    }

    fn label(&self, node: Node) -> String;

    fn parse_label(&self, label: &str) -> Option<Node>;
}

impl Network {
    /// The number of nodes.
    pub fn nodes(&self) -> u64 {
        self.topology().nodes()
    }

    /// The nodes one link away from `node`. A node that the network lacks has none.
    pub fn neighbors(&self, node: Node) -> impl Iterator<Item = Node> {
        (node < self.nodes()).then(|| self.links(node)).into_iter().flatten().map(|(_, neighbor)| neighbor)
    }

    /// A node's ports that are in use, each with the node beyond.
    pub(crate) fn links(&self, node: Node) -> impl Iterator<Item = (usize, Node)> {
        let topology = self.topology();
        (0..topology.ports()).filter_map(move |port| Some((port, topology.neighbor(node, port)?)))
    }

    /// The node that `text` names: a number, or `@` and a label.
    pub fn node(&self, text: &str) -> Result<Node> {
        let text = text.trim();
        let node = match text.strip_prefix('@') {
            Some(label) => self.topology().parse_label(label),
            None => text.parse().ok(),
        };
        node.map(|node| self.check(node)).unwrap_or_else(|| {
            let example = self.topology().label(0);
            Err(Error::Input(format!(
                "{text:?} is no node of {self}; give a number below {}, or a label such as @{example}",
                self.nodes()
            )))
        })
    }

    /// The link that `text` names by its two ends, as in `0-1`.
    pub fn link(&self, text: &str) -> Result<(Node, Node)> {
        let ends = text
            .split_once('-')
            .ok_or_else(|| Error::Input(format!("{text:?} is no link; give its two ends, as in 0-1")))?;
        self.check_link(self.node(ends.0)?, self.node(ends.1)?)
    }

    /// Passes a link that the network has, with its lower end first.
    pub(crate) fn check_link(&self, a: Node, b: Node) -> Result<(Node, Node)> {
        match self.port_to(self.check(a)?, self.check(b)?) {
            Some(_) => Ok((a.min(b), a.max(b))),
            None => Err(Error::Input(format!("{self} has no link between nodes {a} and {b}"))),
        }
    }

    /// A node's label: its permutation, its bits from the highest down, or its coordinates.
    pub fn label(&self, node: Node) -> Result<String> {
        Ok(self.topology().label(self.check(node)?))
    }

    /// The greedy route from `at` to `to`, as the port taken and the node reached by each hop.
    pub(crate) fn greedy(&self, mut at: Node, to: Node) -> impl Iterator<Item = (usize, Node)> {
        let topology = self.topology();
        std::iter::from_fn(move || {
            let port = topology.toward(at, to)?;
            at = topology.neighbor(at, port)?;
            Some((port, at))
        })
    }

    /// Readies the network for work on all its nodes, which the router and searches number in 32 bits.
    pub(crate) fn prepare(&self, work: &str) -> Result<usize> {
        if self.nodes() > u32::MAX.into() {
            return Err(Error::Unsupported(format!(
                "{work} handles fewer than 2^32 nodes, and {self} has {}",
                self.nodes()
            )));
        }
        if let Family::Permutations(permutations) = self.family() {
            permutations.tables();
        }
        Ok(self.nodes() as usize)
    }

    pub(crate) fn check(&self, node: Node) -> Result<Node> {
        let nodes = self.nodes();
        if node < nodes {
            return Ok(node);
        }
        Err(Error::Input(format!("{self} has no node {node}: its {nodes} nodes are 0 to {}", nodes - 1)))
    }

    pub(crate) fn port_to(&self, from: Node, to: Node) -> Option<usize> {
        self.links(from).find(|&(_, node)| node == to).map(|(port, _)| port)
    }

    /// The star's tables, if this is a star. Node numbers must fit 32 bits.
    pub(crate) fn star(&self) -> Option<&Tables> {
        match self.family() {
            Family::Permutations(star) if star.generators == Generators::Star => Some(star.tables()),
            _ => None,
        }
    }

    /// The sides of the grid that the network is by construction, if it is one.
    pub(crate) fn sides(&self) -> Option<Vec<usize>> {
        match self.family() {
            Family::Permutations(star) if star.generators == Generators::Star => Some((2..=star.n).collect()),
            Family::Permutations(_) => None,
            Family::Cube(cube) => Some(vec![2; cube.dimensions]),
            Family::Mesh(mesh) => Some(mesh.axes.iter().map(|axis| axis.side as usize).collect()),
        }
    }

    pub(crate) fn family(&self) -> &Family {
        &self.family
    }

    pub(crate) fn topology(&self) -> &dyn Topology {
        match self.family() {
            Family::Permutations(permutations) => permutations,
            Family::Cube(cube) => cube,
            Family::Mesh(mesh) => mesh,
        }
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({self})")
    }
}
