//! Distances in summary, and the formulas for products of lines and rings.

use super::grid::Axis;

/// The longest of some routes, and their mean over all pairs of nodes, a node and itself included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    /// In hops.
    pub longest: u64,
    /// In hops.
    pub mean: f64,
}

/// How much of a family's distances is known without a search from every node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distances {
    /// The span of the greedy routes is exact, and those routes are shortest.
    Exact,
    /// Only the longest of that span is exact.
    Diameter,
    /// Every node sees the same layers, so one search tells all.
    SameFromEveryNode,
    /// Nothing.
    Unknown,
}

impl Span {
    /// The span of the distances from one node, given the number of nodes at each.
    pub(crate) fn of_layers(layers: &[u64]) -> Self {
        let sum: f64 = (0..).zip(layers).map(|(distance, &nodes)| f64::from(distance) * nodes as f64).sum();
        Self { longest: layers.len().saturating_sub(1) as u64, mean: sum / layers.iter().sum::<u64>() as f64 }
    }

    /// The span of a product of lines and rings.
    pub(crate) fn of_product(axes: &[Axis]) -> Self {
        let mut span = Self::default();
        for &Axis { side, wraps, .. } in axes {
            let length = side as f64;
            if wraps {
                span.longest += side / 2;
                span.mean += (side / 2) as f64 * side.div_ceil(2) as f64 / length;
            } else {
                span.longest += side - 1;
                span.mean += (length * length - 1.0) / (3.0 * length);
            }
        }
        span
    }
}

/// The layers that some distances make.
pub(crate) fn count_layers(distances: impl Iterator<Item = u32>) -> Vec<u64> {
    let mut layers = Vec::new();
    for distance in distances.map(|distance| distance as usize) {
        layers.resize(layers.len().max(distance + 1), 0);
        layers[distance] += 1;
    }
    layers
}

/// The layers of a product of lines and rings, seen from a corner.
pub(crate) fn product_layers(axes: &[Axis]) -> Vec<u64> {
    axes.iter().fold(vec![1], |layers, &Axis { side, wraps, .. }| match wraps {
        true => widen(&layers, side as usize / 2, (side as usize - 1) / 2),
        false => widen(&layers, side as usize - 1, 0),
    })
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
