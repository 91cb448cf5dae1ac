//! Routing round faults. Faults are known to all, so a source plans the whole way.

use super::Steering;
use super::listed::ListedSteering;
use crate::Node;
use crate::distance::{Survivors, detour};
use crate::ranks::Mail;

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

impl<R: Mail> Mail for Detour<R> {
    fn write(&self, words: &mut Vec<u64>) {
        matches!(self, Self::Clear(_)).write(words);
        match self {
            Self::Clear(route) => route.write(words),
            Self::Listed(hops) => hops.write(words),
        }
    }

    fn read(words: &mut &[u64]) -> Option<Self> {
        if bool::read(words)? { R::read(words).map(Self::Clear) } else { Vec::read(words).map(Self::Listed) }
    }
}

impl<S: Steering> Steering for Detouring<'_, S> {
    type Route = Detour<S::Route>;

    fn ports(&self) -> usize {
        self.greedy.ports()
    }

    /// The two nodes must be in one component.
    fn plan(&self, from: Node, to: Node) -> Self::Route {
        let (mut at, mut route) = (from, self.greedy.plan(from, to));
        loop {
            let port = self.greedy.port(&route);
            let next = self.greedy.across(at, &route, port);
            if self.survivors.blocks(at, next) {
                break;
            }
            if self.greedy.advance(next, &mut route, port) {
                return Detour::Clear(self.greedy.plan(from, to));
            }
            at = next;
        }
        let net = self.survivors.net;
        let path = detour(net, |a, b| self.survivors.blocks(a, b), from, to, usize::MAX).found();
        let hop = |pair: &[u64]| Some((net.port_to(pair[0], pair[1])? as u32, pair[1] as u32));
        Detour::Listed(path.windows(2).rev().filter_map(hop).collect())
    }

    fn port(&self, route: &Self::Route) -> usize {
        match route {
            Detour::Clear(route) => self.greedy.port(route),
            Detour::Listed(hops) => ListedSteering(self.survivors.net).port(hops),
        }
    }

    fn across(&self, at: Node, route: &Self::Route, port: usize) -> Node {
        match route {
            Detour::Clear(route) => self.greedy.across(at, route, port),
            Detour::Listed(hops) => ListedSteering(self.survivors.net).across(at, hops, port),
        }
    }

    fn entrance(&self, from: Node, port: usize, to: Node) -> usize {
        self.greedy.entrance(from, port, to)
    }

    fn advance(&self, at: Node, route: &mut Self::Route, port: usize) -> bool {
        match route {
            Detour::Clear(route) => self.greedy.advance(at, route, port),
            Detour::Listed(hops) => ListedSteering(self.survivors.net).advance(at, hops, port),
        }
    }
}
