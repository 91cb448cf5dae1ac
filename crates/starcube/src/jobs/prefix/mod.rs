//! The prefix job. For an operator of your own, use [`Machine::scan`](crate::Machine::scan).

mod fixed;
mod numbers;
mod scanner;

pub use numbers::Numbers;

use super::deal::{Deal, Footprint, admit};
use super::keys::{check_order, refuse_keys};
use super::report::{Report, audited, needs_witness, witnessed_by};
use super::unlimited::unlimited;
use crate::grid::forecast;
use crate::trace::{Event, Item, Job};
use crate::{Error, Estimate, Number, Result, Scan, Simulator};
use fixed::{Format, MOST_WORDS};
use rayon::prelude::*;
use scanner::Scanner;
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

/// The result of [`Prefix::run_columns`]. Its lists are in the order of the columns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColumnPrefixes {
    /// For each key that this process gave, the result up to and including it.
    pub values: Vec<Numbers>,
    /// The results over all keys.
    pub totals: Vec<Number>,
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
        self.admit(sim, &Deal::new(sim, keys)?, 1, 1).map(drop)
    }

    /// What it would take to scan so many `columns` of this many `keys`, whether or not they fit in memory.
    /// Floats take more.
    pub fn estimate(&self, sim: &Simulator, keys: usize, columns: usize) -> Result<Estimate> {
        let sim = &unlimited(&sim.with_grid()?)?;
        Ok(self.plan(sim, &Deal::new(sim, keys)?, columns.max(1), 1)?.1.estimate(sim.setting()))
    }

    /// Scans `keys`, in place where it can.
    pub fn run(&self, sim: &Simulator, keys: impl Into<Numbers>) -> Result<Prefixes> {
        let ColumnPrefixes { mut values, totals, report } = self.run_columns(sim, vec![keys.into()])?;
        Ok(Prefixes { values: values.remove(0), total: totals[0], report })
    }

    /// Scans several `columns` of one length at once. They follow one another over the links, so that n columns
    /// on `star:n` take O(n²) steps, as one does by the paper's scan (Lemma 3.2).
    ///
    /// ```
    /// use starcube::{Number, Op, Prefix, Simulator};
    ///
    /// let columns = vec![vec![3, 1, 4].into(), vec![0.5, 0.25, 1.0].into()];
    /// let sums = Prefix::new(Op::Sum).run_columns(&Simulator::new("star:3".parse()?), columns)?;
    /// assert_eq!(sums.totals, [Number::Int(8), Number::Float(1.75)]);
    /// # Ok::<(), starcube::Error>(())
    /// ```
    pub fn run_columns(&self, sim: &Simulator, columns: Vec<Numbers>) -> Result<ColumnPrefixes> {
        let given = Parts::new(sim.team(), common_length(sim, &columns)?)?;
        columns.iter().try_for_each(|column| column.agree(&given))?;
        if needs_witness(sim) {
            let whole = columns.iter().map(|column| column.gathered(sim.team())).collect::<Result<_>>()?;
            return witnessed_by(
                sim,
                columns,
                whole,
                &|sim, columns| self.run_columns(sim, columns),
                |sums| &sums.report,
            );
        }
        let sim = &sim.with_grid()?;
        let deal = &Deal::new(sim, given.total())?;
        let dealt = sim.dealt(given.total());
        let formats =
            &columns.iter().map(|column| self.format(&given, column)).collect::<Result<Vec<_>>>()?;
        let scan = self.admit(sim, deal, columns.len(), scanner::words(formats))?;
        let mut columns = Numbers::recut_all(columns, &given, &dealt)?;
        // A trace has one value for each key, so it lists the first column. Its hops are those of all.
        deal.trace_start(sim, Job::Prefix(self.op.name()), |i| columns[0].get(i))?;

        let mut runs_left = 1 + usize::from(sim.is_auditing());
        let work = 2.0 * deal.slots() as f64 * columns.len() as f64;
        let (values, report) = audited(sim, work, |sim| {
            runs_left -= 1;
            let columns = if runs_left > 0 { columns.clone() } else { std::mem::take(&mut columns) };
            let (values, ledger) = Scanner { sim, deal, scan, formats }.run(self.op, columns)?;
            for (i, value) in values[0].iter().enumerate().take_while(|_| sim.is_tracing()) {
                sim.record(Event::End(Item::new(i as u64, deal.node_of(i), Some(value))))?;
            }
            let answer =
                values.iter().map(|column| column.fingerprint(&dealt)).collect::<Result<Vec<_>>>()?;
            Ok((values, Report::new(scan.name(), None, &ledger, &answer)))
        })?;
        let total = |column: &Numbers| Ok(column.last(&dealt)?.unwrap_or(Number::Int(0)));
        let totals = values.iter().map(total).collect::<Result<_>>()?;
        Ok(ColumnPrefixes { values: Numbers::recut_all(values, &dealt, &given)?, totals, report })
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

    fn admit(&self, sim: &Simulator, deal: &Deal, lanes: usize, words: usize) -> Result<Scan> {
        let (scan, needs) = self.plan(sim, deal, lanes, words)?;
        admit(sim, "prefix", &needs).map(|()| scan)
    }

    /// The scan for `lanes` columns of values of so many `words`, and what it takes.
    fn plan(&self, sim: &Simulator, deal: &Deal, lanes: usize, words: usize) -> Result<(Scan, Needs)> {
        let scan = self.scan.map_or_else(|| forecast::cheapest_scan(&deal.view, lanes, words), Ok)?;
        let hops = deal.view.scan_cost(scan, deal.axes(), lanes, words)?.hops as f64;
        let value = 8 * words * lanes;
        let audit = (deal.axes() + 10) * value + 8 * lanes * deal.width;
        // Only one column of single words is scanned in place.
        let key = if words * lanes > 1 { 16 * lanes } else { 0 };
        let footprint = Footprint { key, slot: value, node: 0, audit };
        Ok((scan, deal.needs(sim, &footprint, hops, 0.0)))
    }
}

/// The length of this rank's columns. Every rank must have as many, and at least one.
fn common_length(sim: &Simulator, columns: &[Numbers]) -> Result<usize> {
    let length = columns.first().map_or(0, Numbers::len);
    let odd_one = columns.iter().position(|column| column.len() != length);
    let own = (columns.len(), length, odd_one.map(|column| (column, columns[column].len())));
    for (count, length, odd_one) in sim.team().gather(own)? {
        if count == 0 || count != columns.len() {
            return Err(Error::Input(
                "give at least one column, and on several ranks the same columns on each".into(),
            ));
        } else if let Some((column, other)) = odd_one {
            return Err(Error::Input(format!(
                "column {} has {other} values, but column 1 has {length}; fill the shorter, or scan them one at a time",
                column + 1
            )));
        }
    }
    Ok(length)
}
