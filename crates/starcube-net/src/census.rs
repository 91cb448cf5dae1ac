//! A network's size and distances.

use crate::base::{Node, Progress, Result, parallel};
use crate::faults::{Faults, Survivors};
use crate::network::{Network, NetworkExt};
use crate::search;
use crate::topology::{Distances, Span};

/// Links visited, beyond which a search from every node is not attempted.
const MOST_VISITS: f64 = 1e10;

/// The figures of a network, or of what its faults leave of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Census {
    /// Live nodes.
    pub nodes: u64,
    /// Working links.
    pub edges: u128,
    /// The least and the greatest degree.
    pub degrees: (u64, u64),
    /// Connected components.
    pub components: u64,
    /// The greatest distance. There is none if the network is in pieces, or too large to search.
    pub diameter: Option<u64>,
    /// The mean distance between two different nodes. There is none where that would take too long a search.
    pub mean_distance: Option<f64>,
    /// If asked for, the nodes at each distance from the first live node.
    pub layers: Option<Vec<u64>>,
}

/// The taking of a [`Census`].
pub struct Survey<'a> {
    /// The network.
    pub net: &'a Network,
    /// Its faults.
    pub faults: &'a Faults,
    /// Whether to list the layers.
    pub layers: bool,
}

impl Survey<'_> {
    /// The bytes that it takes.
    pub fn footprint(&self) -> f64 {
        let nodes = self.net.nodes() as f64;
        if self.searches_from_every_node() {
            // The components take 4 bytes a node, and the layers a frontier besides.
            return nodes * if self.layers { 24.0 } else { 5.0 };
        }
        let list = if self.layers { 64.0 * self.net.topology().greedy_span().longest as f64 } else { 0.0 };
        list + if self.searches_from_one_node() { nodes / 2.0 } else { 0.0 }
    }

    /// About how many links it looks along.
    pub fn visits(&self) -> f64 {
        let arcs = 2.0 * self.net.edges() as f64;
        let from_every_node = self.net.nodes() as f64 * arcs;
        if self.searches_from_every_node() {
            // Listed links are looked along ten times faster.
            arcs + if from_every_node <= MOST_VISITS { from_every_node / 10.0 } else { 0.0 }
        } else if self.searches_from_one_node() {
            arcs
        } else {
            0.0
        }
    }

    /// Measures the network.
    pub fn run(&self, progress: &Progress) -> Result<Census> {
        let mut census = if self.searches_from_every_node() {
            self.by_search(progress)?
        } else {
            self.by_formula(progress)?
        };
        // So far the mean has counted each node's distance to itself.
        let others = census.nodes.saturating_sub(1).max(1) as f64;
        census.mean_distance = census.mean_distance.map(|mean| mean * census.nodes as f64 / others);
        census.layers = census.layers.filter(|_| self.layers);
        Ok(census)
    }

    fn searches_from_every_node(&self) -> bool {
        !self.faults.is_empty()
            || match self.net.topology().distances() {
                Distances::Exact | Distances::SameFromEveryNode => false,
                Distances::Diameter => self.net.nodes() as f64 * 2.0 * self.net.edges() as f64 <= MOST_VISITS,
                Distances::Unknown => true,
            }
    }

    fn searches_from_one_node(&self) -> bool {
        match self.net.topology().distances() {
            Distances::Exact | Distances::Unknown => false,
            Distances::Diameter => self.layers,
            Distances::SameFromEveryNode => self.layers || self.net.nodes() <= u32::MAX.into(),
        }
    }

    fn by_formula(&self, progress: &Progress) -> Result<Census> {
        let topology = self.net.topology();
        let layers = if self.searches_from_one_node() {
            self.net.prepare("a search")?;
            Some(topology.search_layers(progress)?)
        } else {
            self.layers.then(|| topology.layers()).flatten()
        };
        let span = match topology.distances() {
            Distances::Exact | Distances::Diameter => Some(topology.greedy_span()),
            Distances::SameFromEveryNode => layers.as_deref().map(Span::of_layers),
            Distances::Unknown => None,
        };
        Ok(Census {
            nodes: topology.nodes(),
            edges: topology.edges(),
            degrees: topology.degrees(),
            components: 1,
            diameter: span.map(|span| span.longest),
            mean_distance: span.map(|span| span.mean).filter(|_| topology.distances() != Distances::Diameter),
            layers,
        })
    }

    fn by_search(&self, progress: &Progress) -> Result<Census> {
        let survivors = Survivors::new(self.net, self.faults)?;
        let all = self.net.nodes() as usize;
        let nodes = (all - self.faults.nodes().len()) as u64;
        let live = || (0..all as u32).filter(|&node| survivors.is_live(node.into()));
        let neighbors = |node: u32| survivors.links(Node::from(node)).map(|(_, other)| other as u32);
        let mut least = u64::MAX;
        let mut most = 0;
        let mut arcs = 0;
        for degree in live().map(|node| neighbors(node).count() as u64) {
            least = least.min(degree);
            most = most.max(degree);
            arcs += degree;
        }
        let components = survivors.roots().count() as u64;

        let span = (components == 1 && nodes as f64 * arcs as f64 <= MOST_VISITS).then(|| {
            let lists: Vec<Vec<u32>> = (0..all as u32).map(|node| neighbors(node).collect()).collect();
            let listed = |node: u32| lists[node as usize].iter().copied();
            let spans = parallel::tasks(live(), |_, start| {
                progress.check().ok().map(|()| Span::of_layers(&search::layers(all, start, listed)))
            });
            spans.into_iter().flatten().fold(Span::default(), |all, span| Span {
                longest: all.longest.max(span.longest),
                mean: all.mean + span.mean / nodes as f64,
            })
        });
        progress.check()?;
        let layers = || live().next().map_or(Vec::new(), |start| search::layers(all, start, neighbors));
        Ok(Census {
            nodes,
            edges: (arcs / 2).into(),
            degrees: (least.min(most), most),
            components,
            diameter: span.map(|span| span.longest),
            mean_distance: span.map(|span| span.mean),
            layers: self.layers.then(layers),
        })
    }
}
