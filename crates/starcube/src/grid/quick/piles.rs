//! Piling a segment's keys, or a sample of them, on its first node, where sorting is free.
//!
//! Room for a pile at every node at once would not fit the host. So keys first enter the small staging block in
//! which their segment starts, and each such block then makes its own piles.

use super::{Member, Plan};
use crate::grid::Record;
use crate::{Field, Machine, Result, Routing};
use std::num::NonZeroU32;

/// A cell of a staging block. It is no larger than a key and one word.
#[derive(Clone)]
pub(super) enum Staged<R> {
    /// A key, the first slot of its segment, and its place from 1 among those that the segment sent.
    Key { key: R, start: u32, place: NonZeroU32 },
    /// No key. A few nodes keep here what they picked from their piles.
    Vacant(Option<Box<Pivots<R>>>),
}

/// Boxed in its turn, since a pointer with a length would not fit a cell.
#[derive(Clone)]
pub(super) struct Pivots<R>(Vec<R>);

impl<R: Copy> Staged<R> {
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
) -> Result<Field<'static, Staged<R>>> {
    let random = m.random();
    let size = plan.sample as u32;
    // One key from each of `size` equal runs.
    let drawn = |_, member: &Member<R>| {
        let run = member.row.map(|_| member.len / size)?;
        let place = member.place / run;
        let offset = u64::from(member.place % run);
        let is_drawn = place < size && offset == random.below((member.start + place).into(), run.into());
        is_drawn.then_some((member.key, member.start, place))
    };
    let mut staging = stage(m, plan, members, plan.sample, drawn)?;
    m.each_block(&mut staging, plan.staging_axes, |m, block, _| {
        let piles = pile_up(m, plan, block, plan.sample)?;
        m.local_with(block, &piles, |cells, pile| {
            let Some(first) = bottom(plan, pile) else { return };
            let pivot = |i: usize| pile[first + (i + 1) * (plan.sample + 1) / (pivots + 1) - 1];
            cells[0] = Staged::Vacant(Some(Box::new(Pivots((0..pivots).map(pivot).collect()))));
        });
        Ok(())
    })?;
    Ok(staging)
}

/// Sorts every segment into `keys`. None has more than `longest` keys.
pub(super) fn finish<R: Record>(
    m: &mut Machine,
    plan: &Plan,
    members: Field<Member<R>>,
    longest: usize,
    keys: &mut Field<R>,
) -> Result {
    // The staging blocks are the peak of the host's memory, so the members shed what they no longer need first.
    #[repr(Rust, packed(4))]
    struct Slim<R>(R, u32);
    let slim = m.map(&members, |_, member| Slim(member.key, member.start));
    drop(members);
    let place =
        |slot, &Slim(key, start): &Slim<R>| (key != R::PAD).then(|| (key, start, slot as u32 - start));
    let mut staging = stage(m, plan, &slim, longest, place)?;
    drop(slim);
    m.each_block(&mut staging, plan.staging_axes, |m, block, _| {
        let piles = pile_up(m, plan, block, longest)?;
        let height = piles.width();
        let width = block.width();
        let send = |slot: usize, &key: &R| {
            (key != R::PAD)
                .then(|| (staged_cell(plan, width, slot / height * plan.width + slot % height), key))
        };
        m.route(Routing::Greedy, &piles, block, send, |staged, sorted| {
            if let Staged::Key { key, .. } = staged {
                *key = sorted;
            }
        })
    })?;
    let send = |_, staged: &Staged<R>| staged.key().map(|(key, start, place)| (start + place, key));
    m.route(Routing::Greedy, &staging, keys, send, |cell, key| *cell = key)
}

/// Routes keys to the staging blocks where their segments start. `place` gives each that goes, its segment's
/// first slot, and a place below `reach`.
fn stage<T: Sync, R: Record>(
    m: &mut Machine,
    plan: &Plan,
    members: &Field<T>,
    reach: usize,
    place: impl Fn(usize, &T) -> Option<(R, u32, u32)> + Sync,
) -> Result<Field<'static, Staged<R>>> {
    let width = plan.staging_width(reach);
    let slots = plan.staging_nodes * plan.width;
    let mut staging = m.field(width, Staged::Vacant(None));
    let send = |slot, member: &T| {
        let (key, start, place) = place(slot, member)?;
        let start = start as usize;
        let to = start / slots * plan.staging_nodes * width
            + staged_cell(plan, width, start % slots + place as usize);
        Some((to, (key, (start as u64) << 32 | u64::from(place))))
    };
    let receive = |staged: &mut Staged<R>, (key, label): (R, u64)| {
        *staged = Staged::new(key, (label >> 32) as u32, label as u32)
    };
    m.route(Routing::Greedy, members, &mut staging, send, receive)?;
    Ok(staging)
}

/// The cell that stands for a `slot`, counted from the start of a staging block with `width` cells at a node.
/// The staging block's own slots stay at their nodes, and those beyond its end are dealt round the spare cells.
fn staged_cell(plan: &Plan, width: usize, slot: usize) -> usize {
    match slot.checked_sub(plan.staging_nodes * plan.width) {
        None => slot / plan.width * width + slot % plan.width,
        Some(beyond) => beyond % plan.staging_nodes * width + plan.width + beyond / plan.staging_nodes,
    }
}

/// Routes a staging block's keys to their segments' first nodes, which sort them. Cell i of a pile stands for
/// the i-th slot from its node's first.
fn pile_up<R: Record>(
    m: &mut Machine,
    plan: &Plan,
    block: &Field<Staged<R>>,
    reach: usize,
) -> Result<Field<'static, R>> {
    let height = plan.pile_width(reach);
    let mut piles = m.field(height, R::PAD);
    let send = |_, staged: &Staged<R>| {
        let (key, start, place) = staged.key()?;
        Some((start / plan.width % plan.staging_nodes * height + start % plan.width + place, key))
    };
    m.route(Routing::Greedy, block, &mut piles, send, |cell, key| *cell = key)?;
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
