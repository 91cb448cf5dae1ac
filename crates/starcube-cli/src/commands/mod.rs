//! One module for each command: its flags, and how its result is shown.

mod completions;
mod embed;
mod export;
mod faults;
mod info;
mod load;
mod map;
mod pack;
mod path;
mod prefix;
mod reproduce;
mod route;
mod select;
mod sort;
mod sweep;
mod topk;

use crate::call::Caller;
use crate::error::Result;
use starcube::{Key, Number};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Sort a column of numbers
    Sort(sort::Args),
    /// Find the keys of given ranks, such as the median
    Select(select::Args),
    /// Compute a running sum, minimum or maximum
    Prefix(prefix::Args),
    /// Tell every node the best k keys, whatever the faults
    Topk(topk::Args),
    /// Route a batch of packets, and find the busiest links
    Route(route::Args),
    /// Measure latency and throughput under steady injection
    Load(load::Args),
    /// Run topk or route under every set of faults of one size, or a sample
    Faults(faults::Args),
    /// Embed one network in another, and measure dilation and congestion
    Embed(embed::Args),
    /// Place an application's processes on a machine, minimising weight times distance
    Map(map::Args),
    /// Cover a star graph with disjoint hypercubes
    Pack(pack::Args),
    /// Run a job over ranges of networks, parameters and seeds, into a CSV and a plot
    Sweep(sweep::Args),
    /// Recompute the three papers' tables and claims
    Reproduce(reproduce::Args),
    /// Give a network's size, degree and distances
    Info(info::Args),
    /// Write a network as a graph file
    Export(export::Args),
    /// Give a route between two nodes
    Path(path::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(&self, caller: &Caller) -> Result {
        match self {
            Self::Sort(args) => sort::run(args, caller),
            Self::Select(args) => select::run(args, caller),
            Self::Prefix(args) => prefix::run(args, caller),
            Self::Topk(args) => topk::run(args, caller),
            Self::Faults(args) => faults::run(args, caller),
            Self::Route(args) => route::run(args, caller),
            Self::Load(args) => load::run(args, caller),
            Self::Embed(args) => embed::run(args, caller),
            Self::Map(args) => map::run(args, caller),
            Self::Export(args) => export::run(args, caller),
            Self::Pack(args) => pack::run(args, caller),
            Self::Sweep(args) => sweep::run(args, caller),
            Self::Reproduce(args) => reproduce::run(args, caller),
            Self::Info(args) => info::run(args, caller),
            Self::Completions(args) => completions::run(args, caller),
            Self::Path(args) => path::run(args, caller),
        }
    }
}

/// A table's keys are always numbers.
fn number(key: impl Key) -> Number {
    key.number().unwrap_or(Number::Float(f64::NAN))
}
