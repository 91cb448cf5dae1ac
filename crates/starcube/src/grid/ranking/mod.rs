//! Ranking a sample by multicast, and the sort and the selection that rest on it.
//!
//! Each sampled key is spread to every small block, or *home*, and at the same time broadcast in its own. Then
//! every home holds the whole sample, a few keys to a node, and all its nodes know the home's own keys. One scan
//! in each home counts the copies below each of those.

mod prices;
pub(crate) mod select;
pub(crate) mod sort;

pub(crate) use prices::bytes;

use super::Record;
use super::misuse::equal_records;
use crate::{Audience, Bag, Machine, Result, Scan};

/// How a sample is to be ranked.
#[derive(Clone, Copy, Debug)]
struct Ranking {
    /// The axes of a home. If that is the whole block, the broadcast alone ranks the sample.
    home: usize,
    /// The keys that the counters should have room for.
    likely: u64,
}

/// A key of a sample, at the node that it was drawn from.
struct Ranked<R> {
    key: R,
    /// The keys of the sample that are smaller.
    rank: u32,
    /// The keys in the sample.
    of: u32,
}

/// Tells each key of `sample` its rank.
fn rank<R: Record>(m: &mut Machine, scan: Scan, ranking: Ranking, sample: &Bag<R>) -> Result<Bag<Ranked<R>>> {
    let Ranking { home, likely } = ranking;
    let home_nodes = m.view().block_size(home);
    let has_others = home < m.axes();
    let heard = m.spread(sample, |node, &key| {
        let own_home = (Audience::all_of(home, node / home_nodes), key);
        has_others.then_some((Audience::each_block(home), key)).into_iter().chain([own_home])
    })?;
    m.collect_blocks(home, |m, _| {
        let own = m.broadcasts(&heard);
        if own.is_empty() {
            return Ok(m.empty_bag());
        } else if own.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(equal_records());
        }
        let up_to = |key: &R| own.partition_point(|own| own <= key);
        // The keys of the sample below each own key, and last all of them.
        let mut below = Vec::from_iter(0..=own.len() as u64);
        if has_others {
            below = m.histogram(scan, heard.copies(), own.len() + 1, likely, up_to)?;
            (1..below.len()).for_each(|bin| below[bin] += below[bin - 1]);
        }
        let of = below[own.len()] as u32;
        Ok(m.sift(sample, |&key| Some(Ranked { key, rank: below[up_to(&key) - 1] as u32, of })))
    })
}
