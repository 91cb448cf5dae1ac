//! Tables whose cells name nodes, and so need not be numbers.

use super::split::{self, Cells};
use super::{Delimiter, Options, sheet};
use crate::error::{Error, Result};
use crate::source::Source;

/// The rows of a short-celled table, without its titles, comments and blank rows.
pub(crate) struct Records {
    name: String,
    text: String,
    delimiter: Delimiter,
}

/// One row, without trailing empty cells.
pub(crate) struct Record<'a> {
    pub(crate) cells: Vec<&'a str>,
    /// Where it starts, for [`Records::error`].
    pub(crate) start: usize,
}

impl Records {
    pub(crate) fn read(source: Source) -> Result<Self> {
        let name = source.name().to_owned();
        if source.bytes().starts_with(sheet::MAGIC) {
            let text = sheet::to_csv(&name, source.bytes(), &Options::default())?;
            return Ok(Self { name, text, delimiter: Delimiter::COMMA });
        }
        let text = source.into_text()?.content;
        // Titles come first and may hold any mark, so the last row of data decides.
        let is_data = |line: &&str| {
            !line.trim_start().starts_with(['#', '%']) && line.contains(|c: char| c.is_ascii_digit())
        };
        let last = text.rsplit(['\n', '\r']).find(is_data).unwrap_or("").trim();
        let delimiter = b"\t;|,"
            .iter()
            .find(|&&mark| last.contains(char::from(mark)))
            .map_or(Delimiter::SPACE, |&mark| Delimiter(mark));
        Ok(Self { name, text, delimiter })
    }

    /// The header's cells, if there is one, and the rows from the first with a cell that passes `is_value`.
    pub(crate) fn split(
        &self,
        is_value: impl Fn(&str) -> bool,
    ) -> (Vec<&str>, impl Iterator<Item = Record<'_>>) {
        let record = |row: split::Row| {
            let cells =
                Cells::new(&self.text, row.start, self.delimiter).take(row.reach).map(split::Cell::value);
            Record { cells: cells.take_while(|cell| !is_comment(cell)).collect(), start: row.start }
        };
        let records = split::rows(&self.text, 0, self.delimiter).map(record);
        let mut records = records
            .filter(|record| record.cells.first().is_some_and(|cell| !cell.starts_with('%')))
            .peekable();
        let mut header = Vec::new();
        let is_text = |record: &Record| {
            let spaced = self.delimiter == Delimiter::SPACE && record.cells.len() > 3;
            !record.cells.iter().take(if spaced { 1 } else { usize::MAX }).any(|cell| is_value(cell))
        };
        while let Some(record) = records.next_if(is_text) {
            header = record.cells;
        }
        (header, records)
    }

    /// An error about the row that starts at `start`.
    pub(crate) fn error(&self, start: usize, problem: impl std::fmt::Display) -> Error {
        let before = &self.text[..start];
        let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        Error::input(&self.name, format!("line {line}: {problem}"))
    }

    /// An error about the whole file.
    pub(crate) fn empty(&self, problem: &str) -> Error {
        Error::empty(&self.name, problem)
    }

    pub(crate) fn file_error(&self, problem: &str) -> Error {
        Error::input(&self.name, problem)
    }
}

/// A spreadsheet's errors, such as `#REF!`, start as comments do, but are bad data.
fn is_comment(cell: &str) -> bool {
    let is_error = cell.len() > 2 && !cell.contains(' ') && (cell.ends_with(['!', '?']) || cell == "#N/A");
    cell.starts_with('#') && !is_error
}
