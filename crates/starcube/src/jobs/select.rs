//! The select job.

use super::deal::{Deal, Footprint, admit, is_too_large};
use super::keys::{Dealt, Input};
use super::records::{Narrow, OnRecords, Words, deal_records, with_records};
use super::report::{Report, audited, fingerprint, needs_witness, witnessed};
use super::sort::{self, Sort};
use crate::grid::forecast::{self, Forecast};
use crate::grid::{self, Record};
use crate::trace::{Event, Item, Job};
use crate::{Error, Key, Result, Scan, Simulator};
use starcube_core::needs::{Needs, nanos, routed_hop_nanos};
use starcube_core::ranks::Parts;
use starcube_core::{Prices, SimulatorExt};

/// A way to select. Each is randomized, always exact, and runs on any grid under either port model.
/// The paper is Rajasekaran and Wei, *Selection, Routing, and Sorting on the Star Graph*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SelectAlgo {
    /// The paper's (Theorems 4.1 and 4.2), repaired: [`grid::select_many`]. All-port on `star:n`, a few
    /// rounds of O(n²) steps, which the ranks share.
    Sample,
    /// Pivots from medians of medians, not in the paper: [`grid::select_by_medians`]. All-port on
    /// `star:n`, a few rounds of O(n) steps for each rank, if greedy routing takes O(n).
    Medians,
    /// Floyd and Rivest's, with samples ranked by multicast, not in the paper: [`grid::floyd_rivest_select`].
    /// All-port on `star:n`, two or three rounds of a few times n steps, which the ranks share.
    FloydRivest,
    /// Sorts the keys, as a default [`Sort`] does, which for many ranks takes the fewest steps. Each answer
    /// ends at the one node that its rank is dealt to, where the others tell every node.
    Sort,
}

impl SelectAlgo {
    /// Every algorithm.
    pub const ALL: &[Self] = &[Self::Sample, Self::Medians, Self::FloydRivest, Self::Sort];

    /// The name that the command uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sample => "sample",
            Self::Medians => "medians",
            Self::FloydRivest => "floyd-rivest",
            Self::Sort => "sort",
        }
    }
}

/// A selection of keys by rank. Ranks count from 1, smallest first. By default it takes the algorithm
/// and the scan with the fewest expected steps.
///
/// ```
/// use starcube::{Select, Simulator};
///
/// let sim = Simulator::new("torus:4x4".parse()?);
/// assert_eq!(Select::median().run(&sim, &[30, 10, 20, 10])?.values, [10]);
/// assert_eq!(Select::ranks([4, 1]).run(&sim, &[30, 10, 20, 10])?.origins, [0, 1]);
/// # Ok::<(), starcube::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Select {
    wanted: Wanted,
    algo: Option<SelectAlgo>,
    scan: Option<Scan>,
}

#[derive(Clone, Debug)]
enum Wanted {
    Ranks(Vec<u64>),
    Quantiles(u64),
    Median,
}

/// The result of a [`Select`]. Its lists are in the order asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selected<K> {
    /// The ranks.
    pub ranks: Vec<u64>,
    /// The keys with those ranks.
    pub values: Vec<K>,
    /// Their places in the input. Equal keys rank in input order.
    pub origins: Vec<usize>,
    /// What it cost.
    pub report: Report,
}

impl Select {
    /// Selects these ranks.
    pub fn ranks(ranks: impl IntoIterator<Item = u64>) -> Self {
        Self { wanted: Wanted::Ranks(ranks.into_iter().collect()), algo: None, scan: None }
    }

    /// Selects the lower median: rank ⌈keys / 2⌉.
    pub fn median() -> Self {
        Self { wanted: Wanted::Median, algo: None, scan: None }
    }

    /// Selects the `parts` - 1 keys that cut the input into equal parts: ranks ⌈j keys / parts⌉.
    pub fn quantiles(parts: u64) -> Self {
        Self { wanted: Wanted::Quantiles(parts), algo: None, scan: None }
    }

    /// Chooses the algorithm.
    #[must_use]
    pub fn algo(self, algo: impl Into<Option<SelectAlgo>>) -> Self {
        Self { algo: algo.into(), ..self }
    }

    /// Chooses the scan.
    #[must_use]
    pub fn scan(self, scan: impl Into<Option<Scan>>) -> Self {
        Self { scan: scan.into(), ..self }
    }

    /// Refuses now what [`Self::run`] would refuse for this many keys, before they are made.
    pub fn check(&self, sim: &Simulator, keys: usize) -> Result {
        let sim = &sim.with_grid()?;
        self.plan(sim, keys)?.afford::<Narrow>(sim)
    }

    /// What [`Self::run`] would take for this many keys, whether or not they fit in memory. Wide keys take more.
    pub fn estimate(&self, sim: &Simulator, keys: usize) -> Result<crate::Estimate> {
        let sim = &sim.with_grid()?;
        Ok(self.plan(sim, keys)?.needs::<Narrow>(sim)?.estimate(sim.setting()))
    }

    /// Selects among `keys`.
    pub fn run<K: Key>(&self, sim: &Simulator, keys: &[K]) -> Result<Selected<K>> {
        if needs_witness(sim) {
            return witnessed(sim, keys, &|sim, keys| self.run(sim, keys), |selected| &selected.report);
        }
        let sim = &sim.with_grid()?;
        let given = Parts::new(sim.team(), keys.len())?;
        let plan = self.plan(sim, given.total())?;
        let keys = &Dealt::new(sim, &given, keys)?;
        let (origins, report) = with_records(keys, &Run { sim, plan: &plan, keys })?;
        Ok(Selected { ranks: plan.ranks, values: keys.fetch(&origins)?, origins, report })
    }

    fn plan(&self, sim: &Simulator, keys: usize) -> Result<Plan> {
        let deal = Deal::new(sim, keys)?;
        let count = keys as u64;
        let ranks = match self.wanted {
            Wanted::Ranks(ref ranks) => ranks.clone(),
            Wanted::Median => vec![count.div_ceil(2)],
            Wanted::Quantiles(parts @ 2..=MOST_PARTS) => (1..parts)
                .map(|j| (u128::from(j) * u128::from(count)).div_ceil(parts.into()) as u64)
                .collect(),
            Wanted::Quantiles(parts) => {
                return Err(Error::Input(format!(
                    "quantiles cut the keys into 2 to {MOST_PARTS} parts, not {parts}"
                )));
            }
        };
        if ranks.is_empty() {
            return Err(Error::Input("there is nothing to select; give at least one rank".into()));
        }
        grid::check_ranks(&ranks, count)?;
        let scan = self.scan.map_or_else(|| forecast::cheapest_scan(&deal.view, 2 * ranks.len(), 1), Ok)?;
        deal.view.scan_cost(scan, 0, 1, 1)?;
        // The room for the keys alone, before a forecast takes any of its own.
        deal.afford(sim, "selection", &Footprint { key: 8, slot: 32, node: 0, audit: 0 })?;
        let may_sort = self.algo.map_or(ranks.len() > MOST_ANNOUNCED, |algo| algo == SelectAlgo::Sort);
        let sort = may_sort.then(|| Sort::new().scan(self.scan).plan(sim, keys)).transpose()?;
        let mut plan = Plan { deal, ranks, algo: self.algo.unwrap_or(SelectAlgo::Sample), scan, sort };
        if self.algo.is_none() {
            plan.choose(sim)?;
        }
        plan.sort.take_if(|_| plan.algo != SelectAlgo::Sort);
        Ok(plan)
    }
}

/// Beyond this, sorting is the way.
const MOST_PARTS: u64 = 10_000;

/// Up to this many ranks, a default selection tells every node the answers, and so does not sort.
const MOST_ANNOUNCED: usize = 8;

/// Beyond this many ranks `sample` and `medians` lose, and forecasting them would be slow.
const MOST_IN_TURN: usize = 64;

struct Plan {
    deal: Deal,
    ranks: Vec<u64>,
    algo: SelectAlgo,
    scan: Scan,
    /// The sort, if that is the algorithm.
    sort: Option<sort::Plan>,
}

impl Plan {
    /// Takes the algorithm with the fewest forecast steps, of those that fit in memory if any does.
    fn choose(&mut self, sim: &Simulator) -> Result {
        let few = self.ranks.len() <= MOST_IN_TURN;
        let is_rival = |algo: &&SelectAlgo| few || matches!(algo, SelectAlgo::FloydRivest | SelectAlgo::Sort);
        let mut ranked = Vec::new();
        for &algo in SelectAlgo::ALL.iter().filter(is_rival) {
            ranked.push((algo, self.forecast(algo)?.steps));
        }
        ranked.retain(|&(algo, _)| algo != SelectAlgo::Sort || self.sort.is_some());
        ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
        // The paper's takes the least memory, so it is the last resort for any number of ranks.
        for algo in ranked
            .iter()
            .filter(|(_, steps)| steps.is_finite())
            .map(|&(algo, _)| algo)
            .chain([SelectAlgo::Sample])
        {
            self.algo = algo;
            if !is_too_large(sim, &self.needs::<Narrow>(sim)?) {
                return Ok(());
            }
        }
        self.algo = ranked[0].0;
        Ok(())
    }

    fn forecast(&self, algo: SelectAlgo) -> Result<Forecast> {
        let Self { deal, ranks, scan, .. } = self;
        match algo {
            SelectAlgo::Sample => forecast::select_many(&deal.view, *scan, deal.keys as u64, ranks),
            SelectAlgo::Medians => forecast::medians(&deal.view, *scan, deal.keys as u64, deal.width, ranks),
            SelectAlgo::FloydRivest => {
                grid::ranking::select::forecast(&deal.view, *scan, deal.keys as u64, deal.width, ranks)
            }
            SelectAlgo::Sort => Ok(self.sort.as_ref().map_or(Forecast::NEVER, |sort| sort.forecast)),
        }
    }

    fn footprint(&self, record: usize) -> Footprint {
        let deal = &self.deal;
        if self.algo == SelectAlgo::Medians {
            let held = grid::medians::Round::bytes(&deal.view, deal.width, deal.keys as u64, record);
            let audit = (2 + deal.axes()) * 3 * (record + 8);
            return Footprint { key: 8, slot: 3 * record + 8, node: held, audit };
        }
        if self.algo == SelectAlgo::FloydRivest {
            let (held, audit) =
                grid::ranking::bytes(&deal.view, deal.width, deal.keys, record, deal.single_port);
            return Footprint { key: 8, slot: record, node: held, audit };
        }
        // The widest scan is the pivots', in the whole grid, or the ranking's, in one copy of the sample.
        let capacity = grid::sample_capacity(&deal.view, deal.axes());
        let sample = grid::Layout::new(&deal.view, deal.axes(), capacity.min(deal.keys));
        let ranking = sample.lanes / (deal.view.points() / deal.view.block_size(sample.home));
        let lanes = (2 * self.ranks.len()).min(capacity).max(ranking);
        let audit = (lanes + deal.axes()) * 3 * (record + 8);
        Footprint { key: 8, slot: 2 * record + 16, node: 2 * record + 1, audit }
    }

    fn afford<R>(&self, sim: &Simulator) -> Result {
        if let Some(sort) = &self.sort {
            return sort.afford::<R>(sim);
        }
        admit(sim, "selection", &self.needs::<R>(sim)?)
    }

    fn needs<R>(&self, sim: &Simulator) -> Result<Needs> {
        if let Some(sort) = self.sort.as_ref().filter(|_| self.algo == SelectAlgo::Sort) {
            return Ok(sort.needs::<R>(sim));
        }
        // Every key is looked at in each of a few rounds, which the paper's ranks share.
        let rounds = if self.algo == SelectAlgo::Medians {
            self.ranks.len()
        } else {
            1 + self.ranks.len().ilog2() as usize
        };
        let nanos = 2.0 * rounds as f64 * self.deal.slots() as f64 * nanos::KEY;
        let forecast = self.forecast(self.algo)?;
        let nanos = nanos + forecast.work * routed_hop_nanos(sim.setting());
        Ok(self.deal.needs(sim, &self.footprint(size_of::<R>()), forecast.hops, nanos))
    }
}

struct Run<'a> {
    sim: &'a Simulator,
    plan: &'a Plan,
    keys: &'a dyn Input,
}

impl OnRecords for Run<'_> {
    type Output = (Vec<usize>, Report);

    fn run_on_words(&self, words: Words) -> Result<Self::Output> {
        words.run(self)
    }

    fn run<R: Record>(&self, record: &(dyn Fn(usize) -> R + Sync)) -> Result<Self::Output> {
        let Plan { deal, ranks, algo, scan, sort } = self.plan;
        self.plan.afford::<R>(self.sim)?;
        deal.trace_start(self.sim, Job::Select(ranks), |i| self.keys.number(i))?;
        audited(self.sim, sort.as_ref().map_or(0.0, |sort| sort.forecast.work), |sim| {
            let mut cells = deal_records(deal.own_slots(), record);
            let count = deal.keys as u64;
            let (mut found, ledger) = sim.run(&mut cells, |m, keys| match (sort, algo) {
                (Some(sort), _) => sort.sort(m, keys).map(|()| Vec::new()),
                (_, SelectAlgo::Medians) => grid::select_by_medians(m, *scan, keys, count, ranks),
                (_, SelectAlgo::FloydRivest) => grid::floyd_rivest_select(m, *scan, keys, count, ranks),
                (_, SelectAlgo::Sample | SelectAlgo::Sort) => grid::select_many(m, *scan, keys, count, ranks),
            })?;
            // Unless they sorted, all nodes have the answer. The last is where a chain scan's totals first meet.
            let slot = |&rank: &u64| if sort.is_some() { rank as usize - 1 } else { deal.slots() - 1 };
            let slots: Vec<_> = ranks.iter().map(slot).collect();
            if sort.is_some() {
                found = sim.fetch(&cells, &slots)?;
            }
            let origins: Vec<_> = found.iter().filter_map(R::item).map(|origin| origin as usize).collect();
            for (&origin, &slot) in origins.iter().zip(&slots) {
                sim.record(Event::End(Item::new(origin as u64, deal.node_of(slot), None)))?;
            }
            let answer = [fingerprint(&origins, |&i| i as u64), self.keys.fingerprint_at(&origins)?];
            let scan = sort.as_ref().map_or(Some(*scan), sort::Plan::scan);
            Ok((origins, Report::new(algo.name(), scan, &ledger, &answer)))
        })
    }
}
