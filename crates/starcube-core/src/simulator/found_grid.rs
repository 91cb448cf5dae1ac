//! A grid for a network that has none, or whose own is broken by faults.

use super::Simulator;
use super::ext::SimulatorExt;
use starcube_net::search::{Visit, breadth_first};
use starcube_net::{Embedding, EmbeddingExt, Faults, Network, NetworkExt, Node, PathRule, Result};

impl Simulator {
    /// This setting if it has a whole grid already, and otherwise one that emulates a grid on the live nodes.
    ///
    /// A pancake or bubble-sort graph is taken as the mesh of its nodes' digits. Any other network holds
    /// the largest cube that it has room for, laid along an order that keeps neighbours close.
    pub fn with_grid(&self) -> Result<Self> {
        let net = self.network();
        let topology = net.topology();
        let faults = self.faults();
        if self.via().is_some() || faults.is_empty() && topology.grid().is_some() {
            return Ok(self.clone());
        }
        let guest: Network = match topology.permutations().map(|labels| labels.symbols()) {
            Some(n @ 2..) if faults.is_empty() => {
                format!("mesh:{}", Vec::from_iter((2..=n).map(|side| side.to_string())).join("x"))
            }
            _ => format!("cube:{}", self.live_nodes().max(1).ilog2()),
        }
        .parse()?;
        self.afford("finding a grid", Embedding::footprint(&guest, net, PathRule::Can))?;
        self.require_connected()?;
        // Nodes that are numbered digit by digit are in such an order already.
        let has_digits = topology.grid().is_some() || topology.permutations().is_some();
        let order = if has_digits { (0..net.nodes()).collect() } else { tour(net, faults) };
        let places = order.into_iter().filter(|&node| !faults.has_node(node)).take(guest.nodes() as usize);
        self.clone().with_via(Embedding::from_places(&guest, net, places)?, PathRule::Can)
    }
}

/// The live nodes in preorder of a breadth-first tree, so that any run of them is a few close subtrees.
fn tour(net: &Network, faults: &Faults) -> Vec<Node> {
    let Some(root) = (0..net.nodes()).find(|&node| !faults.has_node(node)) else { return Vec::new() };
    let mut seen = vec![false; net.nodes() as usize];
    seen[root as usize] = true;
    let mut children = vec![Vec::new(); seen.len()];
    let working = |node| net.neighbors(node).filter(move |&far| !faults.blocks(node, far));
    breadth_first(root, working, |parent, node, _| {
        if std::mem::replace(&mut seen[node as usize], true) {
            return Visit::Skip;
        }
        children[parent as usize].push(node);
        Visit::Enter
    });
    let mut stack = vec![root];
    let mut order = Vec::new();
    while let Some(node) = stack.pop() {
        order.push(node);
        stack.extend(children[node as usize].iter().rev());
    }
    order
}
