//! Divides the first rows into titles, a header and data.
//!
//! A header is a row without numbers that has text above a column of numbers. Rows are dropped as
//! titles only where their shape sets them apart; otherwise their text is reported as a bad value.

use super::Layout;
use super::sample::{Line, Sample, usual};
use crate::table::number::Kind;
use crate::table::{Delimiter, Options};

/// Titles and export details are not sought below this many rows.
const MAX_TITLES: usize = 64;

/// Indices into the sample's lines.
pub(super) struct Parts {
    pub(super) header: Option<usize>,
    pub(super) body: usize,
    doubtful: bool,
    /// Whether a comment above the data may stand in for a missing header.
    comment_may_head: bool,
}

pub(super) fn find(sample: &Sample, options: &Options) -> Parts {
    let lines = &sample.lines;
    let top = if options.skip_rows.is_some() { 0 } else { below_details(sample) };
    let data = (top..lines.len()).find(|&at| lines[at].has(Kind::Number));
    let shape = Shape::of(&lines[data.unwrap_or(top)..]);
    let is_title = |at: usize| options.skip_rows.is_none() && shape.is_title(&lines[at], lines.get(at + 1));
    let end =
        if options.skip_rows.is_some() { data.unwrap_or(1).min(1) } else { data.unwrap_or(lines.len()) };
    let end = end.min(top + MAX_TITLES);

    // The fullest row wins. Of equals the first does, unless a blank row sets the later one off.
    let mut named: Option<usize> = None;
    for at in (top..end).filter(|&at| !is_title(at) && shape.headed(&lines[at]).next().is_some()) {
        let beats = |best: usize| {
            let set_off = data.is_some() && (lines[at].row.after_blank || lines[at - 1].filled() == 0);
            lines[at].filled() + usize::from(set_off) > lines[best].filled()
        };
        if named.is_none_or(beats) {
            named = Some(at);
        }
    }
    let first = named.or((top..end).find(|&at| !is_title(at))).or(data).unwrap_or(top);
    let doubtful = options.header.is_none()
        && data.is_some()
        && match named {
            Some(at) => names_look_like_values(sample, &lines[at], &shape),
            None => values_look_like_names(sample, first),
        };
    let header = options.header.unwrap_or(named.is_some() || doubtful).then_some(first);
    let body = first + usize::from(header.is_some());
    Parts { header, body, doubtful, comment_may_head: options.header.is_none() }
}

impl Parts {
    pub(super) fn numeric_header(&self, sample: &Sample) -> bool {
        self.header.is_some_and(|at| !sample.lines[at].has(Kind::Text))
    }

    pub(super) fn layout(&self, sample: &Sample) -> Layout {
        let body = &sample.lines[self.body..];
        let width = usual(body, |line| line.row.width);
        let list = self.header.is_none()
            && matches!(body, [only] if only.row.reach > 1
                && only.kind(0) != Kind::Text
                && only.count(Kind::Number) >= only.count(Kind::Text));
        // NumPy and gnuplot keep the names in a comment.
        let comment = body.first().and_then(|line| line.row.comment).filter(|&start| {
            let names = || sample.values(start);
            self.comment_may_head
                && !list
                && width > 1
                && names().count() == width
                && names().all(|name| name.starts_with(char::is_alphabetic) && !name.contains(['\n', '\r']))
        });
        Layout {
            delimiter: sample.delimiter,
            header: self.header.map(|at| sample.lines[at].row.start).or(comment),
            body: body.first().map_or(sample.text.len(), |line| line.row.start),
            width,
            titles: self.header.unwrap_or(self.body),
            list,
            doubtful_header: self.doubtful,
            doubtful_delimiter: false,
        }
    }
}

/// What the data rows usually look like.
struct Shape {
    /// Which columns hold numbers; empty if none do.
    numeric: Vec<bool>,
    width: usize,
    reach: usize,
    filled: usize,
    indent: usize,
}

impl Shape {
    fn of(lines: &[Line]) -> Self {
        let with_numbers: Vec<&Line> = lines.iter().filter(|line| line.has(Kind::Number)).collect();
        let columns = with_numbers.iter().map(|line| line.kinds.len()).max().unwrap_or(0);
        let numeric = (0..columns).map(|column| {
            let count = |kind| with_numbers.iter().filter(|line| line.kind(column) == kind).count();
            count(Kind::Number) >= count(Kind::Text).max(1)
        });
        Self {
            numeric: numeric.collect(),
            width: usual(lines, |line| line.row.width),
            reach: usual(lines, |line| line.row.reach),
            filled: usual(lines, Line::filled),
            indent: usual(lines, Line::indent),
        }
    }

    /// The columns of numbers in which the line has text.
    fn headed(&self, line: &Line) -> impl Iterator<Item = usize> {
        let is_numeric = |column: usize| self.numeric.is_empty() || self.numeric.get(column) == Some(&true);
        (0..line.kinds.len()).filter(move |&column| line.kind(column) == Kind::Text && is_numeric(column))
    }

    fn is_title(&self, line: &Line, next: Option<&Line>) -> bool {
        let set_off = next.is_some_and(|next| next.row.after_blank);
        let lone = line.filled() == 1 && line.indent() <= self.indent;
        let spans_numbers = self.filled > 1 && self.headed(line).next().is_some();
        let undivided = line.row.width == 1 && self.width > 1;
        line.has(Kind::Text)
            && (lone && (spans_numbers || undivided) || set_off && line.row.reach < self.reach)
    }
}

/// The first line below export details such as `Rows,250`, which hold numbers but are not data.
fn below_details(sample: &Sample) -> usize {
    let lines = &sample.lines;
    let top = &lines[..lines.len().min(MAX_TITLES)];
    if sample.delimiter == Delimiter::SPACE {
        // Spaces cut a title into any number of cells.
        let width = usual(lines.iter().rev(), |line| line.row.width);
        let Some(at) = top.iter().position(|line| line.row.width == width) else { return 0 };
        let set_off = lines[at].row.after_blank || !lines[at].has(Kind::Number);
        let is_title = |line: &Line| line.has(Kind::Text) && (set_off || !line.has(Kind::Number));
        return if lines[..at].iter().all(is_title) { at } else { 0 };
    }
    let mut fullest = 0;
    let mut found = 0;
    for (at, pair) in top.windows(2).enumerate() {
        let line = &pair[0];
        let next = &pair[1];
        let is_wider = line.filled().min(next.filled()) > fullest;
        if is_wider && !line.has(Kind::Number) && next.has(Kind::Number) {
            found = at;
        }
        fullest = fullest.max(line.filled());
    }
    // Without numbers above it, the header can compete with the other rows of text as usual.
    let details = || lines[..found].iter().filter(|line| line.has(Kind::Number));
    let labelled = details().count() == 1 || details().all(|line| line.has(Kind::Text));
    if details().next().is_some() && labelled { found } else { 0 }
}

/// Whether every name above a column of numbers could be a mistyped number, such as `12o`.
fn names_look_like_values(sample: &Sample, line: &Line, shape: &Shape) -> bool {
    let names: Vec<&str> = sample.values(line.row.start).take(line.kinds.len()).collect();
    shape.headed(line).all(|column| {
        let name = names[column];
        let digits = name.chars().filter(|c| c.is_numeric()).count();
        let is_sheet_error = name.starts_with('#') && name.ends_with(['!', '?']);
        is_sheet_error || !name.starts_with(char::is_alphabetic) && digits * 2 >= name.chars().count()
    })
}

/// Whether a first row with numbers could be a header: `id,2023,2024`, or pandas' `,0,1`.
fn values_look_like_names(sample: &Sample, at: usize) -> bool {
    let line = &sample.lines[at];
    let below = &sample.lines[at + 1..];
    let Some(next) = below.first() else { return false };
    let text_over_numbers = (0..line.kinds.len()).any(|column| {
        let has = |kind| below.iter().any(|line| line.kind(column) == kind);
        line.kind(column) == Kind::Text && has(Kind::Number) && !has(Kind::Text)
    });
    let counts_up = |line: &Line| {
        let cells = sample.values(line.row.start).zip(&line.kinds);
        let numbers: Option<Vec<u32>> =
            cells.filter(|(_, kind)| **kind == Kind::Number).map(|(text, _)| text.parse().ok()).collect();
        let numbers = numbers.unwrap_or_default();
        let years = numbers.len() > 1
            && numbers.iter().all(|year| (1800..=2200).contains(year))
            && numbers.windows(2).all(|pair| (1..=10).contains(&pair[0].abs_diff(pair[1])));
        let positions = !numbers.is_empty()
            && line.indent() > next.indent()
            && numbers.iter().copied().eq(0..line.filled() as u32);
        years || positions
    };
    text_over_numbers || counts_up(line) && !counts_up(next)
}
