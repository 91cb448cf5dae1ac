//! A network's size and distances.

use super::formulas::span;
use super::{Survivors, layers};
use crate::network::Family;
use crate::{Node, Result, Simulator, parallel};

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
    /// The mean distance between two different nodes, known when the diameter is.
    pub mean_distance: Option<f64>,
    /// If asked for, the nodes at each distance from the first live node.
    pub layers: Option<Vec<u64>>,
}

impl Simulator {
    /// Measures the network, with or without its `layers`.
    pub fn census(&self, layers: bool) -> Result<Census> {
        let mut census = if self.faults().is_empty() && !self.network().is_listed() {
            self.whole(layers)?
        } else {
            self.damaged(layers)?
        };
        // So far the mean has counted each node's distance to itself.
        let others = census.nodes.saturating_sub(1).max(1) as f64;
        census.mean_distance = census.mean_distance.map(|mean| mean * census.nodes as f64 / others);
        census.layers = census.layers.filter(|_| layers);
        Ok(census)
    }

    fn whole(&self, with_layers: bool) -> Result<Census> {
        let net = self.network();
        let (mut distances, mut layers) = (Some(net.greedy_span()), None);
        if with_layers {
            self.afford("the list of layers", 64.0 * net.greedy_span().0 as f64)?;
        }
        match net.family() {
            Family::Permutations(pancake) if net.known_layers().is_none() => {
                if with_layers || net.nodes() <= u32::MAX.into() {
                    self.afford("a search", net.nodes() as f64 / 2.0)?;
                    let (nodes, tables) = (net.prepare("a search")?, pancake.tables());
                    let neighbors =
                        |node| (1..pancake.n).map(move |flip| tables.neighbor(node as Node, flip) as usize);
                    layers = Some(layers::by_bits(nodes, 0, neighbors, self.progress())?);
                }
                // Every node sees the same layers.
                distances = layers.as_deref().map(span);
            }
            _ if with_layers => layers = net.known_layers(),
            _ => {}
        }
        let (diameter, mean_distance) = distances.unzip();
        Ok(Census {
            nodes: net.nodes(),
            edges: net.edges(),
            degrees: net.degrees(),
            components: 1,
            diameter,
            mean_distance,
            layers,
        })
    }

    fn damaged(&self, with_layers: bool) -> Result<Census> {
        let (all, nodes) = (self.network().nodes(), self.live_nodes());
        // The components take 4 bytes a node, and the layers a queue besides.
        self.afford("a search", if with_layers { 24.0 } else { 5.0 } * all as f64)?;
        let survivors = Survivors::new(self)?;
        let live = || (0..all).filter(|&node| survivors.is_live(node));
        let neighbors = |node: usize| survivors.links(node as Node).map(|(_, other)| other as usize);
        let (least, most, arcs) = live()
            .map(|node| neighbors(node as usize).count() as u64)
            .fold((u64::MAX, 0, 0), |(least, most, arcs), degree| {
                (least.min(degree), most.max(degree), arcs + degree)
            });
        let components = survivors.roots().count() as u64;

        let distances = (components == 1 && nodes as f64 * arcs as f64 <= MOST_VISITS).then(|| {
            let lists: Vec<Vec<u32>> =
                (0..all as usize).map(|node| neighbors(node).map(|other| other as u32).collect()).collect();
            let listed = |node: usize| lists[node].iter().map(|&other| other as usize);
            let spans = parallel::tasks(live(), |_, start| {
                self.progress()
                    .check()
                    .ok()
                    .map(|()| span(&layers::by_queue(lists.len(), start as usize, listed)))
            });
            spans
                .into_iter()
                .flatten()
                .fold((0, 0.0), |(far, mean), span| (span.0.max(far), mean + span.1 / nodes as f64))
        });
        self.progress().check()?;
        let layers = with_layers.then(|| {
            live()
                .next()
                .map_or(Vec::new(), |start| layers::by_queue(all as usize, start as usize, neighbors))
        });
        let (diameter, mean_distance) = distances.unzip();
        Ok(Census {
            nodes,
            edges: (arcs / 2).into(),
            degrees: (least.min(most), most),
            components,
            diameter,
            mean_distance,
            layers,
        })
    }
}
