//! The progress bar. It shows only on a terminal, and only once a run has proved long.

use indicatif::{ProgressBar, ProgressStyle};
use starcube::Progress;
use std::io::IsTerminal;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// Runs `work`, showing `progress` meanwhile.
pub(crate) fn watch<T>(progress: &Progress, name: &str, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() || starcube_front::resources::room_for_threads() == 0 {
        return work();
    }
    let (working, done) = channel::<()>();
    std::thread::scope(|scope| {
        // The work goes on without a bar if the system refuses the thread.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let busy_after = |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !busy_after(PATIENCE) {
                return;
            }
            let bar = ProgressBar::new(1000).with_message(name.to_owned()).with_elapsed(PATIENCE);
            while busy_after(TICK) {
                let fraction = progress.fraction();
                let template = match fraction {
                    Some(0.0..0.01) => "{msg} [{bar:40}] {percent}%  {elapsed}",
                    Some(_) => "{msg} [{bar:40}] {percent}%  {elapsed}, {eta} to go",
                    None => "{msg} {spinner} {elapsed}",
                };
                if let Ok(style) = ProgressStyle::with_template(template) {
                    bar.set_style(style.progress_chars("=> "));
                }
                bar.set_position((fraction.unwrap_or(0.0) * 990.0) as u64);
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let result = work();
        drop(working);
        result
    })
}
