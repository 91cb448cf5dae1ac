//! Routing cells to other slots of a block, with the packet router.

use super::packet::train;
use super::{Field, Machine, Packet};
use crate::parallel::{self, GRAIN};
use crate::router::{Router, Traffic, with_steering};
use crate::view::Leg;
use crate::{Error, Result, Routing};

/// A packet's tag is its place in the list of senders, with this bit set once it heads for its goal.
const HOMEWARD: u32 = 1 << 31;

/// The packets of one call. A packet travels as its tag; the payload follows where the tag landed.
struct Shipment<'a> {
    /// The slot that each packet leaves, in order.
    senders: &'a [u32],
    destination: &'a (dyn Fn(usize) -> u32 + Sync),
}

impl Traffic for Shipment<'_> {
    type Tag = u32;
    /// Each packet that arrived, with the node.
    type Log = Vec<(u32, u32)>;

    fn next(&self, log: &mut Self::Log, tag: &mut u32, at: u32, _step: u64) -> Option<u32> {
        if *tag & HOMEWARD != 0 {
            log.push((*tag ^ HOMEWARD, at));
            return None;
        }
        let slot = self.senders[*tag as usize];
        *tag |= HOMEWARD;
        Some((self.destination)(slot as usize))
    }
}

impl Machine<'_> {
    /// Routes packets from the cells of `x` to the cells of `into`, with a FIFO queue at each link.
    ///
    /// `send` sees each slot and cell, and may name a slot of `into` and a payload, which must fit one
    /// packet with its address. `receive` takes each payload that reaches a cell. At most one may.
    pub fn route<T: Sync, P: Packet, U>(
        &mut self,
        routing: Routing,
        x: &Field<T>,
        into: &mut Field<U>,
        send: impl Fn(usize, &T) -> Option<(usize, P)> + Sync,
        receive: impl Fn(&mut U, P),
    ) -> Result {
        let (cells, width, into_width) = (self.read(x), x.width(), into.width());
        let into = self.write(into);
        if cells.len().max(into.len()) > HOMEWARD as usize {
            return Err(Error::Unsupported("the router handles up to 2^31 keys at a time".into()));
        }
        if train(P::WORDS + 2) > 1 {
            return Err(Error::Rule(format!("{} words do not fit a packet beside its addresses", P::WORDS)));
        }
        let slots = into.len();
        let senders = parallel::pieces(cells, GRAIN, |first, cells| {
            let sends = (first..).zip(cells).filter_map(|(slot, cell)| Some((slot, send(slot, cell)?.0)));
            sends.map(|(slot, to)| (to < slots).then_some(slot as u32)).collect::<Option<Vec<_>>>()
        });
        let senders = senders.into_iter().collect::<Option<Vec<_>>>();
        let senders =
            senders.ok_or_else(|| Error::Rule("a packet is addressed outside its block".into()))?.concat();

        let packet = |slot: usize| send(slot, &cells[slot]);
        let destination = |slot| packet(slot).map_or(0, |(to, _)| to as u32 / into_width as u32);
        let item = |slot| packet(slot)?.1.item();
        let arrivals = self.ship(routing, &senders, width, &destination, &item)?;

        let mut filled = vec![false; slots];
        for (tag, node) in arrivals.into_iter().flatten() {
            let Some((to, payload)) = packet(senders[tag as usize] as usize) else { continue };
            let slot = node as usize * into_width + (to as u32 % into_width as u32) as usize;
            if std::mem::replace(&mut filled[slot], true) {
                return Err(Error::Rule("two packets are addressed to one cell".into()));
            }
            receive(&mut into[slot], payload);
        }
        Ok(())
    }

    /// The part of [`Self::route`] that does not depend on the payload's type.
    fn ship(
        &mut self,
        routing: Routing,
        senders: &[u32],
        width: usize,
        destination: &(dyn Fn(usize) -> u32 + Sync),
        item: &dyn Fn(usize) -> Option<u64>,
    ) -> Result<Vec<Vec<(u32, u32)>>> {
        let (sim, axes, first, nodes) = (self.sim, self.axes, self.first as u64, self.nodes());
        let detour = (routing == Routing::Valiant).then(|| self.random());
        let shipment = Shipment { senders, destination };
        let mut wire = self.open_wire();
        let (cost, arrivals) = with_steering!(sim.network(), axes, |steering| {
            let mut router = Router::new(steering, &shipment, nodes, sim.ports(), wire.is_some());
            router.inject(|sources, launch| {
                let place =
                    |node: u32| senders.partition_point(|&slot| (slot as usize) < node as usize * width);
                let tags = place(sources.start)..place(sources.end);
                for (tag, &slot) in tags.clone().zip(&senders[tags]) {
                    let from = slot / width as u32;
                    let via = detour.map_or(from, |random| random.below(slot.into(), nodes as u64) as u32);
                    launch(from, via, tag as u32);
                }
            });
            while router.is_busy() {
                sim.progress().advance(router.step());
                if let Some(wire) = &mut wire {
                    for (from, port, tag) in router.take_hops() {
                        let item = item(senders[(tag & !HOMEWARD) as usize] as usize);
                        wire.hop(first + u64::from(from), Leg { delay: 0, port }, item)?;
                    }
                    wire.advance(1)?;
                }
            }
            router.finish()
        });
        self.charge("route", cost)?;
        Ok(arrivals)
    }
}
