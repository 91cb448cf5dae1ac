//! A network given by its edges. Port p is a node's p-th neighbour, in order of number.

use super::{Family, Network, Node, Topology};
use crate::hash::NodeMap;
use crate::{Error, Result};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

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
    pub(crate) connected: bool,
}

impl Network {
    /// A network of your own, from edges `(a, b, weight)`. Loops are dropped, and repeats add their weights.
    /// `names` are the nodes' labels, or empty. Weights matter only when it is a guest.
    ///
    /// ```
    /// # use starcube_core::Network;
    /// let line = Network::from_edges("line", 3, [(0, 1, 1), (1, 2, 5)], vec!["a".into(), "b".into(), "c".into()])?;
    /// assert_eq!(line.neighbors(line.node("@b")?).collect::<Vec<_>>(), [0, 2]);
    /// # Ok::<(), starcube_core::Error>(())
    /// ```
    pub fn from_edges(
        name: &str,
        nodes: u32,
        edges: impl IntoIterator<Item = (u32, u32, u64)>,
        names: Vec<String>,
    ) -> Result<Self> {
        let refuse = |why: String| Err(Error::Input(format!("{name} {why}")));
        let mut arcs: Vec<_> = edges
            .into_iter()
            .filter(|(a, b, _)| a != b)
            .flat_map(|(a, b, weight)| [(a, b, weight), (b, a, weight)])
            .collect();
        arcs.sort_unstable();
        if nodes == 0 {
            return refuse("has no nodes".into());
        } else if !names.is_empty() && names.len() != nodes as usize {
            return refuse(format!("has {nodes} nodes but {} names", names.len()));
        } else if let Some((node, ..)) = arcs.last().filter(|arc| arc.0 >= nodes) {
            return refuse(format!("has an edge at node {node}, but only {nodes} nodes"));
        }
        let (mut starts, mut neighbors, mut weights) = (vec![0; nodes as usize + 1], Vec::new(), Vec::new());
        for same in arcs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            starts[same[0].0 as usize + 1] += 1;
            neighbors.push(same[0].1);
            weights.push(same.iter().fold(0u64, |sum, arc| sum.saturating_add(arc.2)));
        }
        let most_links = starts.iter().copied().max().unwrap_or(0);
        (0..nodes as usize).for_each(|node| starts[node + 1] += starts[node]);
        let rows = (0..nodes).take_while(|_| nodes as usize <= TABLED).map(|_| OnceLock::new()).collect();
        let mut graph = Graph {
            starts,
            neighbors,
            weights,
            most_links,
            names,
            by_name: OnceLock::new(),
            rows,
            connected: true,
        };
        graph.connected = !graph.distances(0).contains(&u32::MAX);
        Ok(Self { name: name.into(), family: Arc::new(Family::Graph(graph)) })
    }
}

impl Graph {
    pub(crate) fn of(&self, node: Node) -> &[u32] {
        &self.neighbors[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    pub(crate) fn port_to(&self, from: Node, to: Node) -> Option<usize> {
        self.of(from).binary_search(&to.try_into().ok()?).ok()
    }

    pub(crate) fn edges(&self) -> usize {
        self.neighbors.len() / 2
    }

    /// Each node's distance from `start`, or `u32::MAX`.
    pub(crate) fn distances(&self, start: Node) -> Vec<u32> {
        let (mut distances, mut queue) =
            (vec![u32::MAX; self.nodes() as usize], std::collections::VecDeque::from([start as u32]));
        distances[start as usize] = 0;
        while let Some(node) = queue.pop_front() {
            for &far in self.of(node.into()) {
                if distances[far as usize] == u32::MAX {
                    distances[far as usize] = distances[node as usize] + 1;
                    queue.push_back(far);
                }
            }
        }
        distances
    }

    fn row(&self, to: Node) -> Option<&[u32]> {
        Some(self.rows.get(to as usize)?.get_or_init(|| self.distances(to)))
    }

    /// A shortest route, as the port taken and the node reached by each hop. It is empty if there is none.
    pub(crate) fn route(&self, from: Node, to: Node) -> Vec<(usize, Node)> {
        let nodes = match self.row(to) {
            Some(row) => {
                let closer = |&at: &Node| {
                    self.of(at)
                        .iter()
                        .find(|&&far| row[far as usize] < row[at as usize])
                        .map(|&far| far.into())
                };
                std::iter::successors(Some(from), closer).collect()
            }
            None => self.meet(from, to),
        };
        nodes.windows(2).filter_map(|hop| Some((self.port_to(hop[0], hop[1])?, hop[1]))).collect()
    }

    /// The nodes of a shortest route, by searching from both ends, the smaller frontier first.
    fn meet(&self, from: Node, to: Node) -> Vec<Node> {
        let mut parents = [from, to].map(|end| NodeMap::from_iter([(end, end)]));
        let mut frontiers = [vec![from], vec![to]];
        while from != to && frontiers.iter().all(|frontier| !frontier.is_empty()) {
            let side = usize::from(frontiers[1].len() < frontiers[0].len());
            for node in std::mem::take(&mut frontiers[side]) {
                for far in self.of(node).iter().map(|&far| Node::from(far)) {
                    if parents[side].contains_key(&far) {
                        continue;
                    }
                    parents[side].insert(far, node);
                    frontiers[side].push(far);
                    if parents[1 - side].contains_key(&far) {
                        let back = |parents: &NodeMap<Node>| {
                            Vec::from_iter(std::iter::successors(Some(far), |node| {
                                Some(parents[node]).filter(|up| up != node)
                            }))
                        };
                        return back(&parents[0])
                            .into_iter()
                            .rev()
                            .chain(back(&parents[1]).into_iter().skip(1))
                            .collect();
                    }
                }
            }
        }
        Vec::new()
    }
}

impl Topology for Graph {
    fn nodes(&self) -> u64 {
        self.starts.len() as u64 - 1
    }

    fn ports(&self) -> usize {
        self.most_links
    }

    fn neighbor(&self, node: Node, port: usize) -> Option<Node> {
        self.of(node).get(port).map(|&far| far.into())
    }

    fn toward(&self, at: Node, to: Node) -> Option<usize> {
        self.route(at, to).first().map(|hop| hop.0)
    }

    fn greedy_hops(&self, from: Node, to: Node) -> u64 {
        self.row(to).map_or_else(|| self.route(from, to).len() as u64, |_| self.guide(from, to))
    }

    fn guide(&self, from: Node, to: Node) -> u64 {
        self.row(to).map(|row| row[from as usize]).filter(|&hops| hops < u32::MAX).map_or(0, u64::from)
    }

    fn weight(&self, node: Node, port: usize) -> u64 {
        self.weights[self.starts[node as usize] + port]
    }

    fn link(&self, from: Node, port: usize, to: Node) -> u64 {
        let port = if from < to { port } else { self.port_to(to, from).unwrap_or(port) };
        (self.starts[from.min(to) as usize] + port) as u64
    }

    fn dimension(&self, _port: usize) -> usize {
        0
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
}
