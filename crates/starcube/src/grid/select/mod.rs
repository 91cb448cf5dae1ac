//! Algorithm Select, and a set of selections (section 4), repaired so that they always end.
//!
//! The paper brackets each target between two sample keys, and tries again if one is missed. Its
//! brackets exclude nothing at any size that can be simulated. Here the brackets are narrow, and a miss
//! is no failure: the pivots cut the live keys into cells of known size, and a target's cell lives on,
//! wherever it lies. Pivots die, so every round removes a key.

mod groups;

pub(super) use groups::{Group, Round};

use super::misuse::check_dealt;
use super::sample::{self, Ranked};
use super::{Record, sample_capacity};
use crate::{Error, Field, Machine, Result, Scan};

/// A key, with the group that it belongs to while it is alive.
struct Candidate<R> {
    key: R,
    group: Option<u32>,
    /// Its number within the group.
    number: u64,
}

/// Tells every node the key of this `rank`, from 1, among the `count` keys (Theorem 4.1).
///
/// A round takes O(n²) steps on `star:n`. About three are needed; that this stays constant is unproved.
pub fn select<R: Record>(m: &mut Machine, scan: Scan, keys: &Field<R>, count: u64, rank: u64) -> Result<R> {
    Ok(select_many(m, scan, keys, count, &[rank])?[0])
}

/// Tells every node the keys of these `ranks`, in the order asked (Theorem 4.2).
///
/// Any ranks will do, not only evenly spaced ones. They share their rounds by pipelining, so up to n ranks
/// still take O(n²) steps a round.
pub fn select_many<R: Record>(
    m: &mut Machine,
    scan: Scan,
    keys: &Field<R>,
    count: u64,
    ranks: &[u64],
) -> Result<Vec<R>> {
    check_ranks(ranks, count)?;
    check_dealt(m, keys, count)?;
    select_unchecked(m, scan, keys, count, ranks)
}

/// [`select_many`] for a caller that has checked the keys and the ranks.
pub(super) fn select_unchecked<R: Record>(
    m: &mut Machine,
    scan: Scan,
    keys: &Field<R>,
    count: u64,
    ranks: &[u64],
) -> Result<Vec<R>> {
    let targets = distinct(ranks);
    let mut found = vec![R::PAD; targets.len()];

    let capacity = sample_capacity(m.view(), m.axes());
    let mut groups = Vec::from_iter(Group::new(0, count, &targets));
    let candidate =
        |slot, &key: &R| Candidate { key, group: ((slot as u64) < count).then_some(0), number: slot as u64 };
    let mut live = m.map(keys, candidate);
    let mut first_round = true;

    while !groups.is_empty() {
        let round = Round::plan(&groups, &targets, capacity, m.random());

        // 1. Number the live keys of each group. At first their slots will do.
        m.phase("number");
        if !std::mem::take(&mut first_round) {
            let lane =
                |c: &Candidate<R>| c.group.map(|group| group as usize).filter(|&g| g < round.sampled());
            m.number(scan, &mut live, round.sampled(), lane, |c, number| c.number = number)?;
        }

        // 2, 3. Draw a sample, concentrate it, and rank it.
        let drawn = |c: &Candidate<R>| Some((round.label(c.group? as usize, c.number)?, c.key));
        let sample = sample::rank(m, scan, &live, round.sample_size(), drawn)?;

        // 4. Broadcast the sample keys that bracket the targets.
        m.phase("pivots");
        let offer = |_, cell: &Ranked<R>| Some((round.pivot_at(cell.rank?)?, cell.key));
        let pivots = m.broadcast(scan, &sample, round.pivots(), offer)?;
        drop(sample);

        // 5. Count the live keys between them.
        m.phase("count");
        let lane = |c: &Candidate<R>| round.counter(c.group? as usize, &pivots, &c.key);
        let counts = m.count(scan, &live, round.counters(), lane)?;

        // 6. A target that is a pivot is found. Only the cells that hold a target stay alive.
        let (next, heirs) = round.cut(&counts, |target, pivot| found[target] = pivots[pivot]);
        if !next.is_empty() {
            m.update(&mut live, |_, c| {
                c.group = c.group.and_then(|g| heirs[round.cell(g as usize, &pivots, &c.key)?])
            });
        }
        groups = next;
    }
    Ok(in_order_asked(ranks, &targets, &found))
}

/// The keys of `ranks`, given those `found` for their [`distinct`] `targets`.
pub(super) fn in_order_asked<R: Copy>(ranks: &[u64], targets: &[u64], found: &[R]) -> Vec<R> {
    ranks.iter().map(|rank| found[targets.partition_point(|target| target < rank)]).collect()
}

pub(crate) fn check_ranks(ranks: &[u64], count: u64) -> Result {
    match ranks.iter().find(|&&rank| rank == 0 || rank > count) {
        Some(rank) => Err(Error::Input(format!(
            "rank {rank} is out of range: the {count} keys have ranks 1 to {count}"
        ))),
        None => Ok(()),
    }
}

pub(super) fn distinct(ranks: &[u64]) -> Vec<u64> {
    let mut ranks = ranks.to_vec();
    ranks.sort_unstable();
    ranks.dedup();
    ranks
}
