//! Finds the column that the user means.

use crate::error::{Error, Result, listing, quote};
use crate::source::split_line;
use crate::table::number::{self, Kind};
use crate::table::split::{self, Cells, trim};
use crate::table::{Delimiter, Table};

/// How far down a row may be and still be suggested as the header.
pub(super) const NEAR_TOP: usize = 64;

/// How many cells of a column hold numbers, and how many other text.
pub(super) type Tally = (usize, usize);

impl Table {
    /// The column's index, from 0.
    pub(super) fn choose(&self, wanted: Option<&str>, tallies: &[Tally]) -> Result<usize> {
        if self.starts.is_empty() {
            let header = self.first_line(self.layout.header.unwrap_or(0));
            let problem = format!(
                "there are no data rows below the header {header}; expected numbers{}",
                self.unsaved_formulas()
            );
            return Err(Error::empty(&self.name, problem));
        }
        let numbered = wanted.and_then(|text| trim(text).parse::<usize>().ok()?.checked_sub(1));
        let numbered = numbered.filter(|&column| column < self.width);
        let named = wanted.map(|name| self.named(name)).transpose()?.flatten();

        // A name settles a doubtful header, and a second column a doubtful delimiter.
        if self.layout.doubtful_header && (named.is_none() || numbered.is_some()) {
            let start = self.layout.header.unwrap_or(0);
            let line = self.line(start);
            let text = self.first_line(start);
            let [header, no_header] = ["header", "no_header"].map(|name| self.spelling.mention(name));
            let problem = format!("{line} ({text}) may be a header or data; pass {header} or {no_header}");
            return Err(Error::ambiguous(&self.name, problem));
        }
        if self.layout.doubtful_delimiter && (wanted.is_none() || named.or(numbered) == Some(0)) {
            let setting = |parameter, value| self.spelling.setting(parameter, value);
            let [one, several] = match self.layout.delimiter {
                Delimiter::COMMA => [
                    format!(
                        "{} ({} for thousands)",
                        setting("decimal", "comma"),
                        setting("decimal", "point")
                    ),
                    setting("delimiter", "comma"),
                ],
                _ => [setting("delimiter", "none"), setting("delimiter", "space")],
            };
            let problem = format!(
                "lines like {} may be one number or several columns; pass {one}, or {several} with {}",
                self.first_line(self.starts[0]),
                self.spelling.mention("column")
            );
            return Err(Error::ambiguous(&self.name, problem));
        }
        match wanted {
            Some(wanted) => named.or(numbered).ok_or_else(|| self.unknown(wanted)),
            None => self.only_numeric(tallies),
        }
    }

    /// An exact match wins over one that ignores case and spacing.
    fn named(&self, wanted: &str) -> Result<Option<usize>> {
        let matching = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.width).filter(|&column| same(&self.column_name(column))).collect()
        };
        let mut found = matching(&|name| name == trim(wanted));
        if found.is_empty() {
            let wanted = loosely(wanted);
            found = matching(&|name| loosely(name) == wanted);
        }
        if found.len() > 1 {
            let numbers = listing(found.iter().map(|column| (column + 1).to_string()));
            let column = self.spelling.mention("column");
            let problem =
                format!("columns {numbers} are all named {}; give {column} a number", quote(wanted));
            return Err(Error::ambiguous(&self.name, problem));
        }
        Ok(found.pop())
    }

    fn unknown(&self, wanted: &str) -> Error {
        let name = loosely(wanted);
        let holds_name = |row: &split::Row| {
            Cells::new(&self.text, row.start, self.layout.delimiter).any(|cell| loosely(cell.value()) == name)
        };
        // A small number is a position; finding it in the data means nothing.
        let is_position = name.parse::<i64>().is_ok_and(|number| number < 1000);
        let mut top = split::rows(&self.text, 0, self.layout.delimiter).take(NEAR_TOP);
        let hint = top.find(|row| !is_position && !self.layout.list && holds_name(row)).map(|row| {
            format!(", or if {} is the header, pass {}", self.line(row.start), self.as_header(row.start))
        });
        let wanted = quote(wanted);
        let columns = self.list(0..self.width);
        let problem = format!(
            "there is no column {wanted}; give {} one of {columns}{}",
            self.spelling.mention("column"),
            hint.unwrap_or_default()
        );
        Error::input(&self.name, problem)
    }

    /// Each column's tally, or none if the choice does not depend on them.
    pub(super) fn tallies(&self, wanted: Option<&str>) -> Vec<Tally> {
        if wanted.is_some() || self.width == 1 {
            return Vec::new();
        }
        let mut tallies = vec![(0usize, 0usize); self.width];
        for &start in &self.starts {
            for ((numbers, texts), cell) in tallies.iter_mut().zip(self.cells(start)) {
                match number::kind(cell.value(), None) {
                    Kind::Number => *numbers += 1,
                    Kind::Text if !self.is_commented(start) => *texts += 1,
                    Kind::Text | Kind::Empty | Kind::Missing => {}
                }
            }
        }
        tallies
    }

    /// A column with some bad cells is still a candidate, so that they cannot change the choice.
    fn only_numeric(&self, tallies: &[Tally]) -> Result<usize> {
        if self.width == 1 {
            return Ok(0);
        }
        let numeric: Vec<usize> =
            (0..self.width).filter(|&at| tallies[at].0 >= tallies[at].1.max(1)).collect();
        let column = self.spelling.mention("column");
        match numeric[..] {
            [only] => Ok(only),
            [] => {
                let columns = self.list(0..self.width);
                let problem = format!(
                    "no column holds mostly numbers; name one with {column} ({columns}), or set {}{}",
                    self.spelling.mention("delimiter"),
                    self.unsaved_formulas()
                );
                Err(Error::input(&self.name, problem))
            }
            _ => {
                let columns = self.list(numeric.into_iter());
                let problem = format!("several columns hold numbers ({columns}); choose one with {column}");
                Err(Error::ambiguous(&self.name, problem))
            }
        }
    }

    fn list(&self, columns: impl Iterator<Item = usize>) -> String {
        listing(columns.map(|column| match self.names.get(column) {
            Some(name) if !name.is_empty() => quote(name),
            _ => (column + 1).to_string(),
        }))
    }

    fn first_line(&self, start: usize) -> String {
        if self.is_sheet {
            quote(&self.cells(start).map(split::Cell::value).collect::<Vec<_>>().join(", "))
        } else {
            quote(split_line(&self.text[start..]).0)
        }
    }
}

/// A name in lower case, with single spaces and no comment sign.
fn loosely(name: &str) -> String {
    trim(name).trim_start_matches('#').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
