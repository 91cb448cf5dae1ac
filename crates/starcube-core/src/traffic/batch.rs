//! Routing one batch of packets, all released at once.

use super::{Demand, Packets, Ways, packet_bytes, with_detours};
use crate::meter::Meter;
use crate::random::Stream;
use crate::ranks::Spread;
use crate::router::{Router, Steering, Traffic, Waybill};
use crate::trace::{Event, Item};
use crate::wire::Wire;
use crate::{Error, Field, Ledger, LinkLoad, LinkLoads, Machine, Node, Random, Result, Simulator};
use std::sync::{Arc, Mutex, PoisonError};

/// What became of a batch.
pub struct Delivery {
    /// The cost.
    pub ledger: Ledger,
    /// The packets that arrived.
    pub delivered: u64,
    /// The sum of [`Self::mark`] over them.
    pub fingerprint: u64,
    /// The source and destination of each packet that faults cut off, in order.
    pub undeliverable: Vec<(Node, Node)>,
    /// The load on each link.
    pub loads: LinkLoads,
}

impl Delivery {
    /// A fingerprint of a packet at a node.
    #[inline]
    pub fn mark(packet: u64, node: Node) -> u64 {
        Random::new(0).word(packet.rotate_left(32) ^ node)
    }

    /// Up to `count` of the links that carried anything on any rank, the busiest first.
    pub fn busiest(&self, sim: &Simulator, count: usize) -> Result<Vec<LinkLoad>> {
        self.loads.busiest_of_all(sim.team(), count)
    }

    /// The bytes that [`deliver`] takes for `count` packets.
    pub fn footprint(sim: &Simulator, demand: &Demand, count: f64) -> f64 {
        let (nodes, ports) = (sim.network().nodes() as f64, sim.network().topology().ports() as f64);
        let listed = if matches!(demand, Demand::Flows(_)) { 40.0 } else { 0.0 };
        let (audit_node, audit_packet) =
            if sim.is_auditing() { (8.0 * ports.max(2.0), 200.0) } else { (0.0, 0.0) };
        let faults = if sim.faults().is_empty() { 0.0 } else { 5.0 };
        nodes * (ports + faults + audit_node) + count * (packet_bytes(sim) + listed + audit_packet)
    }

    /// About how many hops a greedy packet makes.
    pub fn mean_hops(sim: &Simulator) -> f64 {
        sim.network().greedy_span().1
    }
}

struct Batch<'a> {
    packets: &'a Packets<'a>,
    /// The destinations of the listed packets whose waypoints this rank holds, in order of packet.
    addresses: Vec<(u64, Node)>,
    tracing: bool,
}

/// Packets seen at a source or a destination.
#[derive(Default)]
struct Roll {
    count: u64,
    fingerprint: u64,
    /// For a trace: each packet, where it was seen, and its destination.
    list: Vec<(u64, Node, Node)>,
}

impl Roll {
    #[inline]
    fn note(&mut self, packet: u64, node: Node, to: Node, listed: bool) {
        self.count += 1;
        self.fingerprint = self.fingerprint.wrapping_add(Delivery::mark(packet, to));
        if listed {
            self.list.push((packet, node, to));
        }
    }

    fn join(&mut self, other: Self) {
        self.count += other.count;
        self.fingerprint = self.fingerprint.wrapping_add(other.fingerprint);
        self.list.extend(other.list);
    }
}

impl Traffic for Batch<'_> {
    type Tag = Waybill;
    type Log = Roll;

    #[inline]
    fn next(&self, arrived: &mut Roll, bill: &mut Waybill, at: Node, _step: u64) -> Option<Node> {
        let packet = bill.number();
        if bill.turn_homeward() {
            let listed = || self.addresses[self.addresses.partition_point(|address| address.0 < packet)].1;
            return Some(self.packets.made(packet).map_or_else(listed, |(.., to)| to));
        }
        arrived.note(packet, at, at, self.tracing);
        None
    }
}

/// Routes `packets` greedily, or by Valiant's method, and traces their starts, hops and ends.
pub fn deliver(sim: &Simulator, packets: &Packets, valiant: bool) -> Result<Delivery> {
    let ways = Ways::new(sim)?;
    with_detours!(ways, |steering| deliver_by(steering, &ways, packets, valiant))
}

fn deliver_by(steering: &impl Steering, ways: &Ways, packets: &Packets, valiant: bool) -> Result<Delivery> {
    let (sim, random, team) = (ways.sim, ways.sim.random(Stream::Algorithm), ways.sim.team());
    let mut batch = Batch { packets, addresses: Vec::new(), tracing: sim.is_tracing() };
    if valiant {
        let address = |&(packet, from, to)| {
            (ways.shares.owner(ways.waypoint(random, packet, from) as usize), (packet, to))
        };
        team.deal(packets.listed().iter().map(address), |_, address| batch.addresses.push(address))?;
        batch.addresses.sort_unstable();
    }
    // An audit counts the loads again, on the wire.
    let meter = sim.is_auditing().then(|| Arc::new(Meter::new(sim)));
    let mut wire = meter.clone().map(|meter| Wire::new(sim, Some(meter)));
    let mut router = Router::new(sim, steering, &batch, &Spread::new(&ways.shares), wire.is_none());

    let sorted = Mutex::new((Roll::default(), Vec::new()));
    router.inject(|sources, launch| {
        let (mut due, mut cut_off) = (Roll::default(), Vec::new());
        for (packet, from, to) in packets.starting_at(sources) {
            if !ways.joins(from, to) {
                cut_off.push((from, to));
                continue;
            }
            due.note(packet, from, to, batch.tracing);
            launch(
                from,
                if valiant { ways.waypoint(random, packet, from) } else { to },
                Waybill::new(packet, !valiant),
            );
        }
        let mut sorted = sorted.lock().unwrap_or_else(PoisonError::into_inner);
        sorted.0.join(due);
        sorted.1.extend(cut_off);
    });
    let (mut due, mut undeliverable) = sorted.into_inner().unwrap_or_else(PoisonError::into_inner);
    undeliverable.sort_unstable();
    due.list.sort_unstable();
    for &(packet, from, to) in &due.list {
        sim.record(Event::Start(Item::packet(packet, from, to)))?;
    }

    let (cost, logs) = router.drain(sim, wire.as_mut(), |bill| Some(bill.number()))?;
    wire.map(|mut wire| wire.close(cost)).transpose()?;
    let mut arrived = Roll::default();
    logs.into_iter().for_each(|log| arrived.join(log));
    let totals = |roll: &Roll| Result::Ok((team.sum(roll.count)?, team.sum(roll.fingerprint)?));
    let (delivered, fingerprint) = totals(&arrived)?;
    if (delivered, fingerprint) != totals(&due)? {
        return Err(Error::Wrong("a packet missed its destination".into()));
    }
    arrived.list.sort_unstable();
    arrived
        .list
        .iter()
        .try_for_each(|&(packet, node, _)| sim.record(Event::End(Item::new(packet, node, None))))?;

    let (ledger, undeliverable) = (Ledger::of("route", cost), team.concat(undeliverable)?);
    let loads = meter.map_or_else(|| Ok(router.into_loads(sim.network())), finish)?;
    Ok(Delivery { ledger, delivered, fingerprint, undeliverable, loads })
}

/// Runs a permutation router as [`Simulator::run`] would, and counts the load on each link.
/// It may route, count and compare-exchange.
pub fn run_metered<T>(
    sim: &Simulator,
    cells: &mut [T],
    algorithm: impl FnOnce(&mut Machine, &mut Field<T>) -> Result,
) -> Result<(Ledger, LinkLoads)> {
    let meter = Arc::new(Meter::new(sim));
    let ((), ledger) = sim.run_metered(cells, Some(&meter), algorithm)?;
    Ok((ledger, finish(meter)?))
}

fn finish(meter: Arc<Meter>) -> Result<LinkLoads> {
    Arc::into_inner(meter)
        .map(Meter::finish)
        .ok_or_else(|| Error::Audit("the link meter is still in use".into()))
}
