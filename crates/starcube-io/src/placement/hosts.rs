//! Reads a list of machines: names, a table of them, or an Open MPI hostfile.

use super::machine::{Machine, SLOTS};
use crate::error::{Error, Result, listing, quote};
use crate::source::Source;
use crate::table::rows::{Heading, Row, Rows, is_number};

/// What a machine takes in a host list and in a rankfile's tables, with their slack.
const BYTES_PER_LINE: u64 = 512;

/// What spreadsheets and schedulers put above a list of hosts, the surest first.
const HEADINGS: &[&str] = &["host", "hosts", "hostname", "hostnames", "name", "node", "nodes", "nodelist"];

/// The machines that stand for a network's nodes.
///
/// A bare name stands for one node. A line with `slots=N` stands for as many nodes as fit in `N` slots.
#[derive(Debug)]
pub struct HostList {
    pub(super) file: String,
    pub(super) machines: Vec<Machine>,
    pub(super) notes: Vec<String>,
}

impl HostList {
    /// Reads one host name a line, or an Open MPI hostfile with `slots=N`. A heading such as `hostname` is skipped.
    pub fn read(source: Source) -> Result<Self> {
        let file = Rows::read(source)?.without_hashed_names();
        let room = crate::memory::available().unwrap_or(u64::MAX);
        if file.iter().count() as u64 > room / BYTES_PER_LINE {
            return Err(Error::too_large(file.name(), room));
        }
        let is_data = |row: &Row| {
            let words = row.words();
            let is_title = words.contains(' ') && !words.contains(['=', '/', '#']);
            !is_title || row.cells.len() == 2 && row.cell(1).parse::<u32>().is_ok()
        };
        // Below the first machine, `node` is a machine too.
        let first = file.iter().find(is_data).map_or(usize::MAX, |row| row.start);
        let heading = file.heading(|row| row.start <= first && is_heading(row), is_data);
        let columns = heading.header.as_ref().and_then(Columns::of);
        if let Some(columns) = &columns {
            columns.check(&file, &heading)?;
        }
        let refusal = |row: &Row| {
            let expected = "expected one host name a line and perhaps slots=N, with N above 0";
            file.error(row.start, format!("{expected}, but found {}", quote(file.line(row.start).trim())))
        };
        let mut notes = Vec::new();
        if let Some(title) = heading.header.as_ref().filter(|row| !is_heading(row)) {
            notes.push(format!("took {} for a heading", quote(&title.words())));
        }
        notes.extend(columns.as_ref().and_then(Columns::note));

        let mut machines = Vec::new();
        let mut in_comment = false;
        // A table of machines has no row of units, so `a,NaN` is a mistake.
        let body =
            heading.header.as_ref().filter(|_| columns.is_some()).map_or(heading.body, |header| header.end);
        for row in file.iter_from(body) {
            let words = row.words();
            let is_hostfile =
                row.cells.iter().any(|cell| cell.contains('=') || cell.contains("//") || cell.contains("/*"));
            let line = match columns.as_ref().filter(|_| !in_comment && !is_hostfile) {
                Some(columns) => columns.line(&row),
                None => without_comments(&words, &mut in_comment),
            };
            let is_late_heading = machines.is_empty() && heading.header.is_none() && is_heading(&row);
            if !line.trim().is_empty() && !is_late_heading {
                machines.push(Machine::parse(&line).ok_or_else(|| refusal(&row))?);
            }
        }
        if machines.is_empty() {
            return Err(match file.iter().find(|row| !is_data(row) && !is_heading(row)) {
                Some(row) => refusal(&row),
                None => file.file_error("it names no hosts; expected one host name a line"),
            });
        }
        notes.extend(file.finish()?);
        Ok(Self { file: file.name().to_owned(), machines, notes })
    }
}

fn is_heading(row: &Row) -> bool {
    let words = row.words().to_lowercase();
    let first = words.split(' ').next().unwrap_or_default();
    let is_table = Columns::of(row).is_some_and(|columns| columns.slots.is_some());
    !words.contains('=') && (HEADINGS.contains(&first) || is_table)
}

/// The columns of a table of machines.
struct Columns {
    name: usize,
    slots: Option<usize>,
    /// The columns that are neither, each with its name.
    others: Vec<(usize, String)>,
}

impl Columns {
    fn of(header: &Row) -> Option<Self> {
        let find = |words: &[&str]| {
            words.iter().find_map(|word| header.cells.iter().position(|cell| cell.eq_ignore_ascii_case(word)))
        };
        let name = find(HEADINGS).filter(|_| header.cells.len() > 1)?;
        let slots = find(SLOTS);
        let cells = header.cells.iter().map(|cell| cell.to_string()).enumerate();
        let others =
            cells.filter(|(column, cell)| *column != name && Some(*column) != slots && !cell.is_empty());
        Some(Self { name, slots, others: others.collect() })
    }

    /// Refuses nodes' numbers where machines should be, and rows that their nodes' numbers put in another order.
    fn check(&self, file: &Rows, heading: &Heading) -> Result<()> {
        let rows = || file.body(heading);
        if !self.others.is_empty()
            && let Some(row) =
                rows().find(|row| is_number(row.cell(self.name)) && !row.cell(self.name).contains('.'))
        {
            let number = quote(row.cell(self.name));
            return Err(
                file.error(row.start, format!("{number} is no machine; name the column of machines host"))
            );
        }
        for (column, _) in self.others.iter().filter(|(_, name)| name.eq_ignore_ascii_case("node")) {
            if !rows().filter_map(|row| row.cell(*column).parse::<u64>().ok()).is_sorted() {
                return Err(
                    file.file_error("its rows stand for the nodes in order; sort them by the column node")
                );
            }
        }
        Ok(())
    }

    /// The row as a hostfile would have it.
    fn line(&self, row: &Row) -> String {
        let name = row.cell(self.name);
        match self.slots.map(|column| row.cell(column)).filter(|slots| !slots.is_empty()) {
            Some(slots) => format!("{name} slots={}", slots.strip_suffix(".0").unwrap_or(slots)),
            None => name.to_owned(),
        }
    }

    fn note(&self) -> Option<String> {
        let names = listing(self.others.iter().map(|(_, name)| quote(name)));
        let advice = if self.slots.is_none() { "; a column of slots must be named slots" } else { "" };
        let may_matter = |(_, name): &(usize, String)| {
            self.slots.is_none() || HEADINGS.contains(&name.to_lowercase().as_str())
        };
        self.others.iter().any(may_matter).then(|| format!("ignored the column {names}{advice}"))
    }
}

/// Open MPI's comments start at `#` or `//` anywhere in a line, or lie between `/*` and `*/`.
fn without_comments(mut line: &str, in_comment: &mut bool) -> String {
    let mut kept = String::new();
    loop {
        if *in_comment {
            let Some((_, after)) = line.split_once("*/") else { return kept };
            line = after;
        }
        let start = ["#", "//", "/*"].iter().filter_map(|mark| line.find(mark)).min().unwrap_or(line.len());
        kept.extend([&line[..start], " "]);
        *in_comment = line[start..].starts_with("/*");
        if !*in_comment {
            return kept;
        }
        line = &line[start + 2..];
    }
}
