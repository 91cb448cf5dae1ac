//! `starcube select`.

use super::number;
use crate::call::Caller;
use crate::error::Result;
use crate::options::{Auto, KeyOptions, RunOptions, ViaOptions, named_or_auto, same_algo, with_keys};
use crate::rows::row;
use crate::summary::{grouped, json_number};
use serde_json::Value;
use starcube::{Scan, Select, SelectAlgo};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  starcube select --random --net star:7 --quantiles 4")]
#[command(group = clap::ArgGroup::new("wanted").required(true))]
pub(crate) struct Args {
    /// Ranks from 1, smallest first, as in 1,10,100
    #[arg(long, value_delimiter = ',', group = "wanted", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| text.trim().parse::<u64>().map_err(|_| "a rank is a whole number from 1"))]
    rank: Vec<u64>,
    /// The key of rank ceil(keys / 2)
    #[arg(long, group = "wanted")]
    median: bool,
    /// The Q - 1 keys that cut the input into Q equal parts
    #[arg(long, value_name = "Q", group = "wanted")]
    quantiles: Option<u64>,
    /// The algorithm; auto takes the fewest expected steps
    #[arg(long, default_value = "auto", value_parser = named_or_auto(SelectAlgo::ALL, SelectAlgo::name))]
    algo: Auto<SelectAlgo>,
    /// The scan that it calls; auto takes the fewest steps
    #[arg(long, default_value = "auto", value_parser = named_or_auto(Scan::ALL, Scan::name))]
    scan: Auto<Scan>,
    #[command(flatten)]
    keys: KeyOptions,
    #[command(flatten)]
    via: ViaOptions,
    #[command(flatten)]
    run: RunOptions,
}

/// The most values that the text summary lists.
const SHOWN: usize = 20;

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let (host, mut console) = args.run.start(caller)?;
    let job = match args.quantiles {
        Some(parts) => Select::quantiles(parts),
        None if args.median => Select::median(),
        None => Select::ranks(args.rank.iter().copied()),
    };
    let job = job.algo(args.algo.0).scan(args.scan.0);
    let prepared = args.via.prepare(
        (&host, &console),
        (&args.keys, true),
        |sim, keys| job.check(sim, keys),
        |sim, keys, like| {
            let job = job.clone().algo(same_algo(like, SelectAlgo::ALL, SelectAlgo::name).or(args.algo.0));
            let job = job.scan(like.and_then(|report| report.scan).or(args.scan.0));
            with_keys!(keys, |keys| Ok(job.run(sim, keys)?.report))
        },
    )?;
    let (sim, keys, input) = (&prepared.sim, &prepared.keys, &prepared.input);
    let (ranks, values, origins, report) = console.watch(sim, "select", || {
        with_keys!(keys, |keys| job.run(sim, keys).map(|found| {
            (found.ranks, Vec::from_iter(found.values.into_iter().map(number)), found.origins, found.report)
        }))
    })?;
    let rows = input.rows(&origins)?;
    let found = ranks.iter().zip(&values).zip(&rows).map(|((&rank, &value), &row)| (rank, value, row));

    console.write_rows(["rank", "value", "row"], || {
        found.clone().map(|(rank, value, row)| row![rank, value, row])
    })?;

    console
        .replay((sim, &report), keys.len(), |sim| with_keys!(keys, |keys| Ok(job.run(sim, keys)?.report)))?;

    let mut summary = prepared.summary("select", &report);
    for (rank, value, row) in found.clone().take(SHOWN) {
        let label = if args.median { "median".into() } else { format!("rank {}", grouped(rank)) };
        summary.line(label, format!("{value} (row {row})"));
    }
    if ranks.len() > SHOWN {
        summary.line("...", format!("{} more; --out or --json lists them all", ranks.len() - SHOWN));
    }
    summary.field("values", Value::from_iter(found.map(|(_, value, _)| json_number(value))));
    console.finish(summary.field("ranks", &ranks[..]).cost(sim, &report))
}
