//! The public face of a permutation.

use super::permutation::{Permutation, factorial};
use crate::base::{Error, Node, Result};
use crate::topology::Dir;
use std::fmt;
use std::str::FromStr;

/// A permutation of the symbols 1 to n: a node of `star:n`, `pancake:n` or `bubble:n`.
///
/// Nodes are numbered in reverse lexicographic order. Digit k of the number, in the factorial base,
/// counts the symbols left of position k that are smaller than the one there. So the sub-stars are
/// ranges of nodes, and the (k,1,k) chains are the lines of a 2 x 3 x … x n grid.
///
/// ```
/// # use starcube_net::{Dir, topology::permutations::Label};
/// let label: Label = "1243".parse()?;
/// assert_eq!(label.node(), 17);
/// let left = label.chain_path(4, Dir::Down).and_then(|path| path.last().copied());
/// assert_eq!(left, Some("1342".parse()?));
/// # Ok::<(), starcube_net::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(Permutation);

impl Label {
    /// The most symbols: 21! does not fit a node number.
    pub const MAX: usize = Permutation::MAX;

    /// The label of `node` among the permutations of `n` symbols, if there is such a node.
    pub fn new(n: usize, node: Node) -> Option<Self> {
        ((1..=Self::MAX).contains(&n) && node < factorial(n)).then(|| Self(Permutation::of(n, node)))
    }

    /// The node with this label.
    pub fn node(&self) -> Node {
        self.0.node()
    }

    /// The labels passed on the way to the next node of this one's (k,1,k) chain, that node included.
    /// There is none beyond a chain's end, or unless 2 ≤ k ≤ n.
    pub fn chain_path(&self, k: usize, dir: Dir) -> Option<Vec<Self>> {
        let last = k.checked_sub(1).filter(|last| (1..self.0.symbols().len()).contains(last))?;
        let mut label = self.0;
        let swap = |position| {
            label.symbols_mut().swap(0, position);
            Self(label)
        };
        Some(self.0.chain_swaps(last, dir)?.map(swap).collect())
    }
}

impl FromStr for Label {
    type Err = Error;

    /// Reads `2143`, or with dots, `10.2.1.3.4.5.6.7.8.9`.
    fn from_str(text: &str) -> Result<Self> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{self}")
    }
}
