//! Refusing input on which an algorithm would never end, or end wrongly. The checks cost no steps.

use super::Record;
use crate::{Error, Field, Machine, Result};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The most keys for the algorithms that number them in half a word.
pub(super) const MOST_NUMBERED: u64 = 1 << 31;

/// Refuses more than [`MOST_NUMBERED`] keys, naming the algorithm to use `instead`.
pub(super) fn check_numbered(count: u64, algo: &str, instead: &str) -> Result {
    if count <= MOST_NUMBERED {
        return Ok(());
    }
    Err(Error::Unsupported(format!("{algo} takes up to 2^31 keys; use {instead}")))
}

/// Refuses a field that is not `count` keys and then padding.
pub(super) fn check_dealt<R: Record>(m: &Machine, keys: &Field<R>, count: u64) -> Result {
    let fits = count <= (m.nodes() * keys.width()) as u64;
    if fits && every(m, keys, |slot, &key| (key != R::PAD) == ((slot as u64) < count))? {
        return Ok(());
    }
    Err(Error::Input(format!("the field must hold {count} keys in its first slots, and padding in the rest")))
}

/// For a round that splits nothing off, which only equal records can cause.
pub(super) fn equal_records() -> Error {
    Error::Input("some records are equal; give each key an origin of its own".into())
}

/// Whether every slot and cell `passes`.
pub(super) fn every<T: Sync>(
    m: &Machine,
    x: &Field<T>,
    passes: impl Fn(usize, &T) -> bool + Sync,
) -> Result<bool> {
    let failed = AtomicBool::new(false);
    m.map(x, |slot, cell| {
        if !passes(slot, cell) {
            failed.store(true, Relaxed);
        }
    });
    Ok(m.statistic(failed.into_inner().into())? == 0)
}
