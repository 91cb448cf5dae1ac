//! A shipment by the packet router.

use super::{Arrivals, Routing, Shipment};
use crate::machine::Machine;
use crate::network::Family;
use crate::router::steering::permutations::ChainSteering;
use crate::router::{HOMEWARD, Router, Steering, Traffic, with_steering};
use crate::{Cost, Result};

impl Traffic for Shipment<'_> {
    type Tag = u32;
    type Log = Vec<(u32, u32)>;

    fn next(&self, log: &mut Self::Log, tag: &mut u32, at: u32, _step: u64) -> Option<u32> {
        let packet = *tag & !HOMEWARD;
        if std::mem::replace(tag, packet | HOMEWARD) == packet {
            return Some(self.destination(packet));
        }
        log.push((packet, at));
        None
    }
}

impl Machine<'_> {
    pub(super) fn ship_with_queues(&mut self, shipment: &Shipment, routing: Routing) -> Result<Arrivals> {
        let net = self.view.guest_grid().unwrap_or(self.sim.network());
        match net.family() {
            // Elsewhere greedy routing follows the lines already.
            Family::Permutations(star) if routing == Routing::Lines => {
                self.ship(shipment, &ChainSteering { star, axes: self.axes }, false)
            }
            _ => with_steering!(net, Some(self.axes), |steering| self.ship(
                shipment,
                steering,
                routing == Routing::Valiant
            )),
        }
    }

    fn ship(&mut self, shipment: &Shipment, steering: &impl Steering, valiant: bool) -> Result<Arrivals> {
        let (sim, nodes, detour) = (self.sim, self.nodes() as u64, valiant.then(|| self.random()));
        let (view, first) = (self.view, self.first);
        // A guest's hops are kept as an audit's are, since each must be priced on the host.
        let keeping = view.guest_grid().map(|_| sim.clone().with_audit());
        let mut router =
            Router::new(keeping.as_ref().unwrap_or(sim), steering, shipment, self.points(), self.meter);
        router.inject(|sources, launch| {
            let first =
                |node: u32| shipment.senders.partition_point(|&slot| slot / shipment.width < node) as u32;
            for packet in first(sources.start)..first(sources.end) {
                let from = shipment.source(packet);
                launch(from, detour.map_or(from, |random| random.below(packet.into(), nodes) as u32), packet);
            }
        });
        let (mut wire, item) = (self.open_wire(), |tag: u32| shipment.item(tag & !HOMEWARD));
        let (cost, arrivals) = match view.guest_grid() {
            None => router.drain(sim, wire, item)?,
            Some(grid) => {
                let mut hops = 0;
                let (cost, arrivals) = router.drain_with(sim, |step| {
                    for (from, port, tag) in step {
                        let from = first + from as usize;
                        let to = grid.topology().neighbor(from as u64, port).unwrap_or_default() as usize;
                        let item = wire.as_ref().and_then(|_| item(tag));
                        hops += view.carry(wire.as_deref_mut(), from, to, item)?;
                    }
                    wire.as_mut().map_or(Ok(()), |wire| wire.advance(view.frame()))
                })?;
                (Cost { steps: cost.steps * view.frame(), hops, ..cost }, arrivals)
            }
        };
        self.charge("route", cost)?;
        Ok(arrivals)
    }
}
