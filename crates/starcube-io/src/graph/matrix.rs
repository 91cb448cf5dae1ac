//! A dense traffic matrix: row `i`, column `j` holds what node `i` sends to node `j`.

use super::builder::Builder;
use super::decimal::{Decimal, is_number};
use super::weight::Weight;
use super::{Format, GraphFile, MAX_NODES};
use crate::error::{Result, quote};
use crate::source::Source;
use crate::table::records::Records;

pub(super) fn read(source: Source) -> Result<GraphFile> {
    let name = source.name().to_owned();
    // A workbook is a zip file, in which any byte may occur.
    let semicolons = !source.bytes().starts_with(b"PK") && source.bytes().contains(&b';');
    let file = Records::read(source)?;
    let (mut header, rows) = file.split(is_number);
    let mut rows = rows.peekable();
    // Data frames label their rows and columns, and leave the corner empty.
    if let Some(top) = rows.next_if(|row| row.cells[0].is_empty() && header.first() != Some(&"")) {
        header = top.cells;
    }
    let labels = header.strip_prefix(&[""]).unwrap_or_default();
    let indent = usize::from(!labels.is_empty());
    let nodes = if indent > 0 { labels.len() } else { rows.peek().map_or(0, |row| row.cells.len()) };
    if nodes == 0 || nodes > MAX_NODES as usize {
        return Err(file.file_error(&format!("expected a square matrix of 1 to {MAX_NODES} rows of numbers")));
    }
    // The last row sets the delimiter, so one cut after its first cell makes the others look like titles.
    if let Some(row) = rows.peek().filter(|row| row.cells.len() == 1 && !header.is_empty()) {
        return Err(file.error(row.start, "expected a whole row, but found one cell; it may be cut off"));
    }
    let mut graph = Builder::numbered(&name, Format::Matrix, if indent > 0 { 0 } else { nodes as u32 })?;
    graph.directed = true;
    let weights = file.split(is_number).1.filter(|row| !row.cells[0].is_empty());
    let decimal = Decimal::of(semicolons, weights.flat_map(|row| row.cells.into_iter().skip(indent)));
    let (mut from, mut last) = (0, 0);
    for row in rows {
        last = row.start;
        let error = |problem: String| file.error(last, problem);
        if from == nodes {
            return Err(error(format!("expected only {nodes} rows, one for each column")));
        }
        if let Some(&label) = labels.get(from) {
            if row.cells[0] != label {
                let (label, found) = (quote(label), quote(row.cells[0]));
                return Err(error(format!(
                    "the top left cell is empty, so expected the label {label}, as above column {}, but found {found}",
                    from + 2
                )));
            } else if graph.node(label)? as usize != from {
                return Err(error(format!("the label {} is used a second time", quote(label))));
            }
        }
        if row.cells.len() != indent + nodes {
            return Err(error(format!("expected {} cells, but found {}", indent + nodes, row.cells.len())));
        }
        for (to, cell) in row.cells[indent..].iter().enumerate() {
            let weight = Weight::parse(&decimal.with_point(cell).map_err(error)?).ok_or_else(|| {
                let (column, cell) = (indent + to + 1, quote(cell));
                error(format!("expected a plain number of 0 or more in column {column}, but found {cell}"))
            })?;
            if weight.value() > 0.0 {
                graph.edge(from as u32, to as u32, weight)?;
            }
        }
        from += 1;
    }
    if from < nodes {
        return Err(file.error(last, format!("expected {nodes} rows, one for each column, but found {from}")));
    }
    graph.finish()
}
