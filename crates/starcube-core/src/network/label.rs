//! Permutations as node labels, and the star paper's indexing and chains (its section 2.1).

use super::Node;
use crate::{Dir, Error, Result};
use std::fmt;
use std::str::FromStr;

/// A permutation of the symbols 1 to n: a node of `star:n`, `pancake:n` or `bubble:n`.
///
/// Nodes are numbered in reverse lexicographic order. Digit k of the number, in the factorial base,
/// counts the symbols left of position k that are smaller than the one there. So the sub-stars are
/// ranges of nodes, and the (k,1,k) chains are the lines of a 2 x 3 x … x n grid.
///
/// ```
/// # use starcube_core::{Dir, Label};
/// let label: Label = "1243".parse()?;
/// assert_eq!(label.node(), 17);
/// let left = label.chain_path(4, Dir::Down).and_then(|path| path.last().copied());
/// assert_eq!(left, Some("1342".parse()?));
/// # Ok::<(), starcube_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label {
    len: u8,
    /// Counted from 0, as are positions inside the crate.
    symbols: [u8; Self::MAX],
}

impl Label {
    /// The most symbols: 21! does not fit a node number.
    pub const MAX: usize = 20;

    /// The label of `node` among the permutations of `n` symbols, if there is such a node.
    pub fn new(n: usize, node: Node) -> Option<Self> {
        ((1..=Self::MAX).contains(&n) && node < factorial(n)).then(|| Self::of(n, node))
    }

    /// The node with this label.
    pub fn node(&self) -> Node {
        let (mut seen, mut node, mut stride) = (0u32, 0, 1);
        for (radix, &symbol) in (1..).zip(self.symbols()) {
            node += stride * u64::from((seen & ((1 << symbol) - 1)).count_ones());
            seen |= 1 << symbol;
            stride *= radix;
        }
        node
    }

    /// The labels passed on the way to the next node of this one's (k,1,k) chain, that node included.
    /// There is none beyond a chain's end, or unless 2 ≤ k ≤ n.
    pub fn chain_path(&self, k: usize, dir: Dir) -> Option<Vec<Self>> {
        let last = k.checked_sub(1).filter(|last| (1..self.symbols().len()).contains(last))?;
        let mut label = *self;
        let swap = |position| {
            label.symbols.swap(0, position);
            label
        };
        Some(self.chain_swaps(last, dir)?.map(swap).collect())
    }

    /// The positions to swap with the first so as to trade the symbol at `last` for the next
    /// larger or smaller one to its left.
    pub(crate) fn chain_swaps(&self, last: usize, dir: Dir) -> Option<impl Iterator<Item = usize> + use<>> {
        let (own, symbol) = (self.symbols[last], |&position: &usize| self.symbols[position]);
        let other = match dir {
            Dir::Up => (0..last).filter(|p| symbol(p) > own).min_by_key(symbol),
            Dir::Down => (0..last).filter(|p| symbol(p) < own).max_by_key(symbol),
        }?;
        // The paper always takes three links, but a symbol that is already first needs one.
        Some([last, other, last].into_iter().take(if other == 0 { 1 } else { 3 }))
    }

    pub(crate) fn of(n: usize, mut node: Node) -> Self {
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

    /// The label of `n` symbols in a [`packed`](super::packed) word.
    #[inline]
    pub(crate) fn unpack(n: usize, word: u64) -> Self {
        let symbol = |position| if position < n { super::packed::symbol(word, position) as u8 } else { 0 };
        Self { len: n as u8, symbols: std::array::from_fn(symbol) }
    }

    pub(crate) fn symbols(&self) -> &[u8] {
        &self.symbols[..self.len.into()]
    }

    pub(crate) fn symbols_mut(&mut self) -> &mut [u8] {
        &mut self.symbols[..self.len.into()]
    }

    /// For each position, where its symbol stands in `goal`.
    pub(crate) fn relative_to(mut self, goal: &Self) -> Self {
        let mut place = [0; Self::MAX];
        (0..).zip(goal.symbols()).for_each(|(position, &symbol)| place[usize::from(symbol)] = position);
        self.symbols_mut().iter_mut().for_each(|symbol| *symbol = place[usize::from(*symbol)]);
        self
    }
}

pub(crate) fn factorial(n: usize) -> u64 {
    (1..=n as u64).product()
}

impl FromStr for Label {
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

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<_> = self.symbols().iter().map(|symbol| (symbol + 1).to_string()).collect();
        f.write_str(&numbers.join(if self.len > 9 { "." } else { "" }))
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{self}")
    }
}
