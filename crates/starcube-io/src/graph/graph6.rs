//! graph6: a graph on each line, as its upper triangle in groups of six bits.

use super::builder::Builder;
use super::input::Input;
use super::weight::Weight;
use super::{Format, GraphFile};
use crate::error::Result;

pub(super) const HEADER: &str = ">>graph6<<";
/// The byte that stands for six zero bits.
const ZERO: u8 = b'?';

pub(super) fn read(input: Input) -> Result<GraphFile> {
    let lines = input.data_lines().map(|line| line.strip_prefix(HEADER).unwrap_or(line));
    let mut lines = lines.filter(|line| !line.is_empty());
    let (nodes, triangle) = split(input, lines.next().unwrap_or(input.end()))?;
    let mut graph = Builder::numbered(input.name, Format::Graph6, nodes)?;
    let bits = triangle.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - ZERO) >> bit & 1 == 1));
    let pairs = (1..nodes).flat_map(|high| (0..high).map(move |low| (low, high)));
    for ((low, high), _) in pairs.zip(bits).filter(|(_, is_edge)| *is_edge) {
        graph.edge(low, high, Weight::ONE)?;
    }
    graph.note_graphs(1 + lines.try_fold(0, |graphs, line| split(input, line).map(|_| graphs + 1))?);
    graph.finish()
}

/// A line's count of nodes, and the bytes of its triangle.
pub(super) fn split<'a>(input: Input, line: &'a str) -> Result<(u32, &'a [u8])> {
    if line.starts_with([':', ';', '&']) || line.starts_with(">>") {
        return Err(input.error(line, "expected graph6, but this is sparse6 or digraph6; convert it first"));
    }
    if let Some(wrong) = line.matches(|c| !('?'..='~').contains(&c)).next() {
        return Err(input.expected("only characters from ? to ~", wrong));
    }
    let (marks, digits) = match line.as_bytes() {
        [b'~', b'~', ..] => (2, 6),
        [b'~', ..] => (1, 3),
        _ => (0, 1),
    };
    let Some((size, triangle)) = line.as_bytes()[marks..].split_at_checked(digits) else {
        return Err(input.expected("the number of nodes", &line[line.len()..]));
    };
    let count = size.iter().fold(0, |count, byte| count << 6 | u64::from(byte - ZERO));
    let nodes = input.node_count(line, count)?;
    let (length, found) = ((count * count.saturating_sub(1) / 2).div_ceil(6), triangle.len() as u64);
    if length != found {
        let problem = format!("expected {length} characters of edges for {nodes} nodes, but found {found}");
        return Err(input.error(line, problem));
    }
    Ok((nodes, triangle))
}
