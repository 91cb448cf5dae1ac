//! Adjacency lists, in which both ends must list each edge alike.

use std::fmt::Display;

use super::builder::Builder;
use super::input::Input;
use super::weight::Weight;
use crate::error::Result;

/// An entry of a list, with the slack of a growing table.
pub(super) const BYTES_PER_ARC: u64 = 48;

/// The lists of nodes 0, 1 and so on.
#[derive(Default)]
pub(super) struct Adjacency<'a> {
    places: Vec<&'a str>,
    /// Low end, high end, weight, and whether it was the high end that listed it.
    arcs: Vec<(u32, u32, u64, bool)>,
}

impl<'a> Adjacency<'a> {
    /// Starts a node's list.
    pub(super) fn start(&mut self, node: u32, place: &'a str) {
        if self.places.len() <= node as usize {
            self.places.resize(node as usize + 1, place);
        }
        self.places[node as usize] = place;
    }

    pub(super) fn push(&mut self, graph: &mut Builder, from: u32, to: u32, weight: u64) -> Result<()> {
        graph.spend(BYTES_PER_ARC)?;
        self.arcs.push((from.min(to), from.max(to), weight, from > to));
        Ok(())
    }

    /// How many entries the lists have, and how many of them are loops.
    pub(super) fn counts(&self) -> (u64, u64) {
        (self.arcs.len() as u64, self.arcs.iter().filter(|arc| arc.0 == arc.1).count() as u64)
    }

    /// Adds each edge once. `id` gives what the file calls a node.
    pub(super) fn add_to<T: Display>(
        mut self,
        graph: &mut Builder,
        input: Input,
        id: impl Fn(u32) -> T,
    ) -> Result<()> {
        self.arcs.sort_unstable();
        for group in self.arcs.chunk_by(|a, b| (a.0, a.1, a.2) == (b.0, b.1, b.2)) {
            let (low, high, weight, _) = group[0];
            let upward = group.iter().filter(|arc| !arc.3).count();
            if low != high && 2 * upward != group.len() {
                let (from, to) = if 2 * upward > group.len() { (low, high) } else { (high, low) };
                let place = self.places[from as usize];
                let from = id(from);
                let to = id(to);
                let problem = format!(
                    "node {from} lists node {to} with weight {weight}; expected node {to} to list node {from} alike"
                );
                return Err(input.error(place, problem));
            }
            for _ in 0..upward {
                graph.edge(low, high, Weight::Whole(weight))?;
            }
        }
        Ok(())
    }
}
