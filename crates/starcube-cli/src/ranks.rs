//! The command as one of several ranks. `starcube-mpi` supplies the transport.

use crate::Cli;
use crate::call::Call;
use crate::console::free_memory;
use crate::error::{Error, Result};
use crate::system::threads;
use clap::{CommandFactory, FromArgMatches};
use starcube::{Progress, Simulator};
use starcube_core::SimulatorExt;
use starcube_core::ranks::{Team, Transport};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const JOBS: [&str; 5] = ["sort", "select", "prefix", "topk", "route"];

const HELP: &str = "A FILE or --out with {rank} in its name is one file for each rank, counted from 0. Any other \
                    is rank 0's.\n\nExample:\n  mpirun -n 8 starcube-mpi topk 'part-{rank}.csv' -k 10 --net cube:3";

/// One process of several, which all run the same command line.
#[derive(Clone)]
pub struct Rank {
    /// The way to the others.
    pub transport: Arc<dyn Transport>,
    /// Is cancelled when another fails.
    pub progress: Arc<Progress>,
    /// The ranks that share this host's cores and memory.
    pub on_host: usize,
}

impl Rank {
    /// Runs this process's command line. An error is its message and whether the input was at fault, or
    /// nothing if this rank was only stopped by another.
    pub fn run(self) -> std::result::Result<(), Option<(String, bool)>> {
        self.run_command().map_err(|error| match error {
            Error::Run(starcube::Error::Cancelled) => None,
            error => Some((error.to_string(), error.is_bad_input())),
        })
    }

    fn run_command(self) -> Result {
        let only_jobs = |command: clap::Command| match JOBS.contains(&command.get_name()) {
            true => command,
            false => command.hide(true),
        };
        let command = Cli::command().name("starcube-mpi").after_help(HELP).mut_subcommands(only_jobs);
        let matches = match command.try_get_matches() {
            Ok(matches) => matches,
            Err(error) if error.use_stderr() && std::env::args_os().len() > 1 => return Err(error.into()),
            Err(help) if self.transport.rank() == 0 => return Ok(help.print()?),
            Err(_) => return Ok(()),
        };
        if let Some(name) = matches.subcommand_name().filter(|name| !JOBS.contains(name)) {
            return Err(Error::Usage(format!("{name} runs in one process; use starcube {name}")));
        }
        let mut cli = Cli::from_arg_matches(&matches)?;
        let cores = (threads::cores() / self.on_host).clamp(1, 1024);
        cli.threads.get_or_insert(threads::fewer_than(cores, threads::room()).unwrap_or(cores) as u16);
        let (args, progress) = (std::env::args_os().skip(1).collect(), self.progress.clone());
        cli.run(Call { args, progress, rank: Some(self), ..Call::default() }, None).map(drop)
    }
}

/// How a path on the command line is shared out.
pub(crate) enum Share {
    /// It names one file for each rank, and this is this rank's.
    Part(PathBuf),
    /// It names one file, which is this rank's to read or write.
    Whole(PathBuf),
    /// It names one file, which is rank 0's.
    Nothing,
}

impl Call {
    pub(crate) fn team(&self) -> Team<'_> {
        self.rank.as_ref().map_or(Team::ALONE, |rank| Team::of(&*rank.transport))
    }

    /// Shares the simulator's nodes with the other ranks, if there are any.
    pub(crate) fn shared(&self, sim: Simulator) -> Result<Simulator> {
        let Some(rank) = &self.rank else { return Ok(sim) };
        // Each rank has read the network and the faults for itself, and hosts may have different files.
        let (net, faults) = (sim.network(), sim.faults());
        let settings =
            self.team().gather((net.nodes(), net.edges(), faults.nodes().len(), faults.links().len()))?;
        if let Some(other) = settings.iter().position(|setting| *setting != settings[0]) {
            return Err(Error::Usage(format!(
                "ranks 0 and {other} read different networks or faults; give all the same files"
            )));
        }
        // Every rank takes the least, so that all refuse alike.
        let memory = self.team().reduce(free_memory(rank.on_host), u64::min)?;
        Ok(sim.with_memory_limit(memory).with_transport(rank.transport.clone()))
    }

    /// The files that `path` names: each rank's part, or the one.
    pub(crate) fn parts(&self, path: &Path) -> Vec<PathBuf> {
        match self.pattern(path) {
            Some(pattern) => (0..self.team().size()).map(|rank| part(pattern, rank)).collect(),
            None => vec![path.into()],
        }
    }

    fn pattern<'p>(&self, path: &'p Path) -> Option<&'p str> {
        path.to_str().filter(|path| self.rank.is_some() && path.contains("{rank}"))
    }

    /// This rank's share of `path`. Parts beyond the last rank are refused: as input they would be left
    /// out, and beside the output they would pass for some of it.
    pub(crate) fn share_of(&self, path: &Path) -> Result<Share> {
        let team = self.team();
        let Some(pattern) = self.pattern(path) else {
            return Ok(if team.me() == 0 { Share::Whole(path.into()) } else { Share::Nothing });
        };
        let ranks = team.size();
        match (ranks..2 * ranks + 64).map(|rank| part(pattern, rank)).find(|extra| extra.exists()) {
            None => Ok(Share::Part(part(pattern, team.me()))),
            Some(extra) => Err(Error::Usage(format!(
                "{extra:?} exists, but the ranks are 0 to {}; launch one rank for each part, or remove it",
                ranks - 1
            ))),
        }
    }

    /// Reads this rank's share of the input at `path`, if it has one. A part may be empty.
    pub(crate) fn read_share<T>(
        &self,
        path: &Path,
        read: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.share_of(path)? {
            Share::Nothing => Ok(None),
            Share::Whole(path) => read(&path).map(Some),
            Share::Part(path) if !path.exists() => Err(Error::Usage(format!(
                "{path:?} is missing, and the ranks are 0 to {}; launch one rank for each part",
                self.team().size() - 1
            ))),
            Share::Part(path) => match read(&path) {
                Err(Error::File(starcube_io::Error::Empty { .. })) => Ok(None),
                other => other.map(Some),
            },
        }
    }
}

fn part(pattern: &str, rank: usize) -> PathBuf {
    pattern.replace("{rank}", &rank.to_string()).into()
}
