//! The parameters that say where a job's keys come from.

use super::input::{Input, Origin};
use crate::error::{Error, Result};
use crate::message::Part::Mention;
use crate::message::message;
use crate::parameters::{Repeatable, Role, parameters};
use crate::session::Session;
use starcube::Simulator;
use starcube_io::table::{Decimal, Delimiter, Keys, Options, Table};
use std::path::{Path, PathBuf};

/// No table is read when either of these is given.
const RANDOM: &[&str] = &["random", "keys"];

parameters! {
    /// A table and how to read it, or a number of random keys.
    pub(crate) struct KeyOptions in "Keys" {
        /// A table: CSV, TSV, xlsx or a list of numbers, gzipped or not; - is standard input
        file: Option<PathBuf> => positional().role(Role::Input).conflicts(RANDOM),
        /// The column's name, or else its number from 1. prefix takes several [default: the only numeric one]
        column: Repeatable<String> => role(Role::Literal).conflicts(RANDOM),
        /// In place of FILE, make one random key below 2^32 for each live node
        random: bool,
        /// Make this many random keys
        keys: Option<usize> => placeholder("COUNT"),
        /// comma, semicolon, tab, pipe, space, none, or one mark [default: detected]
        delimiter: Option<Delimiter> => role(Role::Literal).conflicts(RANDOM),
        /// The decimal mark: point or comma [default: detected]
        decimal: Option<Decimal> => conflicts(RANDOM),
        /// The first row names the columns [default: detected]
        header: bool => conflicts(&["random", "keys", "no_header"]),
        /// The first row is data
        no_header: bool => conflicts(RANDOM),
        /// Ignore this many rows at the top [default: detected]
        skip_rows: Option<usize> => placeholder("ROWS").conflicts(RANDOM),
        /// The sheet of a workbook, by name or number
        sheet: Option<String> => role(Role::Literal).conflicts(RANDOM),
    }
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

    /// How many keys there are, without making random ones. `usual` is as in [`Self::load`].
    pub(crate) fn count(&self, sim: &Simulator, session: &Session, usual: usize) -> Result<usize> {
        if self.random || self.keys.is_some() {
            return Ok(self.keys.unwrap_or(usual));
        }
        Ok(self.load(sim, session, usual, |_| Ok(()))?.1.count())
    }

    /// How many columns there are. Ask before the keys are taken.
    pub(crate) fn columns(&self, session: &Session) -> usize {
        let in_memory = 1 + session.call.more_keys.borrow().len();
        in_memory.max(self.column.0.len())
    }

    /// Reads or makes the keys, of which `random` makes the `usual` number. `check` is asked about their number
    /// before any are made.
    pub(crate) fn load<'a>(
        &self,
        sim: &Simulator,
        session: &Session<'a>,
        usual: usize,
        check: impl FnOnce(usize) -> starcube::Result,
    ) -> Result<(Keys, Input<'a>)> {
        if let Some(keys) = session.call.keys.take() {
            check(keys.len())?;
            let (keys, mut input) = Input::new(session, keys, Origin::Given)?;
            input.more = session.call.more_keys.take();
            let numbers = (1..=input.more.len() + 1).map(|number| number.to_string());
            input.names = if self.column.0.is_empty() { numbers.collect() } else { self.column.0.clone() };
            return Ok((keys, input));
        }
        let Some(path) = &self.file else {
            if !self.random && self.keys.is_none() {
                return Err(Error::Usage(message![
                    "there are no keys; give a ",
                    Mention("file"),
                    ", - for standard input, or ",
                    Mention("random")
                ]));
            }
            let count = self.keys.unwrap_or(usual);
            check(count)?;
            let keys = session.watch(sim, "keys", || sim.random_keys(count));
            return Input::new(session, Keys::Signed(keys), Origin::Random);
        };
        let mut options = Options::default();
        options.delimiter = self.delimiter;
        options.decimal = self.decimal;
        options.header = (self.header || self.no_header).then_some(self.header);
        options.skip_rows = self.skip_rows;
        options.sheet.clone_from(&self.sheet);
        options.spelling = session.call.caller.spelling.clone();
        let in_place = session.protect_table(path)?;
        let refuse_loss = |table: &Table| match in_place.then(|| table.loss_in_rewriting()).flatten() {
            Some(loss) => Err(Error::Usage(message![
                Mention("out"),
                format!(" would replace the input {:?}, but {loss}; give it another file", table.name())
            ])),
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
        let part = session.call.caller.read_share(path, read)?;
        let wanted = self.column.0.first().map(String::as_str);
        let (keys, mut input) = match Table::column_of_parts::<Error>(part, wanted, &options, session.team())?
        {
            Some((table, mut column)) => {
                refuse_loss(&table)?;
                Input::new(session, column.take_keys(), Origin::Table(Some((table, column).into())))
            }
            None => Input::new(session, Keys::Signed(Vec::new()), Origin::Table(None)),
        }?;
        for wanted in self.column.0.iter().skip(1) {
            input.add_column(session, wanted, &options)?;
        }
        check(input.count())?;
        input
            .table()
            .into_iter()
            .flat_map(|(_, column)| column.warnings())
            .for_each(|warning| session.warn_of_own(warning));
        Ok((keys, input))
    }
}
