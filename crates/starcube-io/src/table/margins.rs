//! The lines around and between a table's rows: titles, comments, and rows that only look like comments.

use std::ops::Range;

use super::number::{self, Kind};
use super::split::{Cells, trim};
use super::{Delimiter, Options, Table};
use crate::error::{Error, Result, count};
use crate::source::split_line;

/// What a line that starts with `# ` would be as a row of the table.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    /// It has another number of cells.
    None,
    Words,
    Numbers,
}

impl Table {
    /// Why [`Self::write_rows`] cannot stand in for the input, if it would lose more than the rows' order.
    pub fn loss_in_rewriting(&self) -> Option<String> {
        let is_csv = [Delimiter::COMMA, Delimiter::NONE].contains(&self.layout.delimiter);
        if let Some(form) = self.form {
            return Some(format!("it is {form}, and would become plain UTF-8 CSV"));
        } else if self.layout.list {
            let after = split_line(&self.text[self.layout.body..]).1;
            let is_all = trim(&self.text[..self.layout.body]).is_empty() && trim(after).is_empty();
            return (!is_all).then(|| "its titles and comments would be lost".to_owned());
        } else if !is_csv {
            return Some("its delimiters would become commas".to_owned());
        }
        let has_text = |line: &str| !trim(&line.replace([',', '"'], "")).is_empty();
        let (start, _) = self.margins().find(|(_, line)| has_text(line))?;
        Some(format!("{} is a title or a comment, and would be lost", self.line(start)))
    }

    /// The `#` before a header that was found in a comment. Between spaces it is no part of a name.
    pub(super) fn header_sign(&self) -> &str {
        let above = &self.text[..self.layout.header.unwrap_or(0)];
        let sign = &above[above.rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        if self.layout.delimiter == Delimiter::SPACE { "" } else { sign }
    }

    /// Gives a table without a header its first rows that start with `# `: a header, data, or both.
    pub(super) fn extend_upwards(&mut self, options: &Options) {
        let Some(top) = self.top_without_names(options) else { return };
        let skipped = options.skip_rows.unwrap_or(0);
        let fitting =
            lines(&self.text, 0..top).skip(skipped).filter(|&(_, line)| self.fit(line) != Fit::None);
        let mut header = None;
        let mut body = top;
        for (start, line) in fitting.collect::<Vec<_>>() {
            if line.contains(", ") {
                // A sentence may well end in a comma and a year.
                if self.fit(line) == Fit::Numbers {
                    let line = self.line(start);
                    self.notes
                        .push(format!("took {line} for a comment; if it is data, quote its first cell"));
                }
            } else if self.fit(line) == Fit::Numbers {
                body = body.min(start);
            } else if body == top && options.header != Some(false) {
                header = Some(start + line.len() - line.trim_start_matches([' ', '#']).len());
            }
        }
        if header.is_some() || self.layout.header.is_none() {
            self.layout.header = header;
            self.layout.body = body;
        }
    }

    /// Where the first row starts, if it gives no names and only comments are above it.
    fn top_without_names(&self, options: &Options) -> Option<usize> {
        let is_text = |start| {
            let mut cells = Cells::new(&self.text, start, self.layout.delimiter);
            cells.all(|cell| number::kind(cell.value(), None) != Kind::Number)
        };
        match self.layout.header {
            _ if self.layout.list || self.layout.titles > 0 => None,
            None => Some(self.layout.body),
            Some(start) => (options.header == Some(true) && !is_text(start)).then_some(start),
        }
    }

    /// Adds the rows such as `# 2 pencil,0.5`, which are as wide as the table and hold a number.
    pub(super) fn add_commented_rows(&mut self, limit: u64) -> Result<()> {
        if !self.text.contains('#') || self.layout.list {
            return Ok(());
        }
        let top = self.layout.header.unwrap_or(self.layout.body);
        let table = &*self;
        let fitting = |fit| {
            let lines = table.margins().filter(move |&(start, line)| start >= top && table.fit(line) == fit);
            lines.map(|(start, _)| start)
        };
        let rows = self.starts.len() + fitting(Fit::Numbers).count();
        if (self.text.len() + rows * super::index::BYTES_PER_ROW) as u64 > limit {
            return Err(Error::too_large(&self.name, limit));
        }
        let added: Vec<_> = fitting(Fit::Numbers).collect();
        let note = self.note_on_comments(fitting(Fit::Words));
        self.notes.extend(note);
        self.starts.extend(added);
        self.starts.sort_unstable();
        Ok(())
    }

    /// Takes the rows that start with `# ` and have no number in `column` for the comments that they are.
    pub(super) fn drop_commented_rows(&mut self, column: usize) {
        let is_comment = |&start: &usize| {
            let key = || self.cells(start).nth(column).map_or("", |cell| cell.value());
            self.is_commented(start) && number::kind(key(), None) != Kind::Number
        };
        let comments: Vec<_> = self.starts.iter().copied().filter(is_comment).collect();
        self.starts.retain(|start| comments.binary_search(start).is_err());
        self.notes.extend(self.note_on_comments(comments.into_iter()));
    }

    /// Whether the row at `start` looks like a comment.
    pub(super) fn is_commented(&self, start: usize) -> bool {
        !self.layout.list && self.text[start..].trim_start_matches(' ').starts_with("# ")
    }

    fn note_on_comments(&self, mut starts: impl Iterator<Item = usize>) -> Option<String> {
        let first = self.line(starts.next()?);
        let lines = count(1 + starts.count(), "line");
        Some(format!("left out {lines} starting with # and without a key, first at {first}"))
    }

    /// Between spaces every comment has some number of words, so its width proves nothing.
    fn fit(&self, line: &str) -> Fit {
        let delimiter = self.layout.delimiter;
        if !line.trim_start_matches(' ').starts_with("# ") || delimiter == Delimiter::SPACE {
            return Fit::None;
        }
        let cells = Cells::new(line, 0, delimiter);
        let width = if self.width > 0 { self.width } else { self.layout.width };
        if width < 2 || cells.clone().count() != width {
            Fit::None
        } else if cells.into_iter().any(|cell| number::kind(cell.value(), None) == Kind::Number) {
            Fit::Numbers
        } else {
            Fit::Words
        }
    }

    /// The lines that belong to neither the header nor a data row, each with its offset.
    fn margins(&self) -> impl Iterator<Item = (usize, &str)> {
        let header = self.layout.header.map(|start| start - self.header_sign().len());
        let starts = header.into_iter().chain(self.starts.iter().copied()).chain([self.text.len()]);
        let mut end = 0;
        starts.flat_map(move |start| {
            let gap = end.min(start)..start;
            let mut cells = Cells::new(&self.text, start, self.layout.delimiter);
            cells.by_ref().for_each(drop);
            end = cells.offset();
            lines(&self.text, gap)
        })
    }
}

fn lines(text: &str, Range { mut start, end }: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
    std::iter::from_fn(move || {
        let (line, after) = (start < end).then(|| split_line(&text[start..end]))?;
        Some((std::mem::replace(&mut start, end - after.len()), line))
    })
}
