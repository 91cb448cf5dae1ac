//! Decides whether a column's decimal mark is the point or the comma.

use crate::error::{Error, Result, quote};
use crate::table::number::Numeral;
use crate::table::{Decimal, Delimiter, Table};

/// How many rows of the other columns are consulted.
const NEIGHBOUR_ROWS: usize = 1000;

/// The first cell of each form, as a `W`: by default, its text and its place as a message gives them.
#[derive(Default)]
pub(super) struct Evidence<W = String> {
    /// Like `2.5` or `1,234,567`.
    point: Option<W>,
    /// Like `2,5` or `1.234.567`.
    comma: Option<W>,
    /// Like `1.234`.
    either_with_point: Option<W>,
    /// Like `1,234`.
    either_with_comma: Option<W>,
    /// Like `1.234`, in a file that may use decimal commas.
    doubtful_point: Option<W>,
}

impl<'a> Evidence<(usize, &'a str)> {
    fn gather(cells: impl Iterator<Item = (usize, &'a str)>) -> Self {
        let mut evidence = Self::default();
        for (row, text) in cells.filter(|(_, text)| text.bytes().any(|byte| matches!(byte, b'.' | b','))) {
            let fits = |mark| Numeral::scan(text, mark).is_some();
            let slot = match (fits(Decimal::Point), fits(Decimal::Comma)) {
                (true, false) => &mut evidence.point,
                (false, true) => &mut evidence.comma,
                (true, true) if text.contains('.') => &mut evidence.either_with_point,
                (true, true) => &mut evidence.either_with_comma,
                (false, false) => continue,
            };
            slot.get_or_insert((row, text));
        }
        evidence
    }
}

impl<W> Evidence<W> {
    pub(super) fn into_array(self) -> [Option<W>; 5] {
        [self.point, self.comma, self.either_with_point, self.either_with_comma, self.doubtful_point]
    }

    pub(super) fn from_array(forms: [Option<W>; 5]) -> Self {
        let [point, comma, either_with_point, either_with_comma, doubtful_point] = forms;
        Self { point, comma, either_with_point, either_with_comma, doubtful_point }
    }
}

impl Table {
    /// What the column shows of its decimal mark.
    pub(super) fn evidence(&self, column: usize) -> Evidence {
        if self.decimal.is_some() {
            return Evidence::default();
        }
        let mut found = Evidence::gather(self.values(column).enumerate());
        if self.is_sheet {
            // A sheet's own numbers were written out with a point.
            found.point = found.point.or(found.either_with_point);
        }
        found.doubtful_point = found.either_with_point.filter(|_| self.may_use_decimal_commas());
        let show = |(row, text)| format!("{} in {}", quote(text), self.place(row));
        Evidence::from_array(found.into_array().map(|cell| cell.map(show)))
    }

    pub(super) fn decimal_mark(
        &self,
        column: usize,
        own: Evidence,
        other: Evidence,
        warnings: &mut Vec<String>,
    ) -> Result<Decimal> {
        if let Some(given) = self.decimal {
            return Ok(given);
        }
        let ambiguous = |problem: String| {
            let name = quote(&self.column_name(column));
            Err(Error::ambiguous(&self.name, format!("column {name}: {problem}")))
        };
        let (mark, proof, grouped) = match (own.point.or(other.point), own.comma.or(other.comma)) {
            (Some(point), Some(comma)) => {
                return ambiguous(format!(
                    "{point} implies a decimal point but {comma} a decimal comma; correct one, or set --decimal"
                ));
            }
            (Some(proof), None) => (Decimal::Point, proof, own.either_with_comma),
            (None, Some(proof)) => (Decimal::Comma, proof, own.either_with_point),
            (None, None) => {
                let (cell, fraction, thousands) = match (own.either_with_comma, own.doubtful_point) {
                    (Some(cell), _) => (cell, "comma", "point"),
                    (None, Some(cell)) => (cell, "point", "comma"),
                    (None, None) => return Ok(Decimal::Point),
                };
                return ambiguous(format!(
                    "{cell} may hold a fraction or thousands; pass --decimal {fraction} for a fraction, or --decimal {thousands} for thousands"
                ));
            }
        };
        warnings.extend(grouped.map(|cell| format!("read {cell} as thousands, to agree with {proof}")));
        Ok(mark)
    }

    /// Whether the rest of the file gives reason to doubt that `1.234` is a fraction.
    fn may_use_decimal_commas(&self) -> bool {
        if self.layout.delimiter == Delimiter::COMMA || self.width == 1 {
            return false;
        }
        let cells = self.starts.iter().take(NEIGHBOUR_ROWS).flat_map(|&start| self.cells(start));
        let found = Evidence::gather(cells.map(|cell| (0, cell.value())));
        found.comma.is_some() || self.layout.delimiter == Delimiter::SEMICOLON && found.point.is_none()
    }
}
