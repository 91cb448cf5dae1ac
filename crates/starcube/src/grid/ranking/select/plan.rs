//! Choosing a selection's rounds: the cheapest by forecast, for the keys that are still alive.

use super::MARGIN;
use crate::grid::forecast::Forecast;
use crate::grid::ranking::Ranking;
use crate::grid::ranking::prices::{Price, Prices, grade, sample_sizes, size};
use crate::{Result, Scan, View};
use std::collections::HashMap;

/// The pivots that a round may put round each target. They share a broadcast and a scan, so a few cost little.
const PIVOTS: [usize; 5] = [2, 4, 7, 11, 17];

/// The hops that a spread may take for each slot, which bounds the host's time and its queues.
const MOST_HOPS: f64 = 32.0;

/// The hops that it may take in any case.
const FEW_HOPS: f64 = (1 << 24) as f64;

/// A sample that is allowed on any grid.
const SMALL_SAMPLE: f64 = 32.0;

/// What one round will do.
pub(super) struct Round {
    /// The chance that a key joins the sample.
    pub(super) chance: f64,
    pub(super) scatters: bool,
    pub(super) ranking: Ranking,
    /// The pivots for each target, unless all the keys are ranked.
    pub(super) pivots: Option<usize>,
}

/// What to do with some live keys, and the price of that and all later rounds.
#[derive(Clone, Copy)]
struct Choice {
    /// The sample and the pivots for each target, unless all the keys are ranked.
    round: Option<(f64, usize)>,
    price: Price,
}

/// Plans the rounds of a selection. Every node can do the same.
pub(crate) struct Planner<'a> {
    prices: Prices<'a>,
    axes: usize,
    count: u64,
    turns: usize,
    in_a_turn: usize,
    /// The most values that a node may hear in one spread.
    most_heard: f64,
    /// The samples that may be drawn, each with the price of ranking it. They ascend.
    samples: Vec<(f64, Price)>,
    /// By the grade of the live keys.
    choices: HashMap<i32, Choice>,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(
        view: &'a View,
        scan: Scan,
        axes: usize,
        width: usize,
        count: u64,
        targets: usize,
    ) -> Result<Self> {
        let prices = Prices::new(view, scan, axes, width)?;
        let most_heard = (MOST_HOPS * prices.width).max(FEW_HOPS / prices.nodes(axes));
        let samples = sample_sizes(1.0, 2.0 * count as f64).map(|size| (size, prices.ranking(axes, size).1));
        let samples =
            samples.take_while(|&(size, price)| size <= SMALL_SAMPLE || price.queued <= most_heard).collect();
        let choices = HashMap::new();
        let mut planner =
            Self { prices, axes, count, turns: 1, in_a_turn: targets.max(1), most_heard, samples, choices };
        // Too many targets leave no key out, and then they take turns.
        while planner.in_a_turn > 1 && planner.choose(grade(count as f64)).price.steps.is_infinite() {
            planner.turns *= 2;
            planner.in_a_turn = targets.div_ceil(planner.turns);
            planner.choices.clear();
        }
        planner.turns = targets.div_ceil(planner.in_a_turn);
        Ok(planner)
    }

    /// The targets that share their rounds.
    pub(super) fn in_a_turn(&self) -> usize {
        self.in_a_turn
    }

    /// What the whole selection is likely to cost.
    pub(crate) fn forecast(&mut self) -> Forecast {
        let price = self.choose(grade(self.count as f64)).price;
        let turns = self.turns as f64;
        let hops = turns * self.prices.nodes(self.axes) * (price.queued + price.scanned);
        Forecast {
            steps: turns * price.steps,
            hops,
            work: turns * self.prices.nodes(self.axes) * price.queued,
        }
    }

    pub(super) fn round(&mut self, alive: u64) -> Round {
        let keys = alive as f64;
        let round = self.choose(grade(keys)).round;
        let sample = round.map_or(size(grade(keys)), |(sample, _)| sample);
        Round {
            chance: round.map_or(1.0, |_| sample / keys),
            scatters: self.scatters(grade(keys)),
            ranking: self.prices.ranking(self.axes, sample).0,
            pivots: round.map(|(_, pivots)| pivots),
        }
    }

    /// Whether the live keys may lie in a small part of the block.
    fn scatters(&self, keys_grade: i32) -> bool {
        size(keys_grade) < 0.5 * self.prices.width * self.prices.nodes(self.axes)
    }

    fn choose(&mut self, keys_grade: i32) -> Choice {
        if let Some(&choice) = self.choices.get(&keys_grade) {
            return choice;
        }
        let keys = size(keys_grade);
        let targets = self.in_a_turn as f64;
        let mut best = Choice { round: None, price: Price::NEVER };
        for index in 0..self.samples.len() {
            let (sample, mut ranked) = self.samples[index];
            if self.scatters(keys_grade) {
                ranked = ranked + self.prices.scatter(self.axes, sample);
            }
            if sample >= keys {
                let price = ranked + self.prices.broadcast(self.axes, targets);
                if targets <= self.most_heard && price.weight() < best.price.weight() {
                    best = Choice { round: None, price };
                }
                break;
            }
            for per_target in PIVOTS {
                let pivots = sample.min(targets * per_target as f64);
                let gap = (MARGIN * sample.sqrt() + 2.0) / (per_target - 1) as f64;
                let surviving = targets * (gap + 1.0) / sample;
                if surviving > 0.5 || pivots > self.most_heard {
                    continue;
                }
                let counted = self.prices.histogram(self.axes, pivots + 1.0, keys as u64);
                let round = ranked + self.prices.broadcast(self.axes, pivots) + counted;
                // A plan that only just works would often need one more round.
                let price = round + self.choose(grade(1.2 * keys * surviving)).price;
                if price.weight() < best.price.weight() {
                    best = Choice { round: Some((sample, per_target)), price };
                }
            }
        }
        self.choices.insert(keys_grade, best);
        best
    }
}
