//! Permutations, and the star paper's indexing and chains (its section 2.1).

use super::packed;
use crate::base::{Error, Node, Result};
use crate::topology::Dir;
use std::fmt;
use std::str::FromStr;

/// A permutation of the symbols 0 to n - 1. It is read and written with symbols from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Permutation {
    len: u8,
    symbols: [u8; Self::MAX],
}

impl Permutation {
    /// The most symbols: 21! does not fit a node number.
    pub const MAX: usize = 20;

    /// The label of `node` among the permutations of `n` symbols.
    pub fn of(n: usize, mut node: Node) -> Self {
        let mut symbols = [0; Self::MAX];
        for position in 1..n {
            let radix = position as u64 + 1;
            let digit = (node % radix) as u8;
            node /= radix;
            symbols[..position].iter_mut().for_each(|symbol| *symbol += u8::from(*symbol >= digit));
            symbols[position] = digit;
        }
        Self { len: n as u8, symbols }
    }

    /// The node with this label.
    pub fn node(&self) -> Node {
        let mut seen = 0u32;
        let mut node = 0;
        let mut stride = 1;
        for (radix, &symbol) in (1..).zip(self.symbols()) {
            node += stride * u64::from((seen & ((1 << symbol) - 1)).count_ones());
            seen |= 1 << symbol;
            stride *= radix;
        }
        node
    }

    /// The symbol at each position.
    #[inline]
    pub fn symbols(&self) -> &[u8] {
        &self.symbols[..self.len.into()]
    }

    #[inline]
    pub(crate) fn symbols_mut(&mut self) -> &mut [u8] {
        &mut self.symbols[..self.len.into()]
    }

    /// The positions to swap with the first so as to trade the symbol at `last` for the next
    /// larger or smaller one to its left.
    #[inline]
    pub fn chain_swaps(&self, last: usize, dir: Dir) -> Option<impl Iterator<Item = usize> + use<>> {
        let own = self.symbols[last];
        let symbol = |&position: &usize| self.symbols[position];
        let other = match dir {
            Dir::Up => (0..last).filter(|p| symbol(p) > own).min_by_key(symbol),
            Dir::Down => (0..last).filter(|p| symbol(p) < own).max_by_key(symbol),
        }?;
        // The paper always takes three links, but a symbol that is already first needs one.
        Some([last, other, last].into_iter().take(if other == 0 { 1 } else { 3 }))
    }

    /// For each position, where its symbol stands in `goal`.
    pub fn relative_to(mut self, goal: &Self) -> Self {
        let mut place = [0; Self::MAX];
        (0..).zip(goal.symbols()).for_each(|(position, &symbol)| place[usize::from(symbol)] = position);
        self.symbols_mut().iter_mut().for_each(|symbol| *symbol = place[usize::from(*symbol)]);
        self
    }

    /// The first 16 symbols as a [`packed`] word.
    pub(crate) fn pack(&self) -> u64 {
        self.symbols().iter().rev().fold(0, |word, &symbol| word << 4 | u64::from(symbol))
    }

    /// The first `n` symbols of a [`packed`] word.
    #[inline]
    pub(crate) fn unpack(n: usize, word: u64) -> Self {
        let symbol = |position| if position < n { packed::symbol(word, position) as u8 } else { 0 };
        Self { len: n as u8, symbols: std::array::from_fn(symbol) }
    }
}

pub(crate) fn factorial(n: usize) -> u64 {
    (1..=n as u64).product()
}

impl FromStr for Permutation {
    type Err = Error;

    /// Reads `2143`, or with dots, `10.2.1.3.4.5.6.7.8.9`.
    fn from_str(text: &str) -> Result<Self> {
        let numbers: Option<Vec<u32>> = if text.contains('.') {
            text.split('.').map(|number| number.parse().ok()).collect()
        } else {
            text.chars().map(|digit| digit.to_digit(10)).collect()
        };
        let whole = |numbers: &Vec<u32>| {
            (1..=Self::MAX).contains(&numbers.len())
                && (1..=numbers.len() as u32).all(|s| numbers.contains(&s))
        };
        let numbers = numbers
            .filter(whole)
            .ok_or_else(|| Error::Input(format!("{text:?} is not a permutation of 1 to n, such as 2143")))?;
        let mut label = Self { len: numbers.len() as u8, symbols: [0; Self::MAX] };
        label.symbols.iter_mut().zip(numbers).for_each(|(symbol, number)| *symbol = number as u8 - 1);
        Ok(label)
    }
}

impl fmt::Display for Permutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<_> = self.symbols().iter().map(|symbol| (symbol + 1).to_string()).collect();
        f.write_str(&numbers.join(if self.len > 9 { "." } else { "" }))
    }
}
