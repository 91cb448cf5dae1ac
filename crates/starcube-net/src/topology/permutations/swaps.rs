//! A star's links by table, for code above that walks them hop by hop.

use super::{Permutations, Tables, packed};
use crate::base::Node;

/// The links of a star graph.
#[derive(Clone, Copy)]
pub struct Swaps<'a>(&'a Tables);

impl<'a> Swaps<'a> {
    /// Those of the star with these labels.
    #[inline]
    pub fn of(star: &'a Permutations) -> Self {
        Self(star.tables())
    }

    /// The node beyond a port, in the first block of `axes` axes.
    #[inline(always)]
    pub fn across(self, at: Node, port: usize, axes: usize) -> Node {
        self.0.swap_within(at, port + 1, axes + 1)
    }

    /// The node nearest to `at` that has this `digit` on `axis`, and the same digits above.
    #[inline]
    pub fn enter(self, at: Node, axis: usize, digit: usize) -> Node {
        // The digit is a symbol's rank among those up to `last`. That symbol goes to the front, and then there.
        let label = self.0.label(at);
        let last = axis + 1;
        let symbols =
            (0..=last).fold(0u16, |symbols, position| symbols | 1 << packed::symbol(label, position));
        let wanted = (0..digit).fold(symbols, |symbols, _| symbols & (symbols - 1)).trailing_zeros();
        match packed::find(label, wanted as usize) {
            position if position == last => at,
            0 => self.0.swap(at, last),
            position => self.0.swap(self.0.swap(at, position), last),
        }
    }
}
