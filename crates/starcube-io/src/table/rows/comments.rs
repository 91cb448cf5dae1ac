//! Tells comments from names that start with `#` or `%`.

use std::collections::HashSet;

use super::{Row, Rows, is_number};
use crate::table::Delimiter;
use crate::table::split::{self, Cells, trim};

/// These are errors wherever they stand. Others, as in other languages, look like `#FIXME!` outside a table's cells.
const SHEET_ERRORS: &[&str] =
    &["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];

/// The names in the first rows of a table.
pub(super) struct Names(HashSet<String>);

impl Names {
    /// `None` if most rows start with a number or an `@label`. There `#3,4` is a row that was switched off.
    pub(super) fn of(sample: &[Row]) -> Option<Self> {
        let is_name = |row: &&Row| !is_number(row.cell(0)) && !row.cell(0).starts_with('@');
        let names = sample.iter().flat_map(|row| row.cells.iter().take(2)).map(|cell| cell.to_string());
        let lower = &sample[sample.len() / 2..];
        (lower.iter().filter(is_name).count() * 2 > lower.len()).then(|| Self(names.collect()))
    }
}

impl Rows<'_> {
    /// Whether the line at `start` is a comment, a code fence or the rule of a Markdown table.
    pub(super) fn is_comment(&self, start: usize) -> bool {
        let text = self.text[start..].trim_start_matches([' ', '\t']);
        match text.as_bytes().first() {
            Some(b'#' | b'%') => !self.is_hashed_row(self.text.len() - text.len()),
            Some(b'`' | b'|') => split::skip_comment(text, self.delimiter).is_some(),
            // A spreadsheet quotes a comment like any other text.
            Some(b'"') => text.starts_with("\"# ") && self.split(start, self.delimiter).cells.len() == 1,
            _ => false,
        }
    }

    /// Whether a line that starts as a comment does is a row all the same.
    fn is_hashed_row(&self, start: usize) -> bool {
        let line = self.line(start);
        let first = Cells::new(line, 0, self.delimiter).next().map_or("", split::Cell::value);
        let is_divided = self.delimiter != Delimiter::SPACE && line.contains(char::from(self.delimiter.0));
        if SHEET_ERRORS.contains(&first)
            || is_divided && Self::is_sheet_error(first)
            || first == "#" && is_divided && self.heads_numbers(start)
        {
            return true;
        }
        let Some(Names(names)) = &self.names else { return false };
        let name = first.get(1..).unwrap_or_default();
        if !name.starts_with(char::is_alphanumeric) || self.width < 2 {
            return false;
        }
        let cells = Cells::new(line, 0, self.delimiter).filter(|cell| !cell.value().is_empty());
        if cells.count() != self.width {
            return false;
        }
        // Without its mark, the first cell of a row that was switched off is a name in use.
        let is_switched_off = names.contains(name);
        let is_prose = first.starts_with('%') || name.contains([' ', ':', '=']);
        let is_data = is_divided && (names.contains(first) || !is_switched_off && !is_prose);
        self.doubtful.set(self.doubtful.get().or(Some((start, is_data))));
        is_data
    }

    /// Whether a line whose first cell is `#` is the header of a table with a column of row numbers.
    fn heads_numbers(&self, start: usize) -> bool {
        let line = self.line(start);
        let cells = Cells::new(line, 0, self.delimiter).count();
        // Rows may leave out a last, optional column. But a tab may as well indent a comment.
        let has_optional = cells > self.width && self.width > 2 && self.delimiter != Delimiter::TAB;
        start < self.first_numbers
            && (cells == self.width || has_optional)
            && line.contains(char::is_alphabetic)
    }

    /// If a comment starts in a cell, the text before it. `Lab#2` and `Room # 2` are names.
    pub(super) fn before_comment<'b>(&self, cell: &'b str, column: usize) -> Option<&'b str> {
        let is_in_table = self.delimiter != Delimiter::SPACE && column < self.width;
        if !cell.contains('#') || SHEET_ERRORS.contains(&cell) || is_in_table && Self::is_sheet_error(cell) {
            return None;
        }
        if let Some(rest) = cell.strip_prefix('#') {
            let is_name = is_in_table && self.names.is_some() && rest.starts_with(char::is_alphanumeric);
            return (column > 0 && !is_name).then_some("");
        }
        let (before, after) = cell.split_once(" #")?;
        let is_remark = after.starts_with(' ') && !after.trim_start().starts_with(char::is_numeric);
        (is_remark || is_number(trim(before))).then(|| trim(before))
    }

    /// A spreadsheet's errors start as comments do, but are bad data.
    pub(crate) fn is_sheet_error(cell: &str) -> bool {
        let is_shout = cell.len() > 3
            && cell.ends_with(['!', '?'])
            && !cell.contains(|c: char| c.is_lowercase() || c == ' ');
        cell.starts_with('#') && (is_shout || cell == "#N/A")
    }
}
