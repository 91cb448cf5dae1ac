//! Edge lists: two ids and an optional weight on each line.

use std::cell::LazyCell;
use std::io::{self, Write};
use std::iter::Peekable;

use super::builder::Builder;
use super::decimal::{Decimal, is_number};
use super::input::{Input, is_comment, is_whole};
use super::weight::Weight;
use super::{Export, Format, GraphFile};
use crate::error::{Result, count, quote};
use crate::nodes::whole;

/// Comments in an export, which keep the order of nodes and those with no edges.
pub(super) const HEADER: &str = "# starcube edge list:";
const NODE: &str = "# node ";

/// How many rows of titles and header may come before the edges.
pub(super) const MAX_TITLES: usize = 8;

const SOURCES: &[&str] = &["source", "src", "from", "node1", "sender", "origin"];
const TARGETS: &[&str] = &["target", "destination", "dest", "dst", "to", "node2", "receiver"];
const WEIGHTS: &[&str] = &["weight", "count", "bytes", "value", "volume", "messages", "packets"];

/// Which cells of a row hold what.
struct Columns {
    from: usize,
    to: usize,
    weight: Option<usize>,
    most: usize,
}

impl Columns {
    /// The two ids, if the row has both and no cell too many.
    fn ends<'a>(&self, cells: &[&'a str]) -> Option<[&'a str; 2]> {
        let ends = [*cells.get(self.from)?, *cells.get(self.to)?];
        (cells.len() <= self.most && !ends.contains(&"")).then_some(ends)
    }

    fn weight<'a>(&self, cells: &[&'a str]) -> Option<&'a str> {
        weight_text(cells.get(self.weight?).filter(|cell| !cell.is_empty())?)
    }
}

/// A line, and its cells.
type Row<'a> = (&'a str, Vec<&'a str>);

pub(super) fn read(input: Input) -> Result<GraphFile> {
    if input.text.starts_with(HEADER) {
        return read_export(input);
    }
    let mut graph = Builder::new(input.name, Format::EdgeList);
    let delimiter = delimiter(input);
    let rows = input.data_lines().map(|line| (line, cells(line, delimiter)));
    let mut rows = rows.filter(|(_, cells)| !cells.is_empty()).peekable();
    let (columns, header) = read_heading(input, &mut rows, &mut graph)?;
    // Files that were joined repeat their header.
    let rows = rows.filter(|(line, _)| Some(*line) != header);

    let decimal =
        Decimal::of(delimiter == Some(';'), rows.clone().filter_map(|(_, cells)| columns.weight(&cells)));
    let all_numbered = LazyCell::new(|| {
        rows.clone()
            .all(|(_, cells)| columns.ends(&cells).is_some_and(|ends| ends.into_iter().all(is_numbered)))
    });
    let (mut with, mut without) = (0, 0);
    for (line, cells) in rows.clone() {
        let ends =
            columns.ends(&cells).ok_or_else(|| input.expected("two nodes and an optional weight", line))?;
        let weight = match columns.weight(&cells) {
            Some(cell) => {
                with += 1;
                let text = decimal.with_point(cell).map_err(|problem| input.error(cell, problem))?;
                Weight::parse(&text).map_or_else(|| input.weight(cell), Ok)?
            }
            None => {
                without += 1;
                Weight::ONE
            }
        };
        let [from, to] = ends.map(|id| match whole(id) {
            number if number != id && *all_numbered => graph.node(&number),
            _ => graph.node(id),
        });
        graph.edge(from?, to?, weight)?;
    }
    if with > 0 && without > 0 {
        graph.note(&format!("gave weight 1 to {} with none", count(without, "edge")));
    }
    graph.order_by_id(u64::from(graph.find("0").is_none()));
    let mut file = graph.finish()?;
    // Among numbers, a word such as `NaN` is more often a slip than a node.
    if let Some(word) = file.names.iter().find(|name| !is_whole(name))
        && file.names.iter().any(|name| is_whole(name))
    {
        file.notes.push(format!("some ids are whole numbers, but took {} as a node's name", quote(word)));
    }
    Ok(file)
}

/// Takes the titles and the header off `rows`. Returns the columns, and the line that names them.
fn read_heading<'a>(
    input: Input,
    rows: &mut Peekable<impl Iterator<Item = Row<'a>> + Clone>,
    graph: &mut Builder,
) -> Result<(Columns, Option<&'a str>)> {
    let mut columns = Columns { from: 0, to: 1, weight: Some(2), most: 3 };
    if let Some((line, cells)) = rows.peek()
        && let [end, weight] = cells[..]
        && (is_among(SOURCES, end) || is_among(TARGETS, end))
        && is_among(WEIGHTS, weight)
    {
        return Err(input.expected("a header that names both source and target", line));
    }
    let mut skipped = 0;
    // Words above a list of numbers are a title or a header, whatever they say.
    let is_text = |(_, cells): &Row| !cells.iter().take(2).any(|cell| is_number(cell));
    let mut body = rows.clone().skip_while(is_text).peekable();
    let numeric = body.peek().is_some() && body.all(|(_, cells)| cells.into_iter().take(2).all(is_numbered));
    // In a flow network, `source target` is an edge, and other rows name its ends too.
    let is_alone = |header: &[&str]| {
        rows.clone().all(|(_, cells)| cells == header || !cells.iter().take(2).any(|id| *id == header[0]))
    };
    let titles = rows.clone().take(MAX_TITLES).position(|(_, cells)| is_header(&cells) && is_alone(&cells));
    let header = titles.and_then(|titles| rows.clone().nth(titles)).map(|(line, _)| line);
    while let Some((line, cells)) =
        rows.next_if(|row| titles.map_or(numeric && is_text(row), |titles| skipped <= titles))
    {
        match named_columns(&cells) {
            Some(named) => columns = named,
            None if skipped < MAX_TITLES => graph.note(&format!("skipped {} as a heading", quote(line))),
            None => return Err(input.expected("two node numbers, as in the rows below", line)),
        }
        skipped += 1;
    }
    if columns.most > 2 + usize::from(columns.weight.is_some()) {
        graph.note("ignored the columns other than the two ends and the weight");
    }
    Ok((columns, header))
}

/// Whether an id is a whole number, perhaps written as a float.
fn is_numbered(id: &str) -> bool {
    is_whole(id) || is_whole(&whole(id))
}

fn read_export(input: Input) -> Result<GraphFile> {
    let first = input.lines().next().unwrap_or(input.end());
    let mut header = input.words(&first[HEADER.len()..]);
    let nodes = header.node_count()?;
    header.word();
    let edges = header.whole("the number of edges")?;
    let mut names = input.lines().filter_map(|line| line.strip_prefix(NODE)).peekable();
    let named = names.peek().is_some();
    let mut graph = Builder::numbered(input.name, Format::EdgeList, if named { 0 } else { nodes })?;
    for name in names {
        graph.node(name.trim())?;
    }
    let mut listed = 0;
    for line in input.data_lines() {
        let mut words = input.words(line);
        let mut node = || {
            if !named {
                return words.node(0, nodes);
            }
            let name = words.word();
            graph.find(name).ok_or_else(|| input.expected("a node that the comments above list", name))
        };
        let (from, to) = (node()?, node()?);
        graph.edge(from, to, if words.is_empty() { Weight::ONE } else { input.weight(words.word())? })?;
        words.finish("the end of the line")?;
        listed += 1;
    }
    if (graph.nodes(), listed) != (nodes, edges) {
        let problem = format!(
            "expected {nodes} nodes and {edges} edges, as line 1 says, but found {} and {listed}; \
             if the file is whole, correct that line",
            graph.nodes()
        );
        return Err(input.error(input.end(), problem));
    }
    graph.finish()
}

/// The mark between cells, or `None` for white space. Titles may hold any mark, so the last row decides.
pub(super) fn delimiter(input: Input) -> Option<char> {
    let last = input.data_lines().last()?.split(['{', '#']).next()?;
    // A comma after two spaced numbers is part of a weight.
    let spaced = last.split_whitespace().take(2).all(is_whole);
    ['\t', ';', ',', '|'].into_iter().find(|&mark| !spaced && last.contains(mark))
}

/// A row's cells, without quotes, a closing comment or empty cells at the end.
pub(super) fn cells(line: &str, delimiter: Option<char>) -> Vec<&str> {
    let delimiter = delimiter.filter(|&mark| line.contains(mark));
    let is_mark = |c: char| delimiter.map_or(c.is_whitespace(), |mark| c == mark);
    let (mut cells, mut rest) = (Vec::new(), line);
    while !rest.is_empty() && !is_comment(rest) {
        let closed = rest.strip_prefix('"').and_then(|inside| inside.find('"')).map_or(0, |end| end + 2);
        let is_dictionary = cells.len() == 2 && rest.starts_with('{');
        let split = rest[closed..].split_once(is_mark).filter(|_| !is_dictionary);
        let (length, after) = split.map_or((rest.len(), ""), |(cell, after)| (closed + cell.len(), after));
        let cell = rest[..length].trim_end();
        cells.push(cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell));
        rest = after.trim_start_matches(|c: char| c.is_whitespace() && Some(c) != delimiter);
    }
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Whether a row is a header that names both ends of an edge.
pub(super) fn is_header(cells: &[&str]) -> bool {
    named_columns(cells).is_some()
}

fn is_among(names: &[&str], cell: &str) -> bool {
    names.iter().any(|name| cell.eq_ignore_ascii_case(name))
}

fn named_columns(header: &[&str]) -> Option<Columns> {
    let column = |names| header.iter().position(|cell| is_among(names, cell));
    let weight = column(WEIGHTS).or((header.len() == 2).then_some(2));
    Some(Columns { from: column(SOURCES)?, to: column(TARGETS)?, weight, most: header.len().max(3) })
}

/// The cell itself, or the weight in a dictionary such as NetworkX writes: `{'weight': 3}`.
fn weight_text(cell: &str) -> Option<&str> {
    let Some(entries) = cell.strip_prefix('{').and_then(|cell| cell.strip_suffix('}')) else {
        return Some(cell);
    };
    let (_, value) = entries.split_once("'weight':").or_else(|| entries.split_once("\"weight\":"))?;
    value.split(',').next().map(str::trim)
}

pub(super) fn write(graph: &Export, out: &mut impl Write) -> io::Result<()> {
    let is_mark = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '#' | '%');
    let named = graph.is_named(|name| !name.is_empty() && !name.contains(is_mark));
    writeln!(out, "{HEADER} {} nodes, {} edges", graph.nodes, graph.edges)?;
    if named {
        (0..graph.nodes).try_for_each(|node| writeln!(out, "{NODE}{}", graph.id(node, named)))?;
    }
    graph.each_edge(
        |node| graph.id(node, named),
        |from, to, weight| match weight {
            Some(weight) => writeln!(out, "{from} {to} {weight}"),
            None => writeln!(out, "{from} {to}"),
        },
    )
}
