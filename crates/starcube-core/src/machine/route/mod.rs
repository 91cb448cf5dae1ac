//! Routing cells to other slots of a block.

mod lockstep;
mod queued;

use super::packet::train;
use super::{Field, Machine, Packet};
use crate::parallel::{self, GRAIN};
use crate::{Error, Result};

/// How [`Machine::route`] moves packets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Routing {
    /// Straight to the destination, with a FIFO queue at each link.
    Greedy,
    /// Greedily to a random node, and from there to the destination, with no barrier between.
    Valiant,
    /// Along the grid's lines, correcting the lowest digit first, with FIFO queues.
    Lines,
    /// Along the same lines by timetable, one axis after another, with no queues. No two packets may
    /// set out from one node the same way, which holds for a packing (Lemma 6.1).
    Lockstep,
    /// As [`Self::Lockstep`], highest digit first: a packing run backwards.
    LockstepDown,
}

/// The packets of one call. A packet travels as its place in `senders`; the payload follows it.
struct Shipment<'a> {
    /// The slot that each packet leaves, in order.
    senders: &'a [u32],
    width: u32,
    destination: &'a (dyn Fn(usize) -> u32 + Sync),
    item: &'a (dyn Fn(usize) -> Option<u64> + Sync),
}

impl Shipment<'_> {
    fn source(&self, packet: u32) -> u32 {
        self.senders[packet as usize] / self.width
    }

    fn destination(&self, packet: u32) -> u32 {
        (self.destination)(self.senders[packet as usize] as usize)
    }

    fn item(&self, packet: u32) -> Option<u64> {
        (self.item)(self.senders[packet as usize] as usize)
    }
}

/// Lists of (packet, the node where it ended).
type Arrivals = Vec<Vec<(u32, u32)>>;

impl Machine<'_> {
    /// Routes packets from the cells of `x` to the cells of `into`.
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
        if cells.len().max(into.len()) > crate::router::HOMEWARD as usize {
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
        let shipment =
            Shipment { senders: &senders, width: width as u32, destination: &destination, item: &item };
        let arrivals = match routing {
            Routing::Lockstep | Routing::LockstepDown => self.ship_in_lockstep(&shipment, routing)?,
            _ => self.ship_with_queues(&shipment, routing)?,
        };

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
}
