//! `starcube pack`.

use crate::call::Caller;
use crate::console::Console;
use crate::error::Result;
use crate::options::{Auto, OutputOptions, named, named_or_auto};
use crate::rows::row;
use crate::summary::{Summary, count, grouped};
use serde_json::Value;
use starcube::{Embedding, Map, Metrics, Network, PathRule};
use starcube_core::SimulatorExt;
use starcube_net::EmbeddingExt;
use starcube_net::embedding::INTO_STAR;

#[derive(clap::Args)]
#[command(after_help = "--out lists each node's cube.\n\nExample:\n  starcube pack star:6")]
pub(crate) struct Args {
    /// star:N
    star: String,
    /// The map; auto takes the lowest average dilation
    #[arg(long, default_value = "auto", value_parser = named_or_auto(INTO_STAR, Map::name))]
    map: Auto<Map>,
    /// Which shortest path each edge takes
    #[arg(long, default_value = "can", value_parser = named(PathRule::ALL, PathRule::name))]
    routing: PathRule,
    #[command(flatten)]
    output: OutputOptions,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let star: Network = args.star.parse()?;
    let mut console = Console::open(&args.output, caller)?;
    let sim = console.simulator(star.clone());
    sim.afford("a packing", 200.0 * star.nodes() as f64)?;
    let (cubes, metrics) = console.watch(&sim, "pack", || {
        let cubes = starcube::pack(&star, args.map.0)?;
        let metrics = cubes
            .iter()
            .map(|cube| cube.metrics_until(args.routing, sim.progress()))
            .collect::<starcube::Result<Vec<_>>>()?;
        starcube::Result::Ok((cubes, metrics))
    })?;
    let dimension = |cube: &Embedding| cube.guest().nodes().ilog2();

    console.write_rows(["cube", "dimension", "guest", "host"], || {
        cubes.iter().enumerate().flat_map(|(index, cube)| {
            cube.places().enumerate().map(move |(guest, host)| row![index, dimension(cube), guest, host])
        })
    })?;

    let mut covered = vec![false; star.nodes() as usize];
    let covered = cubes
        .iter()
        .flat_map(Embedding::places)
        .filter(|&node| !std::mem::replace(&mut covered[node as usize], true))
        .count();
    let (map, routing) = (cubes[0].map().map_or("", Map::name), args.routing.name());
    let mut summary = Summary::new(
        "pack",
        format!("{} in {star}, by the {map} map and {routing} routing", count(cubes.len() as u64, "cube")),
    );
    summary.field("net", star.to_string()).field("map", map).field("routing", routing);
    summary
        .line("covered", format!("{} of {} nodes", grouped(covered as u64), grouped(star.nodes())))
        .field("covered", covered);
    let object = |(cube, metrics): (&Embedding, &Metrics)| {
        Value::from_iter(
            [("dimension", dimension(cube).into())].into_iter().chain(super::embed::fields(metrics)),
        )
    };
    summary.field("cubes", Value::from_iter(cubes.iter().zip(&metrics).map(object)));
    let row = |(cube, m): (&Embedding, &Metrics)| {
        [
            cube.guest().to_string(),
            m.dilation.to_string(),
            format!("{:.4}", m.avg_dilation),
            m.congestion.to_string(),
            format!("{:.4}", m.avg_congestion),
        ]
    };
    summary
        .table(["cube", "dilation", "average", "congestion", "average"], cubes.iter().zip(&metrics).map(row));
    console.finish(&summary)
}
