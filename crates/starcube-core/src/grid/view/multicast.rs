//! Forecasts of a spread and a descent, which have no fixed price. They guide choices, and are never charged.
//! The factors are fitted to runs.

use super::View;
use crate::engine::program::Emulation;
use crate::model::Ports;
use std::ops::Range;

/// One axis, as queued packets find it.
struct Axis {
    /// The most hops from one sub-block to another.
    far: f64,
    /// The mean hops to a random sub-block.
    mean: f64,
    /// The hops that a multicast takes for each sub-block that it reaches.
    relayed: f64,
    /// The links by which a node at the end of a line gets copies along it.
    inlets: f64,
    /// The busiest link's share of a node's packets, if they go to random sub-blocks.
    busiest: f64,
}

/// Many multicasts along the same axes.
#[derive(Default)]
struct Trees {
    depth: f64,
    /// The copies that a busy link carries on average.
    inflow: f64,
    /// The hops for each node.
    hops: f64,
}

/// Roughly the largest of `many` Poisson counts with this mean.
fn peak(mean: f64, many: f64) -> f64 {
    let rarity = many.ln_1p();
    (mean + (2.0 * mean * rarity).sqrt() + rarity / 3.0).min(mean * many)
}

impl View {
    fn axis(&self, axis: usize) -> Axis {
        let side = self.radices()[axis] as f64;
        let leaving = 1.0 - 1.0 / side;
        if self.is_star() {
            let far = side.min(3.0) - 1.0;
            let mean = (2.0 * side - 3.0) / side;
            Axis { far, mean, relayed: mean / leaving, inlets: 1.0, busiest: leaving }
        } else if self.routed_grid().1[axis].wraps {
            Axis {
                far: (side / 2.0).floor(),
                mean: side / 4.0,
                relayed: 1.0,
                inlets: 2.0,
                busiest: side / 8.0,
            }
        } else {
            let mean = (side - 1.0 / side) / 3.0;
            Axis { far: side - 1.0, mean, relayed: 1.0, inlets: 1.0, busiest: side / 4.0 }
        }
    }

    fn frames(&self) -> f64 {
        self.guest_grid().map_or(1.0, |_| self.frame() as f64)
    }

    pub(super) fn forecast_spread(&self, axes: usize, home: usize, copies: f64, own: f64) -> (f64, f64) {
        let home_nodes = self.block_size(home) as f64;
        let homes = self.block_size(axes) as f64 / home_nodes;
        let outer = self.trees(home..axes, copies);
        let inner = self.trees(0..home, own);
        let steps = match self.ports {
            Ports::All => {
                // On long lines, and in a broadcast, much of the queueing hides behind the way.
                let shown = if home < axes && self.axis(home).far > 2.0 { 0.55 } else { 1.1 };
                let time = |trees: &Trees, many: f64, shown: f64| {
                    let queue = peak(trees.inflow, many);
                    (0.95 * trees.depth + shown * queue).max(0.3 * trees.depth + queue)
                };
                time(&outer, home_nodes, shown).max(time(
                    &inner,
                    homes + 2.0,
                    if self.is_star() { 0.8 } else { 0.55 },
                ))
            }
            Ports::Single => {
                let way = outer.depth.max(inner.depth) * if self.is_star() { 2.2 } else { 0.85 };
                way + peak(outer.hops, home_nodes)
                    + peak(inner.hops, homes) * if self.is_star() { 1.15 } else { 1.4 }
            }
        };
        (steps * self.frames(), outer.hops + inner.hops)
    }

    /// The trees along these `levels`, if a node gets `values` by them.
    fn trees(&self, levels: Range<usize>, values: f64) -> Trees {
        if levels.is_empty() {
            return Trees::default();
        }
        let arriving =
            values * (1.0 - self.block_size(levels.start) as f64 / self.block_size(levels.end) as f64);
        let relayed = if levels.start == 0 { 1.0 } else { self.axis(levels.start).relayed };
        let links: f64 = levels.clone().map(|axis| self.axis(axis).inlets).sum();
        Trees {
            depth: levels.map(|axis| self.axis(axis).far).sum(),
            inflow: arriving / links,
            hops: arriving * relayed,
        }
    }

    pub(super) fn forecast_descent(&self, axes: Range<usize>, load: f64) -> (f64, f64) {
        let nodes = self.block_size(axes.end) as f64;
        let depth: f64 = axes.clone().map(|axis| self.axis(axis).far).sum();
        let mean: f64 = axes.clone().map(|axis| self.axis(axis).mean).sum();
        let busiest = axes.map(|axis| self.axis(axis).busiest).fold(0.0, f64::max);
        let queue = match self.ports {
            Ports::All => peak(busiest * load, nodes),
            Ports::Single => 1.3 * peak(mean.max(2.0 * busiest) * load, nodes),
        };
        ((0.7 * depth + 0.9 * queue) * self.frames(), mean * load)
    }
}
