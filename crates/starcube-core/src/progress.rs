//! How far a run has got, for another thread to show, and a way for that thread to stop it.

use crate::{Error, Result};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Counts the host's work against a job's estimate.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    expected: AtomicU64,
    by_hops: AtomicBool,
    cancelled: AtomicBool,
}

impl Progress {
    /// The share of the work that is done, or `None` while there is no estimate.
    pub fn fraction(&self) -> Option<f64> {
        let expected = self.expected.load(Relaxed);
        (expected > 0).then(|| (self.done.load(Relaxed) as f64 / expected as f64).min(1.0))
    }

    /// Makes the run in hand, and any later one that shares this, end soon with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once [`Self::cancel`] has been called.
    #[inline]
    pub fn check(&self) -> Result {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Starts again, expecting this much `work`: comparisons, routed hops and scanned cells.
    #[doc(hidden)]
    pub fn expect(&self, work: u64) {
        self.done.store(0, Relaxed);
        self.expected.store(work, Relaxed);
        self.by_hops.store(false, Relaxed);
    }

    /// Starts again, expecting an audit of this many `hops`.
    #[doc(hidden)]
    pub fn expect_audit(&self, hops: u64) {
        self.expect(hops);
        self.by_hops.store(true, Relaxed);
    }

    /// Sets the share that is done, for work that measures itself.
    #[doc(hidden)]
    pub fn reach(&self, share: f64) {
        self.expected.store(1 << 20, Relaxed);
        self.done.store((share * f64::from(1 << 20)) as u64, Relaxed);
    }

    pub(crate) fn advance(&self, work: u64) {
        if !self.by_hops.load(Relaxed) {
            self.done.fetch_add(work, Relaxed);
        }
    }

    pub(crate) fn audited(&self, hops: u64) {
        self.done.fetch_add(hops, Relaxed);
    }
}
