//! A simulator's share of the nodes.

use super::{Parts, Team, Transport};
use crate::network::Family;
use crate::{Error, Node, Packet, Result, Simulator};
use std::ops::Range;
use std::sync::Arc;

/// Node numbers stay below 2 to this power, which takes in `star:13`.
pub(crate) const NODE_BITS: u32 = 36;

impl Simulator {
    /// The nodes that this process holds: all of them, unless it is one of several ranks.
    /// Under emulation they are the guest's.
    pub fn share(&self) -> Range<Node> {
        let own = self.shares().own();
        own.start as Node..own.end as Node
    }

    /// The entries at these `places` of a list, of which each rank gives its `part`, in rank order.
    /// It turns a sort's order into the sorted keys or rows. All ranks must call it; it costs no steps.
    pub fn fetch<T: Packet>(&self, part: &[T], places: &[usize]) -> Result<Vec<T>> {
        let parts = Parts::new(self.team(), part.len())?;
        match places.iter().find(|&&place| place >= parts.total()) {
            Some(place) => Err(Error::Input(format!("a list of {} has no place {place}", parts.total()))),
            None => parts.fetch(places, |place| part[place]),
        }
    }

    /// Shares the nodes with other ranks, which must all have the same setting and run the same jobs.
    #[must_use]
    #[doc(hidden)]
    pub fn with_transport(mut self, transport: impl Into<Option<Arc<dyn Transport>>>) -> Self {
        self.transport = transport.into();
        self
    }

    /// The way to the other ranks, if there are any.
    #[doc(hidden)]
    pub fn transport(&self) -> Option<Arc<dyn Transport>> {
        self.transport.clone()
    }

    /// The same setting, with every node in this process.
    #[must_use]
    #[doc(hidden)]
    pub fn alone(&self) -> Self {
        self.clone().with_transport(None)
    }

    /// All the ranks.
    #[doc(hidden)]
    pub fn team(&self) -> Team<'_> {
        self.transport.as_deref().map_or(Team::ALONE, Team::of)
    }

    /// Each rank's [share](Self::share).
    #[doc(hidden)]
    pub fn shares(&self) -> Parts<'_> {
        let net = self.via().map_or(self.network(), |(embedding, _)| embedding.guest());
        Parts::of_grid(self.team(), &net.sides().unwrap_or_else(|| vec![net.nodes() as usize]))
    }

    /// Which of `keys` keys each rank's live nodes are dealt.
    #[doc(hidden)]
    pub fn dealt(&self, keys: usize) -> Parts<'_> {
        let faults = self.faults();
        let dead: Vec<_> = match self.via().filter(|_| faults.nodes().len() > 0) {
            Some((embedding, _)) => {
                let places = embedding.places().enumerate();
                places.filter(|&(_, node)| faults.has_node(node)).map(|(point, _)| point).collect()
            }
            None => faults.nodes().map(|node| node as usize).collect(),
        };
        let shares = self.shares();
        let width = keys.div_ceil((shares.total() - dead.len()).max(1));
        shares
            .mapped(|node| (node - dead.partition_point(|&dead| dead < node)).saturating_mul(width).min(keys))
    }

    /// As [`Self::afford`], for `bytes` that the ranks share as they do the nodes.
    #[doc(hidden)]
    pub fn afford_share(&self, what: &str, bytes: f64) -> Result {
        let shares = self.shares();
        if shares.team().is_alone() {
            return self.afford(what, bytes);
        }
        self.afford(
            &format!("one rank's share of {what}"),
            bytes * shares.longest() as f64 / shares.total() as f64,
        )
    }

    /// Readies the network for `work` that the ranks share, and returns their shares.
    pub(crate) fn prepare(&self, work: &str) -> Result<Parts<'_>> {
        let (net, shares) = (self.network(), self.shares());
        if shares.team().is_alone() {
            return net.prepare(work).map(|_| shares);
        }
        let longest_side = net.sides().into_iter().flatten().max().unwrap_or(0);
        if self.is_auditing() {
            return Err(Error::Unsupported(format!("an audit of {work} needs every node in one process")));
        } else if net.nodes() >> NODE_BITS > 0 || shares.longest().max(longest_side) > u32::MAX as usize {
            return Err(Error::Unsupported(format!(
                "{work} handles fewer than 2^{NODE_BITS} nodes, and fewer than 2^32 on a rank or a side; \
                 {net} has {}",
                net.nodes()
            )));
        }
        if let Family::Permutations(permutations) = net.family() {
            permutations.tables();
        }
        Ok(shares)
    }
}
