//! A placement as other tools take it: a Scotch map or an Open MPI rankfile.
//!
//! A placement is a slice that holds each guest's host node.

use std::collections::HashMap;
use std::io::{BufWriter, Write};

use crate::error::{Error, Result, count, quote};
use crate::source::Source;

/// What a machine takes in a host list and in a rankfile's tables, with their slack.
const BYTES_PER_LINE: u64 = 256;

/// What spreadsheets and schedulers put above a list of hosts.
const HEADINGS: &[&str] = &["host", "hosts", "hostname", "hostnames", "name", "node", "nodes", "nodelist"];

/// Writes a Scotch map. Scotch knows `guests` by their own file's numbers, and `hosts` from 0.
pub fn write_scotch(guests: &[u64], hosts: &[u64], out: &mut dyn Write) -> Result<()> {
    let mut out = BufWriter::new(out);
    writeln!(out, "{}", hosts.len())?;
    for (guest, host) in guests.iter().zip(hosts) {
        writeln!(out, "{guest}\t{host}")?;
    }
    Ok(out.flush()?)
}

/// The machines that stand for a network's nodes, in node order.
///
/// A bare name stands for one node. A line with `slots=N` stands for as many nodes as fit in `N` slots.
#[derive(Debug)]
pub struct HostList {
    file: String,
    machines: Vec<Machine>,
}

#[derive(Debug)]
struct Machine {
    name: String,
    slots: Option<u32>,
}

impl HostList {
    /// Reads one host name a line, or an Open MPI hostfile with `slots=N`. A heading such as `hostname` is skipped.
    pub fn read(source: Source) -> Result<Self> {
        let file = source.name().to_owned();
        let (text, room) = (source.into_text()?, crate::memory::available().unwrap_or(u64::MAX));
        if text.lines().count() as u64 > room / BYTES_PER_LINE {
            return Err(Error::too_large(&file, room));
        }
        let mut machines = Vec::new();
        for (index, line) in text.lines().enumerate() {
            let line = cell(line.split('#').next().unwrap_or(line));
            let is_heading =
                machines.is_empty() && HEADINGS.iter().any(|word| line.eq_ignore_ascii_case(word));
            if !line.is_empty() && !is_heading {
                machines.push(Machine::parse(line).ok_or_else(|| {
                    let expected = "expected a host name and perhaps slots=N, with N above 0";
                    Error::input(&file, format!("line {}: {expected}, but found {}", index + 1, quote(line)))
                })?);
            }
        }
        if machines.is_empty() {
            return Err(Error::input(&file, "it names no hosts; expected one host name a line"));
        }
        Ok(Self { file, machines })
    }

    /// Checks that there is a place for each of `host_nodes` nodes, with `slots` ranks on each.
    pub fn check(&self, host_nodes: u64, slots: u64) -> Result<()> {
        let places: u64 = self.machines.iter().map(|machine| machine.places(slots)).sum();
        if places < host_nodes {
            let (places, slots) = (count(places as usize, "node"), count(slots as usize, "slot"));
            let problem = format!(
                "it has room for {places} of {slots}, but the network has {host_nodes}; list more hosts"
            );
            return Err(Error::input(&self.file, problem));
        }
        Ok(())
    }

    /// Writes a rankfile, in which guest `i` is rank `i` and has a slot to itself.
    pub fn write_rankfile(&self, hosts: &[u64], slots: u64, out: &mut dyn Write) -> Result<()> {
        self.check(hosts.iter().max().map_or(0, |last| last.saturating_add(1)), slots)?;
        // Each line's first node and first slot. Schedulers repeat a name, and its slots then run on.
        let (mut starts, mut nodes, mut used) = (Vec::new(), 0, HashMap::new());
        for machine in &self.machines {
            let slot = used.entry(&machine.name).or_insert(0u128);
            starts.push((nodes, *slot));
            nodes += machine.places(slots);
            *slot += u128::from(machine.places(slots)) * u128::from(slots);
        }
        let (mut out, mut guests) = (BufWriter::new(out), HashMap::new());
        for (rank, &host) in hosts.iter().enumerate() {
            let earlier = guests.entry(host).or_insert(0);
            if *earlier == slots {
                return Err(Error::input(
                    &self.file,
                    format!("node {host} has more ranks than its {slots} slots"),
                ));
            }
            let line = starts.partition_point(|&(first, _)| first <= host) - 1;
            let (first_node, first_slot) = starts[line];
            let slot = first_slot + u128::from((host - first_node) * slots + *earlier);
            writeln!(out, "rank {rank}={} slot={slot}", self.machines[line].name)?;
            *earlier += 1;
        }
        Ok(out.flush()?)
    }
}

/// A line without the quotes and empty cells that a spreadsheet adds.
fn cell(line: &str) -> &str {
    let line = line.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';')).trim_start();
    line.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')).unwrap_or(line)
}

impl Machine {
    fn parse(line: &str) -> Option<Self> {
        let line = line.replace('=', " = ");
        let words: Vec<_> = line.split_whitespace().collect();
        let (name, settings) = words.split_first()?;
        // MPICH's name:4 would pass as a name, and fail only when the job starts.
        let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "._-@:+".contains(c))
            && name.matches(':').count() != 1;
        let (mut slots, mut most) = (None, None);
        for setting in settings.chunks(3) {
            match setting {
                ["slots" | "cpu" | "count", "=", number] => slots = Some(number.parse().ok()?),
                ["max_slots" | "max-slots", "=", number] => most = Some(number.parse().ok()?),
                ["port" | "username", "=", _] => {}
                _ => return None,
            }
        }
        let slots = slots.or(most);
        (is_name && slots != Some(0)).then(|| Self { name: (*name).to_owned(), slots })
    }

    /// How many nodes of `slots` ranks it stands for.
    fn places(&self, slots: u64) -> u64 {
        self.slots.map_or(1, |own| u64::from(own) / slots.max(1))
    }
}
