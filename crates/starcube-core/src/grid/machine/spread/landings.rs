//! Where the copies of a multicast have landed.

use super::tree::Message;
use crate::grid::machine::Machine;
use starcube_net::base::parallel::GRAIN;
use starcube_net::{Error, Node, Result};
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const NOWHERE: u32 = u32::MAX;

/// For each message, the node that it reached in each of this rank's blocks.
///
/// A broadcast is only counted, unless this is an audit. Then each node is a block, and none may be missed.
pub(super) struct Landings {
    rows: Vec<Row>,
    /// Nodes count from this rank's first.
    nodes: Vec<AtomicU32>,
    held: Range<usize>,
    /// The copies that are due on all ranks, besides those that stay with their senders.
    due: u64,
    audited: bool,
}

/// One message's entries.
struct Row {
    start: usize,
    /// The nodes that it has entries for. They start with a block.
    span: Range<usize>,
    block: usize,
    is_broadcast: bool,
}

impl Landings {
    /// The landings before any copy has moved: a tree's root has one, if it is the sender.
    pub(super) fn new(m: &Machine, messages: &[Message]) -> Self {
        let held = m.domain.held.clone();
        let audited = m.wire.is_some();
        let mut entries = 0;
        let mut due = 0;
        let row = |&Message { source, root, low, high, is_broadcast, .. }: &Message| {
            let block = m.view.block_size(low.into());
            let nodes = m.view.block_size(high.into());
            let span = match (is_broadcast, audited) {
                (false, _) => held.start / block * block..held.end,
                (true, false) => 0..0,
                (true, true) => root as usize / nodes * nodes..(root as usize / nodes + 1) * nodes,
            };
            let start = entries;
            entries += span.len().div_ceil(block);
            due += (nodes / block) as u64 - u64::from(source == root);
            Row { start, span, block, is_broadcast }
        };
        let rows = messages.iter().map(row).collect();
        let nodes = (0..entries).map(|_| AtomicU32::new(NOWHERE)).collect();
        let landings = Self { rows, nodes, held, due, audited };
        for (number, message) in (0..).zip(messages) {
            if message.source == message.root && landings.held.contains(&(message.root as usize)) {
                landings.land(number, message.root);
            }
        }
        landings
    }

    /// Notes that a message has reached one of this rank's nodes.
    #[inline(always)]
    pub(super) fn land(&self, message: u32, node: Node) {
        let Row { start, span, block, .. } = &self.rows[message as usize];
        let node = node as usize;
        if !span.is_empty() {
            self.nodes[start + (node - span.start) / block].store((node - self.held.start) as u32, Relaxed);
        }
    }

    /// Fails unless the `delivered` copies are the ones that were due.
    pub(super) fn check(&self, delivered: u64) -> Result {
        let missed = self.audited && self.nodes.iter().any(|node| node.load(Relaxed) == NOWHERE);
        if delivered == self.due && !missed {
            return Ok(());
        }
        Err(Error::Audit("a spread missed a node, or reached one twice".into()))
    }

    /// The node and message of each copy that is no broadcast. A node's come in order of message, and nodes
    /// come a few thousand at a time, for the cache's sake.
    pub(super) fn copies(&self) -> impl Iterator<Item = (u32, usize)> + Clone {
        self.held.clone().step_by(GRAIN).flat_map(move |first| {
            let end = self.held.end.min(first + GRAIN);
            let here = (first - self.held.start) as u32..(end - self.held.start) as u32;
            let rows = self.rows.iter().enumerate().filter(|(_, row)| !row.is_broadcast);
            rows.flat_map(move |(message, Row { start, span, block, .. })| {
                let blocks = (first - span.start) / block..(end - span.start).div_ceil(*block);
                let nodes = self.nodes[*start..][blocks].iter().map(|node| node.load(Relaxed));
                let here = here.clone();
                nodes.filter(move |node| here.contains(node)).map(move |node| (node, message))
            })
        })
    }
}
