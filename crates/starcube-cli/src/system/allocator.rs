//! Ending in good order when the system refuses memory. Rust would abort, and leave temporary files.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

const MESSAGE: &str = "error: out of memory; use a smaller network or input, or raise the limit on memory\n";

/// The system's allocator, except that a refusal ends the process with one line and status 1.
///
/// Within [`starcube_net::base::reserve::fallibly`], the caller gets the refusal as usual.
pub struct Allocator;

// SAFETY: each call goes to `System` unchanged, and returns its answer or does not return. Nothing unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        granted(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`, and `block` came from `System`.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `realloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() && !starcube_net::base::reserve::may_fail() {
        out_of_memory();
    }
    block
}

/// Removes the temporary files, says why, and exits.
#[cold]
pub(super) fn out_of_memory() -> ! {
    static ENDING: AtomicBool = AtomicBool::new(false);
    thread_local! {
        static ENDING_HERE: Cell<bool> = const { Cell::new(false) };
    }
    // Removing a file with a very long name allocates, which may lead back here.
    if !ENDING_HERE.replace(true) {
        // Threads run out together, and only the first reports.
        while ENDING.swap(true, Relaxed) {
            std::thread::sleep(Duration::from_secs(1));
        }
        starcube_io::output::discard_all();
    }
    // SAFETY: the pointer and length are those of a constant. `std`'s own ways to write and to exit take
    // locks, which a thread that is waiting above may hold.
    unsafe {
        libc::write(2, MESSAGE.as_ptr().cast(), MESSAGE.len() as _);
        libc::_exit(1)
    }
}

/// Keeps glibc's arenas to a 16th of `ulimit -v`. Each thread would reserve one, of 64 MiB, however little
/// it used.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(super) fn limit_arenas() {
    use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};

    if let Ok((limit, _)) = getrlimit(Resource::RLIMIT_AS)
        && limit != RLIM_INFINITY
    {
        // The first arena is the heap, which reserves nothing.
        let arenas = 1 + (limit >> 30).min(1024);
        // SAFETY: it only sets a number, and no other thread is allocating yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas as libc::c_int) };
    }
}
