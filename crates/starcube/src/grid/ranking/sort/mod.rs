//! Sample sort. A phase splits a block's keys among its sub-blocks several axes down, at splitters from a sample.
//! Nothing is rebalanced on the way, so an unlucky sample makes a crowded block, which only takes longer.

mod plan;

use plan::Plan;

use super::{Ranked, rank};
use crate::grid::Record;
use crate::grid::forecast::Forecast;
use crate::grid::misuse::{MOST_NUMBERED, check_dealt, check_numbered};
use crate::{Audience, Bag, Field, Machine, Result, Routing, Scan, Start, View};
use plan::Phase;

/// Sorts the `count` keys by a few phases of sampling, each of which takes them down several axes at once.
///
/// It chooses its phases and samples from the grid, the port model and the number of keys. All-port, it takes 5
/// to 11 times lg N steps from `star:6` to `star:10`, on random keys. That is measured, and no bound is proved. It is
/// not in the paper, and takes up to 2^31 keys.
pub fn sample_sort<R: Record>(m: &mut Machine, scan: Scan, keys: &mut Field<R>, count: u64) -> Result {
    check_numbered(count, "sample sort", "shear")?;
    check_dealt(m, keys, count)?;
    let plan = Plan::new(m.view(), scan, m.axes(), keys.width(), count)?;
    if count <= 1 {
        Ok(())
    } else if plan.axes == m.axes() {
        sort(m, scan, &plan, keys)
    } else {
        m.each_block(keys, plan.axes, |m, keys, block| match block {
            0 => sort(m, scan, &plan, keys),
            _ => Ok(()),
        })
    }
}

/// [`sample_sort`] of `count` keys, `width` to a node.
pub(crate) fn forecast(
    view: &View,
    scan: Scan,
    count: u64,
    width: usize,
    single_port: bool,
) -> Result<Forecast> {
    if count > MOST_NUMBERED {
        return Ok(Forecast::NEVER);
    }
    let mut forecast = Plan::forecast(view, scan, width, count)?;
    if single_port && view.radices().len() <= 2 {
        // Copies jam on long lines. This is fitted to runs on `mesh:12x12` and `mesh:20x20`.
        forecast.steps *= 1.0 + 0.08 * (width as f64).ln();
    }
    Ok(forecast)
}

fn sort<R: Record>(m: &mut Machine, scan: Scan, plan: &Plan, slots: &mut Field<R>) -> Result {
    let mut keys = m.bag(slots, |_, &key| (key != R::PAD).then_some(key));

    // 1. Each key goes to a random node, so that no input is bad. If keys fill the block, they can be sampled
    //    where they lie, and go there on their way down.
    let mut start = Start::Scattered;
    if plan.scatters_first {
        m.phase("scatter");
        keys = m.scatter(keys)?;
        start = Start::InPlace;
    }

    // 2 to 4. The keys descend to the last blocks, and learn their ranks there.
    let mut ranked = match plan.phases.first() {
        Some(phase) => {
            let keys = split(m, scan, phase, keys, start)?;
            m.collect_blocks(phase.floor, |m, _| sort_block(m, scan, plan, 1, &keys))?
        }
        None => sort_block(m, scan, plan, 0, &{ keys })?,
    };

    // 5. One scan counts the keys before each last block, and every key is routed to its exact place.
    if let Some(last) = plan.phases.last() {
        m.phase("offsets");
        add_offsets(m, scan, last.floor, &mut ranked)?;
    }
    m.phase("route");
    let send = |ranked: &Ranked<R>| Some((ranked.rank as usize, ranked.key));
    m.route_bag(Routing::Valiant, &ranked, slots, send, |slot, key| *slot = key)
}

/// Runs the phases that are left after `done`, and ranks each key within its last block.
fn sort_block<R: Record>(
    m: &mut Machine,
    scan: Scan,
    plan: &Plan,
    done: usize,
    keys: &Bag<R>,
) -> Result<Bag<Ranked<R>>> {
    let Some(phase) = plan.phases.get(done) else {
        // 4. A last block ranks all its keys as a sample.
        m.phase("finish");
        return rank(m, scan, plan.finish, keys);
    };
    let own = m.sift(keys, |&key| Some(key));
    let keys = split(m, scan, phase, own, Start::InPlace)?;
    m.collect_blocks(phase.floor, |m, _| sort_block(m, scan, plan, done + 1, &keys))
}

/// One phase. Afterwards each block of `phase.floor` axes holds only keys below those of the next.
fn split<R: Record>(
    m: &mut Machine,
    scan: Scan,
    phase: &Phase,
    keys: Bag<R>,
    start: Start,
) -> Result<Bag<R>> {
    // 2. Rank a sample. A key that falls on a boundary is broadcast in the block that it helps to split.
    m.phase("sample");
    let sample = m.sample(&keys, phase.chance);
    let ranked = rank(m, scan, phase.ranking, &sample)?;

    m.phase("splitters");
    let view = m.view();
    let bucket_nodes = view.block_size(phase.floor);
    let buckets = (m.nodes() / bucket_nodes) as u64;
    let splitters = m.spread(&ranked, |_, &Ranked { key, rank, of }| {
        let filled = |keys: u32| (u64::from(keys) * buckets / u64::from(of)).min(buckets - 1) as usize;
        (filled(rank) + 1..=filled(rank + 1)).map(move |bucket| (audience(view, bucket * bucket_nodes), key))
    })?;

    // 3. Each key descends, choosing its sub-block at every level.
    m.phase("descend");
    m.descend(keys, start, phase.floor, &splitters, |key, splitters| {
        splitters.partition_point(|splitter| splitter < key)
    })
}

/// Who must hear the splitter of the boundary before `node`: the smallest block that has nodes on both sides.
fn audience(view: &View, node: usize) -> Audience {
    let axis = (1..).take_while(|&axes| node.is_multiple_of(view.block_size(axes))).count();
    let size = view.block_size(axis + 1);
    Audience::all_of(axis + 1, node / size).by_tree(node % size / view.block_size(axis))
}

/// Adds to each key's rank the keys in all earlier blocks of `axes` axes.
fn add_offsets<R>(m: &mut Machine, scan: Scan, axes: usize, ranked: &mut Bag<Ranked<R>>) -> Result {
    // A run of nodes knows its last block, and two counts that share a word: all its keys, and that block's.
    const BOTH: u64 = 1 << 32 | 1;
    let join = |(block, counts): (u64, u64), (next, more): (u64, u64)| {
        let carried = if next > block { counts >> 32 << 32 } else { counts };
        (block.max(next), carried + more)
    };
    let size = m.view().block_size(axes);
    let mut runs = m.field(1, (0, 0));
    m.local_with_bag(&mut runs, ranked, |node, run, keys| {
        run[0] = ((node / size) as u64, keys.len() as u64 * BOTH)
    });
    m.scan(scan, &mut runs, 1, (0, 0), join)?;
    m.local_with_bag(&mut runs, ranked, |_, run, keys| {
        let counts = run[0].1;
        keys.iter_mut().for_each(|key| key.rank += (counts >> 32) as u32 - counts as u32);
    });
    Ok(())
}
