//! How much memory this process can still allocate, so that a job can be refused before it is killed.

mod cgroup;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;

/// The bytes this process can still allocate, or `None` where that is unknown (outside Linux).
///
/// It is the least of the machine's available memory, the room in each control group above the
/// process (a container's limit), and the room under `ulimit -v` and `ulimit -d`. Swap does not count.
pub fn available() -> Option<u64> {
    available_to_each(1)
}

/// As [`available`], for each of so many processes on one machine.
///
/// They divide what the machine and the control groups leave. A `ulimit` is each one's own.
pub fn available_to_each(processes: usize) -> Option<u64> {
    available_under(Path::new("/"), processes)
}

/// The room under `ulimit -v` and `ulimit -d` alone, if either is set. Memory that is reserved and never
/// touched, such as most of a thread's stack, counts only against these.
pub fn under_ulimits() -> Option<u64> {
    ulimit_room(Path::new("/"))
}

fn available_under(root: &Path, processes: usize) -> Option<u64> {
    let machine = field(&read(root, "proc/meminfo"), "MemAvailable:").map(kibibytes);
    let share = least(machine, cgroup::room(root)).map(|bytes| bytes / processes.max(1) as u64);
    least(share, ulimit_room(root))
}

fn ulimit_room(root: &Path) -> Option<u64> {
    let limits = read(root, "proc/self/limits");
    let status = read(root, "proc/self/status");
    let room =
        |limit, used| Some(field(&limits, limit)?.saturating_sub(field(&status, used).map_or(0, kibibytes)));
    least(room("Max address space", "VmSize:"), room("Max data size", "VmData:"))
}

fn least(a: Option<u64>, b: Option<u64>) -> Option<u64> {
    a.into_iter().chain(b).min()
}

/// A file that cannot be read sets no limit, like an empty one.
fn read(folder: &Path, file: &str) -> String {
    fs::read(folder.join(file)).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap_or_default()
}

/// The number after `name` at the start of a line. A word such as "unlimited" gives `None`.
fn field(text: &str, name: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix([' ', '\t']))?;
    rest.split_whitespace().next()?.parse().ok()
}

fn kibibytes(count: u64) -> u64 {
    count.saturating_mul(1024)
}
