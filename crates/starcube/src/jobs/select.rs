//! The select job.

use super::deal::{Deal, Footprint, afford_trace};
use super::keys::{Dealt, Input};
use super::records::{Narrow, OnRecords, Words, deal_records, with_records};
use super::report::{Report, audited, fingerprint, needs_witness, witnessed};
use crate::grid::{self, Record, estimate};
use crate::trace::{Event, Item, Job};
use crate::{Error, Key, Random, Result, Scan, Simulator};
use starcube_core::ranks::Parts;

/// A selection of keys by rank, with [`grid::select_many`]. Ranks count from 1, smallest first.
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
        Self { wanted: Wanted::Ranks(ranks.into_iter().collect()), scan: None }
    }

    /// Selects the lower median: rank ⌈keys / 2⌉.
    pub fn median() -> Self {
        Self { wanted: Wanted::Median, scan: None }
    }

    /// Selects the `parts` - 1 keys that cut the input into equal parts: ranks ⌈j keys / parts⌉.
    pub fn quantiles(parts: u64) -> Self {
        Self { wanted: Wanted::Quantiles(parts), scan: None }
    }

    /// Chooses the scan. By default it is the one with the fewest steps.
    #[must_use]
    pub fn scan(self, scan: impl Into<Option<Scan>>) -> Self {
        Self { scan: scan.into(), ..self }
    }

    /// Refuses now what [`Self::run`] would refuse for this many keys, before they are made.
    pub fn check(&self, sim: &Simulator, keys: usize) -> Result {
        let sim = &sim.with_grid()?;
        self.plan(sim, keys)?.afford::<Narrow>(sim)
    }

    /// Selects among `keys`.
    pub fn run<K: Key>(&self, sim: &Simulator, keys: &[K]) -> Result<Selected<K>> {
        if needs_witness(sim) {
            return witnessed(sim, keys, &|sim, keys| self.run(sim, keys), |selected| &selected.report);
        }
        let (sim, given) = (&sim.with_grid()?, Parts::new(sim.team(), keys.len())?);
        let plan = self.plan(sim, given.total())?;
        let keys = &Dealt::new(sim, &given, keys)?;
        let (origins, report) = with_records(keys, &Run { sim, plan: &plan, keys })?;
        Ok(Selected { ranks: plan.ranks, values: keys.fetch(&origins)?, origins, report })
    }

    fn plan(&self, sim: &Simulator, keys: usize) -> Result<Plan> {
        let (deal, count) = (Deal::new(sim, keys)?, keys as u64);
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
        let scan = self.scan.map_or_else(|| estimate::cheapest_scan(&deal.view, 2 * ranks.len(), 1), Ok)?;
        deal.view.scan_cost(scan, 0, 1, 1)?;
        Ok(Plan { deal, ranks, scan })
    }
}

/// Beyond this, sorting is the way.
const MOST_PARTS: u64 = 10_000;

struct Plan {
    deal: Deal,
    ranks: Vec<u64>,
    scan: Scan,
}

impl Plan {
    fn afford<R>(&self, sim: &Simulator) -> Result {
        let (deal, record) = (&self.deal, size_of::<R>());
        // The widest scan is the pivots', in the whole grid, or the ranking's, in one copy of the sample.
        let capacity = grid::sample_capacity(&deal.view, deal.axes());
        let sample = grid::Layout::new(&deal.view, deal.axes(), capacity.min(deal.keys));
        let ranking = sample.lanes / (deal.view.points() / deal.view.block_size(sample.home));
        let lanes = (2 * self.ranks.len()).min(capacity).max(ranking);
        let audit = (lanes + deal.axes()) * 3 * (record + 8);
        deal.afford(
            sim,
            "selection",
            &Footprint { key: 8, slot: 2 * record + 16, node: 2 * record + 1, audit },
        )?;
        if !sim.is_tracing() {
            return Ok(());
        }
        let estimate = estimate::select(
            &deal.view,
            self.scan,
            deal.axes(),
            deal.keys as u64,
            &self.ranks,
            Random::new(0),
        )?;
        afford_trace(sim, estimate, deal.keys)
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
        let Plan { deal, ranks, scan } = self.plan;
        self.plan.afford::<R>(self.sim)?;
        deal.trace_start(self.sim, Job::Select(ranks), |i| self.keys.number(i))?;
        audited(self.sim, 0.0, |sim| {
            let mut cells = deal_records(deal.own_slots(), record);
            let (found, ledger) =
                sim.run(&mut cells, |m, keys| grid::select_many(m, *scan, keys, deal.keys as u64, ranks))?;
            let origins: Vec<_> = found.iter().filter_map(R::item).map(|origin| origin as usize).collect();
            // Every node has the answer. The last is where a chain scan's totals first meet.
            let node = deal.node_of(deal.slots() - 1);
            origins
                .iter()
                .try_for_each(|&origin| sim.record(Event::End(Item::new(origin as u64, node, None))))?;
            let answer = [fingerprint(&origins, |&i| i as u64), self.keys.fingerprint_at(&origins)?];
            Ok((origins, Report::new("sample", Some(*scan), &ledger, &answer)))
        })
    }
}
