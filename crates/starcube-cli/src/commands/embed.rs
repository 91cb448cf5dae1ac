//! `starcube embed`.

use crate::call::Caller;
use crate::console::Console;
use crate::error::Result;
use crate::options::{MAPS, MapChoice, OutputOptions, Reading, named, networks};
use crate::rows::row;
use crate::summary::{Summary, grouped};
use serde_json::{Value, json};
use starcube::{Embedding, Map, Metrics, Network, PathRule};
use starcube_core::SimulatorExt;
use starcube_io::nodes::renumbering;
use starcube_net::{EmbeddingExt, NetworkExt};

#[derive(clap::Args)]
#[command(
    after_help = "--out lists each guest node's host.\n\nExample:\n  starcube embed cube:10 star:7 --routing balanced"
)]
pub(crate) struct Args {
    #[arg(help = networks())]
    guest: String,
    /// The network to place it in
    host: String,
    #[arg(long, default_value = "auto", help = MAPS)]
    map: String,
    /// Which shortest path each guest edge takes
    #[arg(long, default_value = "can", value_parser = named(PathRule::ALL, PathRule::name))]
    routing: PathRule,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    output: OutputOptions,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let mut console = Console::open(&args.output, caller)?;
    let (guest, host) = args.reading.pair(&args.guest, &args.host, &console)?;
    let guest = guest.net;
    let host = host.net;
    warn_of_weights(&console, &host);
    let sim = console.simulator(host.clone());
    let choice = MapChoice::read(&args.map, &guest, &host, &console)?;
    if let MapChoice::Named(map) = choice {
        Embedding::check(&guest, &host, map)?;
    }
    sim.afford(&format!("embedding {guest}"), Embedding::footprint(&guest, &host, args.routing))?;
    let embedding = match choice {
        MapChoice::Named(map) => Embedding::new(&guest, &host, map)?,
        MapChoice::Given(embedding) => embedding,
    };
    let metrics = console.watch(&sim, "embed", || embedding.metrics_until(args.routing, sim.progress()))?;

    write_places(&mut console, &embedding)?;
    if let Some(page) = console.page() {
        page.embedding(&embedding, args.routing, &metrics)?;
    }

    let (map, routing) = (embedding.map().map_or("file", Map::name), args.routing.name());
    let mut summary =
        Summary::new("embed", format!("{guest} in {host}, by the {map} map and {routing} routing"));
    summary
        .field("guest", guest.to_string())
        .field("host", host.to_string())
        .field("map", map)
        .field("routing", routing);
    describe(&mut summary, &metrics);
    console.finish(&summary)
}

pub(super) fn write_places(console: &mut Console, embedding: &Embedding) -> Result {
    if console.has_out() {
        for example in [embedding.guest(), embedding.host()].into_iter().filter_map(renumbering) {
            console.warn(&format!("--out gives node numbers, not the file's names: {example}"));
        }
    }
    console.write_rows(["guest", "host"], || {
        embedding.places().enumerate().map(|(guest, host)| row![guest, host])
    })
}

pub(super) fn warn_of_weights(console: &Console, host: &Network) {
    let is_weighted = |node| host.weighted_neighbors(node).any(|(_, weight)| weight != 1);
    if host.topology().is_listed() && (0..host.nodes()).any(is_weighted) {
        console.warn(&format!("{host}: ignored the weights of its links; each counts as one hop"));
    }
}

pub(super) fn describe(summary: &mut Summary, metrics: &Metrics) {
    let list = |values: &[u64]| values.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
    let Metrics { dilation, avg_dilation, congestion, bounds, .. } = metrics;
    summary.line("load", metrics.load).line("expansion", format!("{:.3}", metrics.expansion));
    summary
        .line("dilation", format!("{dilation} (at least {})", bounds.dilation))
        .line("  by dimension", list(&metrics.dilation_vector));
    summary
        .line("  average", format!("{avg_dilation:.4} (at least {:.4})", bounds.avg_dilation))
        .line("  weighted total", grouped(metrics.weighted_hops));
    summary
        .line("congestion", format!("{congestion} (at least {})", bounds.congestion))
        .line("  by dimension", list(&metrics.congestion_vector));
    summary
        .line("  average", format!("{:.4} on {} links", metrics.avg_congestion, grouped(metrics.links_used)));
    for (header, histogram) in [
        (["dilation", "edges"], &metrics.dilation_histogram),
        (["congestion", "links"], &metrics.congestion_histogram),
    ] {
        let rows = histogram.iter().enumerate().filter(|&(_, &count)| count > 0);
        summary.table(header, rows.map(|(value, &count)| [value.to_string(), grouped(count)]));
    }
    for (name, value) in fields(metrics) {
        summary.field(name, value);
    }
}

pub(super) fn fields(metrics: &Metrics) -> [(&'static str, Value); 13] {
    let bounds = metrics.bounds;
    [
        ("load", json!(metrics.load)),
        ("expansion", json!(metrics.expansion)),
        ("dilation", json!(metrics.dilation)),
        ("dilation_vector", json!(metrics.dilation_vector)),
        ("avg_dilation", json!(metrics.avg_dilation)),
        ("weighted_hops", json!(metrics.weighted_hops)),
        ("congestion", json!(metrics.congestion)),
        ("congestion_vector", json!(metrics.congestion_vector)),
        ("avg_congestion", json!(metrics.avg_congestion)),
        ("links_used", json!(metrics.links_used)),
        ("dilation_histogram", json!(metrics.dilation_histogram)),
        ("congestion_histogram", json!(metrics.congestion_histogram)),
        (
            "lower_bounds",
            json!({"dilation": bounds.dilation, "avg_dilation": bounds.avg_dilation, "congestion": bounds.congestion}),
        ),
    ]
}
