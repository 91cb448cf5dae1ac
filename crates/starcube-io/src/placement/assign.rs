//! Gives a list's machines to a host's nodes, by name or in order.

use std::collections::HashMap;
use std::io::Write;

use super::machine::{Machine, identity, room};
use super::{HostList, Seating, whole_numbers};
use crate::error::{Error, Result, count, quote};

/// First lines that are headings, if the list is long enough without them.
const LIKELY_HEADINGS: &[&str] = &[
    "machine",
    "machines",
    "server",
    "servers",
    "computer",
    "computers",
    "names",
    "nodename",
    "node_name",
    "host_name",
    "hostlist",
    "hostfile",
    "address",
    "ip",
];

impl HostList {
    /// Seats `nodes` host nodes of `slots` ranks each. If the nodes have `names`, and those are the list's
    /// machines, they go by name. Otherwise they go in order. `names` has one for each node, or none.
    pub fn seat(&self, nodes: u64, names: &[String], slots: u64) -> Result<Seating> {
        let mut warnings = self.notes.clone();
        let mut seating = match self.by_name(names, slots)? {
            Some(seating) => seating,
            None => {
                let machines =
                    self.merged(without_heading(&self.machines, nodes, slots, &mut warnings), nodes, slots)?;
                let seating = Seating::in_order(&self.file, &machines, nodes, slots)?;
                seating.ordered(by_number(names, &mut warnings))
            }
        };
        warnings.extend(aliases(&self.machines));
        warnings.append(&mut seating.warnings);
        seating.warnings = warnings.iter().map(|warning| format!("{}: {warning}", self.file)).collect();
        Ok(seating)
    }

    /// Checks that there is a place for each of `host_nodes` nodes, with `slots` ranks on each.
    pub fn check(&self, host_nodes: u64, slots: u64) -> Result<()> {
        Seating::in_order(&self.file, &self.machines, host_nodes, slots).map(drop)
    }

    /// Writes a rankfile, in which guest `i` is rank `i` and has a slot to itself.
    ///
    /// Every line stands for nodes, in order, whatever the host's size. To take repeats for slots or a spare
    /// line for a heading, and for networks from files, use [`Self::seat`] and [`Ranks`](super::Ranks).
    pub fn write_rankfile(&self, hosts: &[u64], slots: u64, out: &mut dyn Write) -> Result<()> {
        let nodes = hosts.iter().max().map_or(0, |last| last.saturating_add(1));
        Seating::in_order(&self.file, &self.machines, nodes, slots)?.write_rankfile(hosts, out)
    }

    /// With more lines than nodes, a repeated name is one more slot, as Open MPI and schedulers mean it.
    fn merged(&self, lines: &[Machine], nodes: u64, slots: u64) -> Result<Vec<Machine>> {
        let mut merged: Vec<Machine> = Vec::new();
        let mut index = HashMap::new();
        for machine in lines {
            let at = *index.entry(identity(&machine.name)).or_insert(merged.len());
            if at == merged.len() {
                merged.push(Machine { name: machine.name.clone(), slots: Some(0) });
            }
            merged[at].slots = merged[at].slots.map(|sum| sum.saturating_add(machine.slots.unwrap_or(1)));
        }
        // A node of one slot is a line either way.
        if slots == 1 || lines.len() as u64 <= nodes || merged.len() == lines.len() {
            return Ok(lines.to_vec());
        } else if room(&merged, slots) < nodes {
            let problem = format!(
                "a name repeats and lines outnumber the {nodes} nodes, so a bare name is one slot, and there are too few for {slots} on each node; give each machine one line"
            );
            return Err(Error::input(&self.file, problem));
        }
        Ok(merged)
    }

    /// `None` if the nodes are not named after the machines.
    fn by_name(&self, names: &[String], slots: u64) -> Result<Option<Seating>> {
        // Each machine's first line, and its slots unless a bare name leaves them open.
        let mut known: HashMap<String, (usize, Option<u64>)> = HashMap::new();
        for (line, machine) in self.machines.iter().enumerate() {
            let (_, room) = known.entry(identity(&machine.name)).or_insert((line, Some(0)));
            *room = room.zip(machine.slots).map(|(room, more)| room + u64::from(more));
        }
        let lines = self.machines.iter().enumerate().rev();
        let exact: HashMap<_, _> = lines.map(|(line, machine)| (&machine.name, line)).collect();
        let line_of =
            |name: &String| exact.get(name).copied().or_else(|| Some(known.get(&identity(name))?.0));
        let found: Vec<_> = names.iter().map(line_of).collect();
        if found.iter().all(Option::is_none) {
            return Ok(None);
        } else if let Some(node) = found.iter().position(Option::is_none) {
            let problem = format!(
                "it names some of the host's nodes, but not {}; list a machine for every node",
                quote(&names[node])
            );
            return if whole_numbers(names).is_some() {
                Ok(None)
            } else {
                Err(Error::input(&self.file, problem))
            };
        }
        let mut order: Vec<_> = found.into_iter().flatten().zip(0u64..).collect();
        order.sort_unstable();
        let mut machines = Vec::new();
        for same in order.chunk_by(|a, b| a.0 == b.0) {
            let name = &self.machines[same[0].0].name;
            let needed = slots.saturating_mul(same.len() as u64);
            if let Some(room) = known[&identity(name)].1.filter(|&room| room < needed) {
                let problem =
                    format!("{} has {}, but needs {needed}", quote(name), count(room as usize, "slot"));
                return Err(Error::input(&self.file, problem));
            }
            machines.extend(same.iter().map(|_| Machine { name: name.clone(), slots: None }));
        }
        let mut seating = Seating::in_order(&self.file, &machines, names.len() as u64, slots)?;
        seating.warnings.extend(seating.unused(&self.machines));
        Ok(Some(seating.ordered(order.into_iter().map(|(_, node)| node).collect())))
    }
}

fn without_heading<'a>(
    machines: &'a [Machine],
    nodes: u64,
    slots: u64,
    warnings: &mut Vec<String>,
) -> &'a [Machine] {
    let [Machine { name, slots: None }, rest @ ..] = machines else { return machines };
    if room(rest, slots) < nodes || !LIKELY_HEADINGS.contains(&name.to_lowercase().as_str()) {
        return machines;
    }
    warnings.push(format!(
        "a line is left over, so {} was taken for a heading; if it is a machine, write {name} slots={slots}",
        quote(name)
    ));
    rest
}

/// The nodes in the order of their own numbers, if those run on without gaps. Empty for node order.
fn by_number(names: &[String], warnings: &mut Vec<String>) -> Vec<u64> {
    let mut order: Vec<_> = whole_numbers(names).unwrap_or_default().into_iter().zip(0u64..).collect();
    order.sort_unstable();
    let is_run = order.windows(2).all(|pair| pair[1].0 - pair[0].0 == 1);
    let is_node_order = order.is_sorted_by_key(|&(_, node)| node);
    if order.len() < names.len() || !is_run && !is_node_order {
        let first = quote(&names[0]);
        warnings.push(format!(
            "it names none of the host's nodes, so its lines stand for them in order, from {first}"
        ));
        return Vec::new();
    }
    order.into_iter().map(|(_, node)| node).collect()
}

fn aliases(machines: &[Machine]) -> Option<String> {
    let mut spellings = HashMap::new();
    machines.iter().find_map(|Machine { name, .. }| {
        let first = *spellings.entry(identity(name)).or_insert(name);
        (first != name).then(|| {
            format!("{} and {} are one machine to Open MPI, so their slots run on", quote(first), quote(name))
        })
    })
}
