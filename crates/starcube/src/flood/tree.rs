//! A spanning tree of the survivors with few edge colours, planned from the known faults.
//!
//! A tree needs as many colours as its greatest degree, and each colour slows the flood. So the tree
//! grows breadth first with degree 3, and takes more only where nodes would be left out.

use crate::{Node, Random, Simulator};
use std::collections::VecDeque;

pub(crate) struct Tree {
    /// For each node, its partner in each colour; itself where it has none.
    partners: Vec<u32>,
    colours: usize,
}

const NONE: u32 = u32::MAX;

impl Tree {
    /// The survivors must be connected.
    pub(crate) fn new(sim: &Simulator) -> Self {
        let mut best = Growth::spanning(sim, 0);
        for attempt in 1..8 {
            if best.most_degree() > 3 {
                best = std::cmp::min_by_key(best, Growth::spanning(sim, attempt), Growth::most_degree);
            }
        }
        let nodes = best.parents.len();
        let colours = best.most_degree().max(1);
        let mut partners: Vec<_> = (0..nodes * colours).map(|place| (place / colours) as u32).collect();
        // A child has no other edge yet, so any colour that is free at its parent will do.
        for &child in best.order.iter().skip(1) {
            let parent = best.parents[child as usize];
            let colour = partners[parent as usize * colours..]
                .iter()
                .take_while(|&&partner| partner != parent)
                .count();
            partners[parent as usize * colours + colour] = child;
            partners[child as usize * colours + colour] = parent;
        }
        Self { partners, colours }
    }

    pub(crate) fn colours(&self) -> u64 {
        self.colours as u64
    }

    pub(super) fn joins(&self, a: Node, b: Node) -> bool {
        self.partners[a as usize * self.colours..][..self.colours].contains(&(b as u32))
    }

    /// The node that `node` trades with in `step`.
    pub(super) fn partner(&self, node: Node, step: u64) -> Option<Node> {
        Some(self.partners[node as usize * self.colours + (step - 1) as usize % self.colours].into())
            .filter(|&far| far != node)
    }
}

struct Growth {
    parents: Vec<u32>,
    degrees: Vec<u32>,
    /// The nodes, parents first.
    order: Vec<u32>,
}

impl Growth {
    fn spanning(sim: &Simulator, attempt: u64) -> Self {
        let net = sim.network();
        let random = Random::new(attempt);
        let nodes = net.nodes() as usize;
        let neighbors = |node: u32| {
            net.neighbors(node.into())
                .filter(move |&far| !sim.faults().blocks(node.into(), far))
                .map(|far| far as u32)
        };
        // For each node, the neighbours that could still adopt it.
        let mut chances: Vec<_> = (0..nodes as u32).map(|node| neighbors(node).count()).collect();
        let mut tree = Self { parents: vec![NONE; nodes], degrees: vec![0; nodes], order: Vec::new() };
        let start = random.below(0, net.nodes());
        for root in (start..net.nodes()).chain(0..start).filter(|&node| !sim.faults().has_node(node)).take(1)
        {
            tree.parents[root as usize] = root as u32;
            tree.order.push(root as u32);
        }

        let mut queue = VecDeque::from(tree.order.clone());
        let mut most = 3;
        while !queue.is_empty() {
            let mut full = VecDeque::new();
            while let Some(node) = queue.pop_front() {
                let mut orphans: Vec<_> =
                    neighbors(node).filter(|&far| tree.parents[far as usize] == NONE).collect();
                orphans.sort_by_key(|&far| (chances[far as usize], random.word(far.into())));
                let room = (most - tree.degrees[node as usize]) as usize;
                if orphans.len() > room {
                    full.push_back(node);
                }
                for (place, far) in orphans.into_iter().enumerate() {
                    chances[far as usize] = chances[far as usize].saturating_sub(1);
                    if place < room {
                        tree.parents[far as usize] = node;
                        [node, far].into_iter().for_each(|end| tree.degrees[end as usize] += 1);
                        tree.order.push(far);
                        queue.push_back(far);
                    }
                }
            }
            queue = full;
            most += 1;
        }
        tree
    }

    fn most_degree(&self) -> usize {
        self.degrees.iter().copied().max().unwrap_or(0) as usize
    }
}
