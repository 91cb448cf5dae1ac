//! The direct form of a sorting network: the same comparators, in an order that stays in cache.
//!
//! Passes along lower axes never leave a sub-block, so each sub-block runs a whole stretch of them
//! before the next is loaded. Passes along the top axis take a strip of lines at a time.

use super::Pass;
use super::lines::{self, sort_short};
use crate::grid::view::View;
use crate::simd::accelerated;
use starcube_net::base::parallel;
use starcube_net::{Progress, ProgressExt};
use std::ops::Range;

/// Bytes that stay in the first-level cache.
const TILE: usize = 16 << 10;

pub(super) struct SortingNetwork<'a> {
    pub(super) view: &'a View,
    pub(super) width: usize,
    pub(super) progress: &'a Progress,
}

impl SortingNetwork<'_> {
    /// Runs `passes` in a block of `axes` axes. `odd` is the set of higher axes whose digit is odd.
    pub(super) fn run<T: Copy + Ord + Send>(&self, cells: &mut [T], axes: usize, passes: &[Pass], odd: u64) {
        let (Some(top), Ok(())) = (axes.checked_sub(1), self.progress.check()) else { return };
        if size_of_val(cells) <= TILE {
            accelerated(
                #[inline(always)]
                || self.tile(cells, axes, passes, odd),
            );
            let rounds: usize = passes.iter().map(|pass| pass.rounds.len()).sum();
            return self.progress.advance((cells.len() * rounds / 2) as u64);
        }
        let row = self.view.block_size(top) * self.width;
        for stretch in passes.chunk_by(|a, b| (a.axis == top) == (b.axis == top)) {
            if stretch[0].axis == top {
                self.strips(cells, row, stretch, odd);
            } else {
                parallel::pieces_mut(cells, parallel::task(row), |first, rows| {
                    for (digit, cells) in (first / row..).zip(rows.chunks_mut(row)) {
                        self.run(cells, top, stretch, odd | (digit as u64 & 1) << top);
                    }
                });
            }
        }
    }

    /// Passes along the top axis, whose rows are too long to stay in cache.
    fn strips<T: Copy + Ord + Send>(&self, cells: &mut [T], row: usize, passes: &[Pass], odd: u64) {
        let radix = cells.len() / row;
        let width = self.width;
        let nodes = (TILE / (radix * width * size_of::<T>().max(1))).max(32 / width).max(1);
        let strip = width << nodes.ilog2();
        let task = parallel::task(strip * radix) / radix;
        // A long line takes so many rounds that they need pauses, to report progress and be cancelled.
        let spells = |pass: &Pass| {
            let Pass { axis, rounds: Range { start, end }, flips } = *pass;
            (start..end).step_by(64).map(move |round| Pass::new(axis, round..end.min(round + 64), flips))
        };
        let passes: Vec<_> = passes.iter().flat_map(spells).collect();
        let mut tasks: Vec<Vec<_>> = (0..row.div_ceil(task)).map(|_| Vec::with_capacity(radix)).collect();
        for row in cells.chunks_mut(row) {
            tasks
                .iter_mut()
                .zip(row.chunks_mut(task))
                .for_each(|(task, part)| task.push(part.chunks_mut(strip)));
        }
        parallel::tasks(tasks.into_iter(), |_, mut parts| {
            let mut rows = Vec::with_capacity(radix);
            let mut spare = Vec::new();
            let mut work = 0;
            for _ in 0..parts[0].len() {
                rows.clear();
                rows.extend(parts.iter_mut().filter_map(Iterator::next));
                for pass in passes.iter().take_while(|_| self.progress.check().is_ok()) {
                    work += (rows[0].len() * radix * pass.rounds.len() / 2) as u64;
                    if work > 1 << 20 {
                        self.progress.advance(std::mem::take(&mut work));
                    }
                    accelerated(
                        #[inline(always)]
                        || lines::run(&mut rows, width, pass, pass.descends(odd), &mut spare),
                    );
                }
            }
            self.progress.advance(work);
        });
    }

    /// Passes in a block that is in cache.
    #[inline(always)]
    fn tile<T: Copy + Ord>(&self, cells: &mut [T], axes: usize, passes: &[Pass], odd: u64) {
        let radices = self.view.radices();
        let mut spare = Vec::new();
        let mut odds = Vec::with_capacity(cells.len() / self.width);
        let mut starts = [0; 64];
        // For each axis from the top down, the odd digits of each of its sets of lines.
        odds.push(odd);
        for axis in (1..axes).rev() {
            let parents = starts[axis]..odds.len();
            starts[axis - 1] = odds.len();
            for parent in parents {
                let odd = odds[parent];
                odds.extend((0..radices[axis] as u64).map(|digit| odd | (digit & 1) << axis));
            }
        }
        for pass in passes {
            let row = self.view.block_size(pass.axis) * self.width;
            let radix = radices[pass.axis];
            let odds = &odds[starts[pass.axis]..];
            match (self.width == 1 && pass.sorts(radix), row, radix) {
                (true, 1, 2) => sort_short::<T, 1, 2>(cells, pass, odds),
                (true, 2, 2) => sort_short::<T, 2, 2>(cells, pass, odds),
                (true, 4, 2) => sort_short::<T, 4, 2>(cells, pass, odds),
                (true, 2, 3) => sort_short::<T, 2, 3>(cells, pass, odds),
                (true, 6, 4) => sort_short::<T, 6, 4>(cells, pass, odds),
                _ => {
                    let mut rows: Vec<_> = cells.chunks_exact_mut(row).collect();
                    for (rows, &odd) in rows.chunks_exact_mut(radix).zip(odds) {
                        lines::run(rows, self.width, pass, pass.descends(odd), &mut spare);
                    }
                }
            }
        }
    }
}
