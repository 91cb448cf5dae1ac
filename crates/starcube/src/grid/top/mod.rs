//! The best k keys at every node of a hypercube.
//!
//! The best record is the smallest. Each node starts with its own best keys in order, padded to the
//! field's width, and the functions return the comparisons on the critical path: for each merging phase,
//! the most keys that any node wrote.

mod bitonic;
mod exchange;

pub(crate) use bitonic::Shape;
pub use bitonic::bitonic;
pub use exchange::{Published, Relay, exchange};

use super::Record;
use crate::{Error, Machine, Result};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Counts comparisons as the paper does. It only observes: no node reads it.
#[derive(Default)]
struct Comparisons {
    /// The most keys that one node has written in the phase in hand.
    busiest: AtomicUsize,
    total: u64,
}

impl Comparisons {
    /// Notes a merge that wrote this many `keys`.
    fn note(&self, keys: usize) {
        // Reading first keeps the threads from fighting over the counter.
        if keys > self.busiest.load(Relaxed) {
            self.busiest.fetch_max(keys, Relaxed);
        }
    }

    fn end_phase(&mut self, m: &Machine) -> Result {
        self.total += m.statistic(std::mem::take(self.busiest.get_mut()) as u64)?;
        Ok(())
    }
}

/// The keys of a padded list.
pub(crate) fn filled<R: Record>(list: &[R]) -> &[R] {
    if list.last() != Some(&R::PAD) { list } else { &list[..list.partition_point(|key| *key != R::PAD)] }
}

/// Merges `other` into the padded `list`, keeping the best that fit. Returns the keys now there.
fn merge<R: Record>(list: &mut [R], other: &[R]) -> usize {
    // From the back, which needs no second list.
    let own = filled(list).len();
    let len = list.len().min(own + other.len());
    let mut a = own;
    let mut b = other.len();
    for place in (0..own + other.len()).rev() {
        let Some(&theirs) = other[..b].last() else { break };
        let mine = a > 0 && list[a - 1] > theirs;
        let key = std::hint::select_unpredictable(mine, list[a.saturating_sub(1)], theirs);
        a -= usize::from(mine);
        b -= usize::from(!mine);
        if place < len {
            list[place] = key;
        }
    }
    len
}

fn require_cube(m: &Machine, name: &str) -> Result {
    if m.view().radices()[..m.axes()].iter().all(|&radix| radix == 2) {
        return Ok(());
    }
    Err(Error::Unsupported(format!("{name} needs a hypercube; use flood or tree")))
}
