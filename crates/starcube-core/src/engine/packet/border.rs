//! What a step of the router owes to other ranks.

use super::region::{Crossing, bidder};
use super::{Router, Traffic};
use crate::meter::REGION;
use crate::ranks::NODE_BITS;
use starcube_net::routing::RoutingFunction;
use starcube_net::{Encode, Node, Result};
use std::mem::take;
use std::sync::atomic::Ordering::Relaxed;

impl<R: RoutingFunction, T: Traffic> Encode for Crossing<R, T> {
    #[inline]
    fn write(&self, words: &mut Vec<u64>) {
        words.push((u64::from(self.input_port) << 1 | u64::from(self.arrived)) << NODE_BITS | self.node);
        self.route.write(words);
        self.tag.write(words);
    }

    #[inline]
    fn read(words: &mut &[u64]) -> Option<Self> {
        let word = u64::read(words)?;
        let route = Encode::read(words)?;
        let tag = Encode::read(words)?;
        let node = word % (1 << NODE_BITS);
        let rest = word >> NODE_BITS;
        Some(Self { route, tag, node, input_port: (rest >> 1) as u32, arrived: rest & 1 == 1 })
    }
}

impl<R: RoutingFunction, T: Traffic> Router<'_, R, T> {
    /// Hands each packet that left this rank's nodes to the rank that it reached.
    /// Returns false if there are other ranks, and the step found no packet on any.
    pub(super) fn trade_packets(&mut self) -> Result<bool> {
        let Self { rules, regions, workers, in_flight } = self;
        let domain = &rules.domain;
        if domain.team.is_alone() {
            return Ok(true);
        }
        let leaving: Vec<_> = workers.iter_mut().map(|worker| take(&mut worker.sent.leaving)).collect();
        let leaving =
            leaving.into_iter().flatten().map(|packet| (domain.owner(packet.node as usize), packet));
        domain.team.deal_and_vote(*in_flight > 0, leaving, |_, packet| {
            regions[(packet.node as usize - domain.held.start) / REGION].post(
                packet,
                &mut workers[0].sent,
                rules,
            );
        })
    }

    /// Single-port: puts each bid for another rank's node to that rank, and learns which have won.
    pub(super) fn trade_offers(&mut self) -> Result {
        let Self { rules, workers, .. } = self;
        let domain = &rules.domain;
        let accepted = &mut rules.accepted;
        if domain.team.is_alone() {
            return Ok(());
        }
        let offers = |node: Node| &rules.offers[node as usize - domain.held.start];
        let mut foreign = Vec::new();
        let bids = workers.iter_mut().flat_map(|worker| worker.bids.drain(..));
        domain.team.deal(bids.map(|bid| (domain.owner(bid.0 as usize), bid)), |member, (node, bid)| {
            offers(node).fetch_max(bid, Relaxed);
            foreign.push((member, node, bid));
        })?;
        foreign.retain(|&(_, node, bid)| offers(node).load(Relaxed) == bid);
        foreign.iter().for_each(|&(_, node, _)| offers(node).store(0, Relaxed));
        accepted.clear();
        let winners = foreign.into_iter().map(|(member, _, bid)| (member, bidder(bid)));
        domain.team.deal(winners, |_, node| _ = accepted.insert(node, ()))
    }
}
