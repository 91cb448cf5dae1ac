//! The command's dealings with the operating system: memory that runs out, and signals.

mod allocator;
#[cfg(unix)]
mod signals;

pub use allocator::Allocator;

use std::io::Write;

/// Readies the process. Call it first in `main`, before any thread starts.
pub fn prepare() {
    // One thread waits for signals, and one at least must work.
    if starcube_front::resources::room_for_threads() < 2 {
        allocator::out_of_memory();
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::limit_arenas();
    #[cfg(unix)]
    signals::survive_file_size_limit();
    #[cfg(unix)]
    let _ignored = signals::Ignored::keep();
    // Without a handler the run still works; an interrupt then only leaves a temporary file behind.
    let _ = ctrlc::set_handler(|| {
        starcube_io::output::discard_all();
        let _ = writeln!(std::io::stderr());
        std::process::exit(130);
    });
}
