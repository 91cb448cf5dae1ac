//! Flags that several commands share.

mod input;
mod keys;
mod network;
mod setting;
mod via;

pub(crate) use input::Input;
pub(crate) use keys::{KeyOptions, with_keys};
pub(crate) use network::{Named, Reading, naming, networks, open, pattern};
pub(crate) use setting::{Conditions, Setting};
pub(crate) use via::{MAPS, MapChoice, Prepared, ViaOptions, same_algo};

use crate::call::Caller;
use crate::console::Console;
use crate::error::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use starcube::Simulator;
use std::path::{Path, PathBuf};

/// The flags of every simulated run.
#[derive(Args)]
pub(crate) struct RunOptions {
    #[command(flatten)]
    pub(crate) setting: Setting,
    #[command(flatten)]
    pub(crate) output: OutputOptions,
    /// Write every hop to FILE as JSON Lines; implies --audit
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(crate) trace: Option<PathBuf>,
    /// Make and check every hop, and compare the result with the fast run's
    #[arg(long, help_heading = "Output")]
    pub(crate) audit: bool,
}

impl RunOptions {
    /// Sets up a simulated run.
    pub(crate) fn start<'a>(&self, caller: &'a Caller) -> Result<(Simulator, Console<'a>)> {
        let (mut sim, mut console) = self.setting.open(&self.output, caller)?;
        if self.audit || self.trace.is_some() {
            sim = sim.with_audit();
        }
        if let Some(path) = self.trace.as_ref().filter(|_| console.team().me() == 0) {
            sim = sim.with_trace(console.add_trace(path)?);
            self.setting.conditions.protect(&console)?;
            console.protect(Path::new(&sim.network().to_string()))?;
        }
        Ok((sim, console))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputOptions {
    /// Print one JSON object in place of the summary
    #[arg(long)]
    pub(crate) json: bool,
    /// Write the whole result as CSV; - is standard output
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    /// Write a web page with the result, its charts and, on a small network, a replay
    #[arg(long, value_name = "FILE.html")]
    pub(crate) report: Option<PathBuf>,
    /// Show no progress and no warnings
    #[arg(long, short)]
    pub(crate) quiet: bool,
}

/// A choice that the library makes unless the user does.
#[derive(Clone, Copy)]
pub(crate) struct Auto<T>(pub(crate) Option<T>);

/// Parses one of the library's names, so that `--help` lists exactly those that run.
pub(crate) fn named<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let parser = PossibleValuesParser::new(all.iter().map(|&choice| name(choice)));
    parser.try_map(move |text| all.iter().copied().find(|&choice| name(choice) == text).ok_or("unknown name"))
}

/// As [`named`], or `auto`.
pub(crate) fn named_or_auto<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = Auto<T>> {
    let parser =
        PossibleValuesParser::new(["auto"].into_iter().chain(all.iter().map(|&choice| name(choice))));
    parser.map(move |text| Auto(all.iter().copied().find(|&choice| name(choice) == text)))
}
