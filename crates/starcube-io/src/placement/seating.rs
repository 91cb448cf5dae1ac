//! Which machine, and which of its slots, each host node is.

use std::collections::{HashMap, HashSet};
use std::io::{BufWriter, Write};

use super::hosts::{Machine, identity};
use super::{HostList, whole_numbers};
use crate::error::{Error, Result, count, listing, quote};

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

/// A host's nodes, seated on the machines of a [`HostList`].
#[derive(Debug)]
pub struct Seating {
    file: String,
    slots: u64,
    /// The number of nodes.
    count: u64,
    /// The lines in use, in the list's order.
    stretches: Vec<Stretch>,
    /// The node at each seat, and the way back. Both are empty if node `i` has seat `i`.
    nodes: Vec<u64>,
    seats: Vec<u64>,
    warnings: Vec<String>,
}

/// The seats that one line gives.
#[derive(Debug)]
struct Stretch {
    machine: String,
    first_seat: u64,
    first_slot: u128,
}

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
    warnings.push(format!("a line is left over, so {} was taken for a heading", quote(name)));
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

fn room(machines: &[Machine], slots: u64) -> u64 {
    machines.iter().map(|machine| machine.places(slots)).sum()
}

impl Seating {
    /// Gives the `machines` to the nodes in order.
    pub(super) fn in_order(file: &str, machines: &[Machine], nodes: u64, slots: u64) -> Result<Self> {
        let room = room(machines, slots);
        if room < nodes {
            let problem = format!(
                "it has room for {} of {}, but the network has {nodes}; list more hosts",
                count(room as usize, "node"),
                count(slots as usize, "slot")
            );
            return Err(Error::input(file, problem));
        }
        let mut stretches = Vec::new();
        let mut first_seat = 0;
        let mut used = HashMap::new();
        for machine in machines.iter().filter(|machine| machine.places(slots) > 0) {
            if first_seat >= nodes {
                break;
            }
            // Schedulers repeat a name, and its slots then run on.
            let slot = used.entry(identity(&machine.name)).or_insert(0u128);
            stretches.push(Stretch { machine: machine.name.clone(), first_seat, first_slot: *slot });
            first_seat += machine.places(slots);
            *slot += u128::from(machine.places(slots)) * u128::from(slots);
        }
        let mut seating = Self {
            file: file.to_owned(),
            count: nodes,
            slots,
            stretches,
            nodes: Vec::new(),
            seats: Vec::new(),
            warnings: Vec::new(),
        };
        let left_over = machines.len() - seating.stretches.len();
        let lines = (left_over > 0).then(|| format!("it has {} left over", count(left_over, "line")));
        let hint = match machines.first() {
            Some(Machine { name, slots: None }) if left_over <= 2 => {
                format!("if {} is a heading, remove it", quote(name))
            }
            _ => {
                format!("the {nodes} nodes fill it from the top, with {} each", count(slots as usize, "slot"))
            }
        };
        seating.warnings.extend(match (lines, seating.unused(machines)) {
            (Some(lines), Some(unused)) => Some(format!("{lines}, and {unused}; {hint}")),
            (lines, _) => lines.map(|lines| format!("{lines}; {hint}")),
        });
        Ok(seating)
    }

    /// Names the machines that stand for no node.
    fn unused(&self, machines: &[Machine]) -> Option<String> {
        let mut seen: HashSet<_> = self.stretches.iter().map(|stretch| identity(&stretch.machine)).collect();
        let unused: Vec<_> = machines.iter().filter(|machine| seen.insert(identity(&machine.name))).collect();
        let verb = if unused.len() == 1 { "is" } else { "are" };
        let names = listing(unused.iter().map(|machine| quote(&machine.name)));
        (!unused.is_empty()).then(|| format!("{} {verb} unused ({names})", count(unused.len(), "machine")))
    }

    fn ordered(self, nodes: Vec<u64>) -> Self {
        let mut seats = vec![0; nodes.len()];
        nodes.iter().zip(0..).for_each(|(&node, seat)| seats[node as usize] = seat);
        Self { nodes, seats, ..self }
    }

    /// One-line warnings: what was assumed, and machines that are left unused.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The node that `rank` runs on if ranks fill the list in order.
    pub fn in_rank_order(&self, rank: u64) -> u64 {
        let seat = rank / self.slots.max(1);
        self.nodes.get(seat as usize).copied().unwrap_or(seat)
    }

    /// Writes a rankfile, in which rank `i` has a slot to itself on the seated node `hosts[i]`.
    pub fn write_rankfile(&self, hosts: &[u64], out: &mut dyn Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        let mut loads = HashMap::new();
        for (rank, &host) in hosts.iter().enumerate() {
            let earlier = loads.entry(host).or_insert(0);
            if host >= self.count {
                return Err(Error::input(
                    &self.file,
                    format!("node {host} has no seat among its {}", self.count),
                ));
            } else if *earlier == self.slots {
                let problem = format!("node {host} has more ranks than its {} slots", self.slots);
                return Err(Error::input(&self.file, problem));
            }
            let seat = self.seats.get(host as usize).copied().unwrap_or(host);
            let line = &self.stretches[self.stretches.partition_point(|line| line.first_seat <= seat) - 1];
            let slot = line.first_slot + u128::from((seat - line.first_seat) * self.slots + *earlier);
            writeln!(out, "rank {rank}={} slot={slot}", line.machine)?;
            *earlier += 1;
        }
        Ok(out.flush()?)
    }
}
