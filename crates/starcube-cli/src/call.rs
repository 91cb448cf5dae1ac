//! Running a command inside another program, such as Python or a sweep, with nothing printed.

use crate::Cli;
use crate::summary::shell_line;
use clap::Parser;
use serde_json::{Map, Value};
use starcube::{Demand, Network, Node, Progress};
use starcube_io::table::Keys;
use std::cell::RefCell;
use std::ffi::OsString;
use std::sync::Arc;

pub use crate::error::Error;
pub use crate::rows::Column;

/// A command line, and inputs that are already in memory.
#[derive(Default)]
pub struct Call {
    /// The words after `starcube`.
    pub args: Vec<OsString>,
    /// Stands for a table of keys.
    pub keys: Option<Keys>,
    /// Networks that the arguments may give by name.
    pub networks: Vec<Network>,
    /// Stands for a file of traffic.
    pub demand: Option<Demand>,
    /// Stands for the file of `--map`: each guest node's host.
    pub places: Option<Vec<Node>>,
    /// Follows the run, and cancels it.
    pub progress: Arc<Progress>,
    /// Whether to fill [`Outcome::columns`].
    pub wants_columns: bool,
}

/// What the command would have printed.
#[derive(Debug, Default)]
pub struct Outcome {
    /// The object of `--json`.
    pub fields: Map<String, Value>,
    /// The summary.
    pub text: String,
    /// One line each.
    pub warnings: Vec<String>,
    /// The table of `--out`.
    pub columns: Vec<(String, Column)>,
}

impl Call {
    /// Runs the command on threads of its own. Files that its flags ask for are written as usual.
    pub fn run(self) -> Result<Outcome, Error> {
        let cli = Cli::try_parse_from(["starcube".into()].iter().chain(&self.args))?;
        cli.run(self, Some(Outcome::default())).map(Option::unwrap_or_default)
    }
}

/// Whoever asked for the command in hand: a program, or a person at a terminal.
pub(crate) struct Caller {
    /// Its keys have moved to `keys`, so that a job can take them without a copy.
    pub(crate) call: Call,
    pub(crate) keys: RefCell<Option<Keys>>,
    /// Collects the results for a program. A person has them printed.
    pub(crate) outcome: Option<RefCell<Outcome>>,
}

impl Caller {
    pub(crate) fn new(mut call: Call, outcome: Option<Outcome>) -> Self {
        Self { keys: call.keys.take().into(), call, outcome: outcome.map(RefCell::new) }
    }

    pub(crate) fn is_program(&self) -> bool {
        self.outcome.is_some()
    }

    /// The command line, for a shell. Ask before the keys are taken.
    pub(crate) fn command(&self) -> String {
        let Call { networks, demand, places, .. } = &self.call;
        let in_memory =
            self.keys.borrow().is_some() || !networks.is_empty() || demand.is_some() || places.is_some();
        let line = shell_line(["starcube".to_owned()].into_iter().chain(self.words()));
        if in_memory { line + "  # add a file for each input that was passed in memory" } else { line }
    }

    /// The words after `starcube`.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        self.call.args.iter().map(|word| word.to_string_lossy().into_owned())
    }
}
