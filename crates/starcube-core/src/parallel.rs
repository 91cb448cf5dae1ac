//! Splitting host work between threads. Results never depend on the split.

use rayon::prelude::*;

/// Cells below which a task is not worth handing to another thread.
pub(crate) const GRAIN: usize = 1 << 15;

/// The length of a task: whole `unit`s, about a [`GRAIN`] in all.
pub(crate) fn task(unit: usize) -> usize {
    unit * (GRAIN / unit).max(1)
}

/// Visits `cells` in pieces of `piece`, each with the index of its first cell, and lists the results.
pub(crate) fn pieces<T: Sync, R: Send>(
    cells: &[T],
    piece: usize,
    visit: impl Fn(usize, &[T]) -> R + Sync,
) -> Vec<R> {
    if cells.len() <= piece {
        return vec![visit(0, cells)];
    }
    cells.par_chunks(piece).enumerate().map(|(i, cells)| visit(i * piece, cells)).collect()
}

/// As [`pieces`], with leave to write.
pub(crate) fn pieces_mut<T: Send, R: Send>(
    cells: &mut [T],
    piece: usize,
    visit: impl Fn(usize, &mut [T]) -> R + Sync,
) -> Vec<R> {
    if cells.len() <= piece {
        return vec![visit(0, cells)];
    }
    cells.par_chunks_mut(piece).enumerate().map(|(i, cells)| visit(i * piece, cells)).collect()
}

/// The vector of `make(0)`, …, `make(len - 1)`.
pub(crate) fn generate<T: Send>(len: usize, make: impl Fn(usize) -> T + Sync) -> Vec<T> {
    if len <= GRAIN {
        return (0..len).map(make).collect();
    }
    (0..len).into_par_iter().with_min_len(GRAIN).map(&make).collect()
}
