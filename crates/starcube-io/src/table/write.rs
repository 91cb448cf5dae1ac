//! Writes a table's rows as CSV in a new order.

use std::borrow::Cow;
use std::io::Write;

use super::number::Numeral;
use super::split::{Cell, Cells, quoted, trim};
use super::{Column, Decimal, Table};
use crate::error::Result;

impl Table {
    /// Writes CSV: a header, the rows of the keys in `order` (indices into the column's keys, from
    /// 0), then the skipped rows. The cells' text is unchanged, but a workbook's is guarded as by
    /// [`text_cell`]. An input without a header gets `value` or `column1,column2,…`.
    ///
    /// # Panics
    ///
    /// If `column` came from another table, or an index is not that of a key.
    pub fn write_rows(
        &self,
        column: &Column,
        order: impl IntoIterator<Item = usize>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let mut csv = self.header_line();
        for row in order.into_iter().map(|key| column.row(key)).chain(column.skipped().iter().copied()) {
            self.push_line(&mut csv, row);
            if csv.len() >= 1 << 16 {
                out.write_all(csv.as_bytes())?;
                csv.clear();
            }
        }
        Ok(out.write_all(csv.as_bytes())?)
    }

    /// The first line of [`Self::write_rows`].
    pub fn header_line(&self) -> String {
        let mut csv = self.header_sign().to_owned();
        let mut header = self.layout.header.map(|start| Cells::new(&self.text, start, self.layout.delimiter));
        let names = (0..self.width).map(|column| match header.as_mut().and_then(Iterator::next) {
            Some(cell) => cell.text(),
            None => self.column_name(column).into(),
        });
        self.push_row(&mut csv, names);
        csv
    }

    /// Appends a data row, counted from 1, as [`Self::write_rows`] would write it.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    pub fn push_line(&self, csv: &mut String, row: usize) {
        self.push_row(csv, self.cells(self.starts[row - 1]).map(Cell::text));
    }

    fn push_row<'a>(&self, csv: &mut String, mut cells: impl Iterator<Item = Cow<'a, str>>) {
        // With no comma on the line, a reader would split at the other delimiters.
        let alone = self.width == 1;
        let is_special = |byte| {
            matches!(byte, b',' | b'"' | b'\n' | b'\r') || alone && matches!(byte, b' ' | b'\t' | b';' | b'|')
        };
        for column in 0..self.width {
            let cell = cells.next().unwrap_or_default();
            if column > 0 {
                csv.push(',');
            }
            let like_comment = column == 0 && cell.trim_start().starts_with(['#', '`', '|']);
            // A workbook knows text from formulas, and CSV does not. A dash alone is a missing value.
            let guarded = self.is_sheet && is_formula(&cell) && !matches!(trim(&cell), "-" | "--");
            let cell = if guarded { format!("'{cell}").into() } else { cell };
            let hides_formula = self.is_sheet && cell.split([';', '\t']).skip(1).any(is_formula);
            if like_comment
                || hides_formula
                || alone && trim(&cell).is_empty()
                || cell.bytes().any(is_special)
            {
                csv.push_str(&quoted(&cell));
            } else {
                csv.push_str(&cell);
            }
        }
        csv.push('\n');
    }
}

/// Makes a user's text into one cell of a CSV that starcube composes, ready to be written.
///
/// Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers are left
/// alone. The cell is quoted if it needs to be.
///
/// ```
/// use starcube_io::table::text_cell;
///
/// assert_eq!(text_cell("=1+1"), "'=1+1");
/// assert_eq!(text_cell("-2.5e3"), "-2.5e3");
/// assert_eq!(text_cell("rain, mm"), "\"rain, mm\"");
/// ```
pub fn text_cell(text: &str) -> Cow<'_, str> {
    let text: Cow<str> = if is_formula(text) { format!("'{text}").into() } else { text.into() };
    // Some spreadsheets split at semicolons and tabs, which would start a new, unguarded cell.
    if text.contains([',', ';', '\t', '"', '\n', '\r']) { quoted(&text).into() } else { text }
}

/// East Asian spreadsheets also take the full-width signs.
fn is_formula(text: &str) -> bool {
    (trim(text).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) || text.starts_with(['\t', '\r']))
        && Numeral::scan(text, Decimal::Point).or(Numeral::scan(text, Decimal::Comma)).is_none()
}
