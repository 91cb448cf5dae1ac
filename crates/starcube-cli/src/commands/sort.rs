//! `starcube sort`.

use super::number;
use crate::call::Caller;
use crate::error::Result;
use crate::options::{Auto, KeyOptions, RunOptions, ViaOptions, named_or_auto, same_algo, with_keys};
use crate::rows::row;
use starcube::{Scan, Sort, SortAlgo};
use std::io::Write;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  starcube sort examples/planets.csv --column radius_km --net star:4 --out -"
)]
pub(crate) struct Args {
    /// The algorithm; auto takes the fewest expected steps
    #[arg(long, default_value = "auto", value_parser = named_or_auto(SortAlgo::ALL, SortAlgo::name))]
    algo: Auto<SortAlgo>,
    /// The scan that the selection sort calls
    #[arg(long, default_value = "auto", value_parser = named_or_auto(Scan::ALL, Scan::name))]
    scan: Auto<Scan>,
    #[command(flatten)]
    keys: KeyOptions,
    #[command(flatten)]
    via: ViaOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let (host, mut console) = crate::run::start(&args.run, caller)?;
    console.allow_in_place();
    let job = Sort::new().algo(args.algo.0).scan(args.scan.0);
    let prepared = args.via.prepare(
        (&host, &console),
        (&args.keys, true),
        |sim, keys| job.check(sim, keys),
        |sim, keys, like| {
            let job = job.algo(same_algo(like, SortAlgo::ALL, SortAlgo::name).or(args.algo.0));
            with_keys!(keys, |keys| Ok(job.run(sim, keys)?.report))
        },
    )?;
    let (sim, keys, input) = (&prepared.sim, &prepared.keys, &prepared.input);
    let sorted = console.watch(sim, "sort", || with_keys!(keys, |keys| job.run(sim, keys)))?;
    console.warn_if_unused(args.scan.0, &sorted.report);
    let value = |&origin: &usize| with_keys!(keys, |keys| number(keys[origin]));

    console.keep_rows(["value", "row"], sorted.order.iter().map(|key| row![value(key), input.row(*key)]));
    console.write_out(|out| match &input.table {
        Some((table, column)) => Ok(table.write_rows(column, sorted.order.iter().copied(), out)?),
        None => {
            writeln!(out, "value")?;
            Ok(sorted.order.iter().try_for_each(|origin| writeln!(out, "{}", value(origin)))?)
        }
    })?;

    console.replay((sim, &sorted.report), keys.len(), |sim| {
        with_keys!(keys, |keys| Ok(job.run(sim, keys)?.report))
    })?;

    let mut summary = prepared.summary("sort", &sorted.report);
    let list = |origins: &[usize]| {
        origins.iter().map(|origin| value(origin).to_string()).collect::<Vec<_>>().join(" ")
    };
    match &sorted.order[..] {
        all if all.len() <= 8 => summary.line("sorted", list(all)),
        all => summary.line("sorted", format!("{} ... {}", list(&all[..3]), list(&all[all.len() - 3..]))),
    };
    console.finish(summary.cost(sim, &sorted.report))
}
