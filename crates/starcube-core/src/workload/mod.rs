//! Routing users' traffic on the whole network. The `starcube` crate wraps this in its jobs.

mod batch;
mod demand;
mod pattern;
mod steady;

pub use batch::{Delivery, deliver, run_metered};
pub use demand::{Clash, Demand, Flow, Packets};
pub use pattern::{Pattern, check_pattern};
pub use steady::{Point, Window, steady};

use crate::setting::Setting;
use starcube_net::NetworkExt;

/// The bytes that a packet takes in the router, if it has to join a deep queue.
fn packet_bytes(setting: &Setting) -> f64 {
    let topology = setting.network().topology();
    let lists_its_route = !setting.faults().is_empty() || !topology.is_standard();
    let route = if lists_its_route { 24.0 + 8.0 * topology.greedy_span().mean } else { 0.0 };
    route + if setting.ports().are_shared() { 112.0 } else { 64.0 }
}
