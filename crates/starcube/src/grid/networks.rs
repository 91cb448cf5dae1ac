//! Deterministic sorts. Both sort the rows of a block, its sub-blocks, in alternating directions,
//! and then mend them along the columns, its lines on the top axis.

use super::Record;
use crate::{Field, Machine, Pass, Result, View};
use starcube_core::Prices;

/// Odd-even merge-split: k rounds in which neighbouring rows split their keys and merge them again.
///
/// It takes O(n⁴) steps on `star:n` under either port model, times the keys at a node. On a cube it
/// is Batcher's bitonic sort.
pub fn merge_split_sort<R: Record>(m: &mut Machine, keys: &mut Field<R>) -> Result {
    run(m, keys, &passes(m.view(), m.axes(), Mend::MergeSplit))
}

/// Shear sort: about lg k rounds that each halve the unsorted rows by sorting the columns.
///
/// It is the textbook sort of a mesh, and takes O(n³ log n) steps on `star:n` under either port model, times
/// the keys at a node. Rows too small for shearing to pay are sorted by merge-split.
pub fn shear_sort<R: Record>(m: &mut Machine, keys: &mut Field<R>) -> Result {
    run(m, keys, &passes(m.view(), m.axes(), Mend::Shear))
}

pub(super) fn run<R: Record>(m: &mut Machine, keys: &mut Field<R>, passes: &[Pass]) -> Result {
    if keys.width() > 1 {
        m.local(keys, |_, keys| keys.sort_unstable());
    }
    m.compare_exchange(keys, passes)
}

/// How the sorted rows of a block become one sorted run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mend {
    MergeSplit,
    Shear,
}

/// The network that sorts a block of `axes` axes.
pub(crate) fn passes(view: &View, axes: usize, mend: Mend) -> Vec<Pass> {
    let mut passes = Vec::new();
    for axis in 0..axes {
        // A block descends if it is an odd row of an ascending parent, or an even row of a descending one.
        let flips = (1 << axes) - (2 << axis);
        let level = Level { radices: view.radices(), axis, flips };
        let steps = |passes: &Vec<Pass>| view.exchange_cost(passes, 1).steps;
        passes.extend(match mend {
            Mend::MergeSplit => level.merge_split(),
            Mend::Shear if axis + 1 == axes => level.shear(),
            Mend::Shear => std::cmp::min_by_key(level.merge_split(), level.shear(), steps),
        });
    }
    passes
}

/// Whichever network takes fewer steps.
pub(crate) fn cheapest_passes(view: &View, axes: usize) -> Vec<Pass> {
    let [merge_split, shear] = [Mend::MergeSplit, Mend::Shear].map(|mend| passes(view, axes, mend));
    std::cmp::min_by_key(merge_split, shear, |passes| view.exchange_cost(passes, 1).steps)
}

/// The blocks whose top axis is `axis`.
struct Level<'a> {
    radices: &'a [usize],
    axis: usize,
    flips: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Rows {
    Alternating,
    Ascending,
}

impl Level<'_> {
    fn merge_split(&self) -> Vec<Pass> {
        let rounds = self.rounds(self.axis);
        if self.axis == 0 {
            return vec![self.columns(0, self.flips)];
        }
        let rows = |round: usize| if round + 1 < rounds { Rows::Alternating } else { Rows::Ascending };
        (0..rounds).flat_map(|round| self.split(round, rows(round))).collect()
    }

    fn shear(&self) -> Vec<Pass> {
        let radix = self.radices[self.axis];
        if radix == 2 || self.axis == 0 {
            return self.merge_split();
        }
        let mut passes = Vec::new();
        let mut unsorted_rows = radix.div_ceil(2);
        loop {
            // Without the split, the rows would not be bitonic after the columns, and could not be merged.
            passes.extend(self.split(0, Rows::Ascending));
            passes.push(self.columns(self.axis, self.flips));
            passes.extend(self.merge(Rows::Alternating));
            if unsorted_rows <= 2 {
                break;
            }
            unsorted_rows = unsorted_rows / 2 + 1;
        }
        passes.extend(self.split(0, Rows::Alternating).chain(self.split(1, Rows::Ascending)));
        passes
    }

    /// Neighbouring rows of opposite direction compare-exchange, which leaves each bitonic; then merge.
    fn split(&self, round: usize, rows: Rows) -> impl Iterator<Item = Pass> {
        std::iter::once(Pass::new(self.axis, round..round + 1, self.flips)).chain(self.merge(rows))
    }

    /// Sorts each bitonic row, by sorting its columns on each axis from the top down.
    fn merge(&self, rows: Rows) -> impl Iterator<Item = Pass> {
        let flips = self.flips | u64::from(rows == Rows::Alternating) << self.axis;
        (0..self.axis).rev().map(move |axis| self.columns(axis, flips))
    }

    fn columns(&self, axis: usize, flips: u64) -> Pass {
        Pass::new(axis, 0..self.rounds(axis), flips)
    }

    /// Rounds of odd-even transposition that sort a line.
    fn rounds(&self, axis: usize) -> usize {
        if self.radices[axis] == 2 { 1 } else { self.radices[axis] }
    }
}
