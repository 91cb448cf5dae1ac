//! Permutations of up to 16 symbols in one word, a nibble each, the first position lowest.

pub(crate) const IDENTITY: u64 = 0xfedc_ba98_7654_3210;

const ONES: u64 = 0x1111_1111_1111_1111;

#[inline]
pub(crate) fn symbol(word: u64, position: usize) -> usize {
    (word >> (4 * position) & 15) as usize
}

#[inline]
pub(crate) fn swap_first(word: u64, position: usize) -> u64 {
    let change = (word ^ word >> (4 * position)) & 15;
    word ^ change ^ change << (4 * position)
}

/// The node whose label is the first `n` symbols.
#[inline]
pub(crate) fn node(word: u64, n: usize) -> u64 {
    // Nibble s counts the symbols so far that are smaller than s.
    let mut smaller = 0u64;
    let mut node = 0;
    let mut stride = 1;
    for position in 0..n {
        let own = symbol(word, position);
        node += stride * symbol(smaller, own) as u64;
        smaller = smaller.wrapping_add(0x1111_1111_1111_1110 << (4 * own));
        stride *= position as u64 + 1;
    }
    node
}

/// The first position that holds `symbol`.
#[inline]
pub(crate) fn find(word: u64, symbol: usize) -> usize {
    let apart = word ^ (symbol as u64 * ONES);
    (apart.wrapping_sub(ONES) & !apart & ONES << 3).trailing_zeros() as usize / 4
}

/// The lowest bit of each nibble in which two words differ.
#[inline]
pub(crate) fn misplaced(a: u64, b: u64) -> u64 {
    let apart = (a ^ b) | (a ^ b) >> 2;
    (apart | apart >> 1) & ONES
}

/// How many positions a result of [`misplaced`] names, if fewer than 16.
#[inline]
pub(crate) fn count(positions: u64) -> u64 {
    positions.wrapping_mul(ONES) >> 60
}
