//! Data spread over the nodes, which an algorithm can hold but not read.

use std::ops::Range;

/// The same number of cells at each node of a block. Cells are numbered node by node, as slots.
///
/// Only a [`Machine`](super::Machine) can look inside, and it shows a closure one node's cells at a time:
///
/// ```compile_fail,E0624
/// fn peek(x: &starcube_core::Field<u32>) -> u32 {
///     x.cells()[0]
/// }
/// ```
pub struct Field<'a, T> {
    points: Range<usize>,
    width: usize,
    /// Those of this rank's nodes.
    cells: Cells<'a, T>,
}

enum Cells<'a, T> {
    Owned(Vec<T>),
    Borrowed(&'a mut [T]),
}

impl<'a, T> Field<'a, T> {
    pub(super) fn borrowed(points: Range<usize>, width: usize, cells: &'a mut [T]) -> Self {
        Self { points, width, cells: Cells::Borrowed(cells) }
    }

    pub(super) fn owned(points: Range<usize>, width: usize, cells: Vec<T>) -> Self {
        Self { points, width, cells: Cells::Owned(cells) }
    }

    /// The number of cells at each node.
    pub fn width(&self) -> usize {
        self.width
    }

    pub(super) fn points(&self) -> &Range<usize> {
        &self.points
    }

    pub(super) fn cells(&self) -> &[T] {
        match &self.cells {
            Cells::Owned(cells) => cells,
            Cells::Borrowed(cells) => cells,
        }
    }

    pub(super) fn cells_mut(&mut self) -> &mut [T] {
        match &mut self.cells {
            Cells::Owned(cells) => cells,
            Cells::Borrowed(cells) => cells,
        }
    }
}
