//! Routing users' traffic on the whole network. The `starcube` crate wraps this in its jobs.

mod batch;
mod demand;
mod pattern;
mod steady;

pub use batch::{Delivery, deliver, run_metered};
pub use demand::{Clash, Demand, Flow, Packets};
pub use pattern::{Pattern, check_pattern};
pub use steady::{Point, Window, steady, steady_needs};

use crate::setting::Setting;
use starcube_net::NetworkExt;
use starcube_net::routing::has_compiled_routing;

/// The bytes that a packet takes in the router. It takes more if it `jams`, and so joins a deep queue.
fn packet_bytes(setting: &Setting, jams: bool) -> f64 {
    let topology = setting.network().topology();
    let lists_its_route = !setting.faults().is_empty() || !has_compiled_routing(topology);
    let route = if lists_its_route { 24.0 + 8.0 * topology.greedy_span().mean } else { 0.0 };
    route
        + match (setting.ports().are_shared(), jams) {
            (true, _) => 112.0,
            (false, true) => 64.0,
            (false, false) => 24.0,
        }
}
