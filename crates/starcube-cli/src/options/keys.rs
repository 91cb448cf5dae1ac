//! The flags that say where a job's keys come from.

use super::input::{Input, Origin};
use crate::console::Console;
use crate::error::{Error, Result};
use clap::Args;
use starcube::Simulator;
use starcube_io::table::{Decimal, Delimiter, Keys, Options, Table};
use std::path::{Path, PathBuf};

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
    pub(crate) fn load<'a>(
        &self,
        sim: &Simulator,
        console: &Console<'a>,
        check: impl FnOnce(usize) -> starcube::Result,
    ) -> Result<(Keys, Input<'a>)> {
        if let Some(keys) = console.caller.keys.take() {
            check(keys.len())?;
            return Input::new(console, keys, Origin::Given);
        }
        let Some(path) = &self.file else {
            if !self.random && self.keys.is_none() {
                return Err(Error::Usage(
                    "there are no keys; give a FILE, - for standard input, or --random".into(),
                ));
            }
            let count = self.keys.unwrap_or(sim.live_nodes() as usize);
            check(count)?;
            return Input::new(console, Keys::Signed(sim.random_keys(count)), Origin::Random);
        };
        let mut options = Options::default();
        options.delimiter = self.delimiter;
        options.decimal = self.decimal;
        options.header = (self.header || self.no_header).then_some(self.header);
        options.skip_rows = self.skip_rows;
        options.sheet.clone_from(&self.sheet);
        let in_place = console.protect_table(path)?;
        let refuse_loss = |table: &Table| match in_place.then(|| table.loss_in_rewriting()).flatten() {
            Some(loss) => Err(Error::Usage(format!(
                "--out would replace the input {:?}, but {loss}; give it another file",
                table.name()
            ))),
            None => Ok(()),
        };
        let read = |path: &Path| {
            let table = Table::read(path, &options)?;
            // A part without rows is not handed back below.
            if table.row_count() == 0 {
                refuse_loss(&table)?;
            }
            Ok(table)
        };
        let (part, wanted) = (console.caller.call.read_share(path, read)?, self.column.as_deref());
        let (keys, input) = match Table::column_of_parts::<Error>(part, wanted, &options, console.team())? {
            Some((table, mut column)) => {
                refuse_loss(&table)?;
                Input::new(console, column.take_keys(), Origin::Table(Some((table, column).into())))
            }
            None => Input::new(console, Keys::Signed(Vec::new()), Origin::Table(None)),
        }?;
        check(input.count())?;
        input
            .table()
            .into_iter()
            .flat_map(|(_, column)| column.warnings())
            .for_each(|warning| console.warn_of_own(warning));
        Ok((keys, input))
    }
}
