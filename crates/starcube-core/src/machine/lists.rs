//! Sending lists of any length to grid neighbours.

use super::packet::train;
use super::{Field, Machine, Packet};
use crate::parallel::{self, GRAIN};
use crate::view::Move;
use crate::{Cost, Dir, Ports, Result};
use std::ops::Range;

impl Machine<'_> {
    /// Each node may send a list to each of its neighbours along `axes`, a packet at a time.
    ///
    /// `send` is given a node, the axis and direction, and its cells of `x`; it returns what to send.
    /// `receive` is given the receiver's cells of `into`, the axis and direction, and a list that is not
    /// empty. Faulty nodes neither send nor are sent to. The longest list sets the time. Axes go at once
    /// if they have links and ports of their own, and otherwise in turn.
    pub fn exchange<P: Packet, U: Send>(
        &mut self,
        axes: Range<usize>,
        x: &Field<P>,
        into: &mut Field<U>,
        send: impl for<'c> Fn(usize, (usize, Dir), &'c [P]) -> &'c [P] + Sync,
        receive: impl Fn(&mut [U], (usize, Dir), &[P]) + Sync,
    ) -> Result {
        axes.clone().try_for_each(|axis| self.check_axis(axis))?;
        let (view, first, nodes, faults) = (self.view, self.first, self.nodes(), self.faults());
        let (cells, width, into_width) = (self.read(x), x.width(), into.width());
        let into = self.write(into);
        let alive = |node: usize| faults.is_empty() || faults.binary_search(&node).is_err();
        // The lists that reach a node along an axis, each with its sender and direction.
        let incoming = |node: usize, axis: usize| {
            let send = &send;
            view.directions(node, axis, Move::TwoWay).filter_map(move |towards| {
                let (from, dir) =
                    (view.next(node, axis, towards), if towards == Dir::Up { Dir::Down } else { Dir::Up });
                let list = (alive(node) && alive(from))
                    .then(|| send(from, (axis, dir), &cells[from * width..][..width]))?;
                (!list.is_empty()).then_some((from, dir, list))
            })
        };

        let together = if view.is_direct() && view.ports == Ports::All { axes.len().max(1) } else { 1 };
        for group in axes.clone().step_by(together).map(|axis| axis..axis + together) {
            let deliver = self.wire.is_none();
            let loads = parallel::pieces_mut(into, GRAIN.div_ceil(8) * into_width, |slot, into| {
                let mut load = Load::default();
                for (node, cells) in (slot / into_width..).zip(into.chunks_mut(into_width)) {
                    for axis in group.clone() {
                        for (from, dir, list) in incoming(node, axis) {
                            let links = view.length(axis, first + from, dir);
                            load.longest[dir as usize] = load.longest[dir as usize].max(list.len());
                            load.hops += links * list.len() as u64;
                            if deliver {
                                receive(cells, (axis, dir), list);
                            }
                        }
                    }
                }
                load
            });
            let hops = loads.iter().map(|load| load.hops).sum::<u64>();
            let [up, down] = [0, 1].map(|dir| loads.iter().map(|load| load.longest[dir]).max().unwrap_or(0));
            let kind = match (up, down) {
                (_, 0) => Move::Shift(Dir::Up),
                (0, _) => Move::Shift(Dir::Down),
                _ => Move::TwoWay,
            };
            let (longest, steps) = (up.max(down), view.steps(group.start, kind));

            if let Some(wire) = self.open_wire() {
                let lists = (0..nodes).flat_map(|node| {
                    group.clone().flat_map(move |axis| incoming(node, axis).map(move |sent| (axis, sent)))
                });
                let mut lists: Vec<_> = lists.map(|(axis, sent)| (axis, sent, 0)).collect();
                for index in 0..longest {
                    for (axis, (from, dir, list), landed) in &mut lists {
                        if let Some(packet) = list.get(index) {
                            *landed =
                                wire.along(view, (*axis, kind), (first + *from, *dir), packet.item())?
                                    - first;
                        }
                    }
                    wire.advance_train(steps, train(P::WORDS))?;
                }
                for (axis, (_, dir, list), landed) in lists {
                    receive(&mut into[landed * into_width..][..into_width], (axis, dir), list);
                }
            }
            let cost = Cost::timetabled(steps, 0, longest as u64 * train(P::WORDS));
            self.pay("exchange", Cost { hops: hops * train(P::WORDS), ..cost })?;
            self.sim.progress().advance(hops);
        }
        Ok(())
    }
}

#[derive(Default)]
struct Load {
    /// The longest list in each direction.
    longest: [usize; 2],
    hops: u64,
}
