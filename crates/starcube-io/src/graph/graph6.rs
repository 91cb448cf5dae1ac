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
    // Column `high` of the triangle holds `high` bits, from bit `top` on.
    let mut high = 1;
    let mut top = 0;
    for (group, byte) in (0u64..).zip(triangle).filter(|&(_, &byte)| byte != ZERO) {
        for bit in (0..6).filter(|bit| (byte - ZERO) >> (5 - bit) & 1 == 1).map(|bit| 6 * group + bit) {
            while bit >= top + u64::from(high) {
                top += u64::from(high);
                high += 1;
            }
            if high < nodes {
                graph.edge((bit - top) as u32, high, Weight::ONE)?;
            }
        }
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
    let length = (count * count.saturating_sub(1) / 2).div_ceil(6);
    let found = triangle.len() as u64;
    if length != found {
        let problem = format!("expected {length} characters of edges for {nodes} nodes, but found {found}");
        return Err(input.error(line, problem));
    }
    Ok((nodes, triangle))
}
