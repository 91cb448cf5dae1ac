//! A grid for a network that has none, or whose own is broken by faults.

use crate::network::Family;
use crate::{Embedding, Network, Node, PathRule, Result, Simulator};

impl Simulator {
    /// This setting if it has a whole grid already, and otherwise one that emulates a grid on the live nodes.
    ///
    /// A pancake or bubble-sort graph is taken as the mesh of its nodes' digits. Any other network holds
    /// the largest cube that it has room for, laid along an order that keeps neighbours close.
    pub fn with_grid(&self) -> Result<Self> {
        let net = self.network();
        if self.via().is_some() || self.faults().is_empty() && net.sides().is_some() {
            return Ok(self.clone());
        }
        let digits = match net.family() {
            Family::Permutations(net) if self.faults().is_empty() && net.n > 1 => {
                Some(Vec::from_iter((2..=net.n).map(|side| side.to_string())))
            }
            _ => None,
        };
        let guest: Network = digits
            .map_or_else(
                || format!("cube:{}", self.live_nodes().max(1).ilog2()),
                |sides| format!("mesh:{}", sides.join("x")),
            )
            .parse()?;
        self.afford("finding a grid", Embedding::footprint(&guest, net, PathRule::Can))?;
        self.require_connected()?;
        let order = if net.is_standard() { (0..net.nodes()).collect() } else { self.tour() };
        let places =
            order.into_iter().filter(|&node| !self.faults().has_node(node)).take(guest.nodes() as usize);
        self.clone().with_via(Embedding::from_places(&guest, net, places)?, PathRule::Can)
    }

    /// The live nodes in preorder of a breadth-first tree, so that any run of them is a few close subtrees.
    fn tour(&self) -> Vec<Node> {
        let (net, faults) = (self.network(), self.faults());
        let mut queue = Vec::from_iter((0..net.nodes()).find(|&node| !faults.has_node(node)));
        let (mut seen, mut children) = (vec![false; net.nodes() as usize], Vec::new());
        queue.iter().for_each(|&root| seen[root as usize] = true);
        while let Some(&node) = queue.get(children.len()) {
            let first = queue.len();
            queue.extend(net.neighbors(node).filter(|&far| {
                !faults.blocks(node, far) && !std::mem::replace(&mut seen[far as usize], true)
            }));
            children.push(first..queue.len());
        }
        let (mut stack, mut order) = (Vec::from_iter(0..queue.len().min(1)), Vec::new());
        while let Some(place) = stack.pop() {
            order.push(queue[place]);
            stack.extend(children[place].clone().rev());
        }
        order
    }
}
