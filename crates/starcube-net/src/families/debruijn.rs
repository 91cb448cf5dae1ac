//! The binary de Bruijn graph, undirected. A node is a word of D bits, and a link shifts it by one place.
//!
//! Ports 0 and 1 shift left and bring in that bit. Ports 2 and 3 shift right and bring in 0 and 1.
//! The two loops are left out, and so is the second link between 0101… and 1010….

use super::spec::{Built, Family, Spec, parse_bits};
use crate::base::{Node, Result};
use crate::topology::{Distances, Span, Topology};

pub(super) const FAMILY: Family = Family { name: "debruijn", parameters: "D", example: "4", build };

fn build(spec: &Spec) -> Result<Built> {
    let d = spec.size(1..=60)? as u32;
    Ok(spec.built(d, DeBruijn { d }))
}

struct DeBruijn {
    d: u32,
}

impl DeBruijn {
    fn shifted(&self, node: Node, port: usize) -> Node {
        let bit = port as u64 % 2;
        if port < 2 { (node << 1 | bit) % self.nodes() } else { node >> 1 | bit << (self.d - 1) }
    }

    /// The fewest hops that keep one run of `from`'s bits, and leave it `shift` places further right.
    ///
    /// The route shifts out all that lies on one side of the run, then all on the other, and then comes back
    /// to where the run belongs. It is cheaper to start with a shift to the left.
    fn hops_keeping_a_run(&self, from: Node, to: Node, shift: u32) -> u32 {
        let mut agreeing = !(from >> shift ^ to) % (1 << (self.d - shift));
        let mut longest = 0;
        while agreeing != 0 {
            agreeing &= agreeing >> 1;
            longest += 1;
        }
        2 * (self.d - longest) - shift
    }
}

impl Topology for DeBruijn {
    fn nodes(&self) -> u64 {
        1 << self.d
    }

    fn edges(&self) -> u128 {
        2 * u128::from(self.nodes()) - 3
    }

    fn degrees(&self) -> (u64, u64) {
        match self.d {
            1 => (1, 1),
            2 => (2, 3),
            _ => (2, 4),
        }
    }

    fn ports(&self) -> usize {
        4
    }

    fn neighbor(&self, node: Node, port: usize) -> Option<Node> {
        let far = self.shifted(node, port);
        let is_repeat = port >= 2 && self.shifted(node, far as usize % 2) == far;
        (far != node && !is_repeat).then_some(far)
    }

    fn label(&self, node: Node) -> String {
        format!("{node:0width$b}", width = self.d as usize)
    }

    fn parse_label(&self, label: &str) -> Option<Node> {
        parse_bits(label, self.d as usize)
    }

    /// A shortest route keeps a run of bits that the two words share, or else shifts in all D.
    fn greedy_hops(&self, from: Node, to: Node) -> u64 {
        let either_way =
            |shift| self.hops_keeping_a_run(from, to, shift).min(self.hops_keeping_a_run(to, from, shift));
        (0..self.d).map(either_way).fold(self.d, u32::min).into()
    }

    /// The mean is a rough guess.
    fn greedy_span(&self) -> Span {
        Span { longest: self.d.into(), mean: (f64::from(self.d) - 3.0).max(f64::from(self.d) / 2.0) }
    }

    fn distances(&self) -> Distances {
        Distances::Diameter
    }
}
