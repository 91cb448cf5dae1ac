//! Finds a table's delimiter, title rows and header from its first rows.

mod delimiter;
mod header;
mod names;
mod sample;

use super::{Delimiter, Options};
use crate::error::{Error, Result};
use crate::source::split_line;
pub(super) use names::{marked_pair, starts_with_two_numbers};

/// How the text is laid out. Positions are byte offsets.
#[derive(Debug)]
pub(super) struct Layout {
    pub(super) delimiter: Delimiter,
    pub(super) header: Option<usize>,
    /// The first data row, or the end of the text.
    pub(super) body: usize,
    /// The number of cells in most data rows.
    pub(super) width: usize,
    /// How many rows above the table were taken for titles.
    pub(super) titles: usize,
    /// The only row is a list of values, each of which counts as a row.
    pub(super) list: bool,
    /// The header could as well be data.
    pub(super) doubtful_header: bool,
    /// Each line could as well be one number, such as `1,5`.
    pub(super) doubtful_delimiter: bool,
}

/// Lays out delimited text.
pub(super) fn text(name: &str, text: &str, options: &Options) -> Result<Layout> {
    let (first_line, after) = split_line(text);
    let declared = declared_delimiter(first_line);
    let mut rest = text;
    for _ in 0..options.skip_rows.unwrap_or(0).min(text.len()) {
        rest = split_line(rest).1;
    }
    if declared.is_some() && rest.len() > after.len() {
        rest = after;
    }
    let start = text.len() - rest.len();
    let layout = match options.delimiter.or(declared) {
        Some(delimiter) => fixed(text, start, delimiter, options),
        None => delimiter::choose(text, start, options),
    };
    layout.ok_or_else(|| no_rows(name, options))
}

/// Where the rows of a table of names start, and their delimiter.
pub(super) fn among_names(text: &str) -> (usize, Delimiter) {
    let (first_line, after) = split_line(text);
    match declared_delimiter(first_line) {
        Some(delimiter) => (text.len() - after.len(), delimiter),
        None => (0, names::choose(text)),
    }
}

/// Lays out a sheet that has been turned into CSV.
pub(super) fn sheet(name: &str, text: &str, options: &Options) -> Result<Layout> {
    fixed(text, 0, Delimiter::COMMA, options).ok_or_else(|| no_rows(name, options))
}

/// The layout of a text that is all data rows.
pub(super) fn bare(delimiter: Delimiter, width: usize) -> Layout {
    let (list, doubtful_header, doubtful_delimiter) = Default::default();
    Layout { delimiter, header: None, body: 0, width, titles: 0, list, doubtful_header, doubtful_delimiter }
}

fn fixed(text: &str, start: usize, delimiter: Delimiter, options: &Options) -> Option<Layout> {
    let sample = sample::Sample::take(text, start, delimiter, options.decimal)?;
    Some(header::find(&sample, options).layout(&sample))
}

/// Excel's `sep=;` line, which may be quoted or padded with delimiters.
fn declared_delimiter(line: &str) -> Option<Delimiter> {
    let (key, rest) = line.trim_start_matches('"').split_once('=')?;
    let (mark, padding) = rest.split_at_checked(1)?;
    let padded = padding.chars().all(|c| c == '"' || c == ' ' || mark.contains(c));
    (key.eq_ignore_ascii_case("sep") && padded).then(|| mark.parse().ok())?
}

fn no_rows(name: &str, options: &Options) -> Error {
    match options.skip_rows {
        Some(rows @ 1..) => {
            let skipping = options.spelling.setting("skip_rows", &rows.to_string());
            Error::input(name, format!("nothing is left after {skipping}; skip fewer"))
        }
        _ => Error::empty(name, "it is empty; expected a table or a list of numbers"),
    }
}
