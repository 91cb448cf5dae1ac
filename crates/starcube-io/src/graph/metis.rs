//! METIS: a header, then a line of neighbours for each node, numbered from 1.

use std::io::{self, Write};

use super::adjacency::Adjacency;
use super::builder::Builder;
use super::input::Input;
use super::{Export, Format, GraphFile};
use crate::error::Result;

pub(super) fn read(input: Input) -> Result<GraphFile> {
    // A blank line after the header is a node with no neighbours.
    let mut lines = input.lines().filter(|line| !line.trim_start().starts_with(['%', '#']));
    let first = lines.find(|line| !line.trim().is_empty()).unwrap_or(input.end());
    let mut header = input.words(first);
    let nodes = header.node_count()?;
    let edges = header.whole("the number of edges")?;
    let [sizes, node_weights, edge_weights] =
        if header.is_empty() { [false; 3] } else { flags(input, header.word())? };
    let per_node = if header.is_empty() { 1 } else { header.whole("the number of weights per node")?.max(1) };
    header.finish("the end of the header")?;
    let skipped = u64::from(sizes).saturating_add(if node_weights { per_node } else { 0 });

    let mut graph = Builder::numbered(input.name, Format::Metis, nodes)?;
    graph.base = 1;
    let mut lists = Adjacency::default();
    for node in 0..nodes {
        let missing = || input.expected(format_args!("a line for node {} of {nodes}", node + 1), input.end());
        let line = lines.next().ok_or_else(missing)?;
        lists.start(line);
        let mut words = input.words(line);
        for _ in 0..skipped {
            words.whole("a node's size or weight")?;
        }
        while !words.is_empty() {
            let to = words.node(1, nodes)?;
            lists.push(node, to, if edge_weights { words.whole("a whole edge weight")? } else { 1 });
        }
    }
    if let Some(line) = lines.find(|line| !line.trim().is_empty()) {
        return Err(input.expected(format_args!("the end of the file after {nodes} nodes"), line));
    }
    let (arcs, loops) = lists.counts();
    lists.add_to(&mut graph, input, |node| node + 1)?;
    // The format has no loops, so writers differ on whether they count.
    let listed = (arcs - loops) / 2;
    if !(listed..=listed + loops).contains(&edges) {
        return Err(
            input.error(first, format!("expected {edges} edges, as the header says, but found {listed}"))
        );
    }
    if skipped > 0 {
        graph.note("ignored the weights of nodes");
    }
    graph.finish()
}

/// Three binary digits, of which leading zeros may be left out. Scotch has these too.
pub(super) fn flags(input: Input, word: &str) -> Result<[bool; 3]> {
    match u8::from_str_radix(word, 2) {
        Ok(bits @ 0..8) => Ok([4, 2, 1].map(|bit| bits & bit != 0)),
        _ => Err(input.expected("up to three flag digits, each 0 or 1", word)),
    }
}

pub(super) fn write(graph: &Export, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{} {}{}", graph.nodes, graph.edges, if graph.weighted { " 001" } else { "" })?;
    for node in 0..graph.nodes {
        for (index, (to, weight)) in (graph.links)(node).into_iter().enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { " " }, to + 1)?;
            if graph.weighted {
                write!(out, " {weight}")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
