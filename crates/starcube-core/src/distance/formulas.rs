//! What is known of each family in closed form. The tests check it against a search.

use crate::Network;
use crate::network::{Family, Generators, Topology};

impl Network {
    /// The number of links.
    pub fn edges(&self) -> u128 {
        let nodes = u128::from(self.nodes());
        match self.family() {
            Family::Mesh(mesh) => {
                mesh.axes.iter().map(|a| nodes - if a.wraps { 0 } else { nodes / u128::from(a.side) }).sum()
            }
            Family::Graph(graph) => graph.edges() as u128,
            _ => nodes * self.topology().ports() as u128 / 2,
        }
    }

    /// The least and the greatest degree.
    pub(crate) fn degrees(&self) -> (u64, u64) {
        match self.family() {
            Family::Mesh(mesh) => mesh.axes.iter().fold((0, 0), |(least, most), axis| {
                (least + 1 + u64::from(axis.wraps), most + 1 + u64::from(axis.side > 2))
            }),
            Family::Graph(graph) => (
                (0..self.nodes()).map(|node| graph.of(node).len() as u64).min().unwrap_or(0),
                graph.ports() as u64,
            ),
            _ => (self.topology().ports() as u64, self.topology().ports() as u64),
        }
    }

    /// The longest greedy route, and the mean over all pairs of nodes, a node and itself included.
    /// On a pancake graph both are upper bounds, and on a listed network, guesses from node 0.
    pub(crate) fn greedy_span(&self) -> (u64, f64) {
        let factors = match self.family() {
            Family::Permutations(net) if net.generators == Generators::Star => {
                return span(&star_layers(net.n));
            }
            Family::Permutations(net) if net.generators == Generators::Pancake => {
                let longest = (2 * net.n as u64).saturating_sub(3);
                return (longest, longest as f64);
            }
            Family::Permutations(net) => {
                return ((net.n * (net.n - 1) / 2) as u64, (net.n * (net.n - 1)) as f64 / 4.0);
            }
            Family::Symmetric(net) => return span(&count(net.distances().iter().map(|&hops| hops.into()))),
            Family::Graph(graph) => {
                let (farthest, mean) =
                    span(&count(graph.distances(0).into_iter().filter(|&hops| hops < u32::MAX)));
                return (2 * farthest, mean);
            }
            _ => self.factors(),
        };
        factors.into_iter().fold((0, 0.0), |(longest, mean), (side, wraps)| {
            let s = side as f64;
            if wraps {
                (longest + side / 2, mean + (side / 2) as f64 * side.div_ceil(2) as f64 / s)
            } else {
                (longest + side - 1, mean + (s * s - 1.0) / (3.0 * s))
            }
        })
    }

    /// The nodes at each distance from node 0. No formula is known for the pancake graph.
    pub(super) fn known_layers(&self) -> Option<Vec<u64>> {
        match self.family() {
            Family::Permutations(net) if net.generators == Generators::Star => Some(star_layers(net.n)),
            Family::Permutations(net) if net.generators == Generators::Pancake => None,
            Family::Symmetric(net) => Some(count(net.distances().iter().map(|&hops| hops.into()))),
            Family::Graph(_) => None,
            _ => Some(self.factors().into_iter().fold(vec![1], |layers, (side, wraps)| {
                let (ahead, behind) = if wraps { (side / 2, (side - 1) / 2) } else { (side - 1, 0) };
                widen(&layers, ahead as usize, behind as usize)
            })),
        }
    }

    /// The lines and rings whose product has this network's layers, as (length, whether it is a ring).
    fn factors(&self) -> Vec<(u64, bool)> {
        match self.family() {
            // Inversions are counted by the digits of the factorial base.
            Family::Permutations(net) => (2..=net.n as u64).map(|side| (side, false)).collect(),
            Family::Cube(cube) => vec![(2, false); cube.dimensions],
            Family::Mesh(mesh) => mesh.axes.iter().map(|axis| (axis.side, axis.wraps)).collect(),
            Family::Symmetric(_) | Family::Graph(_) => Vec::new(),
        }
    }
}

/// The layers that some distances make.
fn count(distances: impl Iterator<Item = u32>) -> Vec<u64> {
    let mut layers = Vec::new();
    for distance in distances.map(|distance| distance as usize) {
        layers.resize(layers.len().max(distance + 1), 0);
        layers[distance] += 1;
    }
    layers
}

/// The greatest and the mean distance in some layers.
pub(super) fn span(layers: &[u64]) -> (u64, f64) {
    let sum: f64 = (0..).zip(layers).map(|(distance, &nodes)| f64::from(distance) * nodes as f64).sum();
    (layers.len().saturating_sub(1) as u64, sum / layers.iter().sum::<u64>() as f64)
}

/// The layers of a product with a line that reaches `ahead` nodes one way and `behind` the other.
fn widen(layers: &[u64], ahead: usize, behind: usize) -> Vec<u64> {
    let mut before = vec![0];
    layers.iter().for_each(|nodes| before.push(before[before.len() - 1] + nodes));
    let sum = |from: usize, to: usize| before[to.min(layers.len())] - before[from.min(layers.len())];
    (0..layers.len() + ahead)
        .map(|d| sum(d.saturating_sub(ahead), d + 1) + sum(d.saturating_sub(behind), d))
        .collect()
}

/// A label with m misplaced symbols in c cycles is m + c links from home, less 2 if the first is one of them.
fn star_layers(n: usize) -> Vec<u64> {
    // deranged[m][c] counts the derangements of m symbols with c cycles.
    let mut deranged = vec![vec![0u64; n + 1]; n + 1];
    deranged[0][0] = 1;
    for (m, c) in (2..=n).flat_map(|m| (1..=m / 2).map(move |c| (m, c))) {
        deranged[m][c] = (m as u64 - 1) * (deranged[m - 1][c] + deranged[m - 2][c - 1]);
    }
    let choose =
        |k: usize| (0..k).fold(1, |ways, i| ways * (n - 1).saturating_sub(i) as u64 / (i as u64 + 1));
    let mut layers = vec![0; 3 * (n - 1) / 2 + 1];
    layers[0] = 1;
    for (m, c) in (2..=n).flat_map(|m| (1..=m / 2).map(move |c| (m, c))) {
        layers[m + c - 2] += choose(m - 1) * deranged[m][c];
        if m < n {
            layers[m + c] += choose(m) * deranged[m][c];
        }
    }
    layers
}
