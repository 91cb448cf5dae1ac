//! A shipment by the packet router.

use super::{Routing, Shipment};
use crate::engine::packet::{Header, Router, Traffic};
use crate::engine::program::Emulation;
use crate::grid::machine::Machine;
use crate::model::Cost;
use crate::ranks::Parts;
use crate::setting::Setting;
use starcube_net::routing::{Policy, RoutingFunction, WithRouting, with_greedy, with_lines};
use starcube_net::{NetworkExt, Node, Result};

impl Traffic for Shipment<'_> {
    type Tag = Header;
    type Log = ();

    #[inline]
    fn next(&self, (): &mut (), header: &mut Header, at: Node, _step: u64) -> Option<Node> {
        let slot = header.number() as usize;
        if header.turn_homeward() {
            return Some(self.node_of(slot) as Node);
        }
        self.land(slot, at as usize);
        None
    }
}

/// A shipment that waits for its routing function.
struct Dispatch<'a, 'm> {
    machine: &'a mut Machine<'m>,
    shipment: &'a Shipment<'a>,
    policy: Policy,
}

impl WithRouting for Dispatch<'_, '_> {
    type Output = Result;

    fn run(self, routing: &impl RoutingFunction) -> Result {
        self.machine.ship(self.shipment, routing, self.policy)
    }
}

impl Machine<'_> {
    pub(super) fn ship_with_queues(&mut self, shipment: &Shipment, routing: Routing) -> Result {
        let net = self.view.guest_grid().unwrap_or(self.setting.network());
        let axes = self.axes;
        let policy = if routing == Routing::Valiant { Policy::Valiant } else { Policy::Greedy };
        let dispatch = Dispatch { machine: self, shipment, policy };
        if routing == Routing::Lines {
            with_lines(net, axes, dispatch)
        } else {
            with_greedy(net, Some(axes), dispatch)
        }
    }

    fn ship(&mut self, shipment: &Shipment, routing: &impl RoutingFunction, policy: Policy) -> Result {
        let setting = self.setting;
        let view = self.view;
        let domain = self.domain.clone();
        // Waypoints are drawn by a packet's number in the whole block.
        let detour = if policy == Policy::Valiant {
            Some((self.random(), Parts::new(domain.team, shipment.senders.len())?.own().start))
        } else {
            None
        };
        // A guest's hops are kept as an audit's are, since each must be priced on the host.
        let keeping = view.guest_grid().map(|_| Setting { audit: true, ..setting.clone() });
        let mut router = Router::new(
            keeping.as_ref().unwrap_or(setting),
            routing,
            shipment,
            &domain,
            self.meter.is_some(),
        );
        router.inject(|sources, launch| {
            let cell = |node: Node| (node as usize - domain.held.start) * shipment.widths.0;
            let first = |node| shipment.senders.partition_point(|&sender| (sender as usize) < cell(node));
            for packet in first(sources.start)..first(sources.end) {
                let (from, slot) = shipment.ends(packet);
                let via = detour
                    .map(|(random, before)| random.below((before + packet) as u64, domain.nodes as u64));
                let to = via.unwrap_or(shipment.node_of(slot) as Node);
                launch(from as Node, to, Header::new(slot as u64, via.is_none()));
            }
        });
        let mut wire = self.open_wire();
        let item = |header: Header| shipment.item(header.number() as usize);
        let cost = match view.guest_grid() {
            None => router.drain(setting, wire, item)?.0,
            Some(grid) => {
                let mut hops = 0;
                let (cost, _) = router.drain_with(setting, |step| {
                    for (from, port, header) in step {
                        let from = domain.first + from as usize;
                        let to = grid.topology().neighbor(from as u64, port).unwrap_or_default() as usize;
                        hops += view.carry(wire.as_deref_mut(), from, to, item(header))?;
                    }
                    wire.as_mut().map_or(Ok(()), |wire| wire.advance(view.frame()))
                })?;
                Cost { steps: cost.steps * view.frame(), hops: domain.team.sum(hops)?, ..cost }
            }
        };
        self.meter.inspect(|meter| router.into_loads(setting.network()).add_to(meter));
        self.charge("route", cost)
    }
}
