//! Files that name a network's nodes, by number or `@label`: traffic and faults.
//!
//! They may be saved in any of the ways that a [table](crate::table) may.

use crate::Result;
use crate::error::quote;
use crate::source::Source;
use crate::table::records::Records;
use starcube::{Demand, Flow, Network, Node};

/// Reads rows of `source,destination[,count]`. A header may name the columns, in any order.
///
/// With `router`, the name of an algorithm that needs one, the traffic must be a permutation.
pub fn read_traffic(source: Source, net: &Network, router: Option<&str>) -> Result<Demand> {
    let file = Records::read(source)?;
    let (header, records) = file.split(looks_like_node);
    let column = |names: &[&str]| {
        header.iter().position(|cell| names.iter().any(|name| cell.eq_ignore_ascii_case(name)))
    };
    let named = column(&["source", "src", "from", "sender"]).zip(column(&[
        "destination",
        "dest",
        "dst",
        "to",
        "target",
        "receiver",
    ]));
    let counted = column(&["count", "packets", "weight", "n"]);
    let (from, to) = named.unwrap_or((0, 1));
    let count = if named.is_some() && (counted.is_some() || header.len() > 3 || from.max(to) > 1) {
        counted
    } else {
        Some(2)
    };

    let (mut flows, mut starts) = (Vec::new(), Vec::new());
    for record in records {
        let error = |problem: String| file.error(record.start, problem);
        if record.cells.len() <= from.max(to) || record.cells.len() > header.len().max(3) {
            return Err(error(format!(
                "expected source,destination[,count], but found {} cells",
                record.cells.len()
            )));
        }
        let node =
            |column: usize| net.node(whole(record.cells[column])).map_err(|cause| error(cause.to_string()));
        let count = match count.and_then(|column| record.cells.get(column)).filter(|cell| !cell.is_empty()) {
            Some(cell) => whole(cell)
                .parse()
                .map_err(|_| error(format!("{} is no count of packets; give a whole number", quote(cell))))?,
            None => 1,
        };
        flows.push(Flow { from: node(from)?, to: node(to)?, count });
        starts.push(record.start);
    }
    if flows.iter().all(|flow| flow.count == 0) {
        return Err(file.file_error("it holds no packets; expected rows of source,destination[,count]"));
    }
    let demand = Demand::Flows(flows);
    if let Some((router, (Some(index), clash))) = router.and_then(|router| Some((router, demand.clash()?))) {
        return Err(file.error(
            starts[index],
            format!("{router} routes permutations, but {clash}; use greedy or valiant"),
        ));
    }
    Ok(demand)
}

/// Faulty nodes, and faulty links.
pub type FaultList = (Vec<Node>, Vec<(Node, Node)>);

/// Reads faults: a node is `3` or `@2143`, a link is `0-1`, and a row may list several.
pub fn read_faults(source: Source, net: &Network) -> Result<FaultList> {
    let file = Records::read(source)?;
    let (header, records) = file.split(looks_like_node);
    let (mut nodes, mut links) = (Vec::new(), Vec::new());
    let mut pairs_only = None;
    for record in records {
        let (before, error) = (nodes.len(), |cause: starcube::Error| file.error(record.start, cause));
        for text in
            record.cells.iter().flat_map(|cell| cell.split([',', ' ', '\t'])).filter(|text| !text.is_empty())
        {
            if text.contains('-') {
                links.push(net.link(text).map_err(error)?)
            } else {
                nodes.push(net.node(whole(text)).map_err(error)?)
            }
        }
        let is_pair = matches!(nodes[before..], [a, b] if net.neighbors(a).any(|other| other == b));
        pairs_only = Some((record.start, is_pair && pairs_only.is_none_or(|(_, so_far)| so_far)));
    }
    match pairs_only {
        Some((start, true)) => Err(file.error(
            start,
            "two neighbours could be nodes or a link; write a link as 0-1, or each node on its own line",
        )),
        None if header.len() > 1 || header.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit())) => {
            Err(file.file_error(
                "it names no node; expected a number, an @label or a link such as 0-1 on each line",
            ))
        }
        _ => Ok((nodes, links)),
    }
}

/// Whether a cell is meant as a node, rightly or not. Anything else above the data is a title.
pub(crate) fn looks_like_node(cell: &str) -> bool {
    cell.starts_with('@')
        || cell.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit())
            && !cell.contains(' ')
}

/// Spreadsheets and data frames write whole numbers as `3.0`.
pub(crate) fn whole(cell: &str) -> &str {
    match cell.split_once('.') {
        Some((digits, zeros))
            if !cell.starts_with('@') && zeros.len() < 3 && zeros.bytes().all(|byte| byte == b'0') =>
        {
            digits
        }
        _ => cell,
    }
}
