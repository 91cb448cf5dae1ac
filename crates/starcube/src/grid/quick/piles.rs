//! Piling a segment's keys, or a sample of them, on its first node, where sorting is free.
//!
//! Room for a pile at every node at once would not fit the host. So keys first enter the yard in which
//! their segment starts, and each yard then makes its own piles.

use super::{Member, Plan};
use crate::grid::Record;
use crate::{Field, Machine, Result, Routing};

/// A cell of a yard.
#[derive(Clone)]
struct Berth<R> {
    key: R,
    /// The first slot of the key's segment.
    start: u32,
    /// The key's place among those that its segment sent.
    place: u32,
    /// What the node picked from its pile. Few nodes have one.
    pivots: Option<Box<[R; Plan::MOST_PIVOTS]>>,
}

/// Returns [`Plan::rows`] rows of `pivots` cells at each node. They are padding, but for the last row
/// where a long segment starts, which holds evenly spaced keys of a random sample of it.
pub(super) fn pick_pivots<R: Record>(
    m: &mut Machine,
    plan: &Plan,
    members: &Field<Member<R>>,
    pivots: usize,
) -> Result<Field<'static, R>> {
    let (random, size) = (m.random(), plan.sample as u32);
    // One key from each of `size` equal runs.
    let drawn = |_, member: &Member<R>| {
        let run = member.row.map(|_| member.len / size)?;
        let (place, offset) = (member.place / run, u64::from(member.place % run));
        (place < size && offset == random.below((member.start + place).into(), run.into())).then_some(place)
    };
    let mut yards = enter_yards(m, plan, members, plan.sample, drawn)?;
    m.each_block(&mut yards, plan.yard_axes, |m, yard, _| {
        let piles = pile_up(m, plan, yard, plan.sample)?;
        m.local_with(yard, &piles, |berths, pile| {
            let Some(first) = bottom(plan, pile) else { return };
            let pivot = |i: usize| pile[first + (i % pivots + 1) * (plan.sample + 1) / (pivots + 1) - 1];
            berths[0].pivots = Some(Box::new(std::array::from_fn(pivot)));
        });
        Ok(())
    })?;

    let mut picked = m.field(plan.rows() * pivots, R::PAD);
    m.local_with(&mut picked, &yards, |rows, berths| {
        if let Some(own) = &berths[0].pivots {
            rows[(plan.rows() - 1) * pivots..].copy_from_slice(&own[..pivots]);
        }
    });
    Ok(picked)
}

/// Sorts every segment into `keys`. None has more than `longest` keys.
pub(super) fn finish<R: Record>(
    m: &mut Machine,
    plan: &Plan,
    members: Field<Member<R>>,
    longest: usize,
    keys: &mut Field<R>,
) -> Result {
    let place = |slot, member: &Member<R>| (member.len > 0).then(|| slot as u32 - member.start);
    let mut yards = enter_yards(m, plan, &members, longest, place)?;
    drop(members);
    m.each_block(&mut yards, plan.yard_axes, |m, yard, _| {
        let piles = pile_up(m, plan, yard, longest)?;
        let (height, width) = (piles.width(), yard.width());
        let send = |slot: usize, &key: &R| {
            (key != R::PAD).then(|| (berth(plan, width, slot / height * plan.width + slot % height), key))
        };
        m.route(Routing::Greedy, &piles, yard, send, |berth, key| berth.key = key)
    })?;
    let send = |_, berth: &Berth<R>| {
        (berth.key != R::PAD).then_some(((berth.start + berth.place) as usize, berth.key))
    };
    m.route(Routing::Greedy, &yards, keys, send, |cell, key| *cell = key)
}

/// Routes each key to which `place` gives one, below `reach`, to the yard where its segment starts.
fn enter_yards<R: Record>(
    m: &mut Machine,
    plan: &Plan,
    members: &Field<Member<R>>,
    reach: usize,
    place: impl Fn(usize, &Member<R>) -> Option<u32> + Sync,
) -> Result<Field<'static, Berth<R>>> {
    let (width, slots) = (plan.yard_width(reach), plan.yard * plan.width);
    let mut yards = m.field(width, Berth { key: R::PAD, start: 0, place: 0, pivots: None });
    let send = |slot, member: &Member<R>| {
        let (place, start) = (place(slot, member)?, member.start as usize);
        let to = start / slots * plan.yard * width + berth(plan, width, start % slots + place as usize);
        Some((to, (member.key, u64::from(member.start) << 32 | u64::from(place))))
    };
    let receive = |berth: &mut Berth<R>, (key, label): (R, u64)| {
        (berth.key, berth.start, berth.place) = (key, (label >> 32) as u32, label as u32)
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
    let send = |_, &Berth { key, start, place, .. }: &Berth<R>| {
        let (start, place) = (start as usize, place as usize);
        (key != R::PAD).then(|| (start / plan.width % plan.yard * height + start % plan.width + place, key))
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
