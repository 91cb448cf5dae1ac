//! Decides whether a column's decimal mark is the point or the comma.

use crate::error::{Error, Result, quote};
use crate::table::decimal::Doubt;
pub(super) use crate::table::decimal::Evidence;
use crate::table::{Decimal, Delimiter, Table};

/// How many rows of the other columns are consulted.
const NEIGHBOUR_ROWS: usize = 1000;

impl Table {
    /// What the column shows of its decimal mark.
    pub(super) fn evidence(&self, column: usize) -> Evidence {
        if self.decimal.is_some() {
            return Evidence::default();
        }
        let found = Evidence::gather(self.values(column).enumerate());
        let found = found.in_file(self.is_sheet, || self.may_use_decimal_commas());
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
        match own.verdict(other) {
            Ok((mark, grouped)) => {
                warnings.extend(
                    grouped.map(|(cell, proof)| format!("read {cell} as thousands, to agree with {proof}")),
                );
                Ok(mark)
            }
            Err(Doubt::Mixed { point, comma }) => ambiguous(format!(
                "{point} implies a decimal point but {comma} a decimal comma; correct one, or set {}",
                self.spelling.mention("decimal")
            )),
            Err(Doubt::Either { cell, fraction }) => {
                let [fraction, thousands] =
                    if fraction == Decimal::Comma { ["comma", "point"] } else { ["point", "comma"] };
                let [fraction, thousands] =
                    [fraction, thousands].map(|mark| self.spelling.setting("decimal", mark));
                ambiguous(format!(
                    "{cell} may hold a fraction or thousands; pass {fraction} for a fraction, or {thousands} for thousands"
                ))
            }
        }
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
