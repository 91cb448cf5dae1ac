//! Choosing a sample sort's phases: the cheapest by forecast, following the fullest block, which sets the pace.

use crate::grid::forecast::Forecast;
use crate::grid::ranking::Ranking;
use crate::grid::ranking::prices::{Price, Prices, grade, sample_sizes, size};
use crate::{Result, Scan, View};
use std::collections::HashMap;

/// The shape of a sort.
#[derive(Debug)]
pub(crate) struct Plan {
    /// The axes of the smallest block that holds all the keys.
    pub(super) axes: usize,
    /// Whether the keys leave so much of that block empty that they are scattered before anything else.
    pub(super) scatters_first: bool,
    pub(super) phases: Vec<Phase>,
    /// How the last blocks rank their keys.
    pub(super) finish: Ranking,
}

/// One split of a block among smaller ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Phase {
    /// The axes of the smaller blocks.
    pub(super) floor: usize,
    /// The chance that a key joins the sample.
    pub(super) chance: f64,
    pub(super) ranking: Ranking,
}

impl Plan {
    pub(crate) fn new(view: &View, scan: Scan, axes: usize, width: usize, count: u64) -> Result<Self> {
        Ok(Planner::new(view, scan, axes, width, count)?.plan().0)
    }

    /// What sorting `count` keys on the whole grid is likely to cost.
    pub(crate) fn forecast(view: &View, scan: Scan, width: usize, count: u64) -> Result<Forecast> {
        let mut planner = Planner::new(view, scan, view.radices().len(), width, count)?;
        let price = planner.plan().1;
        let nodes = planner.prices.nodes(planner.top);
        Ok(Forecast {
            steps: price.steps,
            hops: nodes * (price.queued + price.scanned),
            work: nodes * price.queued,
        })
    }
}

/// What to do in a block, and the price of that and all that follows in its sub-blocks.
#[derive(Clone, Copy)]
struct Choice {
    /// A phase's floor and sample, unless the block is a last one.
    phase: Option<(usize, f64)>,
    price: Price,
}

struct Planner<'a> {
    prices: Prices<'a>,
    top: usize,
    count: f64,
    /// Both go by a block's axes, and the grade of its keys or of its sample.
    choices: HashMap<(usize, i32), Choice>,
    rankings: HashMap<(usize, i32), (Ranking, Price)>,
}

impl<'a> Planner<'a> {
    fn new(view: &'a View, scan: Scan, axes: usize, width: usize, count: u64) -> Result<Self> {
        let holds_all = |&axes: &usize| view.block_size(axes).saturating_mul(width) as u64 >= count;
        let top = (0..axes).find(holds_all).unwrap_or(axes);
        let prices = Prices::new(view, scan, top, width)?;
        Ok(Self { prices, top, count: count as f64, choices: HashMap::new(), rankings: HashMap::new() })
    }

    /// The plan, and its price.
    fn plan(&mut self) -> (Plan, Price) {
        let Self { top, count, .. } = *self;
        let scatters_first = count < 0.6 * self.prices.width * self.prices.nodes(top);
        let mut price = if scatters_first { self.prices.scatter(top, count) } else { Price::default() };
        let mut phases = Vec::new();
        let mut axes = top;
        let mut keys = count;
        loop {
            let phase = self.choose(axes, grade(keys)).phase;
            let (ranking, ranked) = self.ranking(axes, phase.map_or(keys, |(_, sample)| sample));
            let ranked = if phase.is_some() { ranked } else { self.finish(axes, keys) };
            // The fullest block has more than its share of the hops.
            let usual = count / self.prices.nodes(top) / (keys / self.prices.nodes(axes));
            price = price + Price { queued: usual * ranked.queued, ..ranked };
            let Some((floor, sample)) = phase else {
                return (
                    Plan { axes: top, scatters_first, phases, finish: ranking },
                    price + self.route(axes, keys),
                );
            };
            price = price + self.moves(axes, floor, keys, sample);
            phases.push(Phase { floor, chance: sample / keys, ranking });
            keys = self.fullest(axes, floor, keys, sample);
            axes = floor;
        }
    }

    fn choose(&mut self, axes: usize, keys_grade: i32) -> Choice {
        if let Some(&choice) = self.choices.get(&(axes, keys_grade)) {
            return choice;
        }
        let keys = size(keys_grade);
        let mut best = Choice { phase: None, price: self.finish(axes, keys) + self.route(axes, keys) };
        let least_route = self.route(axes, 0.0);
        for floor in (0..axes).rev() {
            let buckets = self.prices.nodes(axes) / self.prices.nodes(floor);
            for sample in sample_sizes(4.0 * buckets, keys) {
                let ranked = self.ranking(axes, sample).1;
                if (ranked + least_route).weight() >= best.price.weight() {
                    break;
                }
                let rest = self.choose(floor, grade(self.fullest(axes, floor, keys, sample))).price;
                let price = ranked + self.moves(axes, floor, keys, sample) + rest;
                if price.weight() < best.price.weight() {
                    best = Choice { phase: Some((floor, sample)), price };
                }
            }
        }
        self.choices.insert((axes, keys_grade), best);
        best
    }

    fn ranking(&mut self, axes: usize, keys: f64) -> (Ranking, Price) {
        let grade = grade(keys);
        *self.rankings.entry((axes, grade)).or_insert_with(|| self.prices.ranking(axes, size(grade)))
    }

    /// Ranking all the keys of a last block. They lie evenly in the first block, and in heaps after a descent.
    fn finish(&mut self, axes: usize, keys: f64) -> Price {
        let price = self.ranking(axes, keys).1;
        Price { steps: price.steps * if axes == self.top { 0.85 } else { 1.15 }, ..price }
    }

    /// A phase's splitters and descent.
    fn moves(&self, axes: usize, floor: usize, keys: f64, sample: f64) -> Price {
        let prices = &self.prices;
        let splitters = prices.broadcast(axes, self.splitters(axes, floor));
        let load = keys / prices.nodes(axes);
        let crowded = self.fullest(axes, floor, keys, sample) / prices.nodes(floor);
        let queued = prices.descent(floor..axes, load).queued;
        let descent = Price { queued, ..prices.descent(floor..axes, load.midpoint(crowded)) };
        if axes < self.top {
            return splitters + descent;
        }
        // The first phase also pays for the way to a random node, and for the offsets that it makes needful.
        let scatter = prices.scatter(axes, keys);
        let hidden = Price { steps: -0.5 * scatter.steps.min(descent.steps), ..Price::default() };
        splitters + scatter + descent + hidden + prices.scan(axes)
    }

    /// The splitters that a node hears in a phase.
    fn splitters(&self, axes: usize, floor: usize) -> f64 {
        self.prices.view.radices()[floor..axes].iter().map(|&radix| radix as f64 - 1.0).sum()
    }

    /// The last routing, if the fullest last block has these axes and keys. A few more at a node do no harm.
    fn route(&self, axes: usize, keys: f64) -> Price {
        let prices = &self.prices;
        let excess = (keys / prices.nodes(axes) - prices.width - 4.0).max(0.0);
        let queued = prices.valiant(self.top, self.count / prices.nodes(self.top)).queued;
        Price { queued, ..prices.valiant(self.top, prices.width + 0.5 * excess) }
    }

    /// The keys that the fullest bucket is likely to get. A bucket's size is a sum of the gaps in the sample.
    fn fullest(&self, axes: usize, floor: usize, keys: f64, sample: f64) -> f64 {
        let buckets = self.prices.nodes(axes) / self.prices.nodes(floor);
        // Only some of the other blocks are full enough to compete.
        let rivals = 0.4 * (self.prices.nodes(self.top) / self.prices.nodes(axes)).ln();
        let rarity = (buckets.ln() + rivals) * buckets / sample * (1.0 - sample / keys).max(0.0);
        keys.min(keys / buckets * (1.0 + (2.0 * rarity).sqrt() + 0.3 * rarity))
    }
}
