//! `starcube info`.

use crate::call::Caller;
use crate::error::Result;
use crate::options::{Conditions, OutputOptions, networks};
use crate::rows::row;
use crate::summary::{Summary, grouped, json_number};
use starcube::Number;

#[derive(clap::Args)]
#[command(after_help = "--out lists the layers.\n\nExample:\n  starcube info star:7 --layers")]
pub(crate) struct Args {
    #[arg(help = networks())]
    net: String,
    /// Count the nodes at each distance from the first live node
    #[arg(long)]
    layers: bool,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    output: OutputOptions,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let (sim, mut console) = args.conditions.open(&args.net, &args.output, caller)?;
    let census = console.watch(&sim, "info", || sim.census(args.layers || console.wants_rows()))?;
    Summary::afford(&sim, census.layers.as_ref().map_or(0, Vec::len))?;
    let layers = || census.layers.iter().flatten().enumerate();

    console.write_rows(["distance", "nodes"], || layers().map(|(distance, &nodes)| row![distance, nodes]))?;

    if let Some(page) = console.page() {
        page.network(sim.network(), sim.faults());
    }

    let mut summary = Summary::new("info", sim.network().to_string());
    let (least, most) = census.degrees;
    summary.field("net", sim.network().to_string()).faults(&sim);
    summary.line("nodes", grouped(census.nodes)).field("nodes", census.nodes);
    summary.line("edges", u64::try_from(census.edges).map_or_else(|_| census.edges.to_string(), grouped));
    summary.field("edges", json_number(Number::Int(census.edges as i128)));
    summary.line("degree", if least == most { most.to_string() } else { format!("{least} to {most}") });
    summary.field("degree", most).field("min_degree", least);
    summary.line("components", grouped(census.components)).field("components", census.components);
    match census.diameter.zip(census.mean_distance) {
        Some((diameter, mean)) => {
            summary.line("diameter", grouped(diameter)).line("mean distance", format!("{mean:.6}"))
        }
        None if census.components == 1 => {
            summary.line("diameter", "unknown: the network is too large to search")
        }
        None => summary.line("diameter", "none: the network is not connected"),
    };
    summary.field("diameter", census.diameter).field("mean_distance", census.mean_distance);
    if args.layers {
        summary.field("layers", census.layers.as_deref());
        summary.table(
            ["distance", "nodes"],
            layers().map(|(distance, &nodes)| [distance.to_string(), grouped(nodes)]),
        );
    }
    console.finish(&summary)
}
