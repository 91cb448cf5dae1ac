//! The paper's schedule. A block's values are held by its last node, and travel on special chains.

use super::{AnyOperator, Learned, Level};
use crate::audit::Wire;
use crate::grid::machine::copy::{wave, wave_cost};
use crate::grid::view::{Lines, Move};
use crate::model::Cost;
use starcube_net::{Dir, Error, Result};

const RIGHT: Move = Move::Shift(Dir::Up);
const LEFT: Move = Move::Shift(Dir::Down);

/// Running sums pass rightwards along each special chain, and each member remembers what it received.
pub(super) fn forward<T: Copy + PartialEq>(
    wire: &mut Wire,
    level: &Level,
    sums: &[T],
    op: &AnyOperator<T>,
) -> Result<Learned<T>> {
    let mut learned = Learned::new(level, op.identity);
    let running = |before: &[T], index: usize| (op.combine)(before[index], sums[index]);
    for beat in wave(level.radix(), level.lanes) {
        for (digit, lane) in beat {
            for from in members(level, digit) {
                let sum = running(&learned.before, level.index(from, lane));
                let to = level.view.send(wire, (level.axis, RIGHT), (from, Dir::Up), (op.item)(&sum))?;
                learned.before[level.index(to, lane)] = sum;
            }
        }
        wire.advance_train(level.view.steps(level.axis, RIGHT), level.train(1))?;
    }
    for last in members(level, level.radix() - 1) {
        for lane in 0..level.lanes {
            learned.totals[level.parent_index(last, lane)] =
                running(&learned.before, level.index(last, lane));
        }
    }
    Ok(learned)
}

/// The last member passes the parent's offset and the grand total leftwards.
///
/// The paper has each member ask its left neighbour instead. A chain's first member has none, so it
/// never hands down the offset that it inherited, and its block's prefixes come out wrong.
pub(super) fn reverse<T: Copy + PartialEq>(
    wire: &mut Wire,
    level: &Level,
    sums: &mut [T],
    offsets: &[T],
    totals: &[T],
    op: &AnyOperator<T>,
) -> Result {
    let last_digit = level.radix() - 1;
    let mut held = vec![None; sums.len()];
    for last in members(level, last_digit) {
        for (lane, &total) in totals.iter().enumerate() {
            held[level.index(last, lane)] = Some((offsets[level.parent_index(last, lane)], total));
        }
    }
    for beat in wave(level.radix(), level.lanes) {
        for (hops, lane) in beat {
            for from in members(level, last_digit - hops) {
                let pair = held[level.index(from, lane)];
                let item = pair.and_then(|(_, total)| (op.item)(&total));
                let to = level.view.send(wire, (level.axis, LEFT), (from, Dir::Down), item)?;
                held[level.index(to, lane)] = pair;
            }
        }
        wire.advance_train(level.view.steps(level.axis, LEFT), level.train(2))?;
    }
    for (sum, pair) in sums.iter_mut().zip(held) {
        let (offset, _) = pair.ok_or_else(|| Error::Audit("a chain's member got no offset".into()))?;
        *sum = (op.combine)(offset, *sum);
    }
    Ok(())
}

/// The member with this digit in each special chain.
fn members(level: &Level, digit: usize) -> impl Iterator<Item = usize> + use<> {
    level.points.clone().skip((digit + 1) * level.stride() - 1).step_by(level.stride() * level.radix())
}

pub(super) fn forward_cost(level: &Level) -> Cost {
    cost(level, RIGHT, level.train(1))
}

pub(super) fn reverse_cost(level: &Level) -> Cost {
    cost(level, LEFT, level.train(2))
}

fn cost(level: &Level, kind: Move, packets: u64) -> Cost {
    let hops = level.view.hops(level.axis, kind, Lines::Special, level.points.clone());
    wave_cost(level.view, level.axis, kind, hops, level.lanes, packets)
}
