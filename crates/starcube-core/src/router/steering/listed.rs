//! Source routing, for networks where finding the way takes a search.

use super::Steering;
use crate::Network;

pub(crate) struct ListedSteering<'a>(pub(crate) &'a Network);

impl Steering for ListedSteering<'_> {
    /// The hops to come, last first, as (port, node reached).
    type Route = Vec<(u32, u32)>;

    const SERIAL: bool = true;

    fn ports(&self) -> usize {
        self.0.topology().ports()
    }

    fn plan(&self, from: u32, to: u32) -> Self::Route {
        let mut hops: Vec<_> =
            self.0.greedy(from.into(), to.into()).map(|(port, node)| (port as u32, node as u32)).collect();
        hops.reverse();
        hops
    }

    fn port(&self, _at: u32, hops: &Self::Route) -> usize {
        hops[hops.len() - 1].0 as usize
    }

    fn across(&self, _at: u32, hops: &Self::Route, _port: usize) -> u32 {
        hops[hops.len() - 1].1
    }

    fn advance(&self, _at: u32, hops: &mut Self::Route, _port: usize) -> bool {
        hops.pop();
        hops.is_empty()
    }
}
