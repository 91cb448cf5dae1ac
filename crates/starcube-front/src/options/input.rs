//! Where a job's keys came from. Each rank has a part of them, and a single process has them all.

use crate::error::{Error, Result};
use crate::session::Session;
use crate::summary::Summary;
use crate::text::grouped;
use starcube_core::ranks::Parts;
use starcube_io::table::{Column, Keys, Table};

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
}

impl<'a> Input<'a> {
    /// Brings the ranks to one type of key.
    pub(super) fn new(session: &Session<'a>, keys: Keys, origin: Origin) -> Result<(Keys, Self)> {
        let team = session.team();
        let table = origin.table();
        let own =
            table.map_or(Vec::new(), |(table, column)| vec![column.name().to_owned(), table.header_line()]);
        let heading = team.gather(own)?.into_iter().find_map(|heading| heading.try_into().ok());
        let kind = team.reduce(keys.kind(), u8::max)?;
        let keys = keys
            .widened(kind)
            .map_err(|why| Error::usage(format!("a key of this part, beside the others, {why}")))?;
        let parts = Parts::new(team, keys.len())?;
        let skipped = Parts::new(team, table.map_or(0, |(_, column)| column.skipped().len()))?;
        let rows_before = parts.own().start + skipped.own().start;
        Ok((keys, Self { origin, parts, rows_before, skipped, heading }))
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
            (_, Some([name, _])) if skipped == 0 => format!("from column {name:?}"),
            (_, Some([name, _])) => format!("from column {name:?}; {} skipped", grouped(skipped as u64)),
        };
        summary.line("keys", format!("{} {source}", grouped(self.count() as u64)));
        summary.field("keys", self.count()).field("skipped", skipped);
    }
}

impl Origin {
    fn table(&self) -> Option<&(Table, Column)> {
        if let Self::Table(table) = self { table.as_deref() } else { None }
    }
}
