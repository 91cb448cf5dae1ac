//! Algorithm Sort (section 5): sorting by repeated selection.

use super::Record;
use super::misuse::check_dealt;
use super::networks::{self, Mend};
use super::select::select_unchecked;
use crate::{Field, Machine, Pass, Result, Routing, Scan, View};

/// Sorts the `count` keys by splitting each block exactly among its sub-blocks (Theorem 5.1).
///
/// It takes O(n³) steps on `star:n` if Select needs O(1) rounds. With one key at a node, the sorting
/// networks take fewer at every size that can be simulated.
pub fn selection_sort<R: Record>(m: &mut Machine, scan: Scan, keys: &mut Field<R>, count: u64) -> Result {
    check_dealt(m, keys, count)?;
    let axes = finishing_axes(m.view(), m.axes());
    sort(m, scan, keys, count, (axes, &networks::passes(m.view(), axes, Mend::MergeSplit)))
}

/// Blocks up to an S_4 are sorted by merge-split in fewer steps than one selection takes.
pub(super) fn finishing_axes(view: &View, axes: usize) -> usize {
    (0..axes).rfind(|&axes| view.block_size(axes) <= 24).unwrap_or(0)
}

struct Bucketed<R> {
    key: R,
    bucket: Option<u32>,
    /// Its number within the bucket.
    number: u64,
}

fn sort<R: Record>(
    m: &mut Machine,
    scan: Scan,
    keys: &mut Field<R>,
    count: u64,
    finish: (usize, &[Pass]),
) -> Result {
    if count <= 1 {
        return Ok(());
    }
    if m.axes() == finish.0 {
        m.phase("finish");
        return networks::run(m, keys, finish.1);
    }
    let below = m.axes() - 1;
    let share = (m.view().block_size(below) * keys.width()) as u64;
    if count > share {
        // 1. Select the last key of each sub-block.
        let ranks: Vec<_> = (share..count).step_by(share as usize).collect();
        let splitters = select_unchecked(m, scan, keys, count, &ranks)?;

        // 2, 3. Find each key's sub-block, and number the keys bound for each.
        m.phase("bucket");
        let bucket =
            |key: R| (key != R::PAD).then(|| splitters.partition_point(|splitter| *splitter < key) as u32);
        let mut bucketed = m.map(keys, |_, &key| Bucketed { key, bucket: bucket(key), number: 0 });
        let lane = |cell: &Bucketed<R>| cell.bucket.map(|bucket| bucket as usize);
        m.number(scan, &mut bucketed, ranks.len() + 1, lane, |cell, number| cell.number = number)?;

        // 4. Route each key to its own slot there.
        m.phase("route");
        let send = |_, cell: &Bucketed<R>| {
            Some(((u64::from(cell.bucket?) * share + cell.number) as usize, cell.key))
        };
        m.route(Routing::Valiant, &bucketed, keys, send, |cell, key| *cell = key)?;
    }
    m.each_block(keys, below, |m, keys, block| {
        sort(m, scan, keys, count.saturating_sub(block as u64 * share).min(share), finish)
    })
}
