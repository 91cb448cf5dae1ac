//! A network given by its edges. Port p is a node's p-th neighbour, in order of number.

use crate::base::Node;
use crate::search;
use crate::topology::{Distances, Properties, Span, Topology, count_layers};
use std::collections::HashMap;
use std::sync::OnceLock;

/// Up to this many nodes, the distances to each destination are kept once they have been needed.
const TABLED: usize = 4096;

pub(crate) struct Graph {
    starts: Vec<usize>,
    neighbors: Vec<u32>,
    weights: Vec<u64>,
    most_links: usize,
    names: Vec<String>,
    by_name: OnceLock<HashMap<String, Node>>,
    rows: Vec<OnceLock<Vec<u32>>>,
    connected: bool,
}

impl Graph {
    /// Drops loops, and adds the weights of repeats. It fails with the end of a sentence about the network.
    pub(crate) fn new(
        nodes: u32,
        edges: impl IntoIterator<Item = (u32, u32, u64)>,
        names: Vec<String>,
    ) -> Result<Self, String> {
        let mut arcs: Vec<_> = edges
            .into_iter()
            .filter(|(a, b, _)| a != b)
            .flat_map(|(a, b, weight)| [(a, b, weight), (b, a, weight)])
            .collect();
        arcs.sort_unstable();
        if nodes == 0 {
            return Err("has no nodes".into());
        } else if !names.is_empty() && names.len() != nodes as usize {
            return Err(format!("has {nodes} nodes but {} names", names.len()));
        } else if let Some((node, ..)) = arcs.last().filter(|arc| arc.0 >= nodes) {
            return Err(format!("has an edge at node {node}, but only {nodes} nodes"));
        }
        let mut starts = vec![0; nodes as usize + 1];
        let mut neighbors = Vec::new();
        let mut weights = Vec::new();
        for same in arcs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            starts[same[0].0 as usize + 1] += 1;
            neighbors.push(same[0].1);
            weights.push(same.iter().fold(0u64, |sum, arc| sum.saturating_add(arc.2)));
        }
        let most_links = starts.iter().copied().max().unwrap_or(0);
        (0..nodes as usize).for_each(|node| starts[node + 1] += starts[node]);
        let rows = (0..nodes).take_while(|_| nodes as usize <= TABLED).map(|_| OnceLock::new()).collect();
        let by_name = OnceLock::new();
        let mut graph =
            Self { starts, neighbors, weights, most_links, names, by_name, rows, connected: true };
        graph.connected = !graph.distances_from(0).contains(&u32::MAX);
        Ok(graph)
    }

    fn adjacent(&self, node: Node) -> &[u32] {
        &self.neighbors[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    fn distances_from(&self, start: Node) -> Vec<u32> {
        search::distances(self.nodes() as usize, start as u32, |node| {
            self.adjacent(node.into()).iter().copied()
        })
    }

    fn row(&self, to: Node) -> Option<&[u32]> {
        Some(self.rows.get(to as usize)?.get_or_init(|| self.distances_from(to)))
    }

    /// The nodes of a shortest route.
    fn route(&self, from: Node, to: Node) -> Vec<Node> {
        let neighbors = |node| self.adjacent(node).iter().map(|&far| Node::from(far));
        let Some(row) = self.row(to) else { return search::from_both_ends(from, to, neighbors) };
        let closer = |&at: &Node| neighbors(at).find(|&far| row[far as usize] < row[at as usize]);
        std::iter::successors(Some(from), closer).collect()
    }
}

impl Topology for Graph {
    fn nodes(&self) -> u64 {
        self.starts.len() as u64 - 1
    }

    fn edges(&self) -> u128 {
        self.neighbors.len() as u128 / 2
    }

    fn degrees(&self) -> (u64, u64) {
        let least = (0..self.nodes()).map(|node| self.ports_at(node)).min().unwrap_or(0);
        (least as u64, self.most_links as u64)
    }

    fn ports(&self) -> usize {
        self.most_links
    }

    fn ports_at(&self, node: Node) -> usize {
        self.adjacent(node).len()
    }

    fn neighbor(&self, node: Node, port: usize) -> Option<Node> {
        self.adjacent(node).get(port).map(|&far| far.into())
    }

    fn port_to(&self, from: Node, to: Node) -> Option<usize> {
        self.adjacent(from).binary_search(&to.try_into().ok()?).ok()
    }

    /// A link goes by its place in the lists, which wastes no numbers where a hub has most of the ports.
    fn link(&self, from: Node, port: usize, to: Node) -> u64 {
        let port = if from < to { port } else { self.port_to(to, from).unwrap_or(port) };
        (self.starts[from.min(to) as usize] + port) as u64
    }

    fn properties(&self, node: Node, port: usize) -> Properties {
        Properties { weight: self.weights[self.starts[node as usize] + port] }
    }

    fn label(&self, node: Node) -> String {
        self.names.get(node as usize).cloned().unwrap_or_else(|| node.to_string())
    }

    fn parse_label(&self, label: &str) -> Option<Node> {
        if self.names.is_empty() {
            return label.parse().ok();
        }
        self.by_name.get_or_init(|| self.names.iter().cloned().zip(0..).collect()).get(label).copied()
    }

    fn greedy_hops(&self, from: Node, to: Node) -> u64 {
        match self.row(to) {
            Some(_) => self.guide(from, to),
            None => self.route(from, to).len().saturating_sub(1) as u64,
        }
    }

    fn guide(&self, from: Node, to: Node) -> u64 {
        self.row(to).map(|row| row[from as usize]).filter(|&hops| hops < u32::MAX).map_or(0, u64::from)
    }

    fn toward(&self, at: Node, to: Node) -> Option<usize> {
        self.greedy(at, to).next().map(|(port, _)| port)
    }

    fn greedy(&self, from: Node, to: Node) -> Box<dyn Iterator<Item = (usize, Node)> + '_> {
        let nodes = self.route(from, to);
        let hop = move |reached: usize| {
            let node = *nodes.get(reached)?;
            Some((self.port_to(nodes[reached - 1], node)?, node))
        };
        Box::new((1..).map_while(hop))
    }

    /// Both figures are guesses, from node 0.
    fn greedy_span(&self) -> Span {
        let reached = self.distances_from(0).into_iter().filter(|&hops| hops < u32::MAX);
        let span = Span::of_layers(&count_layers(reached));
        Span { longest: 2 * span.longest, ..span }
    }

    fn distances(&self) -> Distances {
        Distances::Unknown
    }

    fn is_connected(&self) -> bool {
        self.connected
    }

    fn is_listed(&self) -> bool {
        true
    }
}
