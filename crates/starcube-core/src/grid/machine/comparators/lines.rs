//! The comparators of one pass on some lines, which lie side by side in rows.
//!
//! Most passes have enough rounds to sort a line. Then a few lines at a time stay in vector registers
//! for all the rounds.

use super::Pass;
use crate::simd::accelerated;
use std::hint::select_unpredictable;

/// Lines in a register, for keys of one word.
const LANES: usize = 4;

/// Runs `pass` on lines whose points are `rows` of equal length, with `width` keys at a node.
#[inline(always)]
pub(super) fn run<T: Copy + Ord>(
    rows: &mut [&mut [T]],
    width: usize,
    pass: &Pass,
    descends: bool,
    spare: &mut Vec<T>,
) {
    macro_rules! by_radix {
        ($($radix:literal)*) => {
            match rows.len() {
                $($radix => return in_registers::<T, $radix>(rows, descends),)*
                _ => {}
            }
        };
    }
    // The constant comes first, so that no kernel is compiled for other keys.
    if const { size_of::<T>() == 8 }
        && width == 1
        && pass.sorts(rows.len())
        && rows[0].len().is_multiple_of(LANES)
    {
        by_radix!(3 4 5 6 7 8 9 10 11 12);
    }
    for round in pass.rounds.clone() {
        for [low, high] in rows[round % 2..].as_chunks_mut().0 {
            let (low, high) = if descends { (high, low) } else { (low, high) };
            meet(low, high, width, spare);
        }
    }
}

#[inline(never)]
fn in_registers<T: Copy + Ord, const RADIX: usize>(rows: &mut [&mut [T]], descends: bool) {
    let Some(rows) = rows.first_chunk_mut::<RADIX>() else { return };
    // Sorting the rows in reverse order is sorting the lines downwards.
    let mut rows = rows.each_mut().map(|row| row.as_chunks_mut::<LANES>().0);
    if descends {
        rows.reverse();
    }
    accelerated(
        #[inline(always)]
        || {
            for column in 0..rows[0].len() {
                let mut lines = [rows[0][column]; RADIX];
                for digit in 1..RADIX {
                    lines[digit] = rows[digit][column];
                }
                sort(&mut lines);
                for digit in 0..RADIX {
                    rows[digit][column] = lines[digit];
                }
            }
        },
    );
}

/// Sorts each block's lines, where rows are so short that loops over them would cost more than comparing.
#[inline(always)]
pub(super) fn sort_short<T: Copy + Ord, const ROW: usize, const RADIX: usize>(
    cells: &mut [T],
    pass: &Pass,
    odds: &[u64],
) {
    for (rows, &odd) in cells.as_chunks_mut::<ROW>().0.as_chunks_mut::<RADIX>().0.iter_mut().zip(odds) {
        let mut lines = *rows;
        let descends = pass.descends(odd);
        sort(&mut lines);
        for digit in 0..RADIX {
            rows[select_unpredictable(descends, RADIX - 1 - digit, digit)] = lines[digit];
        }
    }
}

/// Odd-even transposition of `ROW` lines. The loops are plain so that the compiler unrolls them.
#[inline(always)]
fn sort<T: Copy + Ord, const ROW: usize, const RADIX: usize>(rows: &mut [[T; ROW]; RADIX]) {
    #[inline(always)]
    fn round<T: Copy + Ord, const ROW: usize>(rows: &mut [[T; ROW]]) {
        for [low, high] in rows.as_chunks_mut().0 {
            for line in 0..ROW {
                (low[line], high[line]) = ordered(low[line], high[line]);
            }
        }
    }
    for _ in 0..RADIX / 2 {
        round(rows);
        round(&mut rows[1..]);
    }
    if RADIX % 2 == 1 {
        round(rows);
    }
}

/// Compares each node of `low` with the one opposite in `high`.
#[inline(always)]
pub(super) fn meet<T: Copy + Ord>(low: &mut [T], high: &mut [T], width: usize, spare: &mut Vec<T>) {
    if width == 1 {
        for (a, b) in low.iter_mut().zip(high) {
            (*a, *b) = ordered(*a, *b);
        }
    } else {
        let pairs = low.chunks_exact_mut(width).zip(high.chunks_exact_mut(width));
        pairs.for_each(|(low, high)| merge_split(low, high, spare));
    }
}

#[inline(always)]
fn ordered<T: Copy + Ord>(a: T, b: T) -> (T, T) {
    let swap = b < a;
    (select_unpredictable(swap, b, a), select_unpredictable(swap, a, b))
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
    let mut a = 0;
    let mut b = width;
    let mut c = width;
    let mut d = 2 * width;
    for (small, large) in low.iter_mut().zip(high.iter_mut().rev()) {
        let second = spare[b] < spare[a];
        *small = spare[if second { b } else { a }];
        a += usize::from(!second);
        b += usize::from(second);
        let first = spare[d - 1] < spare[c - 1];
        *large = spare[if first { c } else { d } - 1];
        c -= usize::from(first);
        d -= usize::from(!first);
    }
}
