//! The star graph as a 2 x 3 x … x n grid: the lines of axis k - 2 are its (k,1,k) chains.

use super::{Lines, Move, Timetable, View};
use crate::audit::Leg;
use crate::model::Ports;
use starcube_net::{Dir, NetworkExt};
use std::ops::Range;

pub(super) struct Chains;

impl Chains {
    /// How long packets going down wait for those going up.
    fn stagger(view: &View, axis: usize, kind: Move) -> u64 {
        match view.ports {
            _ if axis == 0 || kind != Move::TwoWay => 0,
            Ports::All => 1,
            Ports::Single => 3,
        }
    }
}

impl Timetable for Chains {
    fn steps(&self, view: &View, axis: usize, kind: Move) -> u64 {
        if axis == 0 { 1 } else { 3 + Self::stagger(view, axis, kind) }
    }

    fn hops(&self, view: &View, axis: usize, kind: Move, lines: Lines, points: Range<usize>) -> u64 {
        let packets = view.packets(axis, kind, lines, &points);
        // A packet takes one link, not three, where the symbol it needs is first. On each chain that
        // is so between one pair of members; on a special chain, the first pair.
        let blocks = (points.len() / view.strides[axis + 1]) as u64;
        let short = match (lines, kind) {
            (Lines::All, _) => packets / (axis as u64 + 1),
            (Lines::Special, Move::Shift(_)) => blocks,
            (Lines::Special, Move::Exchange(0) | Move::TwoWay) => 2 * blocks,
            (Lines::Special, Move::Exchange(_)) => 0,
        };
        (packets - short).saturating_mul(3).saturating_add(short)
    }

    fn path(&self, view: &View, axis: usize, kind: Move, point: usize, dir: Dir, legs: &mut Vec<Leg>) {
        let Some(star) = view.net.topology().permutations() else { return };
        let label = star.of(point as u64);
        let first = if dir == Dir::Down { Self::stagger(view, axis, kind) } else { 0 };
        let swaps = label.chain_swaps(axis + 1, dir).into_iter().flatten();
        legs.extend((first..).zip(swaps).map(|(delay, position)| Leg { delay, port: position - 1 }));
    }
}
