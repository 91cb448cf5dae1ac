//! What the stages are likely to cost. Plans are chosen by these forecasts, which every node can make.

use super::Ranking;
use crate::{Result, Scan, View};
use starcube_core::{Prices as _, ViewExt};
use std::ops::{Add, Range};

/// The steps that one more hop from every node is worth. It keeps a plan from doubling its hops to save a step.
const HOP: f64 = 0.15;

/// The copies of a sample that a node may hold for each of its slots, in a block too large for the host's cache.
const MOST_COPIES: f64 = 3.0;

/// The copies that a block may hold in any case.
const FEW_COPIES: f64 = (1 << 21) as f64;

/// A forecast of some stages in one block.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Price {
    pub(super) steps: f64,
    /// Hops for each node, of packets that queue.
    pub(super) queued: f64,
    /// Hops for each node, of scans.
    pub(super) scanned: f64,
}

impl Price {
    pub(super) const NEVER: Self = Self { steps: f64::INFINITY, queued: 0.0, scanned: 0.0 };

    /// What a plan makes least.
    pub(super) fn weight(&self) -> f64 {
        self.steps + HOP * self.queued
    }

    fn queued((steps, queued): (f64, f64)) -> Self {
        Self { steps, queued, scanned: 0.0 }
    }
}

impl Add for Price {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        Self {
            steps: self.steps + next.steps,
            queued: self.queued + next.queued,
            scanned: self.scanned + next.scanned,
        }
    }
}

/// The forecasts for one grid.
pub(super) struct Prices<'a> {
    pub(super) view: &'a View,
    /// The slots at a node.
    pub(super) width: f64,
    /// By axes: the price of scanning one sequence of two words, one of four, and two of four.
    scans: Vec<[Price; 3]>,
}

impl<'a> Prices<'a> {
    pub(super) fn new(view: &'a View, scan: Scan, axes: usize, width: usize) -> Result<Self> {
        let view = view.in_blocks();
        let price = |axes, lanes, words| {
            let cost = view.scan_cost(scan, axes, lanes, words)?;
            let scanned = cost.hops as f64 / view.block_size(axes) as f64;
            Result::Ok(Price { steps: cost.steps as f64, queued: 0.0, scanned })
        };
        let scans = (0..=axes).map(|axes| Ok([price(axes, 1, 2)?, price(axes, 1, 4)?, price(axes, 2, 4)?]));
        Ok(Self { view, width: width as f64, scans: scans.collect::<Result<_>>()? })
    }

    pub(super) fn nodes(&self, axes: usize) -> f64 {
        self.view.block_size(axes) as f64
    }

    /// A scan of one value of two words.
    pub(super) fn scan(&self, axes: usize) -> Price {
        self.scans[axes][0]
    }

    pub(super) fn histogram(&self, axes: usize, bins: f64, likely: u64) -> Price {
        let [narrow, one, two] = self.scans[axes];
        let (lanes, words) = View::histogram_lanes(bins.round() as usize, likely);
        let lanes = lanes as f64;
        let steps = one.steps + (lanes - 1.0) * (two.steps - one.steps);
        if words <= 2 { narrow } else { Price { steps, queued: 0.0, scanned: lanes * one.scanned } }
    }

    /// A spread in which each node hears this many `values`.
    pub(super) fn broadcast(&self, axes: usize, values: f64) -> Price {
        Price::queued(self.view.spread_estimate(axes, axes, 0.0, values))
    }

    pub(super) fn descent(&self, axes: Range<usize>, load: f64) -> Price {
        Price::queued(self.view.descent_estimate(axes, load))
    }

    /// Valiant routing of `load` keys from a node.
    pub(super) fn valiant(&self, axes: usize, load: f64) -> Price {
        let cost = self.view.routing_estimate(axes, load);
        Price::queued((cost.steps as f64, cost.hops as f64 / self.nodes(axes)))
    }

    /// One of Valiant's two legs.
    pub(super) fn scatter(&self, axes: usize, keys: f64) -> Price {
        let both = self.valiant(axes, keys / self.nodes(axes));
        Price::queued((0.55 * both.steps, 0.5 * both.queued))
    }

    /// The best way to rank a sample of about `keys`, and its price.
    pub(super) fn ranking(&self, axes: usize, keys: f64) -> (Ranking, Price) {
        let likely = (1.25 * keys + 4.0 * keys.sqrt()) as u64;
        let most_copies = (MOST_COPIES * self.width).max(FEW_COPIES / self.nodes(axes));
        let mut best = (Ranking { home: axes, likely }, self.broadcast(axes, keys));
        for home in (1..axes).filter(|&home| keys / self.nodes(home) <= most_copies) {
            let homes = self.nodes(axes) / self.nodes(home);
            let own = keys / homes;
            let spread = self.view.spread_estimate(axes, home, keys / self.nodes(home), own);
            let most_own = own + (2.0 * own * homes.ln()).sqrt() + homes.ln() / 3.0;
            let price = Price::queued(spread) + self.histogram(home, most_own + 1.0, likely);
            if price.weight() < best.1.weight() {
                best = (Ranking { home, likely }, price);
            }
        }
        best
    }
}

/// The bytes for each node that the host holds at the peak, for records of this size; and what an audit adds.
pub(crate) fn bytes(
    view: &View,
    width: usize,
    count: usize,
    record: usize,
    single_port: bool,
) -> (usize, usize) {
    let points = view.points() as f64;
    // A key in its bag, in the router and on arrival; or else its node's copies of a sample, and their queues.
    let slot = 4 * record + 44 + 200 * usize::from(single_port);
    let few = FEW_COPIES.min((count as f64).powf(1.5) * 2.0) * (record + 16) as f64;
    let held = (width * slot) as f64 + few / points;
    (held.ceil() as usize, 64 * width + 600 * view.radices().len())
}

/// The sizes that a plan tries for a sample, from `least` to below `most`.
pub(super) fn sample_sizes(least: f64, most: f64) -> impl Iterator<Item = f64> {
    (0..).map(size).skip_while(move |&size| size < least).take_while(move |&size| size < most)
}

/// The grade of a number of keys. Plans are made for [`size`]s, so that they can be reused.
pub(super) fn grade(keys: f64) -> i32 {
    (GRADES * keys.max(1.0).log2()).round() as i32
}

/// The keys of a grade.
pub(super) fn size(grade: i32) -> f64 {
    (f64::from(grade) / GRADES).exp2()
}

/// The grades in each doubling.
const GRADES: f64 = 4.0;
