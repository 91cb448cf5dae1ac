//! Dealing keys to the nodes, and checking first that the job will fit.

use crate::grid::estimate::Estimate;
use crate::trace::{Event, Item, Job};
use crate::{Error, Node, Number, Ports, Result, Simulator, View};
use starcube_core::SimulatorExt;
use std::ops::Range;

/// Keys dealt in blocks: key i starts in slot i, at node i / width.
pub(super) struct Deal {
    pub(super) view: View,
    pub(super) keys: usize,
    pub(super) width: usize,
    pub(super) single_port: bool,
    /// The nodes of this rank.
    held: Range<usize>,
}

/// What a job holds at its peak.
pub(super) struct Footprint {
    /// Bytes for each key, the input included.
    pub(super) key: usize,
    /// Bytes for each slot.
    pub(super) slot: usize,
    /// Bytes for each node.
    pub(super) node: usize,
    /// Further bytes for each node in an audit, which gives every node its own copy of shared values.
    pub(super) audit: usize,
}

impl Deal {
    pub(super) fn new(sim: &Simulator, keys: usize) -> Result<Self> {
        let view = sim.view()?;
        sim.require_whole(&view)?;
        if keys == 0 {
            return Err(Error::Input("there are no keys; give at least one".into()));
        }
        let width = keys.div_ceil(view.points());
        // Up to here, a node's bytes can be added up without overflow.
        if width > 1 << 48 {
            return Err(Error::Input("no memory holds more than 2^48 keys at a node; give fewer".into()));
        }
        Ok(Self { width, view, keys, single_port: sim.ports() == Ports::Single, held: sim.shares().own() })
    }

    pub(super) fn slots(&self) -> usize {
        self.width.saturating_mul(self.view.points())
    }

    /// The slots of this rank's nodes.
    pub(super) fn own_slots(&self) -> Range<usize> {
        self.held.start * self.width..self.held.end * self.width
    }

    pub(super) fn axes(&self) -> usize {
        self.view.radices().len()
    }

    pub(super) fn node_of(&self, slot: usize) -> Node {
        self.view.node(slot / self.width)
    }

    /// Refuses a job that would not fit in memory.
    pub(super) fn afford(&self, sim: &Simulator, job: &str, footprint: &Footprint) -> Result {
        // The wire holds a stamp and a few steps' hops for each link.
        let audit = if sim.is_auditing() { footprint.audit + 200 * (self.axes() + 1) } else { 0 };
        let bytes = self.keys as f64 * footprint.key as f64
            + self.slots() as f64 * footprint.slot as f64
            + self.view.points() as f64 * (footprint.node + audit) as f64
            + wire_under_guest(sim);
        sim.afford_share(&format!("{}{job}", if sim.is_auditing() { "an audited " } else { "a " }), bytes)
    }

    /// Opens the trace, if there is one.
    pub(super) fn trace_start(
        &self,
        sim: &Simulator,
        job: Job,
        value: impl Fn(usize) -> Option<Number>,
    ) -> Result {
        if !sim.is_tracing() {
            return Ok(());
        }
        sim.record(Event::Run(job, sim))?;
        (0..self.keys)
            .try_for_each(|i| sim.record(Event::Start(Item::new(i as u64, self.node_of(i), value(i)))))
    }
}

/// Refuses a trace that nothing on this host could read back.
pub(super) fn afford_trace(sim: &Simulator, estimate: Estimate, items: usize) -> Result {
    const LINE: f64 = 64.0;
    if sim.is_tracing() {
        sim.afford("this trace", LINE * (estimate.hops + 2.0 * items as f64))
    } else {
        Ok(())
    }
}

/// An audit of an emulation stamps every link of the host, however small the guest.
pub(super) fn wire_under_guest(sim: &Simulator) -> f64 {
    if sim.is_auditing() && sim.via().is_some() { 32.0 * sim.network().edges() as f64 } else { 0.0 }
}
