//! Numbers and lists, as summaries and messages word them.

use std::fmt::Display;

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 node`, `5,040 nodes`.
pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The first few of `len` items.
pub(crate) fn some_of(len: usize, items: impl Iterator<Item = impl Display>) -> String {
    const SHOWN: usize = 10;
    let shown = items.take(SHOWN).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    if len > SHOWN { format!("{shown} and {} more", grouped((len - SHOWN) as u64)) } else { shown }
}
