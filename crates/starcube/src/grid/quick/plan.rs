//! The sizes that a quicksort works with. Every node can derive them.

use super::counters::Counters;
use crate::{Scan, View};

/// The shape of a sort.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub(crate) count: usize,
    /// The slots at a node.
    pub(crate) width: usize,
    /// The axes of the smallest block that holds all the keys.
    pub(crate) axes: usize,
    /// The axes of a yard: a small block, within which keys are piled on single nodes.
    pub(crate) yard_axes: usize,
    /// The nodes of a yard.
    pub(crate) yard: usize,
    /// The keys from which a segment's pivots are picked.
    pub(crate) sample: usize,
    /// Segments up to this length are left alone. The rest are longer than a node is wide.
    pub(crate) short: usize,
}

impl Plan {
    /// Each pivot adds a lane to a scan, and beyond this many the lanes cost more than they save.
    pub(crate) const MOST_PIVOTS: usize = 7;

    pub(crate) fn new(view: &View, axes: usize, width: usize, count: usize) -> Self {
        let axes =
            (0..axes).find(|&axes| view.block_size(axes).saturating_mul(width) >= count).unwrap_or(axes);
        let yard_axes = (0..=axes).rfind(|&axes| view.block_size(axes) <= 256).unwrap_or(0);
        let yard = view.block_size(yard_axes);
        let sample = (4 * yard).clamp(16, 64);
        Self { count, width, axes, yard_axes, yard, sample, short: sample.max(width) }
    }

    /// Whether piling up segments of this length is cheaper than another round.
    pub(crate) fn can_finish(&self, longest: usize) -> bool {
        longest <= self.longest_pile()
    }

    fn longest_pile(&self) -> usize {
        3 * self.short
    }

    /// The pivots of a round whose segments are at most this long.
    pub(crate) fn pivots(&self, longest: usize) -> usize {
        let enough = longest.div_ceil(self.short);
        enough.min(Self::MOST_PIVOTS).min(Counters::room(longest)).min(self.sample / 4)
    }

    /// The rows of cells that a node needs in a scan: one for a long segment that enters it, and one
    /// for a long segment that starts there.
    pub(crate) fn rows(&self) -> usize {
        self.width.min(2)
    }

    /// The cells that a node needs for its yard to take in `reach` keys of each segment that starts there.
    pub(crate) fn yard_width(&self, reach: usize) -> usize {
        self.width + (reach - 1).div_ceil(self.yard)
    }

    /// The cells that a node needs to pile up `reach` keys of each segment that starts at it.
    pub(crate) fn pile_width(&self, reach: usize) -> usize {
        self.width + reach - 1
    }

    /// The bytes for each node of the grid at the peak, for records of this size; and what an audit adds.
    pub(crate) fn bytes(&self, view: &View, record: usize, single_port: bool) -> (usize, usize) {
        let (cell, longest) = (record + 16, self.longest_pile().min(self.count));
        let router = 32 * self.width + 96 * usize::from(single_port);
        let piles = (rayon::current_num_threads() * self.yard).min(view.block_size(self.axes)) as f64
            * (self.pile_width(longest) * (record + 1)) as f64;
        let (berth, tallies) = (record + 8, 32 * self.rows());
        let round =
            self.width * cell + (self.yard_width(self.sample) * berth).max(tallies).max(self.width * berth);
        let held = router + round.max(self.width * (record + 4) + self.yard_width(longest) * berth);
        let bytes = held as f64 * view.block_size(self.axes) as f64 + piles;
        let audit = (Self::MOST_PIVOTS + self.axes) * 3 * cell + 64 * self.width;
        ((bytes / view.points() as f64).ceil() as usize, audit)
    }

    /// The scan that spreads pivots. The chain and log scans would put two keys in one packet.
    pub(crate) fn pivot_scan(scan: Scan) -> Scan {
        if scan == Scan::Symbol { scan } else { Scan::Sweep }
    }
}
