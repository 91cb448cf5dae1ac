//! The `starcube` command, as a library that other front ends can call.

#[doc(hidden)]
pub mod call;
mod commands;
mod console;
mod error;
mod options;
mod plot;
mod progress;
#[doc(hidden)]
pub mod ranks;
mod rows;
mod summary;
pub mod system;

use call::{Call, Caller, Outcome};
use clap::Parser;
use commands::Command;
use error::Error;
use std::cell::RefCell;
use std::io::Write;
use std::process::ExitCode;

/// Runs parallel algorithms on simulated interconnection networks, and says what they cost, link by link.
#[derive(Parser)]
#[command(name = "starcube", version, max_term_width = 110)]
#[command(after_help = "Example:\n  starcube sort --random --net star:7")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use; no result depends on it [default: one for each core]
    #[arg(long, global = true, display_order = 100, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Cli {
    /// Runs the command in a pool of threads. Its results go to `outcome`, or else are printed.
    fn run(&self, call: Call, outcome: Option<Outcome>) -> Result<Option<Outcome>, Error> {
        let work = || {
            let caller = Caller::new(call, outcome);
            self.command.run(&caller)?;
            Ok(caller.outcome.map(RefCell::into_inner))
        };
        let threads = self.threads.map_or(0, usize::from);
        // A sweep's runs share its pool. Dropped pools end in their own time, so their stacks would pile up.
        if rayon::current_thread_index().is_some() && [0, rayon::current_num_threads()].contains(&threads) {
            return work();
        }
        system::threads::pool(self.threads.map(usize::from))?.install(work)
    }
}

/// Runs the command line of this process. The status is 0 when done, 2 for bad input, and else 1.
pub fn main() -> ExitCode {
    system::prepare();
    let outcome = match Cli::try_parse() {
        Ok(cli) => {
            cli.run(Call { args: std::env::args_os().skip(1).collect(), ..Call::default() }, None).map(drop)
        }
        Err(error) if error.use_stderr() && std::env::args_os().len() > 1 => Err(Error::from(error)),
        Err(help) => help.exit(),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if !error.is_broken_pipe() {
        let _ = writeln!(std::io::stderr(), "error: {error}");
    }
    ExitCode::from(if error.is_bad_input() { 2 } else { 1 })
}
