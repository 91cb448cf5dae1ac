//! What the randomized algorithms are likely to cost. This guides `auto` and the size checks only.

use super::networks::{self, Mend};
use super::sample::Layout;
use super::sample_capacity;
use super::select::half_width;
use super::sort::finishing_axes;
use crate::{Cost, Error, Result, Scan, View};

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

/// [`select_many`](super::select_many) of `targets` spread ranks among `count` keys.
pub(crate) fn select(view: &View, scan: Scan, axes: usize, count: f64, targets: f64) -> Result<Estimate> {
    let (capacity, nodes) = (sample_capacity(view, axes) as f64, view.block_size(axes) as f64);
    let scan_of = |axes, lanes: f64| view.scan_cost(scan, axes, lanes as usize, 1);
    let (mut estimate, mut groups, mut size) = (Estimate::default(), 1.0, count);
    loop {
        // With more groups than the sample has room for, they take turns.
        let (sampled, turns) = (capacity.min(groups), (groups / capacity).max(1.0));
        let quota = (capacity / sampled).min(size);
        let whole = quota >= size;
        let pivots = (sampled * quota).min(targets / turns * if whole { 1.0 } else { 2.0 });
        let Layout { home, reach, lanes } = Layout::new(view, axes, (sampled * quota) as usize);

        if size < count {
            estimate.add(scan_of(axes, sampled)?, turns, 1.0);
        }
        estimate.add(view.routing_estimate(axes, sampled * quota / nodes), turns / 2.0, 1.0);
        (home..reach).for_each(|axis| estimate.add(view.copy_cost(axis), turns, 1.0));
        estimate.add(scan_of(home, lanes as f64)?, 2.0 * turns, sampled * quota / lanes as f64);
        estimate.add(scan_of(axes, pivots)?, turns * if whole { 1.0 } else { 2.0 }, 1.0);
        if whole {
            return Ok(estimate);
        }
        // The unluckiest target sets the pace, and its cell is larger than the mean.
        size = (size * ((2.0 * half_width(0.5, quota, size) + 2.5) / (quota + 1.0)).min(0.7)).max(1.0);
        groups = targets.min(groups * (quota + 1.0));
    }
}

/// [`selection_sort`](super::selection_sort) of `count` keys, `width` to a node.
pub(crate) fn selection_sort(view: &View, scan: Scan, count: f64, width: usize) -> Result<Estimate> {
    let top = view.radices().len();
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
            let selection = select(view, scan, axes, keys, buckets - 1.0)?;
            estimate.steps += selection.steps;
            estimate.hops += blocks * selection.hops;
            estimate.add(view.scan_cost(scan, axes, buckets as usize, 1)?, 1.0, blocks);
            let routing = view.routing_estimate(axes, width as f64);
            estimate.add(routing, 1.0, count / slots(axes));
            estimate.work += count / slots(axes) * routing.hops as f64;
        }
    }
    Ok(estimate)
}
