//! One line of a host list, in the syntax of an Open MPI hostfile.

use std::net::IpAddr;

/// Open MPI's words for a machine's slots, its most slots, and settings that do not bear on a placement.
pub(super) const SLOTS: &[&str] = &["slots", "cpu", "count"];
const MOST_SLOTS: &[&str] = &["max_slots", "slots_max", "max_cpu", "cpu_max", "max_count", "count_max"];
const OTHER_SETTINGS: &[&str] = &["port", "username", "user_name"];

/// One line of the list.
#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub(super) name: String,
    pub(super) slots: Option<u32>,
}

impl Machine {
    pub(super) fn parse(line: &str) -> Option<Self> {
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
        // A lone `slots` is a heading that has lost its column of names.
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

/// How many nodes of `slots` ranks the machines stand for.
pub(super) fn room(machines: &[Machine], slots: u64) -> u64 {
    machines.iter().map(|machine| machine.places(slots)).sum()
}
