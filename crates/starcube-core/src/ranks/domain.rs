//! How one block of nodes lies on the ranks.

use super::parts::Parts;
use super::team::Team;
use std::ops::Range;

/// A block, the ranks that hold some of it, and this rank's nodes. Nodes count from the block's first.
#[derive(Clone)]
pub(crate) struct Domain<'a> {
    pub(crate) team: Team<'a>,
    /// The block's first point in the whole grid.
    pub(crate) first: usize,
    pub(crate) nodes: usize,
    pub(crate) held: Range<usize>,
    /// The size of the largest blocks that never span ranks.
    pub(crate) slab: usize,
    /// The points of the whole grid at which one member's nodes give way to the next's.
    borders: &'a [usize],
}

impl<'a> Domain<'a> {
    pub(crate) fn new(parts: &'a Parts) -> Self {
        let Parts { team, ref starts, slab } = *parts;
        Self {
            team,
            first: 0,
            nodes: parts.total(),
            held: parts.own(),
            slab,
            borders: &starts[1..team.size()],
        }
    }

    /// The block of these `nodes`, of which this rank must hold some.
    #[inline]
    pub(crate) fn block(&self, nodes: Range<usize>) -> Self {
        let members = self.owner(nodes.start)..self.owner(nodes.end - 1) + 1;
        Self {
            team: self.team.narrowed(&members),
            first: self.first + nodes.start,
            nodes: nodes.len(),
            held: self.held.start.max(nodes.start) - nodes.start..self.held.end.min(nodes.end) - nodes.start,
            slab: self.slab,
            borders: &self.borders[members.start..members.end - 1],
        }
    }

    /// The member that holds `node`.
    #[inline]
    pub(crate) fn owner(&self, node: usize) -> usize {
        self.borders.partition_point(|&border| border <= self.first + node)
    }

    /// The numbers of the blocks of `size` nodes that span ranks, in order.
    pub(crate) fn spanning(&self, size: usize) -> Vec<usize> {
        let inside = self.borders.iter().map(|border| border - self.first).filter(|node| node % size != 0);
        let mut blocks: Vec<_> = inside.map(|node| node / size).collect();
        blocks.dedup();
        blocks
    }
}
