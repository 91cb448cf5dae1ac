//! What the project's own algorithms may ask of a view, to plan by.

use super::{Move, View};
use crate::engine::program::Emulation;
use crate::model::{Cost, Ports};
use starcube_net::NetworkExt;
use starcube_net::topology::{Axis, Wiring};
use std::ops::Range;

/// What the project's own algorithms may ask of a [`View`]. `starcube` does not re-export it.
///
/// Routing has no fixed price. Its estimates guide choices, and are never charged.
pub trait ViewExt {
    /// The view that blocks with their own clocks use. Under emulation they share host links, so each
    /// move takes a whole frame: a timetable that carries every link of the grid at once.
    fn in_blocks(&self) -> &Self;

    /// The steps that neighbours take to trade a packet along each axis.
    fn exchange_steps(&self) -> Vec<u64>;

    /// Roughly what Valiant routing costs in a block of `axes` axes, when each node sends and
    /// receives `load` packets. The factors are fitted to runs of the router.
    fn routing_estimate(&self, axes: usize, load: f64) -> Cost;

    /// Roughly the steps that `packets` from all over a block of `axes` axes spend queueing for the links
    /// of the one node that they are routed to.
    fn funnel_estimate(&self, axes: usize, packets: f64) -> f64;

    /// Roughly the steps of a spread in a block of `axes` axes, and its hops for each node. Each node gets
    /// `copies` of the values for [each block](crate::Audience::each_block) of `home` axes, and `own` more are
    /// broadcast in each of those blocks.
    fn spread_estimate(&self, axes: usize, home: usize, copies: f64, own: f64) -> (f64, f64);

    /// Roughly the steps of a descent along these axes, and its hops for each node, if a node sends `load` items.
    fn descent_estimate(&self, axes: Range<usize>, load: f64) -> (f64, f64);
}

/// One greedy route in a block.
#[derive(Default)]
struct Leg {
    longest: f64,
    mean: f64,
    /// The busiest link's share of a node's load.
    busiest: f64,
}

impl View {
    /// The wiring and the axes of the grid that packets are routed on.
    pub(crate) fn routed_grid(&self) -> (Wiring, &[Axis]) {
        let grid = self.routed_on().topology().grid();
        grid.map_or((Wiring::Links, &[]), |grid| (grid.wiring, &grid.axes))
    }

    fn greedy_leg(&self, axes: usize) -> Leg {
        match self.routed_grid() {
            (Wiring::Chains, _) => {
                let n = axes as f64 + 1.0;
                let mean = n + (1..=axes + 1).map(|i| 1.0 / i as f64).sum::<f64>() - 4.0 + 2.0 / n;
                Leg { longest: (3 * axes / 2) as f64, mean, busiest: 1.3 * mean / (n - 1.0).max(1.0) }
            }
            (Wiring::Bits, _) => Leg { longest: axes as f64, mean: axes as f64 / 2.0, busiest: 0.5 },
            (Wiring::Links, all) => all[..axes].iter().fold(Leg::default(), |leg, axis| {
                let side = axis.side as f64;
                let along = match axis.wraps {
                    true => Leg { longest: side / 2.0, mean: side / 4.0, busiest: side / 8.0 },
                    false => Leg { longest: side - 1.0, mean: side / 3.0, busiest: side / 4.0 },
                };
                Leg {
                    longest: leg.longest + along.longest,
                    mean: leg.mean + along.mean,
                    busiest: leg.busiest.max(along.busiest),
                }
            }),
        }
    }
}

impl ViewExt for View {
    fn spread_estimate(&self, axes: usize, home: usize, copies: f64, own: f64) -> (f64, f64) {
        self.forecast_spread(axes, home, copies, own)
    }

    fn descent_estimate(&self, axes: Range<usize>, load: f64) -> (f64, f64) {
        self.forecast_descent(axes, load)
    }

    fn in_blocks(&self) -> &Self {
        self.emulation.as_ref().and_then(|emulation| emulation.framed.as_deref()).unwrap_or(self)
    }

    fn exchange_steps(&self) -> Vec<u64> {
        (0..self.radices.len()).map(|axis| self.steps(axis, Move::TwoWay)).collect()
    }

    fn routing_estimate(&self, axes: usize, load: f64) -> Cost {
        let Leg { longest, mean, busiest } = self.greedy_leg(axes);
        let queueing = match self.ports {
            Ports::All => 2.2 * busiest * load,
            Ports::Single => (3.1 * mean).max(7.0 * busiest) * load,
        };
        let hops = 2.0 * mean * load * self.block_size(axes) as f64;
        let (frame, stretch) = if self.guest_grid().is_some() { (self.frame(), 3) } else { (1, 1) };
        Cost {
            steps: (1.8 * longest + queueing) as u64 * frame,
            hops: hops as u64 * stretch,
            max_queue: load.ceil() as u64,
        }
    }

    fn funnel_estimate(&self, axes: usize, packets: f64) -> f64 {
        let busiest = match (self.guest_grid(), self.ports) {
            _ if axes == 0 => 0.0,
            (None, Ports::Single) => 1.0,
            _ if self.is_star() => (1.7 / axes as f64).min(1.0),
            // Most packets come in along the last axis, and on a ring from both sides.
            _ => {
                let ring = self.routed_grid().1[axes - 1].wraps;
                (1.0 - 1.0 / self.radices()[axes - 1] as f64) / if ring { 2.0 } else { 1.0 }
            }
        };
        busiest * packets * self.guest_grid().map_or(1, |_| self.frame()) as f64
    }
}
