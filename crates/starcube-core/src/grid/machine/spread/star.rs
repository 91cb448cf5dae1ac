//! Multicast trees on a star.
//!
//! The holder for an S_l reaches one other sub-star over link l, and each of the rest over one of links 2 to l - 1
//! and then link l. It uses each link once, since the node beyond relays for all the levels above that link's.
//!
//! A branch is the level of the link that the copy came by, below four bits for the levels that its sender holds.

use super::tree::{Branch, Fork, Message, Tree};
use starcube_net::Node;
use starcube_net::topology::permutations::Swaps;
use std::array::from_fn;
use std::sync::LazyLock;

pub(super) struct StarTree<'a> {
    swaps: Swaps<'a>,
    axes: usize,
    forks: &'a [[Copies; 256]],
}

/// The branches of a node's copies, and in the last place their number.
type Copies = [Branch; 16];

/// By a tree's lowest level, and by branch. Looking a fork up spares the processor a guess at its length.
static FORKS: LazyLock<Vec<[Copies; 256]>> =
    LazyLock::new(|| (0..15).map(|low| from_fn(|branch| copies(low, branch as Branch))).collect());

fn copies(low: u8, branch: Branch) -> Copies {
    let level = branch & 15;
    let relayed = (low.max(level + 1)..branch >> 4).rev().map(holder);
    let own = (0..level).rev().filter(|_| level > low).map(|below| level << 4 | below);
    let mut copies = [0; 16];
    for (place, copy) in relayed.chain(own).enumerate() {
        copies[place] = copy;
        copies[15] += 1;
    }
    copies
}

/// The branch of a node that holds the value for a block of `levels` levels, and relays nothing.
#[inline(always)]
fn holder(levels: u8) -> Branch {
    (levels + 1) << 4 | levels
}

impl<'a> StarTree<'a> {
    pub(super) fn new(swaps: Swaps<'a>, axes: usize) -> Self {
        Self { swaps, axes, forks: &FORKS }
    }
}

impl Tree for StarTree<'_> {
    fn ports(&self) -> usize {
        self.axes
    }

    #[inline(always)]
    fn across(&self, at: Node, port: usize) -> Node {
        self.swaps.across(at, port, self.axes)
    }

    fn root(&self, message: &Message) -> Branch {
        holder(message.high)
    }

    #[inline(always)]
    fn port(&self, message: &Message, branch: Branch) -> usize {
        message.axis(branch & 15)
    }

    #[inline(always)]
    fn keeps(&self, message: &Message, branch: Branch) -> bool {
        branch & 15 >= message.low
    }

    #[inline(always)]
    fn is_leaf(&self, message: &Message, branch: Branch) -> bool {
        branch == holder(message.low)
    }

    #[inline(always)]
    fn fork(&self, message: &Message, _at: Node, branch: Branch, copies: &mut Fork) -> usize {
        let listed = &self.forks[usize::from(message.low)][usize::from(branch)];
        copies[..16].copy_from_slice(listed);
        listed[15].into()
    }
}
