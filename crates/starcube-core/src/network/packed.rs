//! Permutations of up to 16 symbols in one word, a nibble each, the first position lowest.

use super::Label;

pub(crate) const IDENTITY: u64 = 0xfedc_ba98_7654_3210;

pub(crate) fn pack(label: &Label) -> u64 {
    label.symbols().iter().rev().fold(0, |word, &symbol| word << 4 | u64::from(symbol))
}

#[inline]
pub(crate) fn symbol(word: u64, position: usize) -> usize {
    (word >> (4 * position) & 15) as usize
}

#[inline]
pub(crate) fn swap_first(word: u64, position: usize) -> u64 {
    let change = (word ^ word >> (4 * position)) & 15;
    word ^ change ^ change << (4 * position)
}

/// For each of the first `len` positions of `from`, where its symbol stands in `to`; the rest are home.
#[inline]
pub(crate) fn relative(from: u64, to: u64, len: usize) -> u64 {
    let mut place = 0;
    for position in 0..len {
        place |= (position as u64) << (4 * symbol(to, position));
    }
    let mut word = IDENTITY >> (4 * len) << (4 * len);
    for position in 0..len {
        word |= (symbol(place, symbol(from, position)) as u64) << (4 * position);
    }
    word
}
