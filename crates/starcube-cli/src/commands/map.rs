//! `starcube map`.

use super::embed::{describe, write_places};
use crate::call::Caller;
use crate::console::Console;
use crate::error::Result;
use crate::options::{OutputOptions, Reading, networks, open};
use crate::summary::{Summary, grouped};
use starcube::{Embedding, PathRule, Placer};
use starcube_core::SimulatorExt;
use starcube_io::placement::{self, HostList};
use starcube_net::EmbeddingExt;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "--out lists each guest node's host.\n\nExample:\n  starcube map examples/halo.edges torus:3x3 --effort quick"
)]
pub(crate) struct Args {
    #[arg(help = networks())]
    guest: String,
    /// The machine to place it on
    host: String,
    /// Guest nodes that a host node may hold
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    slots: u32,
    /// The work to spend, as a multiple of the default; quick is 0.001
    #[arg(long, default_value = "1", value_parser = |text: &str| if text == "quick" { Ok(0.001) } else { text.parse::<f64>().map_err(|_| "give a number, or quick") })]
    effort: f64,
    /// Keep every edge within this many hops, if that can be done
    #[arg(long, value_name = "HOPS")]
    max_dilation: Option<u32>,
    /// The seed of the search
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    output: OutputOptions,
    /// Write the placement as a Scotch map
    #[arg(long, value_name = "FILE")]
    scotch: Option<PathBuf>,
    /// Write the placement as an Open MPI rankfile
    #[arg(long, value_name = "FILE", requires = "hosts")]
    rankfile: Option<PathBuf>,
    /// The machines for --rankfile, in node order: one name a line, or a hostfile
    #[arg(long, value_name = "FILE", requires = "rankfile")]
    hosts: Option<PathBuf>,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let mut console = Console::open(&args.output, caller)?;
    let scotch = args.scotch.as_ref().map(|path| console.add("--scotch", path)).transpose()?;
    let rankfile = args.rankfile.as_ref().map(|path| console.add("--rankfile", path)).transpose()?;
    let (guest, host) = args.reading.pair(&args.guest, &args.host, &console)?;
    let machines = args.hosts.as_ref().map(|path| {
        console.protect(path)?;
        let machines = HostList::read(open(path)?)?;
        machines.check(host.nodes(), args.slots.into())?;
        Result::Ok(machines)
    });
    let (machines, sim) = (machines.transpose()?, console.simulator(host.clone()).with_seed(args.seed));

    let placer = Placer::new().slots(args.slots).effort(args.effort).max_dilation(args.max_dilation);
    let placed = console.watch(&sim, "map", || placer.run(&guest, &sim))?;
    sim.afford(
        "measuring the placement",
        Embedding::footprint(&guest, &host, PathRule::Can).min(200.0 * placed.cost as f64),
    )?;
    let metrics = placed.embedding.metrics(PathRule::Can)?;
    if let Some(cap) = args.max_dilation.filter(|&cap| metrics.dilation > cap.into()) {
        let over: u64 = metrics.dilation_histogram[cap as usize + 1..].iter().sum();
        console.warn(&format!(
            "no placement within --max-dilation {cap} was found: {over} of the edges are longer, up to {}",
            metrics.dilation
        ));
    }

    write_places(&mut console, &placed.embedding)?;
    if let Some(page) = console.page() {
        page.embedding(&placed.embedding, PathRule::Can, &metrics)?;
    }
    let places: Vec<_> = placed.embedding.places().collect();
    if let Some(file) = scotch {
        let guests = starcube_io::nodes::own_numbers(&guest).unwrap_or_else(|| (0..guest.nodes()).collect());
        placement::write_scotch(&guests, &places, console.extra(file))?;
    }
    if let Some((file, machines)) = rankfile.zip(machines) {
        machines.write_rankfile(&places, args.slots.into(), console.extra(file))?;
    }

    let mut summary = Summary::new("map", format!("{guest} on {host}"));
    summary
        .field("guest", guest.to_string())
        .field("host", host.to_string())
        .field("seed", args.seed)
        .field("slots", args.slots)
        .field("effort", args.effort);
    let saved = 100.0
        * (1.0 - placed.cost as f64 / placed.rank_order_cost.max(1) as f64)
        * f64::from(placed.rank_order_cost > 0);
    summary.line(
        "weight x distance",
        format!(
            "{}, {:.1}% {} rank order",
            grouped(placed.cost),
            saved.abs(),
            if saved < 0.0 { "above" } else { "below" }
        ),
    );
    summary
        .line("  rank order", grouped(placed.rank_order_cost))
        .field("rank_order_hops", placed.rank_order_cost);
    summary.line("  lower bound", grouped(placed.lower_bound)).field("lower_bound", placed.lower_bound);
    describe(&mut summary, &metrics);
    console.finish(&summary)
}
