//! Routing round faults. Faults are known to all, so a source plans the whole way.

use super::Steering;
use super::listed::ListedSteering;
use crate::distance::{Survivors, detour};

/// Takes the greedy route where it is clear, and otherwise the shortest that is.
pub(crate) struct Detouring<'a, S> {
    pub(crate) greedy: &'a S,
    pub(crate) survivors: &'a Survivors<'a>,
}

pub(crate) enum Detour<R> {
    Clear(R),
    /// A route for [`ListedSteering`].
    Listed(Vec<(u32, u32)>),
}

impl<S: Steering> Steering for Detouring<'_, S> {
    type Route = Detour<S::Route>;

    const SERIAL: bool = S::SERIAL;

    fn ports(&self) -> usize {
        self.greedy.ports()
    }

    /// The two nodes must be in one component.
    fn plan(&self, from: u32, to: u32) -> Self::Route {
        let (mut at, mut route) = (from, self.greedy.plan(from, to));
        loop {
            let port = self.greedy.port(at, &route);
            let next = self.greedy.across(at, &route, port);
            if self.survivors.blocks(at.into(), next.into()) {
                break;
            }
            if self.greedy.advance(next, &mut route, port) {
                return Detour::Clear(self.greedy.plan(from, to));
            }
            at = next;
        }
        let net = self.survivors.net;
        let path =
            detour(net, |a, b| self.survivors.blocks(a, b), from.into(), to.into(), usize::MAX).found();
        let hop = |pair: &[u64]| Some((net.port_to(pair[0], pair[1])? as u32, pair[1] as u32));
        Detour::Listed(path.windows(2).rev().filter_map(hop).collect())
    }

    fn port(&self, at: u32, route: &Self::Route) -> usize {
        match route {
            Detour::Clear(route) => self.greedy.port(at, route),
            Detour::Listed(hops) => ListedSteering(self.survivors.net).port(at, hops),
        }
    }

    fn across(&self, at: u32, route: &Self::Route, port: usize) -> u32 {
        match route {
            Detour::Clear(route) => self.greedy.across(at, route, port),
            Detour::Listed(hops) => ListedSteering(self.survivors.net).across(at, hops, port),
        }
    }

    fn advance(&self, at: u32, route: &mut Self::Route, port: usize) -> bool {
        match route {
            Detour::Clear(route) => self.greedy.advance(at, route, port),
            Detour::Listed(hops) => ListedSteering(self.survivors.net).advance(at, hops, port),
        }
    }
}
