//! Handing over a command's whole result: to `--out`, from one rank or several, and to a calling program.

use super::Session;
use crate::error::Result;
use crate::rows::{Cell, Column, write_row};
use starcube::Simulator;
use starcube_core::SimulatorExt;
use starcube_io::output::Output;
use std::io::Write;
use std::ops::Range;

impl Session<'_> {
    /// Whether anyone wants the whole result.
    pub(crate) fn wants_rows(&self) -> bool {
        self.wants_out() || self.call.caller.wants_columns
    }

    pub(crate) fn wants_out(&self) -> bool {
        self.out.is_some() || self.funnelled
    }

    /// Writes the whole result to `--out`, and hands it to a caller that wants it.
    pub(crate) fn write_rows<'c, I: Iterator<Item: AsRef<[Cell<'c>]>>>(
        &mut self,
        header: impl IntoIterator<Item: Into<String>>,
        rows: impl Fn() -> I,
    ) -> Result {
        let header: Vec<String> = header.into_iter().map(Into::into).collect();
        self.keep_rows(&header, rows());
        self.write_out(|out| {
            write_header(out, &header)?;
            Ok(rows().try_for_each(|row| write_row(out, row.as_ref()))?)
        })
    }

    /// As [`Self::write_rows`], for a result of which each rank has a stretch.
    pub(crate) fn write_own_rows<'c, I: Iterator<Item: AsRef<[Cell<'c>]>>>(
        &mut self,
        header: impl IntoIterator<Item: Into<String>>,
        rows: impl Fn() -> I,
    ) -> Result {
        if !self.funnelled {
            return self.write_rows(header, rows);
        }
        let header: Vec<String> = header.into_iter().map(Into::into).collect();
        self.write_out(|out| Ok(write_header(out, &header)?))?;
        let count = rows().count();
        let mut rows = rows();
        self.write_stretch(count, |piece| {
            let mut text = Vec::new();
            rows.by_ref().take(piece.len()).try_for_each(|row| write_row(&mut text, row.as_ref()))?;
            Ok(String::from_utf8_lossy(&text).into())
        })
    }

    /// Adds this rank's `count` rows to `--out`, after those of lower ranks if they share one file.
    /// `text` gives a piece of them. All ranks call it together, some for no rows.
    pub(crate) fn write_stretch(
        &mut self,
        count: usize,
        mut text: impl FnMut(Range<usize>) -> Result<String>,
    ) -> Result {
        const PIECE: usize = 1 << 15;
        let team = self.team();
        let rounds = team.gather(count.div_ceil(PIECE))?;
        let (before, all) = match self.funnelled {
            true => (rounds[..team.me()].iter().sum(), rounds.iter().sum()),
            false => (0, rounds.into_iter().max().unwrap_or(0)),
        };
        for round in 0..all {
            let row = |round: usize| (round.saturating_sub(before) * PIECE).min(count);
            let mut text = text(row(round)..row(round + 1))?;
            if self.funnelled {
                text = team.deal_lists([(0, text)].into_iter())?.concat().concat();
            }
            self.write_out(|out| Ok(out.write_all(text.as_bytes())?))?;
        }
        Ok(())
    }

    /// Hands the whole result to a caller that wants it.
    pub(crate) fn keep_rows<'c>(
        &mut self,
        header: impl IntoIterator<Item: Into<String>>,
        rows: impl Iterator<Item: AsRef<[Cell<'c>]>>,
    ) {
        self.keep_columns(|| {
            let len = rows.size_hint().0;
            let mut rows = rows.peekable();
            let names: Vec<String> = header.into_iter().map(Into::into).collect();
            let blank = vec![Cell::from(0u64); names.len()];
            let first = rows.peek().map_or(&blank[..], AsRef::as_ref);
            let mut columns: Vec<_> = first.iter().map(|&cell| Column::like(cell, len)).collect();
            rows.for_each(|row| {
                columns.iter_mut().zip(row.as_ref()).for_each(|(column, &cell)| column.push(cell))
            });
            names.into_iter().zip(columns).collect()
        });
    }

    pub(crate) fn keep_columns(&mut self, columns: impl FnOnce() -> Vec<(String, Column)>) {
        if self.call.caller.wants_columns {
            self.columns = columns();
        }
    }

    pub(crate) fn is_piped_out(&self) -> bool {
        self.out.as_ref().is_some_and(Output::is_stdout)
    }

    /// Refuses to hand over more cells than fit in memory. A file takes them one by one.
    pub(crate) fn afford_cells(&self, sim: &Simulator, cells: f64) -> starcube::Result {
        if self.call.caller.wants_columns { sim.afford("the whole result", 16.0 * cells) } else { Ok(()) }
    }

    /// Writes `--out`, if it was given, in a form of the command's own.
    pub(crate) fn write_out(&mut self, write: impl FnOnce(&mut Output) -> Result) -> Result {
        self.out.as_mut().map_or(Ok(()), write)
    }
}

fn write_header(out: &mut Output, names: &[String]) -> std::io::Result<()> {
    write_row(out, &Vec::from_iter(names.iter().map(|name| Cell::Text(name))))
}
