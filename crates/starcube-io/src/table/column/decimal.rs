//! Decides whether a column's decimal mark is the point or the comma.

use crate::error::{Error, Result, quote};
use crate::table::number::Numeral;
use crate::table::{Decimal, Delimiter, Table};

/// How many rows of the other columns are consulted.
const NEIGHBOUR_ROWS: usize = 1000;

/// A cell, with its row from 0.
type Witness<'a> = Option<(usize, &'a str)>;

/// The first cell of each form.
#[derive(Default)]
struct Evidence<'a> {
    /// Like `2.5` or `1,234,567`.
    point: Witness<'a>,
    /// Like `2,5` or `1.234.567`.
    comma: Witness<'a>,
    /// Like `1.234`.
    either_with_point: Witness<'a>,
    /// Like `1,234`.
    either_with_comma: Witness<'a>,
}

impl<'a> Evidence<'a> {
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

impl Table {
    pub(super) fn decimal_mark(&self, column: usize, warnings: &mut Vec<String>) -> Result<Decimal> {
        if let Some(given) = self.decimal {
            return Ok(given);
        }
        let mut found = Evidence::gather(self.values(column).enumerate());
        if self.is_sheet {
            // A sheet's own numbers were written out with a point.
            found.point = found.point.or(found.either_with_point);
        }
        let show = |(row, text): (usize, &str)| format!("{} in {}", quote(text), self.place(row));
        let ambiguous = |problem: String| {
            let name = quote(&self.column_name(column));
            Err(Error::ambiguous(&self.name, format!("column {name}: {problem}")))
        };
        let (mark, proof, grouped) = match (found.point, found.comma) {
            (Some(point), Some(comma)) => {
                let (point, comma) = (show(point), show(comma));
                return ambiguous(format!(
                    "{point} implies a decimal point but {comma} a decimal comma; correct one, or set --decimal"
                ));
            }
            (Some(proof), None) => (Decimal::Point, proof, found.either_with_comma),
            (None, Some(proof)) => (Decimal::Comma, proof, found.either_with_point),
            (None, None) => {
                let doubtful_point = || found.either_with_point.filter(|_| self.may_use_decimal_commas());
                let Some(cell) = found.either_with_comma.or_else(doubtful_point) else {
                    return Ok(Decimal::Point);
                };
                let (fraction, thousands) =
                    if cell.1.contains(',') { ("comma", "point") } else { ("point", "comma") };
                return ambiguous(format!(
                    "{} may hold a fraction or thousands; pass --decimal {fraction} for a fraction, or --decimal {thousands} for thousands",
                    show(cell)
                ));
            }
        };
        if let Some(cell) = grouped {
            warnings.push(format!("read {} as thousands, to agree with {}", show(cell), show(proof)));
        }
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
