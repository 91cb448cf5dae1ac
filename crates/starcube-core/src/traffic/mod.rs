//! Routing users' traffic on the whole network. The `starcube` crate wraps this in its jobs.

mod batch;
mod demand;
mod pattern;
mod steady;

pub use batch::{Delivery, deliver, run_metered};
pub use demand::{Demand, Flow, Packets};
pub use pattern::Pattern;
pub use steady::{Point, Window, steady};

use crate::distance::Survivors;
use crate::ranks::Parts;
use crate::{Node, Random, Result, Simulator};

/// Evaluates `$body` with a steering that goes round the faults, if there are any.
macro_rules! with_detours {
    ($ways:expr, |$steering:ident| $body:expr) => {
        $crate::router::with_steering!($ways.sim.network(), None, |greedy| match &$ways.survivors {
            None => {
                let $steering = greedy;
                $body
            }
            Some(survivors) => {
                let $steering = &$crate::router::steering::detours::Detouring { greedy, survivors };
                $body
            }
        })
    };
}
use with_detours;

/// Where packets can go.
struct Ways<'a> {
    sim: &'a Simulator,
    shares: Parts<'a>,
    survivors: Option<Survivors<'a>>,
}

impl<'a> Ways<'a> {
    fn new(sim: &'a Simulator) -> Result<Self> {
        let shares = sim.prepare("the router")?;
        Ok(Self { sim, shares, survivors: (!sim.is_intact()).then(|| Survivors::new(sim)).transpose()? })
    }

    #[inline]
    fn joins(&self, a: Node, b: Node) -> bool {
        self.survivors.as_ref().is_none_or(|survivors| survivors.joins(a as u32, b as u32))
    }

    /// Valiant's random node, among those that `from` can reach. On a small island it is `from` itself.
    #[inline]
    fn waypoint(&self, random: Random, counter: u64, from: Node) -> Node {
        let mut draws =
            (0..32).map(|attempt| random.below(counter << 5 | attempt, self.shares.total() as u64));
        draws.find(|&node| self.joins(from, node)).unwrap_or(from)
    }
}

/// The bytes that a packet takes in the router, if it has to join a deep queue.
fn packet_bytes(sim: &Simulator) -> f64 {
    let detour = if sim.faults().is_empty() && sim.network().is_standard() {
        0.0
    } else {
        24.0 + 8.0 * sim.network().greedy_span().1
    };
    detour + if sim.ports() == crate::Ports::All { 64.0 } else { 112.0 }
}
