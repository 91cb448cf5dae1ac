//! Chooses the delimiter under which the first rows look most like a table of numbers.

use super::Layout;
use super::header::{self, Parts};
use super::sample::{Line, Sample, usual};
use crate::source::split_line;
use crate::table::number::{self, Kind};
use crate::table::split::trim;
use crate::table::{Decimal, Delimiter, Options};

/// A tie goes to the later one: commas and spaces also occur inside numbers and names.
const CANDIDATES: [Delimiter; 5] =
    [Delimiter::SPACE, Delimiter::COMMA, Delimiter::PIPE, Delimiter::SEMICOLON, Delimiter::TAB];

/// The evidence for a delimiter, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    has_numbers: bool,
    header_fits: bool,
    only_numbers: bool,
    is_punctuation: bool,
    digits: usize,
}

/// `None` if there are no rows.
pub(super) fn choose(text: &str, start: usize, options: &Options) -> Option<Layout> {
    let one_column = || super::fixed(text, start, Delimiter::NONE, options);
    let rated = CANDIDATES.into_iter().filter_map(|delimiter| {
        let sample = Sample::take(text, start, delimiter, options.decimal)?;
        let parts = header::find(&sample, options);
        Some((merit(&sample, &parts)?, sample, parts))
    });
    let Some((merit, sample, parts)) = rated.max_by_key(|(merit, ..)| *merit) else { return one_column() };
    let mut layout = parts.layout(&sample);

    // `1,5` and `1 234` are two cells or one number.
    let body = &sample.lines[parts.body..];
    let is_number = |line: &Line| {
        number::kind(trim(split_line(&text[line.row.start..]).0), options.decimal) == Kind::Number
    };
    let split = || body.iter().filter(|line| line.row.width > 1 && line.has(Kind::Number));
    let named_columns = merit.header_fits && !parts.numeric_header(&sample);
    if named_columns || split().next().is_none() || !split().all(is_number) {
        return Some(layout);
    }
    let one_name = parts.body > 0 && !body[0].row.after_blank;
    let ragged = body.iter().any(|line| line.row.width != layout.width);
    let by_flag = sample.delimiter == Delimiter::COMMA
        && options.decimal.is_some_and(|mark| mark == Decimal::Comma || !layout.list);
    if one_name || ragged || by_flag {
        return one_column();
    }
    layout.doubtful_delimiter = !layout.list;
    Some(layout)
}

/// `None` if the delimiter makes no columns.
fn merit(sample: &Sample, parts: &Parts) -> Option<Merit> {
    let body = &sample.lines[parts.body..];
    let header = parts.header.map(|at| sample.lines[at].row).filter(|header| header.width > 1);
    let width = usual(body, |line| line.row.width);
    let fits =
        |line: &Line| header.is_some_and(|row| row.width == line.row.width || row.reach == line.row.reach);
    let merit = Merit {
        has_numbers: body.iter().any(|line| line.has(Kind::Number)),
        header_fits: body.iter().filter(|line| fits(line)).count() * 2 > body.len(),
        only_numbers: !body.iter().any(|line| line.has(Kind::Text)),
        is_punctuation: sample.delimiter != Delimiter::SPACE,
        digits: body.iter().map(|line| line.digits).sum(),
    };
    let makes_columns = if merit.is_punctuation {
        width > 1 || header.is_some() && (body.is_empty() || body.iter().any(fits))
    } else {
        // Under a one-word heading, `12 kg` is a bad value rather than two columns.
        let one_name = parts.body > 0 && sample.lines[parts.body - 1].row.width == 1;
        width > 1 && merit.has_numbers && (merit.only_numbers || !one_name)
    };
    makes_columns.then_some(merit)
}
