//! The butterfly, not wrapped. It has D + 1 levels of 2^D rows, and node l 2^D + r is row r of level l.
//!
//! Between levels l and l + 1, a straight link keeps the row and a cross link flips its bit l.
//! Ports 0 and 1 are the straight and the cross link up, and ports 2 and 3 those down.

use super::spec::{Built, Family, Spec, parse_bits};
use crate::base::{Node, Result};
use crate::topology::{Distances, Span, Topology};

pub(super) const FAMILY: Family = Family { name: "butterfly", parameters: "D", example: "4", build };

fn build(spec: &Spec) -> Result<Built> {
    let d = spec.size(1..=54)?;
    Ok(spec.built(d, Butterfly { d }))
}

struct Butterfly {
    d: u64,
}

/// The levels between which a route must cross, to flip the bits in which two rows differ.
#[derive(Clone, Copy)]
struct Crossings {
    lowest: u64,
    highest: u64,
}

impl Crossings {
    /// A route goes to one extreme, then to the other, and then to its last level.
    fn hops(self, from_level: u64, to_level: u64) -> u64 {
        let lowest = self.lowest.min(from_level).min(to_level);
        let highest = self.highest.max(from_level).max(to_level);
        2 * (highest - lowest) - from_level.abs_diff(to_level)
    }
}

impl Butterfly {
    fn level(&self, node: Node) -> u64 {
        node >> self.d
    }

    fn row(&self, node: Node) -> u64 {
        node % (1 << self.d)
    }

    fn crossings(&self, differing: u64) -> Crossings {
        match differing {
            0 => Crossings { lowest: self.d, highest: 0 },
            _ => Crossings {
                lowest: differing.trailing_zeros().into(),
                highest: u64::from(differing.ilog2()) + 1,
            },
        }
    }

    /// Each distance from a node of `level`, with a number of nodes that lie at it. Distances repeat.
    fn distances_from(&self, level: u64) -> impl Iterator<Item = (u64, u64)> {
        // Rows are alike if their lowest and highest wrong bits are. The bits between those are free.
        let bits = (0..self.d).flat_map(|high| (0..=high).map(move |low| (low, high)));
        let kinds = bits.map(|(low, high)| (1 << low | 1 << high, 1 << (high - low).saturating_sub(1)));
        kinds.chain([(0, 1)]).flat_map(move |(differing, rows)| {
            (0..=self.d).map(move |to_level| (self.crossings(differing).hops(level, to_level), rows))
        })
    }
}

impl Topology for Butterfly {
    fn nodes(&self) -> u64 {
        (self.d + 1) << self.d
    }

    fn edges(&self) -> u128 {
        u128::from(self.d) << (self.d + 1)
    }

    fn degrees(&self) -> (u64, u64) {
        (2, if self.d > 1 { 4 } else { 2 })
    }

    fn ports(&self) -> usize {
        4
    }

    fn neighbor(&self, node: Node, port: usize) -> Option<Node> {
        let level = self.level(node);
        let next = if port < 2 { Some(level + 1).filter(|&up| up <= self.d) } else { level.checked_sub(1) }?;
        let flip = (port as u64 % 2) << level.min(next);
        Some(next << self.d | self.row(node) ^ flip)
    }

    fn label(&self, node: Node) -> String {
        format!("{:0width$b}.{}", self.row(node), self.level(node), width = self.d as usize)
    }

    fn parse_label(&self, label: &str) -> Option<Node> {
        let (row, level) = label.split_once('.')?;
        let level = level.parse().ok().filter(|&level: &u64| level <= self.d)?;
        Some(level << self.d | parse_bits(row, self.d as usize)?)
    }

    fn greedy_hops(&self, from: Node, to: Node) -> u64 {
        self.crossings(self.row(from ^ to)).hops(self.level(from), self.level(to))
    }

    fn greedy_span(&self) -> Span {
        let all = (0..=self.d).flat_map(|level| self.distances_from(level));
        let sum: f64 = all.map(|(distance, nodes)| distance as f64 * nodes as f64).sum();
        Span { longest: 2 * self.d, mean: sum / (self.d + 1) as f64 / self.nodes() as f64 }
    }

    fn distances(&self) -> Distances {
        Distances::Exact
    }

    fn layers(&self) -> Option<Vec<u64>> {
        let mut layers = vec![0; 2 * self.d as usize + 1];
        self.distances_from(0).for_each(|(distance, nodes)| layers[distance as usize] += nodes);
        Some(layers)
    }
}
