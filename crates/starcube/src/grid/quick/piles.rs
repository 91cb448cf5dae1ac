//! Piling a segment's keys, or a sample of them, on its first node, where sorting is free.
//!
//! Room for a pile at every node at once would not fit the host. So keys first enter the yard in which
//! their segment starts, and each yard then makes its own piles.

use super::{Member, Plan};
use crate::grid::Record;
use crate::{Field, Machine, Result, Routing};
use std::num::NonZeroU32;

/// A cell of a yard. It is no larger than a key and one word.
#[derive(Clone)]
pub(super) enum Berth<R> {
    /// A key, the first slot of its segment, and its place from 1 among those that the segment sent.
    Key { key: R, start: u32, place: NonZeroU32 },
    /// No key. A few nodes keep here what they picked from their piles.
    Vacant(Option<Box<Pivots<R>>>),
}

/// Boxed in its turn, since a pointer with a length would not fit a berth.
#[derive(Clone)]
pub(super) struct Pivots<R>(Vec<R>);

impl<R: Copy> Berth<R> {
    fn new(key: R, start: u32, place: u32) -> Self {
        Self::Key { key, start, place: NonZeroU32::MIN.saturating_add(place) }
    }

    /// The key, the first slot of its segment, and its place from 0.
    fn key(&self) -> Option<(R, usize, usize)> {
        let Self::Key { key, start, place } = *self else { return None };
        Some((key, start as usize, place.get() as usize - 1))
    }

    pub(super) fn pivots(&self) -> Option<&[R]> {
        if let Self::Vacant(Some(pivots)) = self { Some(&pivots.0) } else { None }
    }
}

/// Where a long segment starts, the node's first cell gets evenly spaced keys of a random sample of it.
pub(super) fn pick_pivots<R: Record>(
    m: &mut Machine,
    plan: &Plan,
    members: &Field<Member<R>>,
    pivots: usize,
) -> Result<Field<'static, Berth<R>>> {
    let (random, size) = (m.random(), plan.sample as u32);
    // One key from each of `size` equal runs.
    let drawn = |_, member: &Member<R>| {
        let run = member.row.map(|_| member.len / size)?;
        let (place, offset) = (member.place / run, u64::from(member.place % run));
        let is_drawn = place < size && offset == random.below((member.start + place).into(), run.into());
        is_drawn.then_some((member.key, member.start, place))
    };
    let mut yards = enter_yards(m, plan, members, plan.sample, drawn)?;
    m.each_block(&mut yards, plan.yard_axes, |m, yard, _| {
        let piles = pile_up(m, plan, yard, plan.sample)?;
        m.local_with(yard, &piles, |berths, pile| {
            let Some(first) = bottom(plan, pile) else { return };
            let pivot = |i: usize| pile[first + (i + 1) * (plan.sample + 1) / (pivots + 1) - 1];
            berths[0] = Berth::Vacant(Some(Box::new(Pivots((0..pivots).map(pivot).collect()))));
        });
        Ok(())
    })?;
    Ok(yards)
}

/// Sorts every segment into `keys`. None has more than `longest` keys.
pub(super) fn finish<R: Record>(
    m: &mut Machine,
    plan: &Plan,
    members: Field<Member<R>>,
    longest: usize,
    keys: &mut Field<R>,
) -> Result {
    // The yards are the peak of the host's memory, so the members shed what they no longer need first.
    #[repr(Rust, packed(4))]
    struct Slim<R>(R, u32);
    let slim = m.map(&members, |_, member| Slim(member.key, member.start));
    drop(members);
    let place =
        |slot, &Slim(key, start): &Slim<R>| (key != R::PAD).then(|| (key, start, slot as u32 - start));
    let mut yards = enter_yards(m, plan, &slim, longest, place)?;
    drop(slim);
    m.each_block(&mut yards, plan.yard_axes, |m, yard, _| {
        let piles = pile_up(m, plan, yard, longest)?;
        let (height, width) = (piles.width(), yard.width());
        let send = |slot: usize, &key: &R| {
            (key != R::PAD).then(|| (berth(plan, width, slot / height * plan.width + slot % height), key))
        };
        m.route(Routing::Greedy, &piles, yard, send, |berth, sorted| {
            if let Berth::Key { key, .. } = berth {
                *key = sorted;
            }
        })
    })?;
    let send = |_, berth: &Berth<R>| berth.key().map(|(key, start, place)| (start + place, key));
    m.route(Routing::Greedy, &yards, keys, send, |cell, key| *cell = key)
}

/// Routes keys to the yards where their segments start. `place` gives each that goes, its segment's
/// first slot, and a place below `reach`.
fn enter_yards<T: Sync, R: Record>(
    m: &mut Machine,
    plan: &Plan,
    members: &Field<T>,
    reach: usize,
    place: impl Fn(usize, &T) -> Option<(R, u32, u32)> + Sync,
) -> Result<Field<'static, Berth<R>>> {
    let (width, slots) = (plan.yard_width(reach), plan.yard * plan.width);
    let mut yards = m.field(width, Berth::Vacant(None));
    let send = |slot, member: &T| {
        let (key, start, place) = place(slot, member)?;
        let start = start as usize;
        let to = start / slots * plan.yard * width + berth(plan, width, start % slots + place as usize);
        Some((to, (key, (start as u64) << 32 | u64::from(place))))
    };
    let receive = |berth: &mut Berth<R>, (key, label): (R, u64)| {
        *berth = Berth::new(key, (label >> 32) as u32, label as u32)
    };
    m.route(Routing::Greedy, members, &mut yards, send, receive)?;
    Ok(yards)
}

/// The cell that stands for a `slot`, counted from the start of a yard with `width` cells at a node.
/// The yard's own slots stay at their nodes, and those beyond its end are dealt round the spare cells.
fn berth(plan: &Plan, width: usize, slot: usize) -> usize {
    match slot.checked_sub(plan.yard * plan.width) {
        None => slot / plan.width * width + slot % plan.width,
        Some(beyond) => beyond % plan.yard * width + plan.width + beyond / plan.yard,
    }
}

/// Routes a yard's keys to their segments' first nodes, which sort them. Cell i of a pile stands for
/// the i-th slot from its node's first.
fn pile_up<R: Record>(
    m: &mut Machine,
    plan: &Plan,
    yard: &Field<Berth<R>>,
    reach: usize,
) -> Result<Field<'static, R>> {
    let height = plan.pile_width(reach);
    let mut piles = m.field(height, R::PAD);
    let send = |_, berth: &Berth<R>| {
        let (key, start, place) = berth.key()?;
        Some((start / plan.width % plan.yard * height + start % plan.width + place, key))
    };
    m.route(Routing::Greedy, yard, &mut piles, send, |cell, key| *cell = key)?;
    m.local(&mut piles, |_, pile| {
        let Some(first) = bottom(plan, pile) else { return };
        let len = pile[first..].partition_point(|&key| key != R::PAD);
        pile[first..][..len].sort_unstable();
    });
    Ok(piles)
}

/// The cell of a pile's first key, unless it is empty.
fn bottom<R: Record>(plan: &Plan, pile: &[R]) -> Option<usize> {
    pile[..plan.width].iter().position(|&key| key != R::PAD)
}
