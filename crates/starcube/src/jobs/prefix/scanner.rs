//! Scanning columns of numbers, each as one lane of a pipeline (Lemma 3.2).
//!
//! The lanes of a scan share one type, so the columns travel in the narrowest form that is exact for all.

use super::fixed::{Fixed, Format, MOST_WORDS};
use super::numbers::Numbers;
use crate::jobs::deal::Deal;
use crate::{Error, Ledger, Op, Packet, Result, Scan, Simulator};
use rayon::prelude::*;
use starcube_core::SimulatorExt;

pub(super) struct Scanner<'a> {
    pub(super) sim: &'a Simulator,
    pub(super) deal: &'a Deal,
    pub(super) scan: Scan,
    /// Each column's own.
    pub(super) formats: &'a [Format],
}

type Scanned<T> = Result<(Vec<T>, Ledger)>;

/// The words of a value in columns of these `formats`.
pub(super) fn words(formats: &[Format]) -> usize {
    formats.iter().map(|format| format.words).max().unwrap_or(1)
}

impl Scanner<'_> {
    pub(super) fn run(&self, op: Op, columns: Vec<Numbers>) -> Scanned<Numbers> {
        let floats: Vec<_> = columns.iter().map(|column| matches!(column, Numbers::Float(_))).collect();
        match (op, words(self.formats)) {
            (Op::Sum, 2) if floats.contains(&true) => self.sum_fixed::<2>(columns, &floats),
            (Op::Sum, 4) => self.sum_fixed::<4>(columns, &floats),
            (Op::Sum, MOST_WORDS) => self.sum_fixed::<MOST_WORDS>(columns, &floats),
            _ if !floats.contains(&false) => self.bound_floats(op, columns),
            (_, words) => self.on_integers(op, columns, &floats, words),
        }
    }

    fn bound_floats(&self, op: Op, columns: Vec<Numbers>) -> Scanned<Numbers> {
        let lists = columns.into_iter().filter_map(Numbers::into_floats).collect();
        // Keeping the first of equals decides between 0.0 and -0.0 in the same way on every schedule.
        let (lists, ledger) = match op {
            Op::Min => self.scan(lists, f64::INFINITY, |a, b| if b < a { b } else { a }),
            _ => self.scan(lists, f64::NEG_INFINITY, |a, b| if b > a { b } else { a }),
        }?;
        Ok((lists.into_iter().map(Numbers::Float).collect(), ledger))
    }

    /// Floats among the columns are only compared, and travel as integers that order as they do.
    fn on_integers(&self, op: Op, columns: Vec<Numbers>, floats: &[bool], words: usize) -> Scanned<Numbers> {
        let (scanned, ledger): (Vec<_>, _) = if words == 1 {
            let lists = columns.into_iter().map(Numbers::into_narrow).collect();
            let (lists, ledger) = match op {
                Op::Sum => self.scan(lists, 0, |a, b| a + b),
                Op::Min => self.scan(lists, i64::MAX, i64::min),
                Op::Max => self.scan(lists, i64::MIN, i64::max),
            }?;
            (lists.into_iter().map(Numbers::Int).collect(), ledger)
        } else {
            let lists = columns.into_iter().map(Numbers::into_wide).collect();
            let (lists, ledger) = match op {
                Op::Sum => self.scan(lists, 0, |a, b| a + b),
                Op::Min => self.scan(lists, i128::MAX, i128::min),
                Op::Max => self.scan(lists, i128::MIN, i128::max),
            }?;
            (lists.into_iter().map(Numbers::Wide).collect(), ledger)
        };
        let restore = |(lane, column): (usize, Numbers)| match floats[lane] {
            true => column.ordered_as_floats(),
            false => self.integers(lane, column),
        };
        Ok((scanned.into_iter().enumerate().map(restore).collect(), ledger))
    }

    fn sum_fixed<const WORDS: usize>(&self, columns: Vec<Numbers>, floats: &[bool]) -> Scanned<Numbers> {
        let fix = |(column, format): (Numbers, &Format)| match column {
            Numbers::Float(keys) => {
                keys.into_par_iter().map(|key| Fixed::from_float(key, format.scale)).collect()
            }
            integers => integers.into_wide().into_iter().map(Fixed::<WORDS>::from_integer).collect(),
        };
        let lists = columns.into_iter().zip(self.formats).map(fix).collect();
        let (lists, ledger) = self.scan(lists, Fixed::ZERO, Fixed::plus)?;
        let restore = |(lane, sums): (usize, Vec<Fixed<WORDS>>)| {
            if !floats[lane] {
                return Ok(
                    self.integers(lane, Numbers::Wide(sums.into_iter().map(Fixed::to_integer).collect()))
                );
            }
            let scale = self.formats[lane].scale;
            self.finite(sums.into_par_iter().map(|sum| sum.to_float(scale)).collect())
        };
        Ok((lists.into_iter().enumerate().map(restore).collect::<Result<_>>()?, ledger))
    }

    /// A lane's results, as narrow as they would be if it were scanned alone.
    fn integers(&self, lane: usize, column: Numbers) -> Numbers {
        if self.formats[lane].words == 1 { Numbers::Int(column.into_narrow()) } else { column }
    }

    fn finite(&self, sums: Vec<f64>) -> Result<Numbers> {
        let first = self.deal.own_slots().start + 1;
        let overflow = sums.iter().position(|sum| sum.is_infinite()).map(|key| first + key);
        match self.sim.team().reduce(overflow, Option::or)? {
            Some(key) => Err(Error::Input(format!("the sum overflows a float at key {key}; scale the keys"))),
            None => Ok(Numbers::Float(sums)),
        }
    }

    fn scan<T: Packet + PartialEq>(
        &self,
        lists: Vec<Vec<T>>,
        identity: T,
        combine: impl Fn(T, T) -> T + Sync,
    ) -> Scanned<Vec<T>> {
        let lanes = lists.len();
        let mut cells = interleave(lists);
        let filled = cells.len();
        let slots = self.deal.own_slots().len() * lanes;
        cells.reserve_exact(slots - filled);
        cells.resize(slots, identity);
        let (_, ledger) = self.sim.run(&mut cells, |m, x| m.scan(self.scan, x, lanes, identity, combine))?;
        cells.truncate(filled);
        Ok((separate(cells, lanes), ledger))
    }
}

/// The first of each list, then the second of each, and so on. A single list stays where it is.
fn interleave<T: Copy>(mut lists: Vec<Vec<T>>) -> Vec<T> {
    if lists.len() == 1 {
        return lists.remove(0);
    }
    (0..lists[0].len() * lists.len()).map(|cell| lists[cell % lists.len()][cell / lists.len()]).collect()
}

fn separate<T: Copy>(cells: Vec<T>, lanes: usize) -> Vec<Vec<T>> {
    if lanes == 1 {
        return vec![cells];
    }
    (0..lanes).map(|lane| cells.iter().skip(lane).step_by(lanes).copied().collect()).collect()
}
