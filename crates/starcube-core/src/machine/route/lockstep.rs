//! A shipment by timetable. On each axis all packets set out together, so none ever waits for a link.

use super::{Arrivals, Routing, Shipment};
use crate::bits::Bits;
use crate::machine::Machine;
use crate::parallel::{self, GRAIN};
use crate::view::Move;
use crate::{Cost, Dir, Error, Result};

/// A packet's place, its destination, and the moves that it still has to make on the axis in hand.
struct Mover {
    at: u32,
    to: u32,
    moves: u32,
    dir: Dir,
}

impl Machine<'_> {
    pub(super) fn ship_in_lockstep(&mut self, shipment: &Shipment, routing: Routing) -> Result<Arrivals> {
        let mover = |packet| Mover {
            at: shipment.source(packet),
            to: shipment.destination(packet),
            moves: 0,
            dir: Dir::Up,
        };
        let mut movers = parallel::generate(shipment.senders.len(), |packet| mover(packet as u32));
        for turn in 0..self.axes {
            let axis = if routing == Routing::Lockstep { turn } else { self.axes - 1 - turn };
            let moves = self.aim(&mut movers, axis)?;
            let hops = self.slide(shipment, &mut movers, axis, moves)?;
            // The phase ends with its last packet, which may be before the line's length is up.
            self.charge(
                "route",
                Cost::timetabled(u64::from(moves) * self.view.steps(axis, Move::TwoWay), hops, 1),
            )?;
        }
        Ok(vec![(0..).zip(movers.iter().map(|mover| mover.at)).collect()])
    }

    /// Sets each packet's course along `axis`, and returns the longest.
    fn aim(&self, movers: &mut [Mover], axis: usize) -> Result<u32> {
        let (stride, radix) = (self.view.block_size(axis) as u32, self.view.radices()[axis] as u32);
        let taken = Bits::new(2 * self.nodes());
        let longest = parallel::pieces_mut(movers, GRAIN, |_, movers| {
            movers.iter_mut().try_fold(0, |longest, mover| {
                let (here, there) = (mover.at / stride % radix, mover.to / stride % radix);
                (mover.moves, mover.dir) =
                    (here.abs_diff(there), if here < there { Dir::Up } else { Dir::Down });
                (here == there || taken.insert(2 * mover.at as usize + mover.dir as usize))
                    .then_some(mover.moves.max(longest))
            })
        });
        let longest = longest.into_iter().try_fold(0, |a, b| Some(b?.max(a)));
        longest.ok_or_else(|| {
            Error::Rule(format!("two packets in lockstep set out from one node along axis {axis}"))
        })
    }

    /// Makes the moves, and returns their hops. The fast path follows each packet to its end in turn.
    fn slide(&mut self, shipment: &Shipment, movers: &mut [Mover], axis: usize, moves: u32) -> Result<u64> {
        let (view, first, meter, progress) = (self.view, self.first, self.meter, self.sim.progress());
        let Some(wire) = self.open_wire() else {
            let hops = parallel::pieces_mut(movers, GRAIN, |_, movers| {
                let (mut legs, mut hops) = (Vec::new(), 0);
                for mover in movers {
                    for _ in 0..mover.moves {
                        let point = first + mover.at as usize;
                        view.path(axis, Move::TwoWay, point, mover.dir, &mut legs);
                        meter.inspect(|meter| meter.add_path(view.node(point), &legs, 1));
                        hops += legs.len() as u64;
                        mover.at = (view.next(point, axis, mover.dir) - first) as u32;
                    }
                }
                progress.advance(hops);
                hops
            });
            return Ok(hops.into_iter().sum());
        };
        for made in 0..moves {
            for (packet, mover) in (0..).zip(&mut *movers).filter(|(_, mover)| mover.moves > made) {
                let from = (first + mover.at as usize, mover.dir);
                mover.at =
                    (wire.along(view, (axis, Move::TwoWay), from, shipment.item(packet))? - first) as u32;
            }
            wire.advance(view.steps(axis, Move::TwoWay))?;
        }
        Ok(wire.hops())
    }
}
