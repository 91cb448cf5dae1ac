//! Signals that must not end a run.

#![allow(unsafe_code, reason = "there is no safe way to read or set a signal's action")]

use nix::sys::signal::{SigHandler, SigSet, Signal, signal};
use std::mem::MaybeUninit;

/// Makes a write past `ulimit -f` fail like one to a full disk, where the signal would kill the process.
pub(super) fn survive_file_size_limit() {
    let _ = SigSet::from(Signal::SIGXFSZ).thread_block();
}

/// The signals to stop that our parent left ignored, as `nohup` and a script's `&` do.
///
/// `ctrlc` catches all three regardless. They are blocked while this lives, and ignored again when it drops.
pub(super) struct Ignored(SigSet);

impl Ignored {
    pub(super) fn keep() -> Self {
        let stops = [Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM];
        let ignored: SigSet = stops.into_iter().filter(|&stop| is_ignored(stop)).collect();
        let _ = ignored.thread_block();
        Self(ignored)
    }
}

impl Drop for Ignored {
    fn drop(&mut self) {
        for stop in &self.0 {
            // SAFETY: ignoring a signal installs no code, and the old handler is not used.
            let _ = unsafe { signal(stop, SigHandler::SigIgn) };
        }
        let _ = self.0.thread_unblock();
    }
}

fn is_ignored(signal: Signal) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action the call only fills `action`, for which zeros are valid too.
    unsafe {
        libc::sigaction(signal as libc::c_int, std::ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}
