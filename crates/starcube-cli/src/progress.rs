//! What shows while a run works: a notice at once if it will be long, and on a terminal, a bar.

use indicatif::{ProgressBar, ProgressStyle};
use starcube::Progress;
use starcube_net::ProgressExt;
use std::io::{IsTerminal, Write};
use std::sync::Once;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(50);
/// The bar shows only once a run has taken this long.
const PATIENCE: Duration = Duration::from_millis(500);
/// The seconds from which a run gets a notice.
const LONG: f64 = 60.0;
/// Work that made no forecast is judged by its pace, after this long.
const TRIAL: Duration = Duration::from_secs(3);

/// Runs `work`, showing `progress` meanwhile.
pub(crate) fn watch<T>(progress: &Progress, name: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    announce(progress, start);
    if starcube_front::resources::room_for_threads() == 0 {
        return work();
    }
    let (working, done) = channel::<()>();
    std::thread::scope(|scope| {
        // The work goes on unwatched if the system refuses the thread.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let mut bar = None;
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                match &bar {
                    Some(bar) => draw(bar, progress, start),
                    None => announce(progress, start),
                }
                if bar.is_none() && start.elapsed() >= PATIENCE && std::io::stderr().is_terminal() {
                    bar = Some(ProgressBar::new(1000).with_message(name.to_owned()).with_elapsed(PATIENCE));
                }
            }
            bar.iter().for_each(ProgressBar::finish_and_clear);
        });
        let result = work();
        drop(working);
        result
    })
}

/// Says, once for the whole command, that the run will be long.
fn announce(progress: &Progress, start: Instant) {
    static SAID: Once = Once::new();
    let by_pace = || {
        let fraction = progress.fraction().filter(|&fraction| fraction > 0.0 && start.elapsed() >= TRIAL)?;
        Some(start.elapsed().as_secs_f64() / fraction)
    };
    let seconds = match progress.forecast_seconds() {
        0 => by_pace().unwrap_or(0.0),
        seconds => seconds as f64,
    };
    if seconds >= LONG {
        let time = starcube_front::roughly(seconds);
        SAID.call_once(|| _ = writeln!(std::io::stderr(), "note: this run is forecast to take {time}"));
    }
}

fn draw(bar: &ProgressBar, progress: &Progress, start: Instant) {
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
    bar.suspend(|| announce(progress, start));
}
