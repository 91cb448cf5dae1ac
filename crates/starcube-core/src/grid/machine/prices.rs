//! What timetabled operations cost, for choosing between algorithms before any is run.

use super::comparators::Pass;
use super::scan::Scan;
use super::{bag, copy, scan};
use crate::grid::view::View;
use crate::model::Cost;
use starcube_net::Result;

/// The exact prices of a [`View`]'s operations. `starcube` does not re-export it.
pub trait Prices {
    /// The price of scanning `lanes` sequences of `words`-word values in a block of `axes` axes.
    fn scan_cost(&self, scan: Scan, axes: usize, lanes: usize, words: usize) -> Result<Cost>;

    /// The sequences and words of the scan that a [`histogram`](super::Machine::histogram) makes.
    fn histogram_lanes(bins: usize, likely: u64) -> (usize, usize);

    /// The price of [`copy_along`](super::Machine::copy_along) for one packet at each node.
    fn copy_cost(&self, axis: usize) -> Cost;

    /// The price of [`compare_exchange`](super::Machine::compare_exchange) on the whole grid, for `width`
    /// packets at a node.
    fn exchange_cost(&self, passes: &[Pass], width: usize) -> Cost;

    /// The comparisons that those passes make, in the units of [`Progress`](starcube_net::Progress).
    fn exchange_work(&self, passes: &[Pass], width: usize) -> f64;
}

impl Prices for View {
    fn scan_cost(&self, scan: Scan, axes: usize, lanes: usize, words: usize) -> Result<Cost> {
        scan::price(self, scan, axes, lanes, words)
    }

    fn histogram_lanes(bins: usize, likely: u64) -> (usize, usize) {
        bag::histogram_lanes(bins, likely)
    }

    fn copy_cost(&self, axis: usize) -> Cost {
        copy::price(self, axis)
    }

    fn exchange_cost(&self, passes: &[Pass], width: usize) -> Cost {
        passes.iter().map(|pass| pass.cost(self, &(0..self.points()), width as u64)).sum()
    }

    fn exchange_work(&self, passes: &[Pass], width: usize) -> f64 {
        let rounds: f64 = passes.iter().map(|pass| pass.rounds() as f64).sum();
        rounds * self.points() as f64 * width as f64 / 2.0
    }
}
