//! Allocations that may fail.
//!
//! The commands' allocator ends the process when the system refuses memory. It cannot tell `try_reserve`
//! from `reserve`, so code that handles a refusal says so here.

use std::cell::Cell;

thread_local! {
    static MAY_FAIL: Cell<bool> = const { Cell::new(false) };
}

/// Runs `reserve`, whose allocations must all be fallible ones, such as `try_reserve`.
#[inline]
pub fn fallibly<T>(reserve: impl FnOnce() -> T) -> T {
    let before = MAY_FAIL.replace(true);
    let outcome = reserve();
    MAY_FAIL.set(before);
    outcome
}

/// Whether this thread is within [`fallibly`].
pub fn may_fail() -> bool {
    MAY_FAIL.get()
}
