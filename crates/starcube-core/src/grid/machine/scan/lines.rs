//! The sweep on a cube, mesh or torus. Every node holds its block's total, and products run both ways
//! along every line, so there is no reverse phase.

use super::{AnyOperator, Learned, Level};
use crate::audit::Wire;
use crate::grid::machine::copy::{wave, wave_cost};
use crate::grid::view::{Lines, Move};
use crate::model::Cost;
use starcube_net::{Dir, Result};

pub(super) fn forward<T: Copy + PartialEq>(
    wire: &mut Wire,
    level: &Level,
    sums: &[T],
    op: &AnyOperator<T>,
) -> Result<Learned<T>> {
    let Level { view, axis, lanes, ref points, .. } = *level;
    let place = |point: usize, lane: usize| (point - points.start) * lanes + lane;
    let with_digit = |digit: usize| {
        let starts = points.clone().skip(digit * level.stride()).step_by(level.stride() * level.radix());
        starts.flat_map(|start| start..start + level.stride())
    };
    let mut before = vec![op.identity; points.len() * lanes];
    let mut after = before.clone();
    for beat in wave(level.radix(), lanes) {
        for (hops, lane) in beat {
            for from in with_digit(hops) {
                let sum = (op.combine)(before[place(from, lane)], sums[level.index(from, lane)]);
                let to = view.send(wire, (axis, Move::TwoWay), (from, Dir::Up), (op.item)(&sum))?;
                before[place(to, lane)] = sum;
            }
            for from in with_digit(level.radix() - 1 - hops) {
                let sum = (op.combine)(sums[level.index(from, lane)], after[place(from, lane)]);
                let to = view.send(wire, (axis, Move::TwoWay), (from, Dir::Down), (op.item)(&sum))?;
                after[place(to, lane)] = sum;
            }
        }
        wire.advance_train(view.steps(axis, Move::TwoWay), level.train(1))?;
    }

    let mut learned = Learned::new(level, op.identity);
    for point in points.clone() {
        for lane in 0..lanes {
            let before = before[place(point, lane)];
            let after = after[place(point, lane)];
            let total = (op.combine)((op.combine)(before, sums[level.index(point, lane)]), after);
            learned.note(level, point, lane, before, total)?;
        }
    }
    Ok(learned)
}

pub(super) fn cost(level: &Level) -> Cost {
    let hops = level.view.hops(level.axis, Move::TwoWay, Lines::All, level.points.clone());
    wave_cost(level.view, level.axis, Move::TwoWay, hops, level.lanes, level.train(1))
}
