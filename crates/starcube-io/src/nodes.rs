//! Files that name a network's nodes, by number or `@label`: traffic, faults and maps.
//!
//! They may be saved in any of the ways that a [table](crate::table) may.

use crate::Result;
use crate::error::{count, quote};
use crate::source::Source;
use crate::table::EXACT_BELOW;
use crate::table::records::{Record, Records};
use starcube::{Demand, Embedding, Flow, Network, Node, RouteAlgo};
use starcube_core::workload::Clash;
use starcube_net::NetworkExt;
use std::borrow::Cow;

/// Reads rows of `source,destination[,count]`. A header may name the columns, in any order.
///
/// If `algo` routes only permutations, the first row that clashes with an earlier one is refused.
pub fn read_traffic(source: Source, net: &Network, algo: RouteAlgo) -> Result<Demand> {
    let file = Records::read(source)?;
    let (header, records) = file.split(looks_like_node);
    let (from, to, packets) = columns(&header).map_err(|problem| file.file_error(&problem))?;

    let (mut flows, mut starts) = (Vec::new(), Vec::new());
    for record in records {
        let error = |problem: String| file.error(record.start, problem);
        if record.cells.len() <= from.max(to) || record.cells.len() > header.len().max(3) {
            return Err(error(format!(
                "expected source,destination[,count], but found {}",
                count(record.cells.len(), "cell")
            )));
        }
        let node =
            |column: usize| net.node(&whole(record.cells[column])).map_err(|cause| error(cause.to_string()));
        let count = match packets.and_then(|column| record.cells.get(column)).filter(|cell| !cell.is_empty())
        {
            Some(cell) => whole(cell)
                .parse()
                .map_err(|_| error(format!("{} is no count of packets; give a whole number", quote(cell))))?,
            None => 1,
        };
        flows.push(Flow { from: node(from)?, to: node(to)?, count });
        starts.push(record.start);
    }
    if flows.iter().all(|flow| flow.count == 0) {
        return Err(file
            .empty("it holds no packets; expected rows of source,destination[,count], by number or @label"));
    }
    let demand = Demand::Flows(flows);
    if algo.needs_permutation()
        && let Some(Clash { flow: Some(index), why: clash }) = Clash::find(&demand)
    {
        return Err(file.error(
            starts[index],
            format!("{} routes permutations, but {clash}; use greedy or valiant", algo.name()),
        ));
    }
    Ok(demand)
}

/// The columns of the source, the destination and the count: by name if the header has any, or else in order.
fn columns(header: &[&str]) -> std::result::Result<(usize, usize, Option<usize>), String> {
    let column = |names: &[&str]| {
        let is_named = |word: &str| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        header.iter().position(|cell| cell.split(|c: char| !c.is_alphabetic()).any(is_named))
    };
    let count = column(&["count", "packets", "messages", "weight", "n"]);
    let from = column(&["source", "src", "from", "origin", "sender"]);
    match (from, column(&["destination", "dest", "dst", "to", "target", "receiver"])) {
        (Some(from), Some(to)) => {
            match header.iter().skip(from.max(to) + 1).find(|name| count.is_none() && !name.is_empty()) {
                Some(name) => Err(format!(
                    "column {} may or may not be a count of packets; name it count, or remove it",
                    quote(name)
                )),
                None => Ok((from, to, count.or((header.len() == 2).then_some(2)))),
            }
        }
        (None, None) => Ok((0, 1, Some(2))),
        _ => Err("the header names only one end of a packet; name the columns source and destination".into()),
    }
}

/// Reads rows of `guest,host`, which must place every guest node once.
///
/// A Scotch map starts with its number of rows. Its guests are numbered in node order from any base,
/// or else by the numbers that their own graph file gives them.
pub fn read_map(source: Source, guest: &Network, host: &Network) -> Result<Embedding> {
    let file = Records::read(source)?;
    let (header, records) = file.split(looks_like_node);
    let column = |name: &str| header.iter().position(|cell| cell.to_lowercase().starts_with(name));
    let (first, second) = match (column("guest"), column("host")) {
        (Some(guest), Some(host)) => (guest, host),
        (None, None | Some(1)) | (Some(0), None) if header.len() <= 2 => (0, 1),
        (None, Some(0)) | (Some(1), None) if header.len() == 2 => (1, 0),
        (None, None) => (0, 1),
        _ => return Err(file.file_error("the header leaves the columns in doubt; name them guest and host")),
    };
    let mut records = records.peekable();
    let promise = |top: &Record| match top.cells[..] {
        [rows] if header.is_empty() => rows.parse::<usize>().ok().map(|rows| (top.start, rows)),
        _ => None,
    };
    let declared = records.peek().and_then(promise);
    let mut base = None;
    if let Some((start, declared)) = declared {
        records.next();
        let numbers =
            Vec::from_iter(file.split(looks_like_node).1.skip(1).map(|row| row.cells[0].parse().ok()));
        if declared != numbers.len() {
            return Err(
                file.error(start, format!("it promises {declared} rows, but {} follow", numbers.len()))
            );
        }
        base = numbers.into_iter().collect::<Option<Vec<u64>>>().and_then(|numbers| run_base(&numbers));
    }
    let by_label = declared.is_some() && base.is_none() && own_numbers(guest).is_some();
    let (mut rows, mut end) = (Vec::new(), 0);
    for record in records {
        end = record.start;
        if record.cells.len() <= first.max(second) || record.cells.len() > header.len().max(2) {
            return Err(file.error(
                end,
                format!("expected guest,host, but found {}", count(record.cells.len(), "cell")),
            ));
        }
        let node = |net: &Network, column: usize| {
            net.node(&whole(record.cells[column])).map_err(|cause| file.error(end, cause))
        };
        let text = match (base, record.cells[first].parse::<u64>()) {
            (Some(base), Ok(number)) => (number - base).to_string(),
            _ if by_label => format!("@{}", record.cells[first]),
            _ => whole(record.cells[first]).into_owned(),
        };
        rows.push((guest.node(&text).map_err(|cause| file.error(end, cause))?, end, node(host, second)?));
    }
    if rows.is_empty() {
        return Err(file.file_error("it places no node; expected rows of guest,host"));
    }
    rows.sort_unstable();
    if let Some([(node, ..), (_, again, _)]) = rows.array_windows().find(|[a, b]| a.0 == b.0) {
        return Err(file.error(*again, format!("guest node {node} is placed a second time")));
    }
    let placed = (0..).zip(&rows).take_while(|(node, row)| *node == row.0).count() as u64;
    if placed < guest.nodes() {
        return Err(file.error(
            end,
            format!("the file ends without placing guest node {placed}; {guest} has {} nodes", guest.nodes()),
        ));
    }
    Embedding::from_places(guest, host, rows.into_iter().map(|row| row.2))
        .map_err(|cause| file.file_error(&cause.to_string()))
}

/// The numbers that a network's file gives its nodes, where a Scotch map can go by them. A shuffled run of
/// numbers will not do, since it would be read as node order.
#[doc(hidden)]
pub fn own_numbers(net: &Network) -> Option<Vec<u64>> {
    let numbers = (0..net.nodes())
        .map(|node| net.topology().is_listed().then(|| net.label(node).ok()?.parse().ok())?)
        .collect::<Option<Vec<u64>>>()?;
    (numbers.is_sorted() || run_base(&numbers).is_none()).then_some(numbers)
}

/// The least of some numbers, if they span no more than their count.
fn run_base(numbers: &[u64]) -> Option<u64> {
    let (least, most) = (*numbers.iter().min()?, *numbers.iter().max()?);
    (most - least < numbers.len() as u64).then_some(least)
}

/// Faulty nodes, and faulty links, as [`starcube::Faults::new`] takes them.
pub type FaultList = (Vec<Node>, Vec<(Node, Node)>);

/// Reads faults: a node is `3` or `@2143`, a link is `0-1`, and a row may list several.
pub fn read_faults(source: Source, net: &Network) -> Result<FaultList> {
    let file = Records::read(source)?;
    let (header, records) = file.split(|cell| {
        looks_like_node(cell) || !cell.contains(' ') && cell.contains(|c: char| c.is_ascii_digit())
    });
    let (mut nodes, mut links) = (Vec::new(), Vec::new());
    for record in records {
        if header.len() > 1 && record.cells.len() == header.len() {
            return Err(
                file.error(record.start, "faults have no columns; list nodes alone, and write a link as 0-1")
            );
        }
        let (before, error) = (nodes.len(), |cause: starcube::Error| file.error(record.start, cause));
        for text in record.cells.iter().flat_map(|cell| words(cell)) {
            if text.contains('-') && net.node(&whole(text)).is_err() {
                links.push(net.link(text).map_err(error)?)
            } else {
                nodes.push(net.node(&whole(text)).map_err(error)?)
            }
        }
        if matches!(nodes[before..], [a, b] if net.neighbors(a).any(|other| other == b)) {
            return Err(file.error(
                record.start,
                "two neighbours could be nodes or a link; write a link as 0-1, or each node on its own line",
            ));
        }
    }
    if nodes.is_empty() && links.is_empty() && !header.is_empty() {
        return Err(file.file_error(
            "it names no node; expected a number, an @label or a link such as 0-1 on each line",
        ));
    }
    Ok((nodes, links))
}

fn words(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty())
}

/// Whether a cell is meant as nodes, rightly or not. Anything else above the data is a title.
fn looks_like_node(cell: &str) -> bool {
    let is_node = |word: &str| {
        word.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit() || c == '@' || c == '#')
    };
    !cell.is_empty() && words(cell).all(is_node)
}

/// Spreadsheets and data frames write whole numbers as `3.0`, and NumPy as `3.000000000000000000e+00`.
/// But `3.000` may be three thousand.
pub(crate) fn whole(cell: &str) -> Cow<'_, str> {
    let is_exact = |value: &f64| value.fract() == 0.0 && (0.0..EXACT_BELOW).contains(value);
    match cell.split_once('.') {
        _ if cell.starts_with('@') => cell.into(),
        Some((digits, zeros)) if zeros.len() != 3 && zeros.bytes().all(|byte| byte == b'0') => digits.into(),
        _ if cell.contains(['e', 'E']) => {
            cell.parse().ok().filter(is_exact).map_or(cell.into(), |value| (value as u64).to_string().into())
        }
        _ => cell.into(),
    }
}
