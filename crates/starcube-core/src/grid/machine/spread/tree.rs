//! The trees that a multicast runs down.
//!
//! A tree takes its axes as levels, highest first. At each level, whoever holds the value for a block passes a
//! copy to each other sub-block. The lowest level carries most of the copies, so trees differ in which axis that is.

use starcube_net::{Network, NetworkExt, Node, Packet};
use std::hint::select_unpredictable;
use std::ops::Range;

/// One value's multicast.
#[derive(Clone, Copy)]
pub(super) struct Message {
    pub(super) source: Node,
    /// Where its tree starts. It is routed greedily that far.
    pub(super) root: Node,
    /// The tree spans a block of `high` axes, and reaches one node in each block of `low`.
    pub(super) low: u8,
    pub(super) high: u8,
    /// How far the levels are rotated against the axes.
    turn: u8,
    /// Whether it is for a whole block to know, as against a copy for each node to keep.
    pub(super) is_broadcast: bool,
}

impl Message {
    pub(super) fn copies(source: usize, axes: Range<usize>, tree: usize) -> Self {
        Self {
            source: source as Node,
            root: source as Node,
            low: axes.start as u8,
            high: axes.end as u8,
            turn: (tree % axes.len().max(1)) as u8,
            is_broadcast: false,
        }
    }

    pub(super) fn broadcast(source: usize, root: usize, axes: usize, tree: usize) -> Self {
        Self { root: root as Node, is_broadcast: true, ..Self::copies(source, 0..axes, tree) }
    }

    /// The axis that serves as a level.
    #[inline(always)]
    pub(super) fn axis(&self, level: u8) -> usize {
        let turned = level.wrapping_add(select_unpredictable(level < self.low, 0, self.turn));
        let wrapped = turned.wrapping_sub(self.high).wrapping_add(self.low);
        select_unpredictable(turned < self.high, turned, wrapped).into()
    }
}

impl Packet for Message {
    fn pack(&self, words: &mut Vec<u64>) {
        let shape = u32::from_le_bytes([self.low, self.high, self.turn, self.is_broadcast.into()]);
        (self.source, self.root, shape).pack(words);
    }

    fn unpack(words: &mut &[u64]) -> Option<Self> {
        let (source, root, shape) = Packet::unpack(words)?;
        let [low, high, turn, is_broadcast] = u32::to_le_bytes(shape);
        Some(Self { source, root, low, high, turn, is_broadcast: is_broadcast == 1 })
    }
}

/// What a copy carries to know its place in its tree. Each kind of tree has its own code.
pub(super) type Branch = u8;

/// A value that has yet to start down its tree.
pub(super) const APPROACH: Branch = Branch::MAX;

/// Room for the branches of the copies that a node sends on, one for each port.
pub(super) type Fork = [Branch; 64];

/// The trees of one kind of network, in a block whose nodes count from 0.
pub(super) trait Tree: Sync {
    /// The ports that the block uses.
    fn ports(&self) -> usize;

    fn across(&self, at: Node, port: usize) -> Node;

    fn root(&self, message: &Message) -> Branch;

    /// The port by which a copy leaves for this branch.
    fn port(&self, message: &Message, branch: Branch) -> usize;

    /// Whether the node at this branch is one that the message is for, and no mere relay.
    fn keeps(&self, message: &Message, branch: Branch) -> bool;

    /// Whether the node at this branch is sure to send nothing on.
    fn is_leaf(&self, message: &Message, branch: Branch) -> bool;

    /// Lists the copies that the node sends on, those with most to do first, and returns their number.
    fn fork(&self, message: &Message, at: Node, branch: Branch, copies: &mut Fork) -> usize;
}

/// All the messages of one multicast.
pub(super) struct Forest<'a, T> {
    pub(super) tree: T,
    pub(super) net: &'a Network,
    pub(super) messages: &'a [Message],
}

impl<T: Tree> Forest<'_, T> {
    /// As [`Tree::fork`], for a value that may still be on its approach.
    #[inline(always)]
    pub(super) fn fork(&self, message: &Message, at: Node, branch: Branch, copies: &mut Fork) -> usize {
        if branch != APPROACH {
            self.tree.fork(message, at, branch, copies)
        } else if at == message.root {
            self.tree.fork(message, at, self.tree.root(message), copies)
        } else {
            copies[0] = APPROACH;
            1
        }
    }

    /// The link that a copy takes from `at`, and what becomes of it.
    #[inline(always)]
    pub(super) fn hop(&self, message: &Message, at: Node, branch: Branch) -> Hop {
        if branch == APPROACH {
            let port = self.net.topology().toward(at, message.root).unwrap_or_default();
            let to = self.tree.across(at, port);
            return Hop { port, to, kept: to == message.root, ends: false };
        }
        let port = self.tree.port(message, branch);
        let to = self.tree.across(at, port);
        Hop { port, to, kept: self.tree.keeps(message, branch), ends: self.tree.is_leaf(message, branch) }
    }
}

pub(super) struct Hop {
    pub(super) port: usize,
    pub(super) to: Node,
    /// Whether that node keeps a copy.
    pub(super) kept: bool,
    /// Whether it is sure to send nothing on.
    pub(super) ends: bool,
}
