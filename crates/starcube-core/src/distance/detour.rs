//! One route between two nodes, on networks of any size.

use crate::hash::NodeMap;
use crate::{Error, Network, Node, Result, Simulator};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) enum Search {
    /// The nodes of a route, both ends included.
    Found(Vec<Node>),
    CutOff,
    OverBudget,
}

impl Search {
    /// The route, or nothing.
    pub(crate) fn found(self) -> Vec<Node> {
        if let Self::Found(path) = self { path } else { Vec::new() }
    }
}

impl Simulator {
    /// The nodes that a greedy packet visits between `from` and `to`, both included, going round any
    /// faults. There are none if the faults cut one off from the other.
    pub fn path(&self, from: Node, to: Node) -> Result<Option<Vec<Node>>> {
        const BUDGET: usize = 1 << 20;
        let (net, faults) = (self.network(), self.faults());
        self.afford(
            "this path",
            128.0 * net.topology().greedy_hops(net.check(from)?, net.check(to)?) as f64,
        )?;
        if faults.has_node(from) || faults.has_node(to) {
            return Ok(None);
        }
        let greedy: Vec<_> = [from].into_iter().chain(net.greedy(from, to).map(|(_, node)| node)).collect();
        if greedy.last() != Some(&to) {
            return Ok(None);
        } else if greedy.windows(2).all(|hop| !faults.blocks(hop[0], hop[1])) {
            return Ok(Some(greedy));
        }
        // Most searches are short, so memory is asked for only as one grows.
        for budget in (6..=BUDGET.ilog2()).step_by(2).map(|bits| 1 << bits) {
            let reach = (budget as f64 * net.topology().ports() as f64).min(net.nodes() as f64);
            self.afford("a search round the faults", 96.0 * reach)?;
            match detour(net, |a, b| faults.blocks(a, b), from, to, budget) {
                Search::Found(path) => return Ok(Some(path)),
                Search::CutOff => return Ok(None),
                Search::OverBudget => {}
            }
        }
        Err(Error::Unsupported(format!("no way round the faults was found within {BUDGET} nodes")))
    }
}

/// A route that no blocked link is on. It is a shortest one wherever greedy routes are shortest.
///
/// A search that ends beside the faults first tries every route that would have been shorter, while
/// one that starts there is quickly clear of them. So both ends take turns, with growing budgets.
pub(crate) fn detour(
    net: &Network,
    blocks: impl Fn(Node, Node) -> bool,
    from: Node,
    to: Node,
    most: usize,
) -> Search {
    let mut budget = 64;
    loop {
        match search(net, &blocks, from, to, budget) {
            Search::OverBudget => {}
            outcome => return outcome,
        }
        match search(net, &blocks, to, from, budget) {
            Search::Found(path) => return Search::Found(path.into_iter().rev().collect()),
            Search::OverBudget if budget < most => budget *= 4,
            outcome => return outcome,
        }
    }
}

/// A*, guided by the length of the greedy route, and preferring nodes nearer the goal.
fn search(net: &Network, blocks: impl Fn(Node, Node) -> bool, from: Node, to: Node, budget: usize) -> Search {
    let mut reached = NodeMap::<(u64, Node)>::default();
    reached.insert(from, (0, from));
    let mut open = BinaryHeap::from([(Reverse(0), 0, Reverse(from))]);
    for _ in 0..budget {
        let Some((_, hops, Reverse(at))) = open.pop() else { return Search::CutOff };
        if at == to {
            let mut path: Vec<_> =
                std::iter::successors(Some(to), |&node| (node != from).then(|| reached[&node].1)).collect();
            path.reverse();
            return Search::Found(path);
        }
        for (_, next) in net.links(at).filter(|&(_, next)| !blocks(at, next)) {
            let best = reached.entry(next).or_insert((u64::MAX, at));
            if hops + 1 < best.0 {
                *best = (hops + 1, at);
                open.push((Reverse(hops + 1 + net.topology().guide(next, to)), hops + 1, Reverse(next)));
            }
        }
    }
    Search::OverBudget
}
