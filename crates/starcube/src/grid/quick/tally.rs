//! Counting the buckets of every long segment at once.

use super::counters::Counters;
use super::{End, Member, Plan};
use crate::grid::Record;
use crate::{Field, Machine, Packet, Result, Routing, Scan};
use std::cmp::Ordering;

/// What a run of slots knows of the last long segment that it touches.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(Rust, packed(8))]
struct Tally {
    counts: u128,
    /// One more than the segment's first slot; 0 if there is none.
    head: u32,
    /// The longest bucket of any segment in the run.
    longest: u32,
}

impl Tally {
    fn join(self, other: Self) -> Self {
        let counts = match self.head.cmp(&other.head) {
            Ordering::Less => other.counts,
            Ordering::Equal => self.counts + other.counts,
            Ordering::Greater => self.counts,
        };
        Self { counts, head: self.head.max(other.head), longest: self.longest.max(other.longest) }
    }
}

impl Packet for Tally {
    fn pack(&self, words: &mut Vec<u64>) {
        (self.counts, u64::from(self.head) << 32 | u64::from(self.longest)).pack(words);
    }

    fn unpack(words: &mut &[u64]) -> Option<Self> {
        let (counts, rest) = <(u128, u64)>::unpack(words)?;
        Some(Self { counts, head: (rest >> 32) as u32, longest: rest as u32 })
    }
}

/// Makes each bucket of a long segment a segment, and gives its keys their places in it.
/// Tells every node the length of the longest.
pub(super) fn number_buckets<R: Record>(
    m: &mut Machine,
    scan: Scan,
    plan: &Plan,
    members: &mut Field<Member<R>>,
    counters: Counters,
) -> Result<usize> {
    let rows = plan.rows();
    let mut running = m.field(rows, Tally::default());
    m.local_with(&mut running, members, |tallies, members| {
        for (row, member) in members.iter().filter_map(|member| Some((usize::from(member.row?), member))) {
            tallies[row].counts += counters.one(member.bucket);
            tallies[row].head = member.start + 1;
        }
    });
    m.scan(scan, &mut running, 1, Tally::default(), Tally::join)?;
    m.local_with(members, &running, |members, tallies| {
        let mut counts = [tallies[0].counts, tallies[rows - 1].counts];
        for member in members.iter_mut().rev() {
            let Some(counts) = member.row.map(|row| &mut counts[usize::from(row)]) else { continue };
            member.place = counters.places(*counts, member.place + 1, member.bucket).len() as u32 - 1;
            *counts -= counters.one(member.bucket);
        }
    });

    // Scans run forwards only, so a segment's last node sends its totals back to the first.
    m.local_with(&mut running, members, |tallies, members| {
        let ends = members.iter().any(|member| member.end == Some(End::Last));
        tallies[usize::from(ends)..].fill(Tally::default());
    });
    // Few nodes send, so boxes spare the host a second field of tallies.
    let ends = m.map(&running, |_, &tally| (tally.head > 0).then(|| Box::new(tally)));
    let mut totals = running;
    m.update(&mut totals, |_, tally| *tally = Tally::default());
    let send = |_, end: &Option<Box<Tally>>| {
        end.as_ref().map(|tally| ((tally.head - 1) as usize / plan.width * rows + rows - 1, tally.counts))
    };
    m.route(Routing::Greedy, &ends, &mut totals, send, |total, counts| total.counts = counts)?;
    drop(ends);
    m.local_with(&mut totals, members, |totals, members| {
        let Some(first) = members.iter().find(|member| member.end == Some(End::First)) else { return };
        let total = &mut totals[rows - 1];
        let len = |bucket| counters.places(total.counts, first.len, bucket).len() as u32;
        total.longest = (0..=counters.pivots as u8).map(len).fold(0, u32::max);
        total.head = first.start + 1;
    });

    let longest = m.scan(scan, &mut totals, 1, Tally::default(), Tally::join)?[0].longest;
    m.local_with(members, &totals, |members, totals| {
        for member in members {
            let Some(row) = member.row else { continue };
            let places = counters.places(totals[usize::from(row)].counts, member.len, member.bucket);
            member.start += places.start;
            member.len = places.len() as u32;
        }
    });
    Ok(longest as usize)
}
