//! The flags that say where a job's keys come from.

use crate::error::{Error, Result};
use crate::run::Console;
use crate::summary::{Summary, grouped};
use clap::Args;
use starcube::Simulator;
use starcube_io::table::{Column, Decimal, Delimiter, Keys, Options, Table};
use std::path::PathBuf;

#[derive(Args)]
#[command(next_help_heading = "Keys")]
pub(crate) struct KeyOptions {
    /// A table: CSV, TSV, xlsx or a list of numbers, gzipped or not; - is standard input
    #[arg(conflicts_with_all = ["random", "keys"])]
    file: Option<PathBuf>,
    /// The column's name, or else its number from 1 [default: the only numeric one]
    #[arg(long, conflicts_with_all = ["random", "keys"], allow_hyphen_values = true)]
    column: Option<String>,
    /// In place of FILE, make one random key below 2^32 for each live node
    #[arg(long)]
    random: bool,
    /// Make this many random keys
    #[arg(long, value_name = "COUNT")]
    keys: Option<usize>,
    /// comma, semicolon, tab, pipe, space, none, or one mark [default: detected]
    #[arg(long, conflicts_with_all = ["random", "keys"])]
    delimiter: Option<Delimiter>,
    /// The decimal mark: point or comma [default: detected]
    #[arg(long, conflicts_with_all = ["random", "keys"])]
    decimal: Option<Decimal>,
    /// The first row names the columns [default: detected]
    #[arg(long, conflicts_with_all = ["random", "keys", "no_header"])]
    header: bool,
    /// The first row is data
    #[arg(long, conflicts_with_all = ["random", "keys"])]
    no_header: bool,
    /// Ignore this many rows at the top [default: detected]
    #[arg(long, value_name = "ROWS", conflicts_with_all = ["random", "keys"])]
    skip_rows: Option<usize>,
    /// The sheet of a workbook, by name or number
    #[arg(long, conflicts_with_all = ["random", "keys"])]
    sheet: Option<String>,
}

/// Where the keys came from.
pub(crate) struct Input {
    count: usize,
    is_random: bool,
    pub(crate) table: Option<(Table, Column)>,
}

/// Evaluates `$body` with the keys as a vector of their own type.
macro_rules! with_keys {
    ($keys:expr, |$list:ident| $body:expr) => {
        match $keys {
            starcube_io::table::Keys::Signed($list) => $body,
            starcube_io::table::Keys::Unsigned($list) => $body,
            starcube_io::table::Keys::Float($list) => $body,
        }
    };
}
pub(crate) use with_keys;

impl KeyOptions {
    /// Whether there is one key for each live node, however many those are.
    pub(crate) fn follow_the_nodes(&self) -> bool {
        self.random && self.keys.is_none()
    }

    /// Reads or makes the keys. `check` is asked about their number before any are made.
    pub(crate) fn load(
        &self,
        sim: &Simulator,
        console: &Console,
        check: impl FnOnce(usize) -> starcube::Result,
    ) -> Result<(Keys, Input)> {
        if let Some(keys) = console.caller.keys.take() {
            let count = keys.len();
            check(count)?;
            return Ok((keys, Input { count, is_random: false, table: None }));
        }
        let Some(path) = &self.file else {
            if !self.random && self.keys.is_none() {
                return Err(Error::Usage(
                    "there are no keys; give a FILE, - for standard input, or --random".into(),
                ));
            }
            let count = self.keys.unwrap_or(sim.live_nodes() as usize);
            check(count)?;
            return Ok((Keys::Signed(sim.random_keys(count)), Input { count, is_random: true, table: None }));
        };
        console.protect(path)?;
        let mut options = Options::default();
        options.delimiter = self.delimiter;
        options.decimal = self.decimal;
        options.header = (self.header || self.no_header).then_some(self.header);
        options.skip_rows = self.skip_rows;
        options.sheet.clone_from(&self.sheet);
        let table = Table::read(path, &options)?;
        let mut column = table.column(self.column.as_deref())?;
        let keys = column.take_keys();
        check(keys.len())?;
        column.warnings().iter().for_each(|warning| console.warn(warning));
        let count = keys.len();
        Ok((keys, Input { count, is_random: false, table: Some((table, column)) }))
    }
}

impl Input {
    /// The data row, from 1, of the key at `index`.
    pub(crate) fn row(&self, index: usize) -> usize {
        self.table.as_ref().map_or(index + 1, |(_, column)| column.row(index))
    }

    pub(crate) fn describe(&self, summary: &mut Summary) {
        let skipped = self.table.as_ref().map_or(0, |(_, column)| column.skipped().len());
        let source = match &self.table {
            None if self.is_random => "at random".into(),
            None => "as given".into(),
            Some((_, column)) if skipped == 0 => format!("from column {:?}", column.name()),
            Some((_, column)) => {
                format!("from column {:?}; {} skipped", column.name(), grouped(skipped as u64))
            }
        };
        summary.line("keys", format!("{} {source}", grouped(self.count as u64)));
        summary.field("keys", self.count).field("skipped", skipped);
    }
}
