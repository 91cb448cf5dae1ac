//! The numbers in rows, read as a table's are.

use std::borrow::Cow;

use super::Rows;
use crate::error::{Result, quote};
use crate::table::decimal::{Doubt, Evidence};
use crate::table::number::{self, Kind, Number, Numeral};
use crate::table::{Decimal, Delimiter, EXACT_BELOW};

/// What a cell holds.
pub(crate) enum Value {
    Whole(u64),
    /// Any other number, infinity too.
    Real(f64),
    /// Empty, `NA` and the like.
    Missing,
    Text,
}

impl Value {
    pub(crate) fn of(cell: &str, decimal: Decimal) -> Self {
        if let Ok(whole) = cell.parse() {
            return Self::Whole(whole);
        }
        match Numeral::scan(cell, decimal).map(Numeral::value) {
            Some(Number::Integer(whole)) => match u64::try_from(whole) {
                Ok(whole) => Self::Whole(whole),
                // The integer has saturated if it is long.
                Err(_) => Self::Real(cell.parse().unwrap_or(whole as f64)),
            },
            Some(Number::Float(real)) => Self::Real(real),
            None if number::is_missing(cell) => Self::Missing,
            None if number::is_infinity(cell) => Self::Real(f64::INFINITY),
            None => Self::Text,
        }
    }
}

/// Whether a cell is a number under either decimal mark.
pub(crate) fn is_number(cell: &str) -> bool {
    number::kind(cell, None) == Kind::Number
}

/// Spreadsheets and data frames write whole numbers as `3.0`, and NumPy as `3.000000000000000000e+00`.
/// But `3.000` may be three thousand.
pub(crate) fn whole(cell: &str) -> Cow<'_, str> {
    let is_exact = |value: &f64| value.fract() == 0.0 && (0.0..EXACT_BELOW).contains(value);
    match cell.split_once(['.', ',']) {
        _ if !cell.starts_with(|c: char| c.is_ascii_digit() || c == '+') => cell.into(),
        Some((digits, zeros)) if zeros.len() != 3 && zeros.bytes().all(|byte| byte == b'0') => digits.into(),
        _ if cell.contains(['e', 'E']) => {
            cell.parse().ok().filter(is_exact).map_or(cell.into(), |value| (value as u64).to_string().into())
        }
        _ => cell.into(),
    }
}

impl Rows<'_> {
    /// The decimal mark of some cells, each given with the start of its row.
    pub(crate) fn decimal_mark(&self, cells: impl Iterator<Item = (usize, String)>) -> Result<Decimal> {
        // Where no cell can hold a comma, a pass over the rows is spared.
        let may_have_commas = match self.delimiter {
            Delimiter::SEMICOLON => true,
            Delimiter::COMMA => self.text.contains('"'),
            _ => self.text.contains(','),
        };
        if !may_have_commas {
            return Ok(Decimal::Point);
        }
        let found = Evidence::gather(cells).in_file(self.is_sheet, || self.delimiter == Delimiter::SEMICOLON);
        let show = |(start, cell): &(usize, String)| format!("{} on {}", quote(cell), self.place(*start));
        match found.verdict(Evidence::default()) {
            Ok((mark, None)) => Ok(mark),
            Ok((mark, Some((cell, proof)))) => {
                self.note(cell.0, format!("read {} as thousands, to agree with {}", quote(&cell.1), show(&proof)));
                Ok(mark)
            }
            Err(Doubt::Mixed { point, comma }) => Err(self.file_error(format!(
                "{} implies a decimal point but {} a decimal comma; correct one",
                show(&point),
                show(&comma)
            ))),
            Err(Doubt::Either { cell, .. }) => Err(self.error(
                cell.0,
                format!(
                    "{} may hold a fraction or thousands; leave out thousands marks, and give a fraction other \
                     than three places",
                    quote(&cell.1)
                ),
            )),
        }
    }
}
