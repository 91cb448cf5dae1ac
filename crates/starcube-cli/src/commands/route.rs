//! `starcube route`.

use crate::call::Caller;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::options::{Auto, RunOptions, named, named_or_auto, open, pattern};
use crate::rows::row;
use crate::summary::{self, Summary, grouped, some_of};
use serde_json::{Value, json};
use starcube::{Demand, Flow, LinkLoad, Route, RouteAlgo, Scan, Simulator};
use starcube_core::SimulatorExt;
use starcube_core::workload::Packets;
use std::path::{Path, PathBuf};

pub(super) const PATTERNS: &str = "uniform, randperm, bitcomp, bitrev, transpose, shuffle, tornado, neighbor, \
                                   hotspot[:NODES], inverse or all-to-all";

#[derive(clap::Args)]
#[command(
    after_help = "--out lists the load on each link.\n\nExample:\n  starcube route --net star:8 --pattern inverse --algo valiant"
)]
pub(crate) struct Args {
    #[command(flatten)]
    traffic: TrafficOptions,
    #[command(flatten)]
    run: RunOptions,
}

/// What to route, and how.
#[derive(clap::Args)]
pub(super) struct TrafficOptions {
    /// Rows of source,destination[,count]; - is standard input
    #[arg(conflicts_with = "pattern")]
    file: Option<PathBuf>,
    #[arg(long, default_value = "randperm", help = PATTERNS)]
    pattern: String,
    /// The algorithm. The last three route permutations only
    #[arg(long, default_value = "greedy", value_parser = named(RouteAlgo::ALL, RouteAlgo::name))]
    algo: RouteAlgo,
    /// The scan that packing calls
    #[arg(long, default_value = "auto", value_parser = named_or_auto(&[Scan::Chain, Scan::Symbol, Scan::Sweep], Scan::name))]
    scan: Auto<Scan>,
}

impl TrafficOptions {
    pub(super) fn job(&self) -> Route {
        Route::new().algo(self.algo).scan(self.scan.0)
    }

    pub(super) fn demand(&self, sim: &Simulator, console: &Console) -> Result<Demand> {
        if let Some(demand) = &console.caller.call.demand {
            return Ok(demand.clone());
        }
        let Some(path) = &self.file else {
            return Ok(pattern(&self.pattern, sim.network(), console)?.into());
        };
        console.protect_table(path)?;
        let read = |path: &Path| {
            let mut reader = starcube_io::nodes::Reader::default();
            let demand = reader.traffic(open(path)?, sim.network(), self.algo)?;
            reader.warnings().iter().for_each(|warning| console.warn_of_own(warning));
            Ok(demand)
        };
        let demand = console.caller.call.read_share(path, read)?;
        if !console.team().gather(demand.is_some())?.contains(&true) {
            return Err(Error::Usage(
                "no part holds a packet; expected rows of source,destination[,count]".into(),
            ));
        }
        Ok(demand.unwrap_or(Demand::Flows(Vec::new())))
    }
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let (sim, mut console) = args.run.start(caller)?;
    let demand = args.traffic.demand(&sim, &console)?;
    console.afford_cells(&sim, 6.0 * sim.network().edges() as f64)?;
    let routed = console.watch(&sim, "route", || args.traffic.job().run(&sim, &demand))?;

    console.write_own_rows(["from", "to", "load"], || {
        routed.loads.iter().map(|link| row![link.from, link.to, link.packets])
    })?;

    if let Some(page) = console.page() {
        page.metered(sim.network(), &routed.loads);
        let again = |sim: &Simulator| Ok(args.traffic.job().run(sim, &demand)?.report);
        page.replay((&sim, &routed.report), Packets::count(sim.alone().setting(), &demand)? as usize, again)?;
    }

    console.warn_if_unused(args.traffic.scan.0, &routed.report);
    let mut summary = Summary::of_run("route", &sim, &routed.report);
    if let Demand::Pattern(pattern) = &demand {
        summary.line("pattern", pattern.name()).field("pattern", pattern.name());
    }
    let (lost, cut_off) = (routed.undeliverable.iter().map(|flow| flow.count).sum(), &routed.undeliverable);
    summary.line("delivered", grouped(routed.delivered));
    if lost > 0 {
        let pairs = some_of(cut_off.len(), cut_off.iter().map(|flow| format!("{}->{}", flow.from, flow.to)));
        summary.line("undeliverable", format!("{}: {pairs}", grouped(lost)));
        console.warn(&format!("{}; --json lists them all", summary::cut_off(&sim, lost)));
    }
    let flow = |flow: &Flow| json!({"source": flow.from, "destination": flow.to, "count": flow.count});
    let link = |link: &LinkLoad| json!({"from": link.from, "to": link.to, "load": link.packets});
    summary.field("delivered", routed.delivered).field("undeliverable", lost);
    if console.wants_fields() {
        Summary::afford(&sim, cut_off.len())?;
        summary.field("cut_off", Value::from_iter(cut_off.iter().map(flow)));
    }
    summary.line("congestion", grouped(routed.congestion)).field("congestion", routed.congestion);
    summary.field("busiest", Value::from_iter(routed.busiest.iter().map(link))).cost(&sim, &routed.report);
    if !routed.busiest.is_empty() {
        let row = |link: &LinkLoad| [format!("{} -> {}", link.from, link.to), grouped(link.packets)];
        summary.table(["busiest links", "packets"], routed.busiest.iter().map(row));
    }
    console.finish(&summary)
}
