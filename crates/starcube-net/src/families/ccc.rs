//! Cube-connected cycles (Preparata and Vuillemin, 1981). Node c d + p is place p on the cycle at corner c.
//! Ports 0 and 1 lead round the cycle, and port 2 along dimension p of the cube.

use super::spec::{Built, Family, Spec, parse_bits};
use crate::base::{Node, Result};
use crate::topology::{Picture, Symmetry};

pub(super) const FAMILY: Family = Family { name: "ccc", parameters: "D", example: "4", build };

fn build(spec: &Spec) -> Result<Built> {
    let d = spec.size(3..=21)?;
    spec.transitive(d, Cycles { d })
}

struct Cycles {
    d: u64,
}

impl Symmetry for Cycles {
    fn nodes(&self) -> u64 {
        self.d << self.d
    }

    fn degree(&self) -> usize {
        3
    }

    fn neighbor(&self, node: Node, port: usize) -> Option<Node> {
        let d = self.d;
        let corner = node / d;
        let place = node % d;
        Some(match port {
            0 => corner * d + (place + 1) % d,
            1 => corner * d + (place + d - 1) % d,
            _ => (corner ^ 1 << place) * d + place,
        })
    }

    /// Flips the bits of `to`'s corner, and turns both cube and cycles by its place.
    fn seen_from(&self, from: Node, to: Node) -> Option<Node> {
        let d = self.d;
        let flipped = (from / d) ^ (to / d);
        let turn = to % d;
        let corner = (flipped >> turn | flipped << (d - turn)) & ((1 << d) - 1);
        Some(corner * d + (from % d + d - turn) % d)
    }

    fn label(&self, node: Node) -> String {
        format!("{:0width$b}.{}", node / self.d, node % self.d, width = self.d as usize)
    }

    fn parse_label(&self, label: &str) -> Option<Node> {
        let (corner, place) = label.split_once('.')?;
        let place = place.parse().ok().filter(|&place: &u64| place < self.d)?;
        Some(parse_bits(corner, self.d as usize)? * self.d + place)
    }

    fn picture(&self) -> Picture {
        Picture::Cycles(self.d as usize)
    }
}
