//! Divides the first rows into titles, a header and data.

use super::{Row, Rows, is_number};
use crate::error::{count, quote};
use crate::table::Delimiter;

/// Titles and export details are not sought below this many rows.
pub(crate) const MAX_TITLES: usize = 64;

/// The top of a table.
pub(crate) struct Heading<'a> {
    pub(crate) header: Option<Row<'a>>,
    /// Where the data starts.
    pub(crate) body: usize,
}

impl Rows<'_> {
    /// Finds the header and the data, and warns of the other rows above the data.
    ///
    /// The header is the first row that passes `is_header`, or else the fullest one above the data that is
    /// shaped like the table. Of equals the last wins.
    pub(crate) fn heading(
        &self,
        is_header: impl Fn(&Row) -> bool,
        is_data: impl Fn(&Row) -> bool,
    ) -> Heading<'_> {
        let mut top: Vec<_> = self.iter().take(MAX_TITLES).collect();
        let is_node = |cell: &str| is_number(cell) || cell.starts_with('@');
        let is_pair = |row: &Row| is_node(row.cell(0)) && is_node(row.cell(1));
        let is_header = |row: &Row| is_header(row) || self.is_default_header(row);
        let named = top.iter().take_while(|row| !is_pair(row)).position(is_header);
        let data = match named {
            // Above numbers, a row of units may follow.
            Some(at) => {
                let is_units = |row: &Row| {
                    row.cells.len() > 1 && !is_data(row) && !row.words().contains(char::is_numeric)
                };
                let has_number = |row: &Row| row.cells.iter().any(|cell| is_number(cell));
                at + 1
                    + usize::from(
                        matches!(&top[at + 1..], [units, next, ..] if is_units(units) && has_number(next)),
                    )
            }
            // With no data in sight, the error should be about the second row.
            None => top.iter().position(is_data).unwrap_or(top.len().min(1)),
        };
        let body = match top.get(data) {
            Some(row) => row.start,
            None => top.last().map_or(self.top, |row| row.end),
        };
        top.truncate(data);
        let words = |&at: &usize| {
            top[at].cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).count().min(self.width)
        };
        let fullest = (0..top.len()).filter(|&at| self.fits(&top[at])).max_by_key(words);
        let header = named.or(fullest).map(|at| top.remove(at));
        if let Some(first) = top.first() {
            let rows = count(top.len(), "row");
            self.note(
                first.start,
                format!("ignored {rows} above the data, starting with {}", quote(&first.words())),
            );
        }
        Heading { header, body }
    }

    /// The data rows. Files that were joined repeat their header.
    pub(crate) fn body<'b>(&'b self, heading: &'b Heading) -> impl Iterator<Item = Row<'b>> + Clone {
        let is_header = |row: &Row| heading.header.as_ref().is_some_and(|header| header.cells == row.cells);
        self.iter_from(heading.body).filter(move |row| !is_header(row))
    }

    /// Whether a row could name the columns. It may leave out an index or a last, optional column.
    fn fits(&self, row: &Row) -> bool {
        let cells = row.cells.len();
        let is_title = self.delimiter == Delimiter::SPACE && cells > self.width;
        !is_title && cells >= self.width.min(2) && cells + 1 >= self.width
    }

    /// pandas heads a frame whose columns have no names with `,0,1`.
    fn is_default_header(&self, row: &Row) -> bool {
        let is_position = |(cell, position): (&str, usize)| cell == position.to_string();
        row.cell(0).is_empty()
            && row.cells.len() == self.width
            && row.cells[1..].iter().map(|cell| &**cell).zip(0..).all(is_position)
    }

    /// Warns if the first row was taken for data, but may be `0,1` or `0,1,2` as pandas heads unnamed columns.
    /// Too many lists start with `0,1` to doubt one that goes on from node 0 or 1.
    pub(crate) fn doubt_default_header(&self, heading: &Heading) {
        let mut rows = self.body(heading);
        let (None, Some(first), Some(second)) = (&heading.header, rows.next(), rows.next()) else { return };
        let goes_on = matches!(second.cell(0), "0" | "1") && second.cells != first.cells;
        if !self.is_spaced() && (first.cells == ["0", "1", "2"] || first.cells == ["0", "1"] && !goes_on) {
            let row = quote(self.line(first.start));
            let note = format!("took {row} for data; if it is a data frame's header, start it with \"# \"");
            self.note(first.start, note);
        }
    }

    /// Whether a row is a corner and three or more labels, which come again down the first column.
    pub(crate) fn heads_matrix(&self, header: &Row) -> bool {
        let mut rows = self.iter_from(header.end);
        header.cells.len() > 3
            && !is_number(header.cell(0))
            && header.cells[1..].iter().all(|label| rows.next().is_some_and(|row| row.cell(0) == label))
            && rows.next().is_none()
    }

    /// The words of a comment just above the data, where NumPy and gnuplot keep the names of columns.
    pub(super) fn comment_above(&self, body: usize) -> Option<Row<'_>> {
        let above = self.text[..body].trim_end();
        let line = above.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let words = above[line..].strip_prefix(['#', '%'])?.trim_start_matches(['#', '%', ' ', '\t']);
        let start = above.len() - words.len();
        let splits = [self.delimiter, Delimiter::COMMA, Delimiter::SPACE].map(|mark| self.split(start, mark));
        splits.into_iter().find(|row| row.cells.len() == self.width)
    }
}
