//! The `starcube` command, as a library that other front ends can call.

mod commands;
mod error;
mod options;
mod progress;
mod run;
mod summary;

use clap::Parser;
use commands::Command;
use error::Error;
use std::io::Write;
use std::process::ExitCode;

/// Runs parallel algorithms on simulated interconnection networks, and says what they cost, link by link.
#[derive(Parser)]
#[command(name = "starcube", version, max_term_width = 110)]
#[command(after_help = "Example:\n  starcube sort --random --net star:7")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command line of this process. The status is 0 when done, 2 for bad input, and else 1.
pub fn main() -> ExitCode {
    // Without a handler the run still works; an interrupt then only leaves a temporary file behind.
    let _ = ctrlc::set_handler(|| {
        starcube_io::output::discard_all();
        let _ = writeln!(std::io::stderr());
        std::process::exit(130);
    });
    let outcome = match Cli::try_parse() {
        Ok(cli) => cli.command.run(),
        Err(error) if error.use_stderr() && std::env::args_os().len() > 1 => Err(Error::from(error)),
        Err(help) => help.exit(),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if !error.is_broken_pipe() {
        let _ = writeln!(std::io::stderr(), "error: {error}");
    }
    ExitCode::from(if error.is_bad_input() { 2 } else { 1 })
}
