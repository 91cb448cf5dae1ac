//! The star, pancake and bubble-sort graphs. Port p changes a label up to position p + 1, from 0.

use super::label::factorial;
use super::{Label, Node, StarTables, Topology};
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

pub(crate) struct Permutations {
    pub(crate) generators: Generators,
    pub(crate) n: usize,
    tables: OnceLock<StarTables>,
}

impl Permutations {
    /// Up to here the star's tables are built too quickly to be worth avoiding.
    const CHEAP_TABLES: usize = 10;

    pub(crate) fn new(generators: Generators, n: usize) -> Self {
        Self { generators, n, tables: OnceLock::new() }
    }

    pub(crate) fn star_tables(&self) -> &StarTables {
        self.tables.get_or_init(|| StarTables::new(self.n))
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
        if self.generators == Generators::Star && self.n <= Self::CHEAP_TABLES {
            return Some(self.star_tables().swap(node as u32, port + 1).into());
        }
        let mut label = Label::of(self.n, node);
        let symbols = label.symbols_mut();
        match self.generators {
            Generators::Star => symbols.swap(0, port + 1),
            Generators::Pancake => symbols[..=port + 1].reverse(),
            Generators::Bubble => symbols.swap(port, port + 1),
        }
        Some(label.node())
    }

    fn toward(&self, at: Node, to: Node) -> Option<usize> {
        let label = Label::of(self.n, at).relative_to(&Label::of(self.n, to));
        let home = |position: usize| usize::from(label.symbols()[position]);
        let mut misplaced = (0..self.n).filter(|&position| home(position) != position);
        let position = match self.generators {
            Generators::Star if home(0) != 0 => home(0),
            Generators::Star => misplaced.next()?,
            // Bring the symbol for the last wrong position to the front, then flip it home.
            Generators::Pancake => {
                let last = misplaced.next_back()?;
                (1..last).find(|&position| home(position) == last).unwrap_or(last)
            }
            Generators::Bubble => (1..self.n).find(|&position| home(position - 1) > home(position))?,
        };
        Some(position - 1)
    }

    fn label(&self, node: Node) -> String {
        Label::of(self.n, node).to_string()
    }

    fn parse_label(&self, label: &str) -> Option<Node> {
        label.parse::<Label>().ok().filter(|label| label.symbols().len() == self.n).map(|label| label.node())
    }
}
