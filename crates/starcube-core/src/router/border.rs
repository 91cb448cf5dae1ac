//! What a step of the router owes to other ranks.

use super::region::bidder;
use super::scratch::REGION;
use super::{Router, Steering, Traffic};
use crate::ranks::{Mail, NODE_BITS};
use crate::{Node, Result};
use std::mem::take;
use std::sync::atomic::Ordering::Relaxed;

/// A packet that has just crossed a link.
pub(super) struct Crossing<S: Steering, T: Traffic> {
    pub(super) route: S::Route,
    pub(super) tag: T::Tag,
    /// The node that it reached, and its [entrance](Steering::entrance) there.
    pub(super) node: Node,
    pub(super) entrance: u32,
    /// Whether a leg ends there.
    pub(super) arrived: bool,
}

impl<S: Steering, T: Traffic> Mail for Crossing<S, T> {
    #[inline]
    fn write(&self, words: &mut Vec<u64>) {
        words.push((u64::from(self.entrance) << 1 | u64::from(self.arrived)) << NODE_BITS | self.node);
        self.route.write(words);
        self.tag.write(words);
    }

    #[inline]
    fn read(words: &mut &[u64]) -> Option<Self> {
        let (word, route, tag) = (u64::read(words)?, Mail::read(words)?, Mail::read(words)?);
        let (node, rest) = (word % (1 << NODE_BITS), word >> NODE_BITS);
        Some(Self { route, tag, node, entrance: (rest >> 1) as u32, arrived: rest & 1 == 1 })
    }
}

impl<S: Steering, T: Traffic> Router<'_, S, T> {
    /// Hands each packet that left this rank's nodes to the rank that it reached.
    /// Returns false if there are other ranks, and the step found no packet on any.
    pub(super) fn trade_packets(&mut self) -> Result<bool> {
        let Self { rules, regions, workers, in_flight } = self;
        let spread = &rules.spread;
        if spread.team.is_alone() {
            return Ok(true);
        }
        let leaving: Vec<_> = workers.iter_mut().map(|worker| take(&mut worker.sent.leaving)).collect();
        let leaving =
            leaving.into_iter().flatten().map(|packet| (spread.owner(packet.node as usize), packet));
        spread.team.deal_and_vote(*in_flight > 0, leaving, |_, packet| {
            regions[(packet.node as usize - spread.held.start) / REGION].post(
                packet,
                &mut workers[0].sent,
                rules,
            );
        })
    }

    /// Single-port: puts each bid for another rank's node to that rank, and learns which have won.
    pub(super) fn trade_offers(&mut self) -> Result {
        let Self { rules, workers, .. } = self;
        let (spread, accepted) = (&rules.spread, &mut rules.accepted);
        if spread.team.is_alone() {
            return Ok(());
        }
        let (offers, mut foreign) =
            (|node: Node| &rules.offers[node as usize - spread.held.start], Vec::new());
        let bids = workers.iter_mut().flat_map(|worker| worker.bids.drain(..));
        spread.team.deal(bids.map(|bid| (spread.owner(bid.0 as usize), bid)), |member, (node, bid)| {
            offers(node).fetch_max(bid, Relaxed);
            foreign.push((member, node, bid));
        })?;
        foreign.retain(|&(_, node, bid)| offers(node).load(Relaxed) == bid);
        foreign.iter().for_each(|&(_, node, _)| offers(node).store(0, Relaxed));
        accepted.clear();
        let winners = foreign.into_iter().map(|(member, _, bid)| (member, bidder(bid)));
        spread.team.deal(winners, |_, node| _ = accepted.insert(node, ()))
    }
}
