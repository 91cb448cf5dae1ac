//! A shipment by the packet router.

use super::{Routing, Shipment};
use crate::machine::Machine;
use crate::network::Family;
use crate::ranks::Parts;
use crate::router::steering::permutations::ChainSteering;
use crate::router::{Router, Steering, Traffic, Waybill, with_steering};
use crate::{Cost, Node, Result};

impl Traffic for Shipment<'_> {
    type Tag = Waybill;
    type Log = ();

    #[inline]
    fn next(&self, (): &mut (), bill: &mut Waybill, at: Node, _step: u64) -> Option<Node> {
        let slot = bill.number() as usize;
        if bill.turn_homeward() {
            return Some(self.node_of(slot) as Node);
        }
        self.land(slot, at as usize);
        None
    }
}

impl Machine<'_> {
    pub(super) fn ship_with_queues(&mut self, shipment: &Shipment, routing: Routing) -> Result {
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

    fn ship(&mut self, shipment: &Shipment, steering: &impl Steering, valiant: bool) -> Result {
        let (sim, view, spread) = (self.sim, self.view, self.spread.clone());
        // Waypoints are drawn by a packet's number in the whole block.
        let detour = if valiant {
            Some((self.random(), Parts::new(spread.team, shipment.senders.len())?.own().start))
        } else {
            None
        };
        // A guest's hops are kept as an audit's are, since each must be priced on the host.
        let keeping = view.guest_grid().map(|_| sim.clone().with_audit());
        let mut router =
            Router::new(keeping.as_ref().unwrap_or(sim), steering, shipment, &spread, self.meter.is_some());
        router.inject(|sources, launch| {
            let cell = |node: Node| (node as usize - spread.held.start) * shipment.widths.0;
            let first = |node| shipment.senders.partition_point(|&sender| (sender as usize) < cell(node));
            for packet in first(sources.start)..first(sources.end) {
                let (from, slot) = shipment.ends(packet);
                let via = detour
                    .map(|(random, before)| random.below((before + packet) as u64, spread.nodes as u64));
                let to = via.unwrap_or(shipment.node_of(slot) as Node);
                launch(from as Node, to, Waybill::new(slot as u64, via.is_none()));
            }
        });
        let (mut wire, item) = (self.open_wire(), |bill: Waybill| shipment.item(bill.number() as usize));
        let cost = match view.guest_grid() {
            None => router.drain(sim, wire, item)?.0,
            Some(grid) => {
                let mut hops = 0;
                let (cost, _) = router.drain_with(sim, |step| {
                    for (from, port, bill) in step {
                        let from = spread.first + from as usize;
                        let to = grid.topology().neighbor(from as u64, port).unwrap_or_default() as usize;
                        hops += view.carry(wire.as_deref_mut(), from, to, item(bill))?;
                    }
                    wire.as_mut().map_or(Ok(()), |wire| wire.advance(view.frame()))
                })?;
                Cost { steps: cost.steps * view.frame(), hops: spread.team.sum(hops)?, ..cost }
            }
        };
        self.meter.inspect(|meter| router.into_loads(sim.network()).add_to(meter));
        self.charge("route", cost)
    }
}
