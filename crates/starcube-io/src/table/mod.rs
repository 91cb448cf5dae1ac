//! Tables as people save them: a column of keys in, and the rows out again in a new order.
//!
//! A [`Table`] keeps the input's text and the offset of each row; cells are split when asked for.
//! `docs/tables.md` gives the rules.
//!
//! ```
//! use starcube_io::source::Source;
//! use starcube_io::table::{Keys, Options, Table};
//!
//! let text = "city;rain\nBergen;2.250,5\nLima;NA\nCairo;24,7\n";
//! let table = Table::from_source(Source::from_bytes("rain.csv", text.into(), 1 << 20)?, &Options::default())?;
//! let rain = table.column(None)?;
//! assert_eq!(rain.keys(), &Keys::Float(vec![2250.5, 24.7]));
//! assert_eq!(rain.skipped(), [2]);
//!
//! let mut sorted = Vec::new();
//! table.write_rows(&rain, [1, 0], &mut sorted)?;
//! assert_eq!(sorted, b"city,rain\nCairo,\"24,7\"\nBergen,\"2.250,5\"\nLima,NA\n");
//! # Ok::<(), starcube_io::Error>(())
//! ```

mod column;
mod decimal;
mod detect;
mod index;
mod margins;
mod number;
mod options;
pub(crate) mod rows;
mod sheet;
mod split;
mod write;

use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Result, count};
use crate::source::{Source, split_line};
use crate::spelling::Spelling;
pub use column::{Column, Keys};
use detect::Layout;
pub use options::{Decimal, Delimiter, Options};
pub(crate) use sheet::EXACT_BELOW;
use split::Cells;
pub use write::text_cell;

/// A table of text cells, with its header and data rows found.
#[derive(Debug)]
pub struct Table {
    name: String,
    text: String,
    is_sheet: bool,
    /// How the file was stored, unless as plain UTF-8.
    form: Option<&'static str>,
    decimal: Option<Decimal>,
    layout: Layout,
    /// The header's cells without padding; empty if there is no header.
    names: Vec<String>,
    width: usize,
    /// Where each data row starts in `text`.
    starts: Vec<usize>,
    notes: Vec<String>,
    spelling: Arc<dyn Spelling>,
}

impl Table {
    /// Reads the file at `path`, or standard input if `path` is `-`. The content, not the name,
    /// tells the format.
    pub fn read(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Self::from_source(Source::open(path, options.byte_limit)?, options)
    }

    /// Reads a table from an input that is already open.
    pub fn from_source(source: Source, options: &Options) -> Result<Self> {
        let name = source.name().to_owned();
        let is_sheet = source.bytes().starts_with(sheet::MAGIC);
        let mut notes = Vec::new();
        let mut form = source.was_packed.then_some("packed with gzip");
        let (layout, text) = if is_sheet {
            let text = sheet::read(&name, source.bytes(), options, &mut notes)?;
            form = Some("a workbook");
            drop(source);
            (detect::sheet(&name, &text, options)?, text)
        } else if options.sheet.is_some() {
            let sheet = options.spelling.mention("sheet");
            return Err(Error::input(&name, format!("this is not an xlsx workbook; drop {sheet}")));
        } else {
            let text = source.into_text()?;
            notes.extend(text.note());
            form = form.or(Some(text.encoding()).filter(|&encoding| encoding != "UTF-8"));
            (detect::text(&name, text.as_str(), options)?, text.content)
        };
        if layout.titles > 0 {
            let titles = count(layout.titles, "title row");
            let skip_rows = options.spelling.mention("skip_rows");
            notes.push(format!("ignored {titles} above the table; {skip_rows} sets where it starts"));
        }
        let mut table = Self {
            name,
            text,
            is_sheet,
            form,
            decimal: options.decimal,
            layout,
            names: Vec::new(),
            width: 0,
            starts: Vec::new(),
            notes,
            spelling: options.spelling.clone(),
        };
        table.extend_upwards(options);
        table.index(options.byte_limit)?;
        Ok(table)
    }

    /// What messages call the input: its path, or "standard input".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of data rows. Titles, the header, comments and blank rows are not among them.
    pub fn row_count(&self) -> usize {
        self.starts.len()
    }

    /// The cells of the data row that starts at `start`. A short row has fewer than `width`.
    fn cells(&self, start: usize) -> impl Iterator<Item = split::Cell<'_>> {
        Cells::new(&self.text, start, self.layout.delimiter).take(self.width)
    }

    /// One column's trimmed cells, row by row.
    fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        self.starts.iter().map(move |&start| self.cells(start).nth(column).map_or("", split::Cell::value))
    }

    /// A column's name in the header, or one made up.
    fn column_name(&self, column: usize) -> String {
        match self.names.get(column) {
            Some(name) if !name.is_empty() => name.clone(),
            _ if self.width == 1 => "value".to_owned(),
            _ => format!("column{}", column + 1),
        }
    }

    /// How many lines, or sheet rows, end before `offset`. Only messages need it, so it is not stored.
    fn lines_above(&self, offset: usize) -> usize {
        let mut lines = 0;
        let mut at = 0;
        loop {
            if self.is_sheet {
                let mut cells = Cells::new(&self.text, at, self.layout.delimiter);
                cells.by_ref().for_each(drop);
                at = cells.offset();
            } else {
                at = self.text.len() - split_line(&self.text[at..]).1.len();
            }
            if at > offset || at == self.text.len() {
                return lines;
            }
            lines += 1;
        }
    }

    fn line(&self, offset: usize) -> String {
        format!("{} {}", if self.is_sheet { "sheet row" } else { "line" }, self.lines_above(offset) + 1)
    }

    /// Names a data row, given from 0, as "row 3 (line 5)".
    fn place(&self, row: usize) -> String {
        format!("row {} ({})", row + 1, self.line(self.starts[row]))
    }
}
