//! Finds where each data row starts, and checks that the rows line up.

use super::split::{self, Cells, Row, trim};
use super::{Delimiter, Table};
use crate::error::{Error, Result, count};

/// A row's offset and its key.
pub(super) const BYTES_PER_ROW: usize = 16;
/// A column's name and its tallies.
const BYTES_PER_COLUMN: usize = 64;

impl Table {
    /// Fills in `width` and `starts`, and `names` if there is a header.
    pub(super) fn index(&mut self, limit: u64) -> Result<()> {
        let text = self.text.as_str();
        let delimiter = self.layout.delimiter;
        let too_large = || Error::too_large(&self.name, limit);
        let header = self.layout.header.map(|start| Cells::new(text, start, delimiter));
        let mut width = match &header {
            _ if self.layout.list => 1,
            Some(cells) => cells.clone().count(),
            None => self.layout.width,
        };
        let needed = text.len() as u64 + width as u64 * BYTES_PER_COLUMN as u64;
        let max_rows = limit.checked_sub(needed).ok_or_else(too_large)? / BYTES_PER_ROW as u64;
        let names: Vec<String> = match header {
            Some(cells) => cells.map(|cell| trim(&cell.text()).to_owned()).collect(),
            None => self.names.clone(),
        };
        let named = names.iter().rposition(|name| !name.is_empty()).map_or(width, |last| last + 1);

        let mut starts = Vec::new();
        let mut push = |start| {
            if starts.len() as u64 >= max_rows
                || starcube_net::base::reserve::fallibly(|| starts.try_reserve(1)).is_err()
            {
                return Err(too_large());
            }
            starts.push(start);
            Ok(())
        };
        let mut short = 0;
        let mut first_short = None;
        for row in split::rows(text, self.layout.body, delimiter) {
            if row.unclosed {
                let problem =
                    format!("a quote on {} is never closed; close or remove it", self.line(row.start));
                return Err(Error::input(&self.name, problem));
            }
            if self.layout.list {
                let mut cells = Cells::new(text, row.start, delimiter);
                for _ in 0..row.reach {
                    push(cells.offset())?;
                    cells.next();
                }
                continue;
            }
            if self.is_sheet {
                // A sheet's cells cannot slip into the wrong column.
                width = width.max(row.width);
            } else if row.width > width && row.reach > named
                || row.width < width && delimiter == Delimiter::SPACE
            {
                return Err(self.misaligned(row, width));
            } else if row.width < named {
                short += 1;
                first_short.get_or_insert(row.start);
            }
            push(row.start)?;
        }
        if let Some(start) = first_short {
            let rows = count(short, "row");
            let line = self.line(start);
            self.notes
                .push(format!("{rows} with too few cells (first on {line}); the last cells count as empty"));
        }
        starts.shrink_to_fit();
        self.names = names;
        self.width = width;
        self.starts = starts;
        self.add_commented_rows(limit)
    }

    fn misaligned(&self, row: Row, width: usize) -> Error {
        let line = self.line(row.start);
        let cells = count(row.width, "cell");
        let others = if self.layout.header.is_some() || !self.names.is_empty() {
            "the header has"
        } else {
            "most rows have"
        };
        let fix = if row.width < width {
            "write NA for a missing value"
        } else {
            "quote cells that hold the delimiter"
        };
        let [delimiter, skip_rows] = ["delimiter", "skip_rows"].map(|name| self.spelling.mention(name));
        let problem =
            format!("{line} has {cells} but {others} {width}; {fix}, or set {delimiter} or {skip_rows}");
        Error::input(&self.name, problem)
    }
}
