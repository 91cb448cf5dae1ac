//! A shipment by the packet router.

use super::{Arrivals, Routing, Shipment};
use crate::Result;
use crate::machine::Machine;
use crate::network::Family;
use crate::router::steering::permutations::ChainSteering;
use crate::router::{HOMEWARD, Router, Steering, Traffic, with_steering};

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
        let net = self.sim.network();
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
        let mut router = Router::new(sim, steering, shipment, self.points(), self.meter);
        router.inject(|sources, launch| {
            let first =
                |node: u32| shipment.senders.partition_point(|&slot| slot / shipment.width < node) as u32;
            for packet in first(sources.start)..first(sources.end) {
                let from = shipment.source(packet);
                launch(from, detour.map_or(from, |random| random.below(packet.into(), nodes) as u32), packet);
            }
        });
        let (cost, arrivals) = router.drain(sim, self.open_wire(), |tag| shipment.item(tag & !HOMEWARD))?;
        self.charge("route", cost)?;
        Ok(arrivals)
    }
}
