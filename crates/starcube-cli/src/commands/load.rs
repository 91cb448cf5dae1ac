//! `starcube load`.

use super::route::PATTERNS;
use crate::call::Caller;
use crate::error::Result;
use crate::options::{OutputOptions, Setting, named};
use crate::rows::{Cell, row};
use crate::summary::{Summary, count, cut_off};
use serde_json::Value;
use starcube::{Load, Point, RouteAlgo};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  starcube load --net mesh:8x8 --pattern uniform --rate 0.1,0.3,0.6")]
pub(crate) struct Args {
    #[arg(long, default_value = "uniform", help = PATTERNS)]
    pattern: String,
    /// Packets for each node and step, above 0 and at most 1, as in 0.1,0.2
    #[arg(long, required = true, value_delimiter = ',', allow_hyphen_values = true)]
    rate: Vec<f64>,
    /// The routing
    #[arg(long, default_value = "greedy", value_parser = named(&[RouteAlgo::Greedy, RouteAlgo::Valiant], RouteAlgo::name))]
    algo: RouteAlgo,
    /// Steps to discard first [default: to suit the network]
    #[arg(long, value_name = "STEPS")]
    warmup: Option<u32>,
    /// Steps to measure [default: to suit the network]
    #[arg(long)]
    steps: Option<u32>,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    output: OutputOptions,
}

const COLUMNS: [&str; 8] =
    ["rate", "accepted", "latency", "latency_p99", "mean_hops", "saturated", "undeliverable", "settled"];

fn cells(p: &Point) -> [Cell<'_>; 8] {
    row![p.rate, p.accepted, p.latency, p.latency_p99, p.mean_hops, p.saturated, p.undeliverable, p.settled]
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let (sim, mut console) = args.setting.open(&args.output, caller)?;
    let pattern = crate::options::pattern(&args.pattern, sim.network(), &console)?;
    let job = Load::new(pattern.clone()).algo(args.algo).warmup(args.warmup).steps(args.steps);
    let loaded = console.watch(&sim, "load", || job.run(&sim, &args.rate))?;
    for point in &loaded.points {
        let warn = |text: String| console.warn(&format!("at rate {}, {text}", point.rate));
        if point.undeliverable > 0 {
            warn(format!("{}, which were not injected", cut_off(&sim, point.undeliverable)));
        } else if point.delivered < 100 {
            warn(format!("only {} could be measured; raise --steps", count(point.delivered, "packet")));
        }
        if !point.settled {
            warn("the accepted load and the latency have not settled; raise --warmup and --steps".into());
        }
    }

    console.write_rows(COLUMNS, || loaded.points.iter().map(cells))?;

    if let Some(page) = console.page() {
        page.network(sim.network(), sim.faults());
        page.note("Steady injection is measured and not recorded, so it has no replay and no link loads.");
    }

    let mut summary = Summary::of_run("load", &sim, &loaded.report);
    summary.line("pattern", pattern.name()).field("pattern", pattern.name());
    summary.field(
        "points",
        Value::from_iter(
            loaded.points.iter().map(|point| Value::from_iter(COLUMNS.into_iter().zip(cells(point)))),
        ),
    );
    let row = |p: &Point| {
        let [latency, hops] = [p.latency, p.mean_hops].map(|mean| format!("{mean:.2}"));
        [
            p.rate.to_string(),
            format!("{:.4}", p.accepted),
            latency,
            p.latency_p99.to_string(),
            hops,
            if p.saturated { "yes" } else { "no" }.into(),
            if p.settled { "yes" } else { "no" }.into(),
        ]
    };
    summary.table(
        ["rate", "accepted", "latency", "99% within", "mean hops", "saturated", "settled"],
        loaded.points.iter().map(row),
    );
    console.finish(summary.cost(&sim, &loaded.report))
}
