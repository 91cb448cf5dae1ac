//! The decimal mark of a table's weights.
//!
//! Spreadsheets put semicolons between cells where fractions take a comma. There `1.200` may be twelve hundred.

use std::borrow::Cow;

use super::input::is_whole;
use crate::error::quote;

const MARKS: [char; 2] = ['.', ','];

#[derive(Clone, Copy)]
pub(super) enum Decimal {
    /// No semicolons, so a point.
    Plain,
    /// The mark that a weight such as `2,5` shows, if there is one.
    Shown(Option<char>),
}

impl Decimal {
    pub(super) fn of<'a>(semicolons: bool, mut weights: impl Iterator<Item = &'a str>) -> Self {
        let shown = |cell: &str| {
            let (whole, rest) = cell.split_once(MARKS)?;
            let may_be_thousands = (1..=3).contains(&whole.len())
                && !whole.starts_with('0')
                && rest.len() == 3
                && is_whole(rest);
            cell[whole.len()..].chars().next().filter(|_| !may_be_thousands && is_number(cell))
        };
        if semicolons { Self::Shown(weights.find_map(shown)) } else { Self::Plain }
    }

    /// The cell with a point for its decimal mark, or why that is in doubt.
    pub(super) fn with_point(self, cell: &str) -> Result<Cow<'_, str>, String> {
        match self {
            Self::Shown(mark) if cell.contains(|c| MARKS.contains(&c) && Some(c) != mark) => Err(format!(
                "{} may hold a fraction or thousands; write all weights with one decimal mark and no \
                 thousands marks, and a fraction with other than three places",
                quote(cell)
            )),
            Self::Shown(Some(',')) => Ok(cell.replace(',', ".").into()),
            _ => Ok(cell.into()),
        }
    }
}

/// Whether a cell is a number under either decimal mark.
pub(super) fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok() || cell.contains(',') && cell.replace(',', ".").parse::<f64>().is_ok()
}
