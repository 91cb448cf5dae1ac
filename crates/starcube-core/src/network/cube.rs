//! The hypercube. Port i flips bit i, which is dimension i + 1.

use super::{Node, Topology};

pub(crate) struct Cube {
    pub(crate) dimensions: usize,
}

impl Topology for Cube {
    fn nodes(&self) -> u64 {
        1 << self.dimensions
    }

    fn ports(&self) -> usize {
        self.dimensions
    }

    fn neighbor(&self, node: Node, port: usize) -> Option<Node> {
        Some(node ^ 1 << port)
    }

    fn toward(&self, at: Node, to: Node) -> Option<usize> {
        (at != to).then(|| (at ^ to).trailing_zeros() as usize)
    }

    fn greedy_hops(&self, from: Node, to: Node) -> u64 {
        (from ^ to).count_ones().into()
    }

    fn label(&self, node: Node) -> String {
        format!("{node:0width$b}", width = self.dimensions)
    }

    fn parse_label(&self, label: &str) -> Option<Node> {
        let bits = label.len() == self.dimensions.max(1) && !label.starts_with('+');
        u64::from_str_radix(label, 2).ok().filter(|_| bits)
    }
}
