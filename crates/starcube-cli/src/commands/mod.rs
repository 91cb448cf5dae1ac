//! One module for each command: its flags, and how its result is shown.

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
mod topk;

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
    /// Recompute the three papers' tables and claims
    Reproduce(reproduce::Args),
    /// Give a network's size, degree and distances
    Info(info::Args),
    /// Write a network as a graph file
    Export(export::Args),
    /// Give a route between two nodes
    Path(path::Args),
}

impl Command {
    pub(crate) fn run(&self) -> Result {
        match self {
            Self::Sort(args) => sort::run(args),
            Self::Select(args) => select::run(args),
            Self::Prefix(args) => prefix::run(args),
            Self::Topk(args) => topk::run(args),
            Self::Faults(args) => faults::run(args),
            Self::Route(args) => route::run(args),
            Self::Load(args) => load::run(args),
            Self::Embed(args) => embed::run(args),
            Self::Map(args) => map::run(args),
            Self::Export(args) => export::run(args),
            Self::Pack(args) => pack::run(args),
            Self::Reproduce(args) => reproduce::run(args),
            Self::Info(args) => info::run(args),
            Self::Path(args) => path::run(args),
        }
    }
}

/// A table's keys are always numbers.
fn number(key: impl Key) -> Number {
    key.number().unwrap_or(Number::Float(f64::NAN))
}
