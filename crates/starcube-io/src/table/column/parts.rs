//! One table in several files, one for each rank, read as if they were joined.
//!
//! A part may be too small to show its delimiter, its column of numbers or its decimal mark.

use super::choose::{NEAR_TOP, Tally};
use super::{Column, Evidence};
use crate::error::{Error, Result, quote};
use crate::table::number::{self, Kind};
use crate::table::{Delimiter, Options, Table, detect};
use starcube_core::ranks::Team;

impl Table {
    /// As [`Self::column`], for this rank's `part` if it has one. Every rank must call it.
    /// A part without rows comes back as `None`, and another may have no keys.
    #[doc(hidden)]
    pub fn column_of_parts<E: From<Error> + From<starcube::Error>>(
        mut part: Option<Self>,
        wanted: Option<&str>,
        options: &Options,
        team: Team,
    ) -> Result<Option<(Self, Column)>, E> {
        let shape = |table: &Self| (table.layout.delimiter.0, table.width, table.layout.list);
        let mut shapes = team.gather(part.as_ref().map(shape))?.into_iter().enumerate();
        let Some((first, (delimiter, width, list))) = shapes.find_map(|(rank, shape)| Some((rank, shape?)))
        else {
            return Ok(None);
        };
        let names = part.as_ref().filter(|_| team.me() == first).map(|table| table.names.clone());
        let names = team.concat(names.unwrap_or_default())?;
        if let Some(table) = &mut part
            && (&table.names, table.width, table.layout.list) != (&names, width, list)
        {
            table.follow(first, (Delimiter(delimiter), width, names), options)?;
        }
        let rows = team.sum(part.as_ref().map_or(0, Self::row_count) as u64)?;
        let mut part = part.filter(|table| table.row_count() > 0 || rows == 0);

        let tallies = team.reduce(part.as_ref().map_or(Vec::new(), |table| table.tallies(wanted)), add)?;
        let index = part.as_ref().map_or(Ok(0), |table| table.choose(wanted, &tallies))?;
        part.iter_mut().for_each(|table| table.drop_commented_rows(index));
        let own = part.as_ref().map(|table| table.evidence(index)).unwrap_or_default().into_array();
        let mut other = <[Option<String>; 5]>::default();
        for (own, other) in own.iter().zip(&mut other) {
            let cell = own.iter().zip(&part).map(|(cell, table)| format!("{cell} of {}", table.name));
            *other = team.concat(cell.collect())?.into_iter().next();
        }
        let [own, other] = [own, other].map(Evidence::from_array);
        let column = part.as_ref().map(|table| table.read_column(index, wanted, own, other)).transpose()?;

        let keys = team.sum(column.as_ref().map_or(0, |column| column.len) as u64)?;
        match part.zip(column) {
            Some((table, column)) if keys == 0 => Err(table.no_keys(&column).into()),
            read => Ok(read),
        }
    }

    /// Lays the text out again as more rows of rank `first`'s part, as `split` would leave them.
    fn follow(
        &mut self,
        first: usize,
        (delimiter, width, names): (Delimiter, usize, Vec<String>),
        options: &Options,
    ) -> Result<()> {
        let mut cells = self.starts.iter().take(NEAR_TOP).flat_map(|&start| self.cells(start));
        let heads_numbers = self.layout.header.is_some()
            && cells.any(|cell| number::kind(cell.value(), None) == Kind::Number);
        drop(cells);
        // These flags have already taken rows off the top.
        if heads_numbers || options.header == Some(true) || options.skip_rows > Some(0) {
            let [own, theirs] = [&self.names, &names].map(|names| match names.is_empty() {
                true => "no header".to_owned(),
                false => format!("the header {}", quote(&names.join(","))),
            });
            let problem = format!(
                "it has {own}, but rank {first}'s part has {theirs}; give every part the same header and columns"
            );
            return Err(Error::input(&self.name, problem));
        }
        let delimiter = if self.is_sheet { self.layout.delimiter } else { delimiter };
        self.layout = detect::bare(delimiter, width);
        self.names = names;
        self.notes.retain(|note| note.starts_with(crate::source::NOT_UTF_8));
        self.index(options.byte_limit)
    }
}

/// A rank without rows has no tallies.
fn add(mut sums: Vec<Tally>, tallies: Vec<Tally>) -> Vec<Tally> {
    sums.resize(sums.len().max(tallies.len()), (0, 0));
    sums.iter_mut().zip(tallies).for_each(|(sum, (numbers, texts))| *sum = (sum.0 + numbers, sum.1 + texts));
    sums
}
