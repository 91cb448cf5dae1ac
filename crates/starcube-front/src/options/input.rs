//! Where a job's keys came from. Each rank has a part of them, and a single process has them all.

use crate::error::{Error, Result};
use crate::session::Session;
use crate::summary::Summary;
use crate::text::grouped;
use starcube_core::ranks::{Parts, Team};
use starcube_io::table::{Column, Keys, Options, Table};

pub(super) enum Origin {
    Random,
    Given,
    /// This rank's table and its column of keys, unless it has no rows.
    Table(Option<Box<(Table, Column)>>),
}

pub(crate) struct Input<'a> {
    origin: Origin,
    pub(crate) parts: Parts<'a>,
    /// The data rows of lower ranks.
    rows_before: usize,
    /// The rows with no key, on all ranks.
    pub(crate) skipped: Parts<'a>,
    /// The name of the keys' column and the line of the header, if the keys are from tables.
    pub(crate) heading: Option<[String; 2]>,
    /// The columns after the first, for a job that takes several.
    pub(crate) more: Vec<Keys>,
    /// The names of all the columns.
    pub(crate) names: Vec<String>,
}

impl<'a> Input<'a> {
    pub(super) fn new(session: &Session<'a>, keys: Keys, origin: Origin) -> Result<(Keys, Self)> {
        let team = session.team();
        let table = origin.table();
        let own =
            table.map_or(Vec::new(), |(table, column)| vec![column.name().to_owned(), table.header_line()]);
        let heading: Option<[String; 2]> =
            team.gather(own)?.into_iter().find_map(|heading| heading.try_into().ok());
        let keys = of_one_type(keys, team)?;
        let parts = Parts::new(team, keys.len())?;
        let skipped = Parts::new(team, table.map_or(0, |(_, column)| column.skipped().len()))?;
        let rows_before = parts.own().start + skipped.own().start;
        let names = heading.iter().map(|[name, _]| name.clone()).collect();
        Ok((keys, Self { origin, parts, rows_before, skipped, heading, more: Vec::new(), names }))
    }

    /// Reads one more column of the table. It must have values in the same rows as the first.
    pub(super) fn add_column(&mut self, session: &Session, wanted: &str, options: &Options) -> Result {
        let team = session.team();
        let Origin::Table(own) = &mut self.origin else { return Ok(()) };
        let (table, first) = own.take().map(|own| *own).unzip();
        let read = Table::column_of_parts::<Error>(table, Some(wanted), options, team)?;
        let mut keys = Keys::Signed(Vec::new());
        let mut names = Vec::new();
        if let Some(((table, mut column), first)) = read.zip(first) {
            keys = column.take_keys();
            require_same_rows(&table, &first, &column, keys.len() == self.parts.own().len())?;
            names.push(column.name().to_owned());
            let new = column.warnings().iter().filter(|warning| !first.warnings().contains(warning));
            new.for_each(|warning| session.warn_of_own(warning));
            *own = Some((table, first).into());
        }
        let name = team.concat(names)?.into_iter().next().unwrap_or_default();
        if self.names.contains(&name) {
            return Err(Error::usage(format!(
                "column {name:?} comes twice; choose each once, and rename any that share a name"
            )));
        }
        self.names.push(name);
        self.more.push(of_one_type(keys, team)?);
        Ok(())
    }

    /// The keys on all ranks.
    pub(crate) fn count(&self) -> usize {
        self.parts.total()
    }

    /// This rank's table.
    pub(crate) fn table(&self) -> Option<&(Table, Column)> {
        self.origin.table()
    }

    /// The data row, from 1 in the whole input, of this rank's key at `index`.
    pub(crate) fn row(&self, index: usize) -> usize {
        self.rows_before + self.table().map_or(index + 1, |(_, column)| column.row(index))
    }

    /// The data rows of the keys at these places of the whole input. Every rank must ask.
    pub(crate) fn rows(&self, places: &[usize]) -> Result<Vec<usize>> {
        Ok(self.parts.fetch(places, |index| self.row(index))?)
    }

    pub(crate) fn describe(&self, summary: &mut Summary) {
        let skipped = self.skipped.total();
        let source = match (&self.origin, &self.heading) {
            (Origin::Random, _) => "at random".into(),
            (_, None) => "as given".into(),
            _ if self.names.len() > 1 && skipped == 0 => {
                format!("from each of {} columns", self.names.len())
            }
            _ if self.names.len() > 1 => {
                format!("from each of {} columns; {} skipped", self.names.len(), grouped(skipped as u64))
            }
            (_, Some([name, _])) if skipped == 0 => format!("from column {name:?}"),
            (_, Some([name, _])) => format!("from column {name:?}; {} skipped", grouped(skipped as u64)),
        };
        summary.line("keys", format!("{} {source}", grouped(self.count() as u64)));
        summary.field("keys", self.count()).field("skipped", skipped);
    }
}

/// Brings the ranks to one type of key.
fn of_one_type(keys: Keys, team: Team) -> Result<Keys> {
    let kind = team.reduce(keys.kind(), u8::max)?;
    keys.widened(kind).map_err(|why| Error::usage(format!("a key of this part, beside the others, {why}")))
}

fn require_same_rows(table: &Table, first: &Column, other: &Column, are_as_long: bool) -> Result {
    let only_in = |blank: &Column, filled: &Column| {
        let row = blank.skipped().iter().find(|row| filled.skipped().binary_search(row).is_err())?;
        Some(format!(
            "data row {row} has a value in {:?}, but a blank or a total in {:?}",
            filled.name(),
            blank.name()
        ))
    };
    let unequal =
        (!are_as_long).then(|| format!("{:?} and {:?} differ in length", first.name(), other.name()));
    only_in(first, other).or_else(|| only_in(other, first)).or(unequal).map_or(Ok(()), |problem| {
        let way_out =
            "columns that are scanned together need the same rows, so fill it in, remove the row, or scan them one at a time";
        Err(Error::usage(format!("{}: {problem}; {way_out}", table.name())))
    })
}

impl Origin {
    fn table(&self) -> Option<&(Table, Column)> {
        if let Self::Table(table) = self { table.as_deref() } else { None }
    }
}
