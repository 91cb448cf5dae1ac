//! Routing one batch of packets, all released at once.

use super::{Demand, Packets, Ways, packet_bytes, with_detours};
use crate::meter::Meter;
use crate::random::Stream;
use crate::router::{HOMEWARD, Router, Steering, Traffic};
use crate::trace::{Event, Item};
use crate::wire::Wire;
use crate::{Error, Field, Ledger, LinkLoads, Machine, Random, Result, Simulator};
use std::sync::{Arc, Mutex, PoisonError};

/// What became of a batch.
pub struct Delivery {
    /// The cost.
    pub ledger: Ledger,
    /// The packets that arrived.
    pub delivered: u64,
    /// The sum of [`Self::mark`] over them.
    pub fingerprint: u64,
    /// The packets that faults cut off.
    pub undeliverable: Vec<u32>,
    /// The load on each link.
    pub loads: LinkLoads,
}

impl Delivery {
    /// A fingerprint of a packet at a node.
    #[inline]
    pub fn mark(packet: u32, node: u32) -> u64 {
        Random::new(0).word(u64::from(packet) << 32 | u64::from(node))
    }

    /// The bytes that [`deliver`] takes.
    pub fn footprint(sim: &Simulator, demand: &Demand) -> f64 {
        let (nodes, ports) = (sim.network().nodes() as f64, sim.network().topology().ports() as f64);
        let listed = if matches!(demand, Demand::Flows(_)) { 16.0 } else { 0.0 };
        let (audit_node, audit_packet) =
            if sim.is_auditing() { (8.0 * ports.max(2.0), 200.0) } else { (0.0, 0.0) };
        let faults = if sim.faults().is_empty() { 0.0 } else { 5.0 };
        nodes * (ports + faults + audit_node)
            + demand.count(sim) as f64 * (packet_bytes(sim) + listed + audit_packet)
    }

    /// About how many hops a greedy packet makes.
    pub fn mean_hops(sim: &Simulator) -> f64 {
        sim.network().greedy_span().1
    }
}

struct Batch<'a> {
    packets: &'a Packets<'a>,
    tracing: bool,
}

/// Packets seen at a source or a destination.
#[derive(Default)]
struct Roll {
    count: u64,
    fingerprint: u64,
    /// For a trace: each packet with its node.
    list: Vec<(u32, u32)>,
}

impl Roll {
    #[inline]
    fn note(&mut self, packet: u32, node: u32, listed: bool) {
        self.count += 1;
        self.fingerprint = self.fingerprint.wrapping_add(Delivery::mark(packet, node));
        if listed {
            self.list.push((packet, node));
        }
    }

    fn join(&mut self, other: Self) {
        self.count += other.count;
        self.fingerprint = self.fingerprint.wrapping_add(other.fingerprint);
        self.list.extend(other.list);
    }
}

impl Traffic for Batch<'_> {
    type Tag = u32;
    type Log = Roll;

    #[inline]
    fn next(&self, arrived: &mut Roll, tag: &mut u32, at: u32, _step: u64) -> Option<u32> {
        let packet = *tag & !HOMEWARD;
        if std::mem::replace(tag, packet | HOMEWARD) == packet {
            return Some(self.packets.ends(packet).1);
        }
        arrived.note(packet, at, self.tracing);
        None
    }
}

/// Routes `packets` greedily, or by Valiant's method, and traces their starts, hops and ends.
pub fn deliver(sim: &Simulator, packets: &Packets, valiant: bool) -> Result<Delivery> {
    let ways = Ways::new(sim)?;
    with_detours!(ways, |steering| deliver_by(steering, &ways, packets, valiant))
}

fn deliver_by(steering: &impl Steering, ways: &Ways, packets: &Packets, valiant: bool) -> Result<Delivery> {
    let (sim, random) = (ways.sim, ways.sim.random(Stream::Algorithm));
    let (batch, meter) = (Batch { packets, tracing: sim.is_tracing() }, Arc::new(Meter::new(sim.network())));
    let mut wire = sim.is_auditing().then(|| Wire::new(sim, Some(meter.clone())));
    let mut router = Router::new(sim, steering, &batch, 0..ways.nodes, wire.is_none().then_some(&meter));

    let sorted = Mutex::new((Roll::default(), Vec::new()));
    router.inject(|sources, launch| {
        let (mut due, mut cut_off) = (Roll::default(), Vec::new());
        for packet in packets.starting_at(sources) {
            let (from, to) = packets.ends(packet);
            if !ways.joins(from, to) {
                cut_off.push(packet);
                continue;
            }
            due.note(packet, to, batch.tracing);
            if valiant {
                launch(from, ways.waypoint(random, packet.into(), from), packet)
            } else {
                launch(from, to, packet | HOMEWARD)
            }
        }
        let mut sorted = sorted.lock().unwrap_or_else(PoisonError::into_inner);
        sorted.0.join(due);
        sorted.1.extend(cut_off);
    });
    let (mut due, mut undeliverable) = sorted.into_inner().unwrap_or_else(PoisonError::into_inner);
    undeliverable.sort_unstable();
    due.list.sort_unstable();
    for &(packet, to) in &due.list {
        sim.record(Event::Start(Item::packet(packet.into(), packets.ends(packet).0.into(), to.into())))?;
    }

    let (cost, logs) = router.drain(sim, wire.as_mut(), |tag| Some((tag & !HOMEWARD).into()))?;
    wire.map(|mut wire| wire.close(cost)).transpose()?;
    let mut arrived = Roll::default();
    logs.into_iter().for_each(|log| arrived.join(log));
    if (arrived.count, arrived.fingerprint) != (due.count, due.fingerprint) {
        return Err(Error::Wrong("a packet missed its destination".into()));
    }
    arrived.list.sort_unstable();
    arrived.list.iter().try_for_each(|&(packet, node)| {
        sim.record(Event::End(Item::new(packet.into(), node.into(), None)))
    })?;

    let ledger = Ledger::of("route", cost);
    Ok(Delivery {
        ledger,
        delivered: arrived.count,
        fingerprint: arrived.fingerprint,
        undeliverable,
        loads: finish(meter)?,
    })
}

/// Runs a permutation router as [`Simulator::run`] would, and counts the load on each link.
/// It may route, count and compare-exchange.
pub fn run_metered<T>(
    sim: &Simulator,
    cells: &mut [T],
    algorithm: impl FnOnce(&mut Machine, &mut Field<T>) -> Result,
) -> Result<(Ledger, LinkLoads)> {
    let meter = Arc::new(Meter::new(sim.network()));
    let ((), ledger) = sim.run_metered(cells, Some(&meter), algorithm)?;
    Ok((ledger, finish(meter)?))
}

fn finish(meter: Arc<Meter>) -> Result<LinkLoads> {
    Arc::into_inner(meter)
        .map(Meter::finish)
        .ok_or_else(|| Error::Audit("the link meter is still in use".into()))
}
