//! Running a command inside another program, such as Python or a sweep, with nothing printed.

use crate::Cli;
use crate::options::RunOptions;
use crate::summary::{Summary, count, grouped, shell_line};
use clap::Parser;
use serde_json::{Map, Value};
use starcube::{Demand, Network, Node, Program, Progress};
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
    /// Makes this process one of several.
    pub rank: Option<crate::ranks::Rank>,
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

    /// Runs a node program in the current pool. The arguments are the flags that every simulated run takes.
    pub fn run_program(self, program: &impl Program) -> Result<Outcome, Error> {
        #[derive(Parser)]
        #[command(no_binary_name = true)]
        struct Args {
            #[command(flatten)]
            run: RunOptions,
        }
        let args = Args::try_parse_from(&self.args)?;
        let caller = Caller::new(self, Some(Outcome::default()));
        let (sim, console) = args.run.start(&caller)?;
        let finished = sim.run_program(program)?;

        let (net, ports, cost) = (sim.network(), sim.ports().name(), finished.ledger.total());
        let title = format!("program on {net} ({}), {ports}-port", count(net.nodes(), "node"));
        let mut summary = Summary::new("program", title);
        summary.field("net", net.to_string()).field("nodes", net.nodes()).field("ports", ports);
        summary.field("seed", sim.seed()).faults(&sim).field("max_queue", cost.max_queue);
        for (name, figure) in [("steps", cost.steps), ("hops", cost.hops), ("work", finished.work)] {
            summary.line(name, grouped(figure)).field(name, figure);
        }
        console.finish(&summary)?;
        Ok(caller.outcome.unwrap_or_default().into_inner())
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
