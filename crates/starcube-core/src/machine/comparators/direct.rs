//! The direct form of a sorting network: the same comparators, in an order that stays in cache.
//!
//! Passes along lower axes never leave a sub-block, so each sub-block runs a whole stretch of them
//! before the next is loaded. Passes along the top axis take a strip of lines at a time.

use super::Pass;
use crate::{Progress, View, parallel};

/// Bytes that stay in the first-level cache.
const TILE: usize = 16 << 10;

pub(super) struct Network<'a> {
    pub(super) view: &'a View,
    pub(super) width: usize,
    pub(super) progress: &'a Progress,
}

impl Network<'_> {
    /// Runs `passes` in a block of `axes` axes. `odd` is the set of higher axes whose digit is odd.
    pub(super) fn run<T: Copy + Ord + Send>(&self, cells: &mut [T], axes: usize, passes: &[Pass], odd: u64) {
        let (Some(top), Ok(())) = (axes.checked_sub(1), self.progress.check()) else { return };
        if size_of_val(cells) <= TILE {
            self.tile(cells, axes, passes, odd);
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
        let strip =
            self.width * (TILE / (radix * self.width * size_of::<T>().max(1))).max(32 / self.width).max(1);
        let task = parallel::task(strip * radix) / radix;
        let mut tasks: Vec<Vec<&mut [T]>> =
            (0..row.div_ceil(task)).map(|_| Vec::with_capacity(radix)).collect();
        for row in cells.chunks_mut(row) {
            tasks.iter_mut().zip(row.chunks_mut(task)).for_each(|(task, part)| task.push(part));
        }
        parallel::tasks(tasks.into_iter(), |_, mut rows| {
            let (len, mut spare, mut work) = (rows[0].len(), Vec::new(), 0);
            for start in (0..len).step_by(strip) {
                let strip = start..len.min(start + strip);
                for pass in passes {
                    for round in pass.rounds.clone() {
                        for [low, high] in rows[round % 2..].as_chunks_mut().0 {
                            let (low, high) = if pass.descends(odd) { (high, low) } else { (low, high) };
                            self.meet(&mut low[strip.clone()], &mut high[strip.clone()], &mut spare);
                        }
                        work += (strip.len() * radix / 2) as u64;
                        if work > 1 << 20 {
                            self.progress.advance(std::mem::take(&mut work));
                        }
                    }
                }
            }
            self.progress.advance(work);
        });
    }

    /// Passes in a block that is in cache.
    fn tile<T: Copy + Ord>(&self, cells: &mut [T], axes: usize, passes: &[Pass], odd: u64) {
        let mut spare = Vec::new();
        let (mut odds, mut starts) = (vec![odd], [0; 64]);
        // For each axis from the top down, the odd digits of each of its sets of lines.
        for axis in (1..axes).rev() {
            let parents = starts[axis]..odds.len();
            starts[axis - 1] = odds.len();
            for parent in parents {
                let odd = odds[parent];
                odds.extend((0..self.view.radices()[axis] as u64).map(|digit| odd | (digit & 1) << axis));
            }
        }
        for pass in passes {
            let (row, radix) = (self.view.block_size(pass.axis) * self.width, self.view.radices()[pass.axis]);
            let odds = &odds[starts[pass.axis]..];
            match (self.width, row, radix) {
                // Lines this short are worth unrolling: loop overhead would cost more than comparing.
                (1, 1, 2) => short_lines::<T, 1, 2>(cells, pass, odds),
                (1, 2, 2) => short_lines::<T, 2, 2>(cells, pass, odds),
                (1, 4, 2) => short_lines::<T, 4, 2>(cells, pass, odds),
                (1, 2, 3) => short_lines::<T, 2, 3>(cells, pass, odds),
                (1, 6, 4) => short_lines::<T, 6, 4>(cells, pass, odds),
                _ => {
                    for (lines, &odd) in cells.chunks_exact_mut(row * radix).zip(odds) {
                        let descends = pass.descends(odd);
                        for round in pass.rounds.clone() {
                            for pair in lines[round % 2 * row..].chunks_exact_mut(2 * row) {
                                let (low, high) = pair.split_at_mut(row);
                                let (low, high) = if descends { (high, low) } else { (low, high) };
                                self.meet(low, high, &mut spare);
                            }
                        }
                    }
                }
            }
        }
    }

    /// Compares each node of `low` with the one opposite in `high`.
    #[inline(always)]
    pub(super) fn meet<T: Copy + Ord>(&self, low: &mut [T], high: &mut [T], spare: &mut Vec<T>) {
        if self.width == 1 {
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = ordered(*a, *b));
        } else {
            let pairs = low.chunks_exact_mut(self.width).zip(high.chunks_exact_mut(self.width));
            pairs.for_each(|(low, high)| merge_split(low, high, spare));
        }
    }
}

#[inline(always)]
fn ordered<T: Copy + Ord>(a: T, b: T) -> (T, T) {
    let swap = b < a;
    (std::hint::select_unpredictable(swap, b, a), std::hint::select_unpredictable(swap, a, b))
}

/// A pass along lines of `RADIX` points, `ROW` apart, each line held in registers.
#[inline(always)]
fn short_lines<T: Copy + Ord, const ROW: usize, const RADIX: usize>(
    cells: &mut [T],
    pass: &Pass,
    odds: &[u64],
) {
    let blocks = cells.as_chunks_mut::<ROW>().0.as_chunks_mut::<RADIX>().0;
    for (rows, &odd) in blocks.iter_mut().zip(odds) {
        let descends = pass.descends(odd);
        for round in pass.rounds.clone() {
            for digit in (0..RADIX - 1).filter(|digit| digit % 2 == round % 2) {
                let (low, high) = if descends { (digit + 1, digit) } else { (digit, digit + 1) };
                let (a, b) = (rows[digit], rows[digit + 1]);
                rows[low] = std::array::from_fn(|i| ordered(a[i], b[i]).0);
                rows[high] = std::array::from_fn(|i| ordered(a[i], b[i]).1);
            }
        }
    }
}

/// Leaves the smaller half of two sorted runs in `low` and the larger in `high`, both sorted.
fn merge_split<T: Copy + Ord>(low: &mut [T], high: &mut [T], spare: &mut Vec<T>) {
    let width = low.len();
    if low[width - 1] <= high[0] {
        return;
    }
    spare.clear();
    spare.extend_from_slice(low);
    spare.extend_from_slice(high);
    // Merging from both ends at once, neither run can be used up before its half is full.
    let (mut a, mut b, mut c, mut d) = (0, width, width, 2 * width);
    for (small, large) in low.iter_mut().zip(high.iter_mut().rev()) {
        let second = spare[b] < spare[a];
        *small = spare[if second { b } else { a }];
        (a, b) = (a + usize::from(!second), b + usize::from(second));
        let first = spare[d - 1] < spare[c - 1];
        *large = spare[if first { c } else { d } - 1];
        (c, d) = (c - usize::from(first), d - usize::from(!first));
    }
}
