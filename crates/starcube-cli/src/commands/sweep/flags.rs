//! A sweep's command line. It is derived from the jobs' own, so any flag of a job can take many values.

use super::SweepOptions;
use super::jobs::{JOBS, Job};
use crate::Cli;
use crate::options::OutputOptions;
use clap::{Arg, ArgAction, ArgMatches, Args as _, Command, CommandFactory, FromArgMatches};
use std::sync::LazyLock;

const VALUES: &str = "A flag of the job may be repeated, and may hold a list (shear,selection) or a range (star:4..9, \
                      0.1..0.9:0.2, 1..1024:x4). Every combination is run. A sweep resumes from its --out.";

/// Flags that name files which each run would overwrite.
const PER_RUN: [&str; 4] = ["trace", "scotch", "rankfile", "hosts"];

static COMMAND: LazyLock<Command> = LazyLock::new(Cli::command);
static OUTPUT: LazyLock<Command> = LazyLock::new(|| OutputOptions::augment_args(Command::default()));

pub(crate) struct Args {
    pub(super) job: &'static Job,
    /// The job's name, and that of the job under it.
    pub(super) command: Vec<&'static str>,
    /// Each flag of the job, with what was given for it. A switch that is on has `true`.
    pub(super) flags: Vec<(&'static Arg, Vec<String>)>,
    pub(super) options: SweepOptions,
}

/// The flags of `job` that can be swept.
fn swept(job: &'static Command) -> impl Iterator<Item = &'static Arg> {
    let is_output = |arg: &Arg| OUTPUT.get_arguments().any(|output| output.get_id() == arg.get_id());
    job.get_arguments().filter(move |arg| !is_output(arg) && !PER_RUN.contains(&arg.get_id().as_str()))
}

/// What a positional argument is called, beside the flag that may stand for it.
fn placeholder(arg: &'static Arg) -> &'static str {
    arg.get_value_names().and_then(|names| names.first()).map_or("VALUE", |name| name.as_str())
}

/// The job at `path`, with flags that take any number of values as text.
fn ranged(job: &'static Command, path: &str, examples: &[&str]) -> Command {
    let example = examples.iter().find(|example| example.starts_with(path)).unwrap_or(&path);
    let command = Command::new(job.get_name())
        .about(job.get_about().cloned().unwrap_or_default())
        .after_help(format!("{VALUES}\n\nExample:\n  starcube sweep {example}"));
    if job.has_subcommands() {
        let under =
            job.get_subcommands().map(|job| ranged(job, &format!("{path} {}", job.get_name()), examples));
        return command.subcommands(under).subcommand_required(true);
    }
    let twins = swept(job).flat_map(|arg| {
        let (id, help) = (arg.get_id().as_str(), arg.get_help().cloned().unwrap_or_default());
        let choices: Vec<_> =
            arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
        let flag = Arg::new(id).long(arg.get_long().unwrap_or(id)).short(arg.get_short());
        let flag = flag.help_heading(arg.get_help_heading()).help(help.clone());
        let valued =
            flag.clone().action(ArgAction::Append).value_name(placeholder(arg)).allow_negative_numbers(true);
        match arg.get_action().takes_values() {
            false => vec![flag.action(ArgAction::SetTrue)],
            true if arg.is_positional() => {
                let flag = valued.help(format!("The same as {}", placeholder(arg))).help_heading(None);
                vec![Arg::new(placeholder(arg)).help(help), flag]
            }
            true if choices.is_empty() => vec![valued],
            true => vec![valued.help(format!("{help} [possible values: {}]", choices.join(", ")))],
        }
    });
    let about = command.get_about().cloned().unwrap_or_default();
    SweepOptions::augment_args(command.args(twins)).about(about)
}

impl clap::Args for Args {
    fn augment_args(sweep: Command) -> Command {
        // Deferred, since it reads the finished command, and since only a sweep should pay for it.
        sweep.defer(|sweep| {
            let job = |job: &Job| Some(ranged(COMMAND.find_subcommand(job.name)?, job.name, job.examples));
            let help = format!("{VALUES}\n\nExample:\n  starcube sweep {}", JOBS[0].examples[0]);
            sweep.subcommands(JOBS.iter().filter_map(job)).subcommand_required(true).after_help(help)
        })
    }

    fn augment_args_for_update(sweep: Command) -> Command {
        Self::augment_args(sweep)
    }
}

impl FromArgMatches for Args {
    fn from_arg_matches(mut matches: &ArgMatches) -> Result<Self, clap::Error> {
        let missing = || clap::Error::new(clap::error::ErrorKind::MissingSubcommand);
        let job = JOBS.iter().find(|job| matches.subcommand_name() == Some(job.name)).ok_or_else(missing)?;
        let (mut original, mut command) = (&*COMMAND, Vec::new());
        while let Some((name, under)) = matches.subcommand() {
            (original, matches) = (original.find_subcommand(name).ok_or_else(missing)?, under);
            command.push(original.get_name());
        }
        let given = |arg: &'static Arg| {
            let id = arg.get_id().as_str();
            if !arg.get_action().takes_values() {
                return (arg, Vec::from_iter(matches.get_flag(id).then(|| "true".into())));
            }
            let ids = arg.is_positional().then(|| placeholder(arg)).into_iter().chain([id]);
            (arg, ids.filter_map(|id| matches.get_many::<String>(id)).flatten().cloned().collect())
        };
        let options = SweepOptions::from_arg_matches(matches)?;
        Ok(Self { job, command, flags: swept(original).map(given).collect(), options })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}
