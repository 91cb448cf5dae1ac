//! Planning a job that need not fit this host.

use crate::{Error, Result, Simulator};
use starcube_core::SimulatorExt;
use starcube_core::ranks::NODE_BITS;

/// `sim` with no limit on memory, for an estimate. Planning takes room and time of its own, so the network must
/// be one that some machine could run.
pub(super) fn unlimited(sim: &Simulator) -> Result<Simulator> {
    let nodes = sim.shares().total();
    if nodes >> NODE_BITS > 0 {
        return Err(Error::Unsupported(format!(
            "no run handles 2^{NODE_BITS} nodes or more, and {} has {nodes}; use a smaller network",
            sim.network()
        )));
    }
    Ok(sim.clone().with_memory_limit(u64::MAX))
}
