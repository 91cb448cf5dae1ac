//! Which MPI rank each guest node is.

use std::collections::HashMap;

use super::whole_numbers;
use crate::error::{Error, Result, count, quote};

/// The rank of each guest node: its own whole-number id, or else its place in its file.
#[derive(Debug)]
pub struct Ranks {
    of_guest: Vec<u64>,
    count: u64,
    warning: Option<String>,
}

impl Ranks {
    /// The ranks of the nodes of `guest`, from their `names`. Its format numbers nodes from `base`, as METIS
    /// does from 1. The host has `room` for so many ranks.
    pub fn new(guest: &str, names: &[String], base: u64, room: u64) -> Result<Self> {
        let nodes = names.len() as u64;
        let Some(ids) = whole_numbers(names) else {
            let warning = format!(
                "{guest}: its nodes are not all whole numbers, so ranks follow their order, and {} is rank 0",
                quote(&names[0])
            );
            return Ok(Self { of_guest: (0..nodes).collect(), count: nodes, warning: Some(warning) });
        };
        let least = ids.iter().copied().min().unwrap_or(0);
        let most = ids.iter().copied().max().unwrap_or(0);
        let mut first = if base <= least { base } else { 0 };
        let may_count_from_1 = first == 0 && least == 1 && most == nodes;
        let mut warning = None;
        if may_count_from_1 && most >= room {
            first = 1;
            warning =
                Some(format!("{guest}: its nodes are 1 to {most} and fill the host, so node 1 is rank 0"));
        } else if most - first >= room {
            let problem = format!(
                "its node {most} is rank {}, but the host has room for {}; number the nodes from 0 without gaps, or allow more slots",
                most - first,
                count(room as usize, "rank")
            );
            return Err(Error::input(guest, problem));
        } else if most - first >= nodes {
            let silent = count((most - first + 1 - nodes) as usize, "rank");
            let doubt = if may_count_from_1 { "; if node 1 is rank 0, number the nodes from 0" } else { "" };
            warning = Some(format!("{guest}: gave spare slots to {silent} that it does not name{doubt}"));
        }
        Ok(Self { of_guest: ids.iter().map(|id| id - first).collect(), count: most - first + 1, warning })
    }

    /// As [`Self::new`], for nodes that may have [`labels`](crate::graph::GraphFile::labels) beside their `ids`.
    /// The labels decide, unless only the ids are numbers that say more than the nodes' order.
    pub fn labelled(guest: &str, ids: &[String], labels: &[String], base: u64, room: u64) -> Result<Self> {
        if labels.is_empty() || labels == ids {
            return Self::new(guest, ids, base, room);
        }
        if whole_numbers(ids).is_none_or(|ids| ids.into_iter().eq(0..labels.len() as u64)) {
            return Self::new(guest, labels, base, room);
        }
        let (names, choice) = match whole_numbers(labels) {
            Some(_) => (labels, "labels, not their ids"),
            None => (ids, "ids, since their labels are not all whole numbers"),
        };
        let mut ranks = Self::new(guest, names, base, room)?;
        let lead = ranks.warning.map_or(format!("{guest}:"), |warning| format!("{warning};"));
        ranks.warning = Some(format!("{lead} ranks are its nodes' {choice}"));
        Ok(ranks)
    }

    /// Each guest node's rank.
    pub fn of_guests(&self) -> &[u64] {
        &self.of_guest
    }

    /// The ranks of the job. Those that the guest does not name talk to nobody, but must run somewhere.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// What was assumed, in one line.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Each rank's host node, from each guest's. Ranks that are no guest take spare slots among the `nodes`,
    /// and raise the load only if they must.
    pub fn places(&self, hosts: &[u64], nodes: u64, slots: u64) -> Vec<u64> {
        let mut places = vec![None; self.count as usize];
        let mut loads = HashMap::new();
        for (&rank, &host) in self.of_guest.iter().zip(hosts) {
            places[rank as usize] = Some(host);
            *loads.entry(host).or_insert(0) += 1;
        }
        let load = |node| loads.get(&node).copied().unwrap_or(0);
        let most = loads.values().copied().max().unwrap_or(0);
        let below_load = (0..nodes).flat_map(|node| (load(node)..most).map(move |_| node));
        let mut spare = below_load.chain((most..slots).flat_map(|_| 0..nodes));
        // With too little room, the rankfile is refused for crowding node 0.
        places.into_iter().map(|place| place.or_else(|| spare.next()).unwrap_or(0)).collect()
    }
}
