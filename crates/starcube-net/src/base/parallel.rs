//! Splitting host work between threads. Results never depend on the split.

use rayon::prelude::*;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// Cells below which a task is not worth handing to another thread.
pub const GRAIN: usize = 1 << 15;

/// The length of a task: whole `unit`s, about a [`GRAIN`] in all.
#[inline]
pub fn task(unit: usize) -> usize {
    unit * (GRAIN / unit).max(1)
}

/// Runs `task` on each input, with its index, and lists the results in order.
pub fn tasks<I: Send, R: Send>(
    inputs: impl Iterator<Item = I>,
    task: impl Fn(usize, I) -> R + Sync,
) -> Vec<R> {
    /// Not generic, so that rayon is compiled once and not for each closure.
    fn spread(count: usize, run: &(dyn Fn(usize) + Sync)) {
        if count == 1 { run(0) } else { (0..count).into_par_iter().for_each(run) }
    }
    let slots: Vec<_> = inputs.map(|input| Mutex::new((Some(input), None))).collect();
    spread(slots.len(), &|index| {
        let mut slot = slots[index].lock().unwrap_or_else(PoisonError::into_inner);
        slot.1 = slot.0.take().map(|input| task(index, input));
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
}

/// Visits `0..len` in ranges of `piece`, and lists the results.
pub fn ranges<R: Send>(len: usize, piece: usize, visit: impl Fn(Range<usize>) -> R + Sync) -> Vec<R> {
    tasks((0..len).step_by(piece), |_, start| visit(start..len.min(start + piece)))
}

/// Visits `cells` in pieces of `piece`, each with the index of its first cell, and lists the results.
pub fn pieces<T: Sync, R: Send>(
    cells: &[T],
    piece: usize,
    visit: impl Fn(usize, &[T]) -> R + Sync,
) -> Vec<R> {
    if cells.len() <= piece {
        return vec![visit(0, cells)];
    }
    tasks(cells.chunks(piece), |i, cells| visit(i * piece, cells))
}

/// As [`pieces`], with leave to write.
pub fn pieces_mut<T: Send, R: Send>(
    cells: &mut [T],
    piece: usize,
    visit: impl Fn(usize, &mut [T]) -> R + Sync,
) -> Vec<R> {
    if cells.len() <= piece {
        return vec![visit(0, cells)];
    }
    tasks(cells.chunks_mut(piece), |i, cells| visit(i * piece, cells))
}

/// The vector of `make(0)`, …, `make(len - 1)`.
pub fn generate<T: Send>(len: usize, make: impl Fn(usize) -> T + Sync) -> Vec<T> {
    if len <= GRAIN {
        return (0..len).map(make).collect();
    }
    (0..len).into_par_iter().with_min_len(GRAIN).map(&make).collect()
}
