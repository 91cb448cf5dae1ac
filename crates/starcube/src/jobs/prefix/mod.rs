//! The prefix job. For an operator of your own, use [`Machine::scan`](crate::Machine::scan).

mod fixed;
mod numbers;

pub use numbers::Numbers;

use super::deal::{Deal, Footprint, admit};
use super::keys::{check_order, refuse_keys};
use super::report::{Report, audited, needs_witness, witnessed};
use super::unlimited::unlimited;
use crate::grid::estimate;
use crate::trace::{Event, Item, Job};
use crate::{Error, Ledger, Number, Packet, Result, Scan, Simulator};
use fixed::{Fixed, Format, MOST_WORDS};
use numbers::with_list;
use rayon::prelude::*;
use starcube_core::needs::Needs;
use starcube_core::ranks::Parts;
use starcube_core::{Prices, SimulatorExt};

/// What a [`Prefix`] accumulates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Op {
    /// Exact: integers never wrap, and each sum of floats is rounded once.
    #[default]
    Sum,
    /// The least so far.
    Min,
    /// The greatest so far.
    Max,
}

impl Op {
    /// Every operator.
    pub const ALL: &[Self] = &[Self::Sum, Self::Min, Self::Max];

    /// The name that the command uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Min => "min",
            Self::Max => "max",
        }
    }
}

/// A running sum, minimum or maximum.
///
/// ```
/// use starcube::{Number, Numbers, Op, Prefix, Simulator};
///
/// let sums = Prefix::new(Op::Sum).run(&Simulator::new("cube:2".parse()?), vec![3, 1, 4])?;
/// assert_eq!((sums.values, sums.total), (Numbers::Int(vec![3, 4, 8]), Number::Int(8)));
/// # Ok::<(), starcube::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Prefix {
    op: Op,
    scan: Option<Scan>,
}

/// The result of a [`Prefix`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prefixes {
    /// For each key that this process gave, the result up to and including it.
    pub values: Numbers,
    /// The result over all keys.
    pub total: Number,
    /// What it cost.
    pub report: Report,
}

impl Prefix {
    /// A prefix under `op`, by the scan with the fewest steps.
    pub fn new(op: Op) -> Self {
        Self { op, scan: None }
    }

    /// Chooses the scan.
    #[must_use]
    pub fn scan(self, scan: impl Into<Option<Scan>>) -> Self {
        Self { scan: scan.into(), ..self }
    }

    /// Refuses now what [`Self::run`] would refuse for this many keys, before they are made.
    pub fn check(&self, sim: &Simulator, keys: usize) -> Result {
        let sim = &sim.with_grid()?;
        self.plan(sim, &Deal::new(sim, keys)?, 1).map(drop)
    }

    /// What [`Self::run`] would take for this many keys, whether or not they fit in memory. Floats take more.
    pub fn estimate(&self, sim: &Simulator, keys: usize) -> Result<crate::Estimate> {
        let sim = &unlimited(&sim.with_grid()?)?;
        Ok(self.choose(sim, &Deal::new(sim, keys)?, 1)?.1.estimate(sim.setting()))
    }

    /// Scans `keys`, in place where it can.
    pub fn run(&self, sim: &Simulator, keys: impl Into<Numbers>) -> Result<Prefixes> {
        self.run_on(sim, keys.into())
    }

    fn run_on(&self, sim: &Simulator, keys: Numbers) -> Result<Prefixes> {
        let given = Parts::new(sim.team(), keys.len())?;
        keys.agree(&given)?;
        if needs_witness(sim) {
            return with_list!(&keys, |keys| {
                witnessed(sim, keys, &|sim, keys| self.run(sim, keys.to_vec()), |sums| &sums.report)
            });
        }
        let sim = &sim.with_grid()?;
        let (deal, dealt) = (Deal::new(sim, given.total())?, sim.dealt(given.total()));
        let format = self.format(&given, &keys)?;
        let scan = self.plan(sim, &deal, format.words)?;
        let mut keys = keys.recut(&given, &dealt)?;
        deal.trace_start(sim, Job::Prefix(self.op.name()), |i| keys.get(i))?;

        let mut runs_left = 1 + usize::from(sim.is_auditing());
        let (values, report) = audited(sim, 2.0 * deal.slots() as f64, |sim| {
            runs_left -= 1;
            let keys =
                if runs_left > 0 { keys.clone() } else { std::mem::replace(&mut keys, Numbers::Int(vec![])) };
            let (values, ledger) = Scanner { sim, deal: &deal, scan }.run(self.op, keys, format)?;
            for (i, value) in values.iter().enumerate().take_while(|_| sim.is_tracing()) {
                sim.record(Event::End(Item::new(i as u64, deal.node_of(i), Some(value))))?;
            }
            let report = Report::new(scan.name(), None, &ledger, &[values.fingerprint(&dealt)?]);
            Ok((values, report))
        })?;
        let total = values.last(&dealt)?.unwrap_or(Number::Int(0));
        Ok(Prefixes { values: values.recut(&dealt, &given)?, total, report })
    }

    /// The width that no partial result can outgrow.
    fn format(&self, parts: &Parts, keys: &Numbers) -> Result<Format> {
        let words = |words| Ok(Format { scale: 0, words });
        match (keys, self.op) {
            (Numbers::Int(keys), Op::Sum) => {
                let bound: u128 = keys.par_iter().map(|key| u128::from(key.unsigned_abs())).sum();
                let bound = parts.team().reduce(bound, u128::saturating_add)?;
                words(if bound <= i64::MAX as u128 { 1 } else { 2 })
            }
            (Numbers::Wide(keys), Op::Sum) => {
                let bound = keys.iter().try_fold(0i128, |sum, key| sum.checked_add(key.checked_abs()?));
                let bound = parts.team().reduce(bound, |a, b| a?.checked_add(b?))?;
                bound.map_or(Err(Error::Input("the sum may overflow 128 bits; use floats".into())), |_| {
                    words(2)
                })
            }
            (Numbers::Float(keys), Op::Sum) => {
                refuse_keys(
                    parts,
                    keys,
                    |key| !key.is_finite(),
                    "is NaN or infinite, and has no sum; leave it out",
                )?;
                let format = Format::of(parts, keys)?;
                let words = [2, 4].into_iter().find(|&words| format.words <= words).unwrap_or(MOST_WORDS);
                Ok(Format { words, ..format })
            }
            (Numbers::Float(keys), _) => check_order(parts, keys).and(words(1)),
            (Numbers::Int(_), _) => words(1),
            (Numbers::Wide(_), _) => words(2),
        }
    }

    fn plan(&self, sim: &Simulator, deal: &Deal, words: usize) -> Result<Scan> {
        let (scan, needs) = self.choose(sim, deal, words)?;
        admit(sim, "prefix", &needs).map(|()| scan)
    }

    /// The scan for values of so many `words`, and what it takes.
    fn choose(&self, sim: &Simulator, deal: &Deal, words: usize) -> Result<(Scan, Needs)> {
        let scan = self.scan.map_or_else(|| estimate::cheapest_scan(&deal.view, 1, words), Ok)?;
        let hops = deal.view.scan_cost(scan, deal.axes(), 1, words)?.hops as f64;
        let value = 8 * words;
        let audit = (deal.axes() + 10) * value + 8 * deal.width;
        let footprint = Footprint { key: if words > 1 { 16 } else { 0 }, slot: value, node: 0, audit };
        Ok((scan, deal.needs(sim, &footprint, hops, 0.0)))
    }
}

struct Scanner<'a> {
    sim: &'a Simulator,
    deal: &'a Deal,
    scan: Scan,
}

impl Scanner<'_> {
    fn run(&self, op: Op, keys: Numbers, Format { scale, words }: Format) -> Result<(Numbers, Ledger)> {
        match (op, keys) {
            (Op::Sum, Numbers::Int(keys)) if words == 1 => self.scan(keys, 0, |a, b| a + b, Numbers::Int),
            (Op::Sum, Numbers::Int(keys)) => {
                self.scan(keys.into_iter().map(i128::from).collect(), 0, |a, b| a + b, Numbers::Wide)
            }
            (Op::Sum, Numbers::Wide(keys)) => self.scan(keys, 0, |a, b| a + b, Numbers::Wide),
            (Op::Sum, Numbers::Float(keys)) => match words {
                2 => self.sum_floats::<2>(keys, scale),
                4 => self.sum_floats::<4>(keys, scale),
                _ => self.sum_floats::<MOST_WORDS>(keys, scale),
            },
            (Op::Min, Numbers::Int(keys)) => self.scan(keys, i64::MAX, i64::min, Numbers::Int),
            (Op::Max, Numbers::Int(keys)) => self.scan(keys, i64::MIN, i64::max, Numbers::Int),
            (Op::Min, Numbers::Wide(keys)) => self.scan(keys, i128::MAX, i128::min, Numbers::Wide),
            (Op::Max, Numbers::Wide(keys)) => self.scan(keys, i128::MIN, i128::max, Numbers::Wide),
            // Keeping the first of equals decides between 0.0 and -0.0 in the same way on every schedule.
            (Op::Min, Numbers::Float(keys)) => {
                self.scan(keys, f64::INFINITY, |a, b| if b < a { b } else { a }, Numbers::Float)
            }
            (Op::Max, Numbers::Float(keys)) => {
                self.scan(keys, f64::NEG_INFINITY, |a, b| if b > a { b } else { a }, Numbers::Float)
            }
        }
    }

    fn sum_floats<const WORDS: usize>(&self, keys: Vec<f64>, scale: i32) -> Result<(Numbers, Ledger)> {
        let fixed = keys.into_par_iter().map(|key| Fixed::<WORDS>::from_float(key, scale)).collect();
        let round = |sums: Vec<Fixed<WORDS>>| sums.into_par_iter().map(|sum| sum.to_float(scale)).collect();
        let (sums, ledger): (Vec<f64>, _) = self.scan(fixed, Fixed::ZERO, Fixed::plus, round)?;
        let first = self.deal.own_slots().start + 1;
        match self
            .sim
            .team()
            .reduce(sums.iter().position(|sum| sum.is_infinite()).map(|key| first + key), Option::or)?
        {
            Some(key) => Err(Error::Input(format!("the sum overflows a float at key {key}; scale the keys"))),
            None => Ok((Numbers::Float(sums), ledger)),
        }
    }

    fn scan<T: Packet + PartialEq, R>(
        &self,
        mut cells: Vec<T>,
        identity: T,
        combine: impl Fn(T, T) -> T + Sync,
        wrap: impl FnOnce(Vec<T>) -> R,
    ) -> Result<(R, Ledger)> {
        let (keys, slots) = (cells.len(), self.deal.own_slots().len());
        cells.reserve_exact(slots - keys);
        cells.resize(slots, identity);
        let (_, ledger) = self.sim.run(&mut cells, |m, x| m.scan(self.scan, x, 1, identity, combine))?;
        cells.truncate(keys);
        Ok((wrap(cells), ledger))
    }
}
