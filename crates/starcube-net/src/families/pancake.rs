//! The pancake graph. A link reverses a prefix. No formula gives its distances.

use super::spec::Family;
use crate::topology::Span;
use crate::topology::permutations::Generators;

pub(super) const FAMILY: Family = Family::of_permutations::<Pancake>("pancake");

pub(super) struct Pancake;

impl Generators for Pancake {
    const SHORTEST: bool = false;

    fn apply(symbols: &mut [u8], position: usize) {
        symbols[..=position].reverse();
    }

    #[inline(always)]
    fn apply_packed(word: u64, position: usize) -> u64 {
        const NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let reversed = ((word & NIBBLES) << 4 | word >> 4 & NIBBLES).swap_bytes();
        let kept = word >> 4 >> (4 * position) << 4 << (4 * position);
        kept | reversed >> (60 - 4 * position)
    }

    /// Brings the symbol for the last wrong position to the front, and then flips it home.
    #[inline]
    fn greedy(n: usize, home: impl Fn(usize) -> usize) -> Option<usize> {
        let last = (0..n).rfind(|&position| home(position) != position)?;
        (1..last).find(|&position| home(position) == last).or(Some(last))
    }

    /// Both figures are upper bounds.
    fn greedy_span(n: usize) -> Span {
        let longest = (2 * n as u64).saturating_sub(3);
        Span { longest, mean: longest as f64 }
    }

    fn layers(_n: usize) -> Option<Vec<u64>> {
        None
    }
}
