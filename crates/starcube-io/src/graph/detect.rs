//! Tells a file's format from its content and its extension.

use super::decimal::is_number;
use super::input::{Input, is_whole};
use super::{Format, GraphFile, edge_list, graph6, metis, read_as};
use crate::error::{Error, Result};

/// Reads a file whose extension suggests the format `named`.
pub(super) fn read(input: Input, named: Option<Format>) -> Result<GraphFile> {
    // A CSV file holds an edge list as often as a matrix.
    let is_table = named == Some(Format::Matrix) && !input.name.trim_end_matches(".gz").ends_with(".matrix");
    if let Some(format) = signed(input).or(named.filter(|_| !is_table)) {
        return read_as(input, format);
    }
    if let Some(format) = by_first_words(input) {
        return read_as(input, format);
    }
    // Few files of any other kind pass METIS's checks by chance.
    if named.is_none()
        && let Ok(graph) = metis::read(input)
    {
        return Ok(guessed(graph));
    }
    let (format, is_sure) = table(input);
    match read_as(input, format) {
        Ok(graph) if is_sure && named.is_some() => Ok(graph),
        Ok(graph) => Ok(guessed(graph)),
        Err(Error::Input { file, problem }) => {
            let problem = format!("{problem} (read as {}; --format names another format)", format.name());
            Err(Error::Input { file, problem })
        }
        Err(error) => Err(error),
    }
}

fn guessed(mut graph: GraphFile) -> GraphFile {
    graph.notes.insert(0, format!("read it as {}; --format names another format", graph.format.name()));
    graph
}

/// The format whose signature the file starts with. That outweighs an extension.
fn signed(input: Input) -> Option<Format> {
    let signatures = [
        ("%%MatrixMarket", Format::MatrixMarket),
        ("<?xml", Format::GraphMl),
        ("<graphml", Format::GraphMl),
        (graph6::HEADER, Format::Graph6),
        (edge_list::HEADER, Format::EdgeList),
    ];
    let text = input.text.trim_start();
    let starts = |mark: &str| text.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
    signatures.into_iter().find(|(mark, _)| starts(mark)).map(|(_, format)| format)
}

fn by_first_words(input: Input) -> Option<Format> {
    let first = input.data_lines().next()?;
    let mut words = first.split_whitespace();
    let word = words.next()?;
    let keyword = word.split(['{', '[', '"']).next()?.to_lowercase();
    let opens = |mark: char| input.data_lines().take(3).any(|line| line.contains(mark));
    let is_gml = || {
        let mut rests = input.text.split("graph").skip(1).take(100);
        !opens('{') && rests.any(|rest| rest.trim_start().starts_with('['))
    };
    match keyword.as_str() {
        _ if first.starts_with("<!") => Some(Format::GraphMl),
        _ if first.starts_with("/*") || first.starts_with("//") => Some(Format::Dot),
        "graph" | "digraph" | "strict" if opens('{') => Some(Format::Dot),
        "router" | "node" if words.next().is_some_and(is_whole) && input.text.contains("outer ") => {
            Some(Format::Anynet)
        }
        _ if first == "0" && input.data_lines().nth(1).is_some() => Some(Format::Scotch),
        _ if graph6::split(input, first).is_ok() => Some(Format::Graph6),
        _ => is_gml().then_some(Format::Gml),
    }
}

/// Whether a table is a matrix or an edge list, and whether its shape leaves no doubt.
fn table(input: Input) -> (Format, bool) {
    let delimiter = edge_list::delimiter(input);
    let rows = input.data_lines().map(|line| edge_list::cells(line, delimiter));
    if rows.clone().take(edge_list::MAX_TITLES).any(|row| edge_list::is_header(&row)) {
        return (Format::EdgeList, true);
    }
    let is_numbers = |row: &Vec<&str>| row.iter().filter(|cell| is_number(cell)).count() * 2 > row.len();
    let rows: Vec<_> = rows.filter(is_numbers).take(4).collect();
    if rows.first().is_some_and(|row| row.len() > 3) && !rows[0].iter().any(|cell| cell.starts_with('{')) {
        return (Format::Matrix, true);
    }
    // Two or three rows of as many numbers can be either.
    let is_square = !rows.is_empty() && rows.iter().all(|row| row.len() == rows.len());
    let is_hollow = is_square && rows.iter().enumerate().all(|(index, row)| row[index].parse() == Ok(0.0));
    (if is_hollow { Format::Matrix } else { Format::EdgeList }, !is_square)
}
