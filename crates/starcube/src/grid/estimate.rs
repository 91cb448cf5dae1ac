//! What the randomized algorithms are likely to cost. This guides `auto` and the size checks only.

use super::networks::{self, Mend};
use super::sample::Layout;
use super::sample_capacity;
use super::select::{Group, Round, distinct};
use super::sort::finishing_axes;
use crate::{Cost, Error, Random, Result, Scan, View};

/// A forecast of a run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Estimate {
    pub(crate) steps: f64,
    pub(crate) hops: f64,
    /// The host's work, in the units of [`Progress`](crate::Progress); 0 if it is not known.
    pub(crate) work: f64,
}

impl Estimate {
    pub(crate) fn exact(cost: Cost, work: f64) -> Self {
        Self { steps: cost.steps as f64, hops: cost.hops as f64, work }
    }

    /// Adds `times` operations in turn, each in `blocks` blocks at once.
    fn add(&mut self, cost: Cost, times: f64, blocks: f64) {
        self.steps += times * cost.steps as f64;
        self.hops += times * blocks * cost.hops as f64;
    }
}

/// The scan with the fewest steps for `lanes` sequences of `words`-word values; the fewest hops on a tie.
pub(crate) fn cheapest_scan(view: &View, lanes: usize, words: usize) -> Result<Scan> {
    let priced = |&scan: &Scan| Some((view.scan_cost(scan, view.radices().len(), lanes, words).ok()?, scan));
    // From the back, so that a single-port symbol scan goes by its plainer name, the sweep.
    let cheapest = Scan::ALL.iter().rev().filter_map(priced).min_by_key(|(cost, _)| (cost.steps, cost.hops));
    cheapest.map(|(_, scan)| scan).ok_or_else(|| Error::Unsupported("no scan runs on this grid".into()))
}

/// [`select_many`](super::select_many): its own bookkeeping, played through on imagined samples.
pub(crate) fn select(
    view: &View,
    scan: Scan,
    axes: usize,
    count: u64,
    ranks: &[u64],
    random: Random,
) -> Result<Estimate> {
    let (capacity, nodes) = (sample_capacity(view, axes), view.block_size(axes) as f64);
    let targets = distinct(ranks);
    let (mut estimate, mut groups) = (Estimate::default(), Vec::from_iter(Group::new(0, count, &targets)));
    let mut index = 0;
    while !groups.is_empty() {
        let round = Round::plan(&groups, &targets, capacity, random);
        let size = round.sample_size();
        let Layout { home, reach, lanes } = Layout::new(view, axes, size);
        estimate.add(view.routing_estimate(axes, size as f64 / nodes), 0.5, 1.0);
        (home..reach).for_each(|axis| estimate.add(view.copy_cost(axis), 1.0, 1.0));
        estimate.add(view.scan_cost(scan, home, lanes, 1)?, 2.0, size.div_ceil(lanes) as f64);
        for lanes in [if index > 0 { round.sampled() } else { 0 }, round.pivots(), round.counters()] {
            estimate.add(view.scan_cost(scan, axes, lanes, 1)?, f64::from(lanes > 0), 1.0);
        }
        groups = round.cut(&round.imagined_counts(random.fork(index)), |_, _| ()).0;
        index += 1;
    }
    Ok(estimate)
}

/// [`selection_sort`](super::selection_sort) of `count` keys, `width` to a node.
pub(crate) fn selection_sort(view: &View, scan: Scan, count: f64, width: usize) -> Result<Estimate> {
    let (view, top) = (view.in_blocks(), view.radices().len());
    let base = finishing_axes(view, top);
    let finish = networks::passes(view, base, Mend::MergeSplit);
    let mut estimate = Estimate::default();
    let filled = count / (view.points() as f64 * width as f64);
    estimate.add(view.exchange_cost(&finish, width), 1.0, filled);
    estimate.work = filled * view.exchange_work(&finish, width);

    for axes in base + 1..=top {
        let slots = |axes| view.block_size(axes) as f64 * width as f64;
        let keys = count.min(slots(axes));
        let (buckets, blocks) = ((keys / slots(axes - 1)).ceil(), count / keys);
        if buckets > 1.0 {
            // The slowest block sets the pace.
            let ranks: Vec<_> = (1..buckets as u64).map(|bucket| bucket * slots(axes - 1) as u64).collect();
            let trial = |seed| select(view, scan, axes, keys as u64, &ranks, Random::new(seed));
            let trials = (0..(blocks as u64).min(8)).map(trial).collect::<Result<Vec<_>>>()?;
            estimate.steps += trials.iter().map(|trial| trial.steps).fold(0.0, f64::max);
            estimate.hops += blocks * trials[0].hops;
            estimate.add(view.scan_cost(scan, axes, buckets as usize, 1)?, 1.0, blocks);
            let routing = view.routing_estimate(axes, width as f64);
            estimate.add(routing, 1.0, count / slots(axes));
            estimate.work += count / slots(axes) * routing.hops as f64;
        }
    }
    Ok(estimate)
}
