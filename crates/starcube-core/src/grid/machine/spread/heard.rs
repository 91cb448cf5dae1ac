//! What a multicast leaves at the nodes.

use super::tree::Message;
use crate::grid::machine::Machine;
use crate::grid::machine::bag::Bag;
use std::ops::Range;

/// What a [`Machine::spread`] delivered. A value that all the nodes of a block heard is stored once.
pub struct Heard<P> {
    points: Range<usize>,
    copies: Bag<P>,
    /// The broadcasts, by the axes of their block.
    levels: Vec<Level<P>>,
}

/// What was broadcast in the blocks of one size.
struct Level<P> {
    size: usize,
    /// Where each block's values start, and last where they end. It is empty if there are none.
    starts: Vec<u32>,
    values: Vec<P>,
}

impl<P: Copy + Ord> Level<P> {
    /// `broadcasts` has a node of each value's block.
    fn new(size: usize, nodes: usize, broadcasts: impl Iterator<Item = (usize, P)>) -> Self {
        let mut broadcasts: Vec<_> = broadcasts.map(|(node, value)| (node / size, value)).collect();
        broadcasts.sort_unstable();
        let mut starts = Vec::new();
        for (start, &(block, _)) in (0..).zip(&broadcasts) {
            starts.resize(block + 1, start);
        }
        if !broadcasts.is_empty() {
            starts.resize(nodes / size + 1, broadcasts.len() as u32);
        }
        Self { size, starts, values: broadcasts.into_iter().map(|(_, value)| value).collect() }
    }
}

impl<P> Heard<P> {
    pub(super) fn new(m: &Machine, copies: Bag<P>, messages: &[Message], values: &[P]) -> Self
    where
        P: Copy + Ord,
    {
        let level = |axes: usize| {
            let sent = messages.iter().zip(values);
            let here = sent.filter(|(message, _)| message.is_broadcast && usize::from(message.high) == axes);
            Level::new(
                m.view.block_size(axes),
                m.nodes(),
                here.map(|(message, &value)| (message.root as usize, value)),
            )
        };
        Self { points: m.points(), copies, levels: (0..=m.axes).map(level).collect() }
    }

    /// The values that were sent to [each block](super::Audience::each_block), at the nodes that they reached.
    /// A node has them in the order of their senders.
    pub fn copies(&self) -> &Bag<P> {
        &self.copies
    }

    pub(in crate::grid::machine) fn points(&self) -> &Range<usize> {
        &self.points
    }

    /// What was broadcast in the block of `axes` axes that holds `point`.
    #[inline]
    pub(in crate::grid::machine) fn broadcast_at(&self, axes: usize, point: usize) -> &[P] {
        let Level { size, starts, values } = &self.levels[axes];
        let block = (point - self.points.start) / size;
        starts.get(block..block + 2).map_or(&[], |ends| &values[ends[0] as usize..ends[1] as usize])
    }
}

impl Machine<'_> {
    /// The values that were sent to [all of](super::Audience::all_of) this very block, in ascending order.
    /// The spread may have been that of a larger block.
    pub fn broadcasts<'h, P>(&self, heard: &'h Heard<P>) -> &'h [P] {
        self.check_within(&heard.points);
        heard.broadcast_at(self.axes, self.domain.first)
    }
}
