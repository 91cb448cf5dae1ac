//! A dense traffic matrix: row `i`, column `j` holds what node `i` sends to node `j`.

use super::builder::Builder;
use super::weight::Weight;
use super::{Format, GraphFile, MAX_NODES};
use crate::error::{Result, quote};
use crate::source::Source;
use crate::table::records::Records;

pub(super) fn read(source: Source) -> Result<GraphFile> {
    let name = source.name().to_owned();
    let file = Records::read(source)?;
    let (header, rows) = file.split(|cell| cell.parse::<f64>().is_ok());
    let mut rows = rows.peekable();
    let nodes = rows.peek().map_or(0, |row| row.cells.len());
    if nodes == 0 || nodes > MAX_NODES as usize {
        return Err(file.file_error(&format!("expected a square matrix of 1 to {MAX_NODES} rows of numbers")));
    }
    // The last row sets the delimiter, so one cut after its first cell makes the others look like titles.
    if let Some(row) = rows.peek().filter(|_| nodes == 1 && !header.is_empty()) {
        return Err(file.error(row.start, "expected a whole row, but found one cell; it may be cut off"));
    }
    let mut graph = Builder::numbered(&name, Format::Matrix, nodes as u32)?;
    graph.directed = true;
    let (mut from, mut last) = (0, 0);
    for row in rows {
        last = row.start;
        if from == nodes {
            return Err(file.error(last, format!("expected only {nodes} rows, one for each column")));
        }
        if row.cells.len() != nodes {
            return Err(file.error(last, format!("expected {nodes} cells, but found {}", row.cells.len())));
        }
        for (to, cell) in row.cells.iter().enumerate() {
            let weight = Weight::parse(cell).ok_or_else(|| {
                let (column, cell) = (to + 1, quote(cell));
                file.error(
                    last,
                    format!("expected a plain number of 0 or more in column {column}, but found {cell}"),
                )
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
