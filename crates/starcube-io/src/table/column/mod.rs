//! One column of a table, as keys.

mod choose;
mod decimal;
mod keys;
mod parts;

use super::number::{self, Kind, Number, Numeral};
use super::{Decimal, Table, sheet};
use crate::error::{Error, Result, count, quote};
use decimal::Evidence;
pub use keys::Keys;

/// Labels of a last row that sums up the others, in lower case.
const TOTALS: &[&str] =
    &["total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "totaal", "合计", "合計"];

/// The numbers in one column, and the rows they came from. Data rows count from 1.
#[derive(Clone, Debug)]
pub struct Column {
    name: String,
    keys: Keys,
    len: usize,
    skipped: Vec<usize>,
    /// For each skipped row, the number of keys above it. This spares a row number for each key.
    keys_above: Vec<usize>,
    warnings: Vec<String>,
}

impl Column {
    /// The name in the header, or else `value` or `column3`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The keys, in input order. There is at least one.
    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    /// Moves the keys out, to spare a copy. Row numbers and [`Table::write_rows`] still work.
    pub fn take_keys(&mut self) -> Keys {
        std::mem::replace(&mut self.keys, Keys::Signed(Vec::new()))
    }

    /// The data row of the key at index `key`.
    ///
    /// # Panics
    ///
    /// If there is no such key.
    pub fn row(&self, key: usize) -> usize {
        assert!(key < self.len, "key {key} of {}", self.len);
        key + 1 + self.keys_above.partition_point(|&above| above <= key)
    }

    /// The data rows that gave no key, in order.
    pub fn skipped(&self) -> &[usize] {
        &self.skipped
    }

    /// One-line warnings for the user: skipped rows, and whatever else was left out or assumed.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Table {
    /// Reads the column with the name `wanted`, or else with that number from 1. `None` takes the
    /// only column of numbers.
    ///
    /// Empty and NA-like cells are skipped. Any other text is an error, and so is a column
    /// without a number.
    pub fn column(&self, wanted: Option<&str>) -> Result<Column> {
        let index = self.choose(wanted, &self.tallies(wanted))?;
        let column = self.read_column(index, wanted, self.evidence(index), Evidence::default())?;
        if column.len == 0 { Err(self.no_keys(&column)) } else { Ok(column) }
    }

    fn no_keys(&self, column: &Column) -> Error {
        let name = quote(&column.name);
        let column = self.spelling.mention("column");
        let problem = format!("column {name} is empty: no row has a value; choose another with {column}");
        Error::input(&self.name, problem + &self.unsaved_formulas())
    }

    /// For a message about missing numbers, the likely cause in a workbook.
    fn unsaved_formulas(&self) -> String {
        let note = self.notes.iter().find(|note| note.contains(sheet::UNSAVED));
        note.map_or(String::new(), |note| format!(" ({note})"))
    }

    /// The decimal mark must suit this table's `own` evidence, and that of its `other` parts.
    fn read_column(
        &self,
        index: usize,
        wanted: Option<&str>,
        own: Evidence,
        other: Evidence,
    ) -> Result<Column> {
        let name = self.column_name(index);
        let mut warnings = self.notes.clone();
        let is_number = |word| number::kind(word, None) == Kind::Number;
        if self.width == 1 && wanted != Some(&name) && name.split_whitespace().any(is_number) {
            warnings.push(format!("took {} for the header, not a value", quote(&name)));
        }
        let decimal = self.decimal_mark(index, own, other, &mut warnings)?;
        let totals = self.totals_row(index, decimal, &mut warnings);

        let mut keys = keys::Builder::with_capacity(self.row_count());
        let mut skipped = Vec::new();
        for (row, text) in self.values(index).enumerate().take(totals.unwrap_or(usize::MAX)) {
            match Numeral::scan(text, decimal) {
                Some(numeral) => keys.push(numeral.value()).map_err(|why| self.bad_cell(row, index, why))?,
                None if number::is_missing(text) || self.is_commented(self.starts[row]) => {
                    skipped.push(row + 1)
                }
                None => return Err(self.bad_cell(row, index, &self.why_not_a_number(row, text))),
            }
        }
        let keys = keys.finish();
        let is_key = |row: &usize| skipped.binary_search(&(row + 1)).is_err();
        let mut commented =
            (0..self.row_count()).filter(|&row| self.is_commented(self.starts[row])).filter(is_key);
        if let Some(first) = commented.next() {
            let rows = count(1 + commented.count(), "row");
            let place = self.place(first);
            warnings.push(format!(
                "took {rows} starting with # for data, first at {place}; delete any that is a comment"
            ));
        }
        if let Some(first) = skipped.first() {
            let rows = count(skipped.len(), "row");
            let place = self.place(first - 1);
            warnings
                .push(format!("skipped {rows} with no value in column {}, first at {place}", quote(&name)));
        }
        if self.is_sheet
            && matches!(&keys, Keys::Float(keys) if keys.iter().any(|key| key.abs() >= sheet::EXACT_BELOW))
        {
            warnings.push("a sheet rounds numbers beyond 2^53; store long integers as text".to_owned());
        }
        skipped.extend(totals.map(|row| row + 1));
        let keys_above = skipped.iter().enumerate().map(|(earlier, row)| row - 1 - earlier).collect();
        let warnings = warnings.iter().map(|warning| format!("{}: {warning}", self.name)).collect();
        Ok(Column { name, len: keys.len(), keys, skipped, keys_above, warnings })
    }

    /// The last row, from 0, if it is labelled as a total and holds the sum of the others.
    fn totals_row(&self, column: usize, decimal: Decimal, warnings: &mut Vec<String>) -> Option<usize> {
        let last = self.row_count().checked_sub(1)?;
        let cells = || self.cells(self.starts[last]).map(|cell| cell.value());
        let label = cells().find(|text| !text.is_empty())?;
        if !TOTALS.contains(&label.trim_end_matches(':').to_lowercase().as_str()) {
            return None;
        }
        let value = |text| match Numeral::scan(text, decimal)?.value() {
            Number::Integer(value) => Some(value as f64),
            Number::Float(value) => Some(value),
        };
        let total = value(cells().nth(column)?)?;
        let others = self.values(column).take(last).filter_map(value);
        let (sum, size) = others.fold((0.0, 0.0), |(sum, size), key| (sum + key, size + key.abs()));
        // The cells may have been rounded after they were added up.
        let is_sum = last > 1 && (sum - total).abs() <= size * 1e-3;
        let place = self.place(last);
        let label = quote(label);
        warnings.push(if is_sum {
            format!("skipped {place}, labelled {label}: it is the sum of the other rows")
        } else {
            format!("{place} is labelled {label} but is not the sum of the other rows, so it counts as data")
        });
        is_sum.then_some(last)
    }

    fn why_not_a_number(&self, row: usize, text: &str) -> String {
        let start = self.starts[row];
        let could_be_header = || {
            let has_number = self.cells(start).any(|cell| number::kind(cell.value(), None) == Kind::Number);
            row < choose::NEAR_TOP
                && !self.layout.list
                && !has_number
                && text.starts_with(char::is_alphabetic)
        };
        if number::is_infinity(text) {
            keys::INFINITE.to_owned()
        } else if number::kind(text, None) == Kind::Number {
            format!("is not a number with this decimal mark; check {}", self.spelling.mention("decimal"))
        } else if (row == 0 || self.width > 1) && could_be_header() {
            format!(
                "is not a number; correct it or, if that row is the header, pass {}",
                self.as_header(start)
            )
        } else {
            "is not a number; correct it, or leave the cell empty to skip the row".to_owned()
        }
    }

    /// The options that make the row at `start` the header.
    fn as_header(&self, start: usize) -> String {
        let skipping = self.spelling.setting("skip_rows", &self.lines_above(start).to_string());
        format!("{skipping} {}", self.spelling.mention("header"))
    }

    fn bad_cell(&self, row: usize, column: usize, why: &str) -> Error {
        let text = self.cells(self.starts[row]).nth(column).map(|cell| cell.text()).unwrap_or_default();
        let place = self.place(row);
        let name = self.column_name(column);
        Error::input(&self.name, format!("{place}, column {}: {} {why}", quote(&name), quote(text.trim())))
    }
}
