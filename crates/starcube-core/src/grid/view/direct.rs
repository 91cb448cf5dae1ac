//! Cubes, meshes and tori, where grid neighbours share a link. Wrap-around links serve routing only.

use super::{Lines, Move, Timetable, View};
use crate::audit::Leg;
use crate::model::Ports;
use starcube_net::Dir;
use std::ops::Range;

pub(super) struct Direct {
    pub(super) ports_per_axis: usize,
}

impl Timetable for Direct {
    fn steps(&self, view: &View, axis: usize, kind: Move) -> u64 {
        let in_turn = kind == Move::TwoWay && view.ports == Ports::Single && view.radices[axis] > 2;
        1 + u64::from(in_turn)
    }

    fn hops(&self, view: &View, axis: usize, kind: Move, lines: Lines, points: Range<usize>) -> u64 {
        view.packets(axis, kind, lines, &points)
    }

    fn path(&self, view: &View, axis: usize, kind: Move, _point: usize, dir: Dir, legs: &mut Vec<Leg>) {
        let first = axis * self.ports_per_axis;
        legs.push(match dir {
            Dir::Up => Leg { delay: 0, port: first },
            Dir::Down => {
                Leg { delay: self.steps(view, axis, kind) - 1, port: first + self.ports_per_axis - 1 }
            }
        });
    }
}
