//! Interconnection networks. A built-in family computes its links on demand, and takes no room.

mod cube;
mod graph;
mod label;
mod mesh;
pub(crate) mod packed;
mod permutations;
mod spec;
mod symmetric;
mod tables;

pub(crate) use cube::Cube;
pub(crate) use graph::Graph;
pub use label::Label;
pub(crate) use mesh::Mesh;
pub(crate) use permutations::{Generators, Permutations};
pub(crate) use symmetric::Symmetric;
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
    Symmetric(Symmetric),
    Graph(Graph),
}

/// What each family of networks defines.
pub(crate) trait Topology {
    fn nodes(&self) -> u64;

    /// A node's links are numbered below this.
    fn ports(&self) -> usize;

    /// The node at the far end of a port, if a link is plugged into it.
    fn neighbor(&self, node: Node, port: usize) -> Option<Node>;

    /// The port by which greedy routing leaves `at` for `to`; none on arrival.
    fn toward(&self, at: Node, to: Node) -> Option<usize>;

    /// The links on greedy routing's way: the distance, except on a pancake graph.
    fn greedy_hops(&self, from: Node, to: Node) -> u64;

    /// A guess at [`Self::greedy_hops`] to guide a search. It must be cheap.
    fn guide(&self, from: Node, to: Node) -> u64 {
        self.greedy_hops(from, to)
    }

    /// The weight of the link at a port, when the network is a guest.
    fn weight(&self, _node: Node, _port: usize) -> u64 {
        1
    }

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

    /// As [`Self::neighbors`], each with the link's weight. In a built-in family that is 1.
    pub fn weighted_neighbors(&self, node: Node) -> impl Iterator<Item = (Node, u64)> {
        let links = (node < self.nodes()).then(|| self.links(node)).into_iter().flatten();
        links.map(move |(port, far)| (far, self.topology().weight(node, port)))
    }

    /// Whether the spec alone defines the network, for any reader of a trace.
    #[doc(hidden)]
    pub fn is_standard(&self) -> bool {
        matches!(self.family(), Family::Permutations(_) | Family::Cube(_) | Family::Mesh(_))
    }

    /// Whether the network was [made from edges](Self::from_edges).
    #[doc(hidden)]
    pub fn is_listed(&self) -> bool {
        matches!(self.family(), Family::Graph(_))
    }

    /// A node's ports that are in use, each with the node beyond.
    pub(crate) fn links(&self, node: Node) -> impl Iterator<Item = (usize, Node)> {
        let topology = self.topology();
        let ports =
            if let Family::Graph(graph) = self.family() { graph.of(node).len() } else { topology.ports() };
        (0..ports).filter_map(move |port| Some((port, topology.neighbor(node, port)?)))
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
        // A name may hold hyphens of its own.
        let ends = text
            .find("-@")
            .map(|at| (&text[..at], &text[at + 1..]))
            .or(text.rsplit_once('-'))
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
    /// It is empty if there is no way.
    pub(crate) fn greedy(&self, mut at: Node, to: Node) -> Box<dyn Iterator<Item = (usize, Node)> + '_> {
        if let Family::Graph(graph) = self.family() {
            return Box::new(graph.route(at, to).into_iter());
        }
        let topology = self.topology();
        Box::new(std::iter::from_fn(move || {
            let port = topology.toward(at, to)?;
            at = topology.neighbor(at, port)?;
            Some((port, at))
        }))
    }

    /// Whether every node can reach every other. Only a network made from edges may not.
    pub fn is_connected(&self) -> bool {
        !matches!(self.family(), Family::Graph(graph) if !graph.connected)
    }

    /// Readies the network for work on all its nodes, which one process numbers in 32 bits.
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
        if let Family::Graph(graph) = self.family() {
            return graph.port_to(from, to);
        }
        self.links(from).find(|&(_, node)| node == to).map(|(port, _)| port)
    }

    /// The star's tables, if this is a star. It must have been prepared.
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
            Family::Permutations(_) | Family::Symmetric(_) | Family::Graph(_) => None,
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
            Family::Symmetric(symmetric) => symmetric,
            Family::Graph(graph) => graph,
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
