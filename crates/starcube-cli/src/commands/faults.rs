//! `starcube faults`.

use super::route::TrafficOptions;
use super::topk::TopOptions;
use crate::call::Caller;
use crate::error::Result;
use crate::options::{KeyOptions, OutputOptions, Setting, with_keys};
use crate::rows::row;
use crate::summary::{Summary, count, grouped, shell_line};
use serde_json::json;
use starcube::{Error, FaultSearch, Faults, Findings, Simulator};
use starcube_core::SimulatorExt;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  starcube faults topk --random -k 4 --net cube:4 --size 2 --algo exchange"
)]
#[command(arg_required_else_help = false)]
pub(crate) struct Args {
    #[command(subcommand)]
    job: Job,
}

#[derive(clap::Subcommand)]
enum Job {
    /// Check each top-k list against a sequential sort
    #[command(after_help = "Example:\n  starcube faults topk --random -k 2 --net star:4 --size 2")]
    Topk {
        #[command(flatten)]
        top: TopOptions,
        #[command(flatten)]
        keys: KeyOptions,
        #[command(flatten)]
        search: SearchOptions,
    },
    /// Check each hop, and that every packet between live nodes arrives
    #[command(after_help = "Example:\n  starcube faults route --net cube:3 --size 2 --links")]
    Route {
        #[command(flatten)]
        traffic: TrafficOptions,
        #[command(flatten)]
        search: SearchOptions,
    },
}

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
struct SearchOptions {
    /// The faults in each set, on top of any given by other flags
    #[arg(long)]
    size: usize,
    /// Fail links, not nodes
    #[arg(long)]
    links: bool,
    /// Try this many sets, drawn from the seed [default: all]
    #[arg(long, value_name = "SETS")]
    sample: Option<u64>,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    output: OutputOptions,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let (Job::Topk { search: options, .. } | Job::Route { search: options, .. }) = &args.job;
    let (sim, mut console) = options.setting.open(&options.output, caller)?;
    let search =
        if options.links { FaultSearch::links(options.size) } else { FaultSearch::nodes(options.size) }
            .sample(options.sample);
    let (name, findings) = match &args.job {
        Job::Topk { top, keys: source, .. } => {
            let (keys, _) = source.load(&sim, &console, |keys| sim.afford("the keys", 24.0 * keys as f64))?;
            top.job().check(&sim.clone().with_faults(Faults::default()), keys.len())?;
            // Random keys are one to a live node, so each run takes as many as it would alone.
            let trial = |sim: &Simulator| {
                let count = if source.follow_the_nodes() { sim.live_nodes() as usize } else { keys.len() };
                with_keys!(&keys, |keys| Ok(top.job().verify(sim, &keys[..count])?.report.cost))
            };
            ("topk", console.watch(&sim, "faults", || search.run(&sim, trial))?)
        }
        Job::Route { traffic, .. } => {
            let demand = traffic.demand(&sim, &console)?;
            let trial = |sim: &Simulator| {
                let routed = traffic.job().run(&sim.clone().with_audit(), &demand)?;
                match routed
                    .undeliverable
                    .iter()
                    .find(|flow| ![flow.from, flow.to].iter().any(|&end| sim.faults().has_node(end)))
                {
                    Some(flow) => {
                        Err(Error::Wrong(format!("a packet from {} to {} was given up", flow.from, flow.to)))
                    }
                    None => Ok(routed.report.cost),
                }
            };
            ("route", console.watch(&sim, "faults", || search.run(&sim, trial))?)
        }
    };
    let Findings { passed, failed, cut, .. } = findings;
    let (sets, kind) = (passed + failed + cut, if options.links { "faulty link" } else { "faulty node" });

    let steps = findings.worst.as_ref().map(|case| case.outcome.steps);
    console.write_rows(["sets", "passed", "failed", "cut", "worst_steps"], || {
        [row![sets, passed, failed, cut, steps]].into_iter()
    })?;

    if let Some(page) = console.page() {
        let case = findings.failure.as_ref().map(|case| (&case.faults, "first failure"));
        let case = case.or(findings.worst.as_ref().map(|case| (&case.faults, "worst case")));
        if let Some((_, name)) = case.filter(|(faults, _)| page.network(sim.network(), faults)) {
            page.note(format!("Only the {name} is drawn. Its own command, with --report, replays it."));
        }
    }

    let title = format!(
        "{name} on {}, under {} of {}",
        sim.network(),
        count(sets, "set"),
        count(options.size as u64, kind)
    );
    let mut summary = Summary::new("faults", title);
    summary
        .field("of", name)
        .field("net", sim.network().to_string())
        .field("ports", sim.ports().name())
        .field("seed", sim.seed());
    summary.faults(&sim).field("size", options.size).field("sets", sets);
    for (label, number) in [("passed", passed), ("failed", failed), ("cut", cut)] {
        summary.line(label, grouped(number)).field(label, number);
    }
    let repeat = |faults: &Faults| repeat(caller, name, faults);
    let case = |faults: &Faults| json!({"faults": Vec::from_iter(faults.nodes()), "link_faults": Vec::from_iter(faults.links()), "command": repeat(faults)});
    summary.field("worst", ()).field("failure", ());
    if let Some(worst) = &findings.worst {
        let (mut object, cost) = (case(&worst.faults), worst.outcome);
        (object["steps"], object["hops"], object["max_queue"]) =
            (cost.steps.into(), cost.hops.into(), cost.max_queue.into());
        summary.line("worst", format!("{}, {}", count(cost.steps, "step"), count(cost.hops, "hop")));
        summary.line("", repeat(&worst.faults)).field("worst", object);
    }
    if let Some(failure) = &findings.failure {
        let mut object = case(&failure.faults);
        object["cause"] = failure.outcome.as_str().into();
        summary
            .line("first failure", &failure.outcome)
            .line("", repeat(&failure.faults))
            .field("failure", object);
    }
    console.finish(&summary)
}

/// This command line as one run of `job` under `faults`, quoted for a shell.
fn repeat(caller: &Caller, job: &str, faults: &Faults) -> String {
    const SWITCHES: [&str; 4] = ["--links", "--json", "--quiet", "-q"];
    const VALUED: [&str; 9] = [
        "--size",
        "--sample",
        "--out",
        "--report",
        "--faults",
        "--link-faults",
        "--faults-file",
        "--fault-rate",
        "--link-fault-rate",
    ];
    let mut given = caller.words().skip_while(|word| word != job).skip(1);
    let mut words = vec!["starcube".to_owned(), job.to_owned()];
    while let Some(word) = given.next() {
        if VALUED.contains(&word.as_str()) {
            given.next();
        } else if !SWITCHES.contains(&word.as_str())
            && !word.split_once('=').is_some_and(|(flag, _)| VALUED.contains(&flag))
        {
            words.push(word);
        }
    }
    // Routing was checked by its audit.
    words.splice(2..2, (job == "route").then(|| "--audit".to_owned()));
    let nodes = faults.nodes().map(|node| node.to_string()).collect::<Vec<_>>().join(",");
    let links = faults.links().map(|(a, b)| format!("{a}-{b}")).collect::<Vec<_>>().join(",");
    for (flag, list) in
        [("--faults", nodes), ("--link-faults", links)].into_iter().filter(|(_, list)| !list.is_empty())
    {
        words.splice(2..2, [flag.to_owned(), list]);
    }
    shell_line(words)
}
