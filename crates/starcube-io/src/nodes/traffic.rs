//! Traffic files: rows of `source,destination[,count]`.

use super::Reader;
use super::naming::{self, Naming, looks_like_node};
use crate::error::{Error, Result, count, quote};
use crate::source::Source;
use crate::table::Decimal;
use crate::table::rows::{Columns, Heading, MAX_TITLES, Role, Rows, Schema, Value, whole};
use starcube::{Demand, Flow, Network, RouteAlgo};
use starcube_core::workload::Clash;

pub(super) const TRAFFIC: Schema = Schema {
    ends: [
        Role {
            name: "source",
            words: &["source", "src", "from", "origin", "sender"],
            hints: &["u", "send", "tx", "start", "producer", "caller", "orig"],
        },
        Role {
            name: "destination",
            words: &["destination", "dest", "dst", "to", "target", "receiver"],
            hints: &["v", "recv", "rx", "end", "consumer", "callee", "sink", "recipient", "tgt"],
        },
    ],
    amount: Some(Role {
        name: "count",
        words: &["count", "packets", "messages", "weight", "n"],
        hints: &["counts", "cnt", "num", "pkts", "npackets", "msgs", "amount", "quantity", "qty"],
    }),
};

impl Reader {
    /// Reads rows of `source,destination[,count]`. A header may name the columns, in any order.
    ///
    /// If `algo` routes only permutations, the first row that clashes with an earlier one is refused.
    pub fn traffic(&mut self, source: Source, net: &Network, algo: RouteAlgo) -> Result<Demand> {
        let file = Rows::read(source)?;
        let naming = Naming::new(net);
        let heading = naming::heading(
            &file,
            |row| file.names_ends(row, &TRAFFIC),
            looks_like_node,
            |cell| naming.is_name(cell),
        );
        if let Some(header) = file.iter().take(MAX_TITLES).find(|row| file.heads_matrix(row)) {
            let problem = "the rows have the columns' labels, as in a matrix, but traffic is a list; give rows under the header source,destination,count";
            return Err(file.error(header.start, problem));
        }
        let columns = columns(&file, &heading)?;
        file.doubt_default_header(&heading);
        note_empty_counts(&file, &heading, &columns);

        let mut flows = Vec::new();
        let mut starts = Vec::new();
        for row in file.body(&heading) {
            let error = |problem: String| file.error(row.start, problem);
            let [from, to] = columns.ends(&row).ok_or_else(|| {
                error(format!(
                    "expected source,destination[,count], but found {}",
                    quote(file.line(row.start))
                ))
            })?;
            let count = match columns.amount(&row) {
                "" => 1,
                cell => packets(cell).ok_or_else(|| {
                    error(format!("{} is no count of packets; give a whole number", quote(cell)))
                })?,
            };
            let node = |cell| naming.node(cell).map_err(|cause| error(cause.to_string()));
            flows.push(Flow { from: node(from)?, to: node(to)?, count });
            starts.push(row.start);
        }
        if flows.iter().all(|flow| flow.count == 0) {
            let problem =
                "it holds no packets; expected rows of source,destination[,count], by number or @label";
            return Err(Error::empty(file.name(), problem));
        }
        let demand = Demand::Flows(flows);
        if algo.needs_permutation()
            && let Some(Clash { flow: Some(index), why: clash }) = Clash::find(&demand)
        {
            let problem = format!("{} routes permutations, but {clash}; use greedy or valiant", algo.name());
            return Err(file.error(starts[index], problem));
        }
        self.finish(&file, &[&naming])?;
        Ok(demand)
    }
}

/// A row may leave out its count, but an empty cell in a column of counts may as well mean none.
fn note_empty_counts(file: &Rows, heading: &Heading, columns: &Columns) {
    let is_headed = heading.header.as_ref().is_some_and(|header| !columns.amount(header).is_empty());
    let has_cell = |start| is_headed || file.line(start).ends_with([',', ';', '\t']);
    let mut empty = file.body(heading).filter(|row| columns.amount(row).is_empty() && has_cell(row.start));
    if let Some(first) = empty.next()
        && (is_headed || file.body(heading).any(|row| !columns.amount(&row).is_empty()))
    {
        let counts = count(1 + empty.count(), "empty count");
        file.note(first.start, format!("took {counts} for 1; write 0 for no packets"));
    }
}

/// Spaces may part the thousands, but `1,200` and `1.200` may be fractions.
fn packets(cell: &str) -> Option<u64> {
    let digits = whole(cell);
    match Value::of(&digits, Decimal::Point) {
        Value::Whole(count) if !digits.contains(',') => Some(count),
        _ => None,
    }
}

/// A packet has a direction, and a count multiplies it, so neither is guessed under a header that names an end.
fn columns(file: &Rows, heading: &Heading) -> Result<Columns> {
    let columns = file.columns(heading, &TRAFFIC)?;
    let Some(header) = &heading.header else { return Ok(columns) };
    let is_in_order = columns.ends[0] < columns.ends[1];
    if columns.named == 1 && !is_in_order {
        let problem = format!("the header names only one end of a packet; {}", TRAFFIC.advice());
        return Err(file.error(header.start, problem));
    }
    let doubt = |name: &str| {
        let name = quote(name);
        let problem =
            format!("column {name} may or may not be a count of packets; name it count, or remove it");
        file.error(header.start, problem)
    };
    // In `time,u,v`, not even its place suggests a count.
    if columns.amount == Some(0) && TRAFFIC.named(header)[2].is_none() {
        return Err(doubt(header.cell(0)));
    }
    if columns.amount.is_none() && !columns.unused.is_empty() {
        let last_end = columns.ends[0].max(columns.ends[1]);
        if let Some((_, name)) =
            columns.unused.iter().find(|&&(column, _)| column > last_end && file.has_numbers(column, heading))
        {
            return Err(doubt(name));
        }
        let names = columns.unused_names();
        file.note(header.start, format!("ignored {names}; a column of counts must be named count"));
    } else {
        columns.note_unused(file, heading);
    }
    Ok(columns)
}
