//! How far a run has got, for another thread to show.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Counts the host's work, in comparisons, routed hops and scanned cells, against a job's estimate.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    expected: AtomicU64,
}

impl Progress {
    /// The share of the work that is done, or `None` while there is no estimate.
    pub fn fraction(&self) -> Option<f64> {
        let expected = self.expected.load(Relaxed);
        (expected > 0).then(|| (self.done.load(Relaxed) as f64 / expected as f64).min(1.0))
    }

    /// Starts again, expecting this much `work`.
    pub fn expect(&self, work: u64) {
        self.done.store(0, Relaxed);
        self.expected.store(work, Relaxed);
    }

    pub(crate) fn advance(&self, work: u64) {
        self.done.fetch_add(work, Relaxed);
    }
}
