//! Splits text into rows and cells without copying it.
//!
//! The `csv` crate is not used, because it lets a stray quote swallow the rows after it, and knows
//! neither runs of spaces nor padding before a quote.

use std::borrow::Cow;

use super::Delimiter;
use crate::source::split_line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quotes {
    None,
    Closed,
    Unclosed,
}

/// One cell, without the quotes around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell<'a> {
    raw: &'a str,
    pub(super) quotes: Quotes,
}

impl<'a> Cell<'a> {
    /// The text exactly, padding included.
    pub(super) fn text(self) -> Cow<'a, str> {
        if self.quotes == Quotes::Closed && self.raw.contains('"') {
            self.raw.replace("\"\"", "\"").into()
        } else {
            self.raw.into()
        }
    }

    /// The text without padding. Inner quotes stay doubled, which no number has.
    pub(super) fn value(self) -> &'a str {
        trim(self.raw)
    }
}

/// Removes spaces, and the invisible characters that exports and pasting leave around a value.
pub(super) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim_matches(|c: char| {
            c.is_whitespace()
                || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        }),
    }
}

/// The `csv` crate cannot be told to quote one cell, as a cell that looks like a comment needs.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// The cells of the row that starts at a given offset.
#[derive(Clone)]
pub(super) struct Cells<'a> {
    text: &'a str,
    at: usize,
    delimiter: Delimiter,
    done: bool,
}

impl<'a> Cells<'a> {
    pub(super) fn new(text: &'a str, at: usize, delimiter: Delimiter) -> Self {
        Self { text, at, delimiter, done: false }
    }

    /// Where the next cell starts, or after the last cell, the next row.
    pub(super) fn offset(&self) -> usize {
        self.at
    }

    fn skip_padding(&self, from: usize) -> usize {
        let is_padding = |&&byte: &&u8| byte == b' ' || byte == b'\t' && self.delimiter != Delimiter::TAB;
        from + self.text.as_bytes()[from..].iter().take_while(is_padding).count()
    }

    fn ends_cell(&self, byte: u8) -> bool {
        byte == self.delimiter.0
            || matches!(byte, b'\n' | b'\r')
            || byte == b'\t' && self.delimiter == Delimiter::SPACE
    }

    fn plain(&self, start: usize, quotes: Quotes) -> (Cell<'a>, usize) {
        let rest = &self.text.as_bytes()[start..];
        let end = start + rest.iter().position(|&byte| self.ends_cell(byte)).unwrap_or(rest.len());
        (Cell { raw: &self.text[start..end], quotes }, end)
    }

    /// Quotes that do not span a whole cell, as in `"5" nails`, are ordinary characters.
    fn quoted(&self, open: usize) -> (Cell<'a>, usize) {
        let bytes = self.text.as_bytes();
        let mut from = open + 1;
        while let Some(close) = self.text[from..].find('"').map(|found| from + found) {
            if bytes.get(close + 1) == Some(&b'"') {
                from = close + 2;
                continue;
            }
            let end =
                if self.delimiter == Delimiter::SPACE { close + 1 } else { self.skip_padding(close + 1) };
            if bytes.get(end).is_some_and(|&byte| !self.ends_cell(byte)) {
                return self.plain(self.at, Quotes::None);
            }
            return (Cell { raw: &self.text[open + 1..close], quotes: Quotes::Closed }, end);
        }
        self.plain(self.at, Quotes::Unclosed)
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Cell<'a>;

    #[inline]
    fn next(&mut self) -> Option<Cell<'a>> {
        if self.done {
            return None;
        }
        let bytes = self.text.as_bytes();
        let spaced = self.delimiter == Delimiter::SPACE;
        let first = self.skip_padding(self.at);
        if spaced {
            self.at = first;
        }
        let (cell, end) = if bytes.get(first) == Some(&b'"') {
            self.quoted(first)
        } else {
            self.plain(self.at, Quotes::None)
        };
        let end = if spaced { self.skip_padding(end) } else { end };
        (self.at, self.done) = match bytes[end..] {
            [] => (end, true),
            [b'\r', b'\n', ..] => (end + 2, true),
            [b'\r' | b'\n', ..] => (end + 1, true),
            _ => (if spaced { end } else { end + 1 }, false),
        };
        Some(cell)
    }
}

/// A row that is neither blank nor a comment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) start: usize,
    /// The number of cells.
    pub(super) width: usize,
    /// The number of cells up to the last that is not empty.
    pub(super) reach: usize,
    pub(super) unclosed: bool,
    pub(super) after_blank: bool,
    /// Where the text of a comment on the line above starts.
    pub(super) comment: Option<usize>,
}

/// The rows from offset `at` on.
pub(super) fn rows(text: &str, mut at: usize, delimiter: Delimiter) -> impl Iterator<Item = Row> {
    std::iter::from_fn(move || {
        let mut after_blank = false;
        let mut comment = None;
        while at < text.len() {
            if let Some(after) = skip_comment(&text[at..], delimiter) {
                let words = text[at..].strip_prefix('#').map(|words| words.trim_start_matches(' '));
                comment = words.map(|words| text.len() - words.len());
                at = text.len() - after.len();
                continue;
            }
            let mut row = Row { start: at, width: 0, reach: 0, unclosed: false, after_blank, comment };
            let mut cells = Cells::new(text, at, delimiter);
            for cell in &mut cells {
                row.width += 1;
                row.unclosed |= cell.quotes == Quotes::Unclosed;
                // With one column, `""` is how a writer tells an empty cell from a blank line.
                if !cell.value().is_empty() || delimiter == Delimiter::NONE && cell.quotes == Quotes::Closed {
                    row.reach = row.width;
                }
            }
            at = cells.offset();
            if row.reach > 0 {
                return Some(row);
            }
            after_blank = true;
            comment = None;
        }
        None
    })
}

/// If the first line is a comment, a code fence or the rule of a Markdown table, what follows it.
pub(super) fn skip_comment(text: &str, delimiter: Delimiter) -> Option<&str> {
    let text = text.trim_start_matches(' ');
    if !text.starts_with(['#', '`', '|']) {
        return None;
    }
    let (line, after) = split_line(text);
    let is_comment = match line.as_bytes() {
        [b'`', ..] => line.starts_with("```"),
        [b'|', ..] => line.contains("---") && line.bytes().all(|byte| b"|-:+ ".contains(&byte)),
        [b'#', next, ..] if *next == delimiter.0 && delimiter != Delimiter::SPACE => false,
        [b'#'] | [b'#', b' ' | b'\t', ..] => true,
        // `#N/A`, `#12` and `#ff8800,3` are data, and dropping them would go unnoticed.
        _ => {
            let mut cells = Cells::new(line, 0, delimiter);
            let first = cells.next().map_or("", Cell::value);
            let is_value = first.eq_ignore_ascii_case("#N/A")
                || first.ends_with(['!', '?']) && !first.contains(|c: char| c.is_lowercase() || c == ' ')
                || first.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
            !is_value && (delimiter == Delimiter::SPACE || cells.next().is_none())
        }
    };
    is_comment.then_some(after)
}
