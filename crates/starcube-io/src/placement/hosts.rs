//! Reads a list of machines: names, a table of them, or an Open MPI hostfile.

use std::io::Write;
use std::net::IpAddr;

use super::Seating;
use crate::error::{Error, Result, quote};
use crate::source::Source;
use crate::table::rows::{Row, Rows};

/// What a machine takes in a host list and in a rankfile's tables, with their slack.
const BYTES_PER_LINE: u64 = 512;

/// What spreadsheets and schedulers put above a list of hosts.
const HEADINGS: &[&str] = &["host", "hosts", "hostname", "hostnames", "name", "node", "nodes", "nodelist"];

/// Open MPI's words for a machine's slots, its most slots, and settings that do not bear on a placement.
const SLOTS: &[&str] = &["slots", "cpu", "count"];
const MOST_SLOTS: &[&str] = &["max_slots", "slots_max", "max_cpu", "cpu_max", "max_count", "count_max"];
const OTHER_SETTINGS: &[&str] = &["port", "username", "user_name"];

/// The machines that stand for a network's nodes.
///
/// A bare name stands for one node. A line with `slots=N` stands for as many nodes as fit in `N` slots.
#[derive(Debug)]
pub struct HostList {
    pub(super) file: String,
    pub(super) machines: Vec<Machine>,
    pub(super) notes: Vec<String>,
}

/// One line of the list.
#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub(super) name: String,
    pub(super) slots: Option<u32>,
}

impl HostList {
    /// Reads one host name a line, or an Open MPI hostfile with `slots=N`. A heading such as `hostname` is skipped.
    pub fn read(source: Source) -> Result<Self> {
        let file = Rows::read(source)?;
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
        let mut notes = Vec::new();
        if let Some(title) = heading.header.as_ref().filter(|row| !is_heading(row)) {
            notes.push(format!("took {} for a heading", quote(&title.words())));
        }
        notes.extend(columns.as_ref().and_then(Columns::note));

        let mut machines = Vec::new();
        let mut in_comment = false;
        for row in file.iter_from(heading.body) {
            let words = row.words();
            let line = match columns.as_ref().filter(|_| !in_comment && !words.contains(['=', '/'])) {
                Some(columns) => columns.line(&row),
                None => without_comments(&words, &mut in_comment),
            };
            let is_late_heading = machines.is_empty() && heading.header.is_none() && is_heading(&row);
            if !line.trim().is_empty() && !is_late_heading {
                machines.push(Machine::parse(&line).ok_or_else(|| {
                    let expected = "expected a host name and perhaps slots=N, with N above 0";
                    file.error(row.start, format!("{expected}, but found {}", quote(line.trim())))
                })?);
            }
        }
        if machines.is_empty() {
            return Err(file.file_error("it names no hosts; expected one host name a line"));
        }
        // No host's name starts with #, so such a line is never in doubt.
        notes.extend(file.finish()?.into_iter().filter(|note| !note.contains("took \"#")));
        Ok(Self { file: file.name().to_owned(), machines, notes })
    }

    /// Checks that there is a place for each of `host_nodes` nodes, with `slots` ranks on each.
    pub fn check(&self, host_nodes: u64, slots: u64) -> Result<()> {
        Seating::in_order(&self.file, &self.machines, host_nodes, slots).map(drop)
    }

    /// Writes a rankfile, in which guest `i` is rank `i` and has a slot to itself.
    ///
    /// The lines stand for the nodes in order. [`Self::seat`] also goes by the nodes' number and names.
    pub fn write_rankfile(&self, hosts: &[u64], slots: u64, out: &mut dyn Write) -> Result<()> {
        let nodes = hosts.iter().max().map_or(0, |last| last.saturating_add(1));
        Seating::in_order(&self.file, &self.machines, nodes, slots)?.write_rankfile(hosts, out)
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
    /// The first column that is neither.
    other: Option<String>,
}

impl Columns {
    fn of(header: &Row) -> Option<Self> {
        let find =
            |words: &[&str]| header.cells.iter().position(|cell| words.contains(&&*cell.to_lowercase()));
        let name = find(HEADINGS).filter(|_| header.cells.len() > 1)?;
        let slots = find(SLOTS);
        let mut others = (0..header.cells.len()).filter(|&column| column != name && Some(column) != slots);
        let other = others.find(|&column| !header.cell(column).is_empty());
        Some(Self { name, slots, other: other.map(|column| header.cell(column).to_owned()) })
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
        let other = self.other.as_ref().filter(|_| self.slots.is_none())?;
        Some(format!("ignored the column {}; if it counts slots, name it slots", quote(other)))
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

impl Machine {
    fn parse(line: &str) -> Option<Self> {
        let line = line.trim_end_matches([' ', ',', ';']).replace('=', " = ");
        let words: Vec<_> = line.split_whitespace().collect();
        let (name, settings) = words.split_first()?;
        // MPICH's name:4 would pass as a name, and fail only when the job starts.
        let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "._-@:+".contains(c))
            && name.matches(':').count() != 1;
        let mut slots = None;
        let mut most = None;
        for setting in settings.chunks(3) {
            let [key, "=", value] = setting else { return None };
            match key.to_lowercase().replace('-', "_").as_str() {
                key if SLOTS.contains(&key) => slots = Some(value.parse().ok()?),
                key if MOST_SLOTS.contains(&key) => most = Some(value.parse().ok()?),
                key if OTHER_SETTINGS.contains(&key) => {}
                _ => return None,
            }
        }
        let slots = slots.or(most);
        (is_name && *name != "slots" && slots != Some(0)).then(|| Self { name: (*name).to_owned(), slots })
    }

    /// How many nodes of `slots` ranks it stands for.
    pub(super) fn places(&self, slots: u64) -> u64 {
        self.slots.map_or(1, |own| u64::from(own) / slots.max(1))
    }
}

/// What tells machines apart. Open MPI drops the user and the domain, and DNS ignores case.
pub(super) fn identity(name: &str) -> String {
    let name = name.rsplit('@').next().unwrap_or(name);
    match name.parse::<IpAddr>() {
        Ok(address) if address.is_loopback() => "localhost".to_owned(),
        Ok(address) => address.to_string(),
        Err(_) => name.split('.').next().unwrap_or(name).to_lowercase(),
    }
}
