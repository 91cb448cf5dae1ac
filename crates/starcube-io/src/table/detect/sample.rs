//! The first rows of a table under one delimiter, reduced to the kind of each cell.

use crate::table::number::{self, Kind};
use crate::table::split::{self, Cells, Row};
use crate::table::{Decimal, Delimiter};

const MAX_ROWS: usize = 1000;
/// Wide rows end the sample early, once it holds `MIN_ROWS`.
const MAX_BYTES: usize = 1 << 20;
const MIN_ROWS: usize = 16;
/// A list on one line may have millions of cells.
const MAX_CELLS: usize = 1 << 14;

pub(super) struct Sample<'a> {
    pub(super) text: &'a str,
    pub(super) delimiter: Delimiter,
    /// Never empty.
    pub(super) lines: Vec<Line>,
}

pub(super) struct Line {
    pub(super) row: Row,
    pub(super) kinds: Vec<Kind>,
    /// How many digits lie in cells that are numbers.
    pub(super) digits: usize,
}

impl<'a> Sample<'a> {
    /// `None` if there are no rows.
    pub(super) fn take(
        text: &'a str,
        start: usize,
        delimiter: Delimiter,
        decimal: Option<Decimal>,
    ) -> Option<Self> {
        let mut lines = Vec::new();
        for row in split::rows(text, start, delimiter).take(MAX_ROWS) {
            if lines.len() >= MIN_ROWS && row.start - start > MAX_BYTES {
                break;
            }
            let mut line = Line { row, kinds: Vec::new(), digits: 0 };
            for cell in Cells::new(text, row.start, delimiter).take(MAX_CELLS) {
                let kind = number::kind(cell.value(), decimal);
                if kind == Kind::Number {
                    line.digits += cell.value().bytes().filter(u8::is_ascii_digit).count();
                }
                line.kinds.push(kind);
            }
            lines.push(line);
        }
        (!lines.is_empty()).then_some(Self { text, delimiter, lines })
    }

    pub(super) fn values(&self, start: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        Cells::new(self.text, start, self.delimiter).map(|cell| cell.value())
    }
}

impl Line {
    pub(super) fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub(super) fn count(&self, kind: Kind) -> usize {
        self.kinds.iter().filter(|&&found| found == kind).count()
    }

    pub(super) fn kind(&self, column: usize) -> Kind {
        self.kinds.get(column).copied().unwrap_or(Kind::Empty)
    }

    /// The number of cells that are not empty.
    pub(super) fn filled(&self) -> usize {
        self.kinds.len() - self.count(Kind::Empty)
    }

    /// The number of empty cells at the start.
    pub(super) fn indent(&self) -> usize {
        self.kinds.iter().take_while(|&&kind| kind == Kind::Empty).count()
    }
}

/// The commonest measure of the lines (the earliest on a tie), or 0 if there are none.
pub(super) fn usual<'a>(
    lines: impl IntoIterator<Item = &'a Line>,
    measure: impl Fn(&Line) -> usize,
) -> usize {
    let mut tally: Vec<(usize, usize)> = Vec::new();
    for value in lines.into_iter().map(measure) {
        match tally.iter_mut().find(|(seen, _)| *seen == value) {
            Some((_, count)) => *count += 1,
            None => tally.push((value, 1)),
        }
    }
    tally.into_iter().rev().max_by_key(|&(_, count)| count).map_or(0, |(value, _)| value)
}
