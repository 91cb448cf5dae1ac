//! A network's links, numbered as the page numbers them.

use starcube::{Network, Node};

/// Links in order of their ends. Arc 2i runs up link i, from its lower end, and arc 2i + 1 runs down it.
pub(super) struct Links {
    ends: Vec<(u32, u32)>,
    /// Where each node's links to higher nodes begin.
    first: Vec<usize>,
}

impl Links {
    pub(super) fn new(net: &Network) -> Self {
        let mut ends = Vec::new();
        let mut first = vec![0];
        for a in 0..net.nodes() {
            let mut higher: Vec<_> = net.neighbors(a).filter(|&b| a < b).collect();
            higher.sort_unstable();
            ends.extend(higher.into_iter().map(|b| (a as u32, b as u32)));
            first.push(ends.len());
        }
        Self { ends, first }
    }

    pub(super) fn nodes(&self) -> usize {
        self.first.len() - 1
    }

    pub(super) fn ends(&self) -> &[(u32, u32)] {
        &self.ends
    }

    pub(super) fn arc(&self, from: Node, to: Node) -> Option<usize> {
        let low = from.min(to) as usize;
        let high = from.max(to) as u32;
        let start = *self.first.get(low)?;
        let end = *self.first.get(low + 1)?;
        let link = start + self.ends[start..end].binary_search_by_key(&high, |ends| ends.1).ok()?;
        Some(2 * link + usize::from(from > to))
    }

    /// The arcs along a path of nodes.
    pub(super) fn arcs(&self, path: &[Node]) -> Vec<usize> {
        path.windows(2).filter_map(|pair| self.arc(pair[0], pair[1])).collect()
    }

    /// The sender and the receiver on each arc, in order.
    pub(super) fn directed(&self) -> impl Iterator<Item = (Node, Node)> {
        self.ends.iter().flat_map(|&(a, b)| [(a.into(), b.into()), (b.into(), a.into())])
    }
}
