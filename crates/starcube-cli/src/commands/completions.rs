//! `starcube completions`.

use crate::Cli;
use crate::call::Caller;
use crate::error::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use std::io::Write;

#[derive(clap::Args)]
#[command(
    after_help = "Have your shell read the script when it starts, as with `source <(starcube completions bash)` in \
                  ~/.bashrc.\n\nExample:\n  starcube completions bash"
)]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    // The generator panics if a write fails, as it does on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "starcube", &mut script);
    match &caller.outcome {
        Some(outcome) => outcome.borrow_mut().text = String::from_utf8_lossy(&script).into(),
        None => std::io::stdout().write_all(&script)?,
    }
    Ok(())
}
