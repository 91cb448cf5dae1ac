//! The star, pancake and bubble-sort graphs. Port p changes a label up to position p + 1, from 0.

use super::label::factorial;
use super::{Label, Node, Tables, Topology};
use std::sync::OnceLock;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Generators {
    /// Swap the first symbol with another.
    Star,
    /// Reverse a prefix.
    Pancake,
    /// Swap two adjacent symbols.
    Bubble,
}

impl Generators {
    /// Crosses the link that changes `symbols` up to `position`.
    pub(crate) fn apply(self, symbols: &mut [u8], position: usize) {
        match self {
            Self::Star => symbols.swap(0, position),
            Self::Pancake => symbols[..=position].reverse(),
            Self::Bubble => symbols.swap(position - 1, position),
        }
    }

    /// The position of greedy routing's next link, given where each of the `n` symbols must go.
    #[inline]
    pub(crate) fn greedy(self, n: usize, home: impl Fn(usize) -> usize) -> Option<usize> {
        let mut misplaced = (0..n).filter(|&position| home(position) != position);
        match self {
            Self::Star if home(0) != 0 => Some(home(0)),
            Self::Star => misplaced.next(),
            // Bring the symbol for the last wrong position to the front, then flip it home.
            Self::Pancake => {
                let last = misplaced.next_back()?;
                (1..last).find(|&position| home(position) == last).or(Some(last))
            }
            Self::Bubble => (1..n).find(|&position| home(position - 1) > home(position)),
        }
    }
}

pub(crate) struct Permutations {
    pub(crate) generators: Generators,
    pub(crate) n: usize,
    tables: OnceLock<Tables>,
}

impl Permutations {
    pub(crate) fn new(generators: Generators, n: usize) -> Self {
        Self { generators, n, tables: OnceLock::new() }
    }

    /// Builds the tables if need be. They take 500 MB for 13 symbols, which is the most.
    pub(crate) fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables::new(self.generators, self.n))
    }

    #[inline]
    pub(crate) fn label_of(&self, node: Node) -> Label {
        match self.tables.get() {
            Some(tables) => Label::unpack(self.n, tables.label(node)),
            None => Label::of(self.n, node),
        }
    }

    fn relative(&self, from: Node, to: Node) -> Label {
        self.label_of(from).relative_to(&self.label_of(to))
    }
}

impl Topology for Permutations {
    fn nodes(&self) -> u64 {
        factorial(self.n)
    }

    fn ports(&self) -> usize {
        self.n - 1
    }

    fn neighbor(&self, node: Node, port: usize) -> Option<Node> {
        if let Some(tables) = self.tables.get() {
            return Some(tables.neighbor(node, port + 1));
        }
        let mut label = Label::of(self.n, node);
        self.generators.apply(label.symbols_mut(), port + 1);
        Some(label.node())
    }

    fn toward(&self, at: Node, to: Node) -> Option<usize> {
        let homes = self.relative(at, to);
        Some(self.generators.greedy(self.n, |position| homes.symbols()[position].into())? - 1)
    }

    fn greedy_hops(&self, from: Node, to: Node) -> u64 {
        let (mut homes, mut hops) = (self.relative(from, to), 0);
        while let Some(position) = self.generators.greedy(self.n, |position| homes.symbols()[position].into())
        {
            self.generators.apply(homes.symbols_mut(), position);
            hops += 1;
        }
        hops
    }

    fn label(&self, node: Node) -> String {
        Label::of(self.n, node).to_string()
    }

    fn parse_label(&self, label: &str) -> Option<Node> {
        label.parse::<Label>().ok().filter(|label| label.symbols().len() == self.n).map(|label| label.node())
    }
}
