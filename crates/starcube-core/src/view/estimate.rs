//! A forecast of routing, which has no fixed price. It guides choices, and is never charged.

use super::View;
use crate::network::Family;
use crate::{Cost, Ports};

impl View {
    /// Roughly what Valiant routing costs in a block of `axes` axes, when each node sends and
    /// receives `load` packets. The factors are fitted to runs of the router.
    #[doc(hidden)]
    pub fn routing_estimate(&self, axes: usize, load: f64) -> Cost {
        // For one greedy leg: the longest and mean distance, and the busiest link's share of a node's load.
        let (diameter, mean, busiest) = match self.guest_grid().unwrap_or(&self.net).family() {
            // The only other network with a grid of its own is the star.
            Family::Permutations(_) | Family::Symmetric(_) | Family::Graph(_) => {
                let n = axes as f64 + 1.0;
                let mean = n + (1..=axes + 1).map(|i| 1.0 / i as f64).sum::<f64>() - 4.0 + 2.0 / n;
                ((3 * axes / 2) as f64, mean, 1.3 * mean / (n - 1.0).max(1.0))
            }
            Family::Cube(_) => (axes as f64, axes as f64 / 2.0, 0.5),
            Family::Mesh(mesh) => {
                mesh.axes[..axes].iter().fold((0.0, 0.0, 0.0), |(far, mean, busiest), axis| {
                    let side = axis.side as f64;
                    let (longest, usual, share) = if axis.wraps {
                        (side / 2.0, side / 4.0, side / 8.0)
                    } else {
                        (side - 1.0, side / 3.0, side / 4.0)
                    };
                    (far + longest, mean + usual, share.max(busiest))
                })
            }
        };
        let queueing = match self.ports {
            Ports::All => 2.2 * busiest * load,
            Ports::Single => (3.1 * mean).max(7.0 * busiest) * load,
        };
        let hops = 2.0 * mean * load * self.block_size(axes) as f64;
        let (frame, stretch) = if self.guest_grid().is_some() { (self.frame(), 3) } else { (1, 1) };
        Cost {
            steps: (1.8 * diameter + queueing) as u64 * frame,
            hops: hops as u64 * stretch,
            max_queue: load.ceil() as u64,
        }
    }

    /// Roughly the steps that `packets` from all over a block of `axes` axes spend queueing for the links
    /// of the one node that they are routed to.
    #[doc(hidden)]
    pub fn funnel_estimate(&self, axes: usize, packets: f64) -> f64 {
        let busiest = match (self.guest_grid(), self.ports) {
            _ if axes == 0 => 0.0,
            (None, Ports::Single) => 1.0,
            _ if self.is_star() => (1.7 / axes as f64).min(1.0),
            // Most packets come in along the last axis, and on a ring from both sides.
            (guest, _) => {
                let ring = matches!(guest.unwrap_or(&self.net).family(), Family::Mesh(mesh) if mesh.axes[axes - 1].wraps);
                (1.0 - 1.0 / self.radices()[axes - 1] as f64) / if ring { 2.0 } else { 1.0 }
            }
        };
        busiest * packets * self.guest_grid().map_or(1, |_| self.frame()) as f64
    }
}
