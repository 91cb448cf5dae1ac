//! Source routing, for networks where finding the way takes a search.

use super::Steering;
use crate::{Network, Node};

pub(crate) struct ListedSteering<'a>(pub(crate) &'a Network);

impl Steering for ListedSteering<'_> {
    /// The hops to come, last first, as (port, node reached).
    type Route = Vec<(u32, u32)>;

    fn ports(&self) -> usize {
        self.0.topology().ports()
    }

    fn plan(&self, from: Node, to: Node) -> Self::Route {
        let mut hops: Vec<_> =
            self.0.greedy(from, to).map(|(port, node)| (port as u32, node as u32)).collect();
        hops.reverse();
        hops
    }

    fn port(&self, hops: &Self::Route) -> usize {
        hops[hops.len() - 1].0 as usize
    }

    fn across(&self, _at: Node, hops: &Self::Route, _port: usize) -> Node {
        hops[hops.len() - 1].1.into()
    }

    /// Two neighbours may send by ports of the same number, so it is the receiver's.
    fn entrance(&self, from: Node, port: usize, to: Node) -> usize {
        self.0.port_to(to, from).unwrap_or(port)
    }

    fn advance(&self, _at: Node, hops: &mut Self::Route, _port: usize) -> bool {
        hops.pop();
        hops.is_empty()
    }
}
