//! `starcube map`.

use super::embed::{describe, warn_of_weights, write_places};
use crate::call::Caller;
use crate::console::Console;
use crate::error::Result;
use crate::options::{Named, OutputOptions, Reading, networks, open};
use crate::summary::{Summary, grouped};
use starcube::{Embedding, PathRule, Placed, Placer};
use starcube_core::SimulatorExt;
use starcube_io::placement::{self, HostList, Ranks, Seating};
use starcube_net::{EmbeddingExt, NetworkExt};
use std::path::{Path, PathBuf};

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
    /// The machines for --rankfile, by the host's own names or in node order: one name a line, or a hostfile
    #[arg(long, value_name = "FILE", requires = "rankfile")]
    hosts: Option<PathBuf>,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let mut console = Console::open(&args.output, caller)?;
    let scotch = args.scotch.as_ref().map(|path| console.add("--scotch", path)).transpose()?;
    let rankfile = args.rankfile.as_ref().map(|path| console.add("--rankfile", path)).transpose()?;
    let (guest_file, host_file) = args.reading.pair(&args.guest, &args.host, &console)?;
    let guest = &guest_file.net;
    let host = &host_file.net;
    warn_of_weights(&console, host);
    let slots = u64::from(args.slots);
    let seating = args.hosts.as_ref().map(|path| seat(path, &host_file, slots, &console)).transpose()?;
    let sim = console.simulator(host.clone()).with_seed(args.seed);
    let ranks = ranks(&guest_file, host.nodes().saturating_mul(slots), seating.is_some(), &console)?;

    let placer = Placer::new().slots(args.slots).effort(args.effort).max_dilation(args.max_dilation);
    let mut placed = console.watch(&sim, "map", || placer.run(guest, &sim))?;
    if ranks.is_some() || seating.is_some() {
        let rank = |node| ranks.as_ref().map_or(node, |ranks| ranks.of_guests()[node as usize]);
        let place = |rank| seating.as_ref().map_or(rank / slots, |seating| seating.in_rank_order(rank));
        let rank_order = Embedding::from_places(guest, host, (0..guest.nodes()).map(rank).map(place))?;
        compare(&mut placed, rank_order, args.max_dilation)?;
    }
    sim.afford(
        "measuring the placement",
        Embedding::footprint(guest, host, PathRule::Can).min(200.0 * placed.cost as f64),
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
        let guests = starcube_io::nodes::own_numbers(guest).unwrap_or_else(|| (0..guest.nodes()).collect());
        placement::write_scotch(&guests, &places, console.extra(file))?;
    }
    if let Some((file, seating)) = rankfile.zip(seating) {
        sim.afford("the rankfile", 64.0 * ranks.as_ref().map_or(guest.nodes(), Ranks::count) as f64)?;
        let of_ranks = ranks.map(|ranks| ranks.places(&places, host.nodes(), slots));
        seating.write_rankfile(&of_ranks.unwrap_or(places), console.extra(file))?;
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

fn seat(path: &Path, host: &Named, slots: u64, console: &Console) -> Result<Seating> {
    console.protect(path)?;
    let seating = HostList::read(open(path)?)?.seat(host.net.nodes(), &host.names(), slots)?;
    seating.warnings().iter().for_each(|warning| console.warn(warning));
    Ok(seating)
}

/// The guest's own ranks. Without a rankfile, ids that leave gaps need not be ranks at all.
fn ranks(guest: &Named, room: u64, for_rankfile: bool, console: &Console) -> Result<Option<Ranks>> {
    let net = &guest.net;
    // The search says best why a guest is too large.
    if !net.topology().is_listed() || net.nodes() > room {
        return Ok(None);
    }
    let ids = (0..net.nodes()).map(|node| net.label(node)).collect::<starcube::Result<Vec<_>>>()?;
    if !for_rankfile {
        return Ok(Ranks::new(&net.to_string(), &ids, guest.base, net.nodes()).ok());
    }
    let ranks = Ranks::new(&net.to_string(), &ids, guest.base, room)?;
    ranks.warning().into_iter().for_each(|warning| console.warn(warning));
    Ok(Some(ranks))
}

/// The search takes node order for rank order. This holds its result against the real one.
fn compare(placed: &mut Placed, rank_order: Embedding, max_dilation: Option<u32>) -> Result {
    placed.rank_order_cost = rank_order.weighted_hops();
    let excess = |embedding: &Embedding| match max_dilation {
        Some(cap) => Ok(embedding.metrics(PathRule::Can)?.dilation.saturating_sub(cap.into())),
        None => Result::Ok(0),
    };
    if placed.rank_order_cost < placed.cost && excess(&rank_order)? <= excess(&placed.embedding)? {
        placed.cost = placed.rank_order_cost;
        placed.embedding = rank_order;
    }
    Ok(())
}
