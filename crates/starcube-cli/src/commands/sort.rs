//! `starcube sort`.

use super::number;
use crate::call::Caller;
use crate::console::Console;
use crate::error::Result;
use crate::options::{
    Auto, KeyOptions, Prepared, RunOptions, ViaOptions, named_or_auto, same_algo, with_keys,
};
use crate::rows::Column;
use starcube::{Scan, Sort, SortAlgo};
use starcube_io::table;
use std::io::Write;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  starcube sort examples/planets.csv --column radius_km --net star:4 --out -"
)]
pub(crate) struct Args {
    /// The algorithm; auto takes the fewest expected steps
    #[arg(long, default_value = "auto", value_parser = named_or_auto(SortAlgo::ALL, SortAlgo::name))]
    algo: Auto<SortAlgo>,
    /// The scan that quick and selection call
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
    let (host, mut console) = args.run.start(caller)?;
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
    let (width, may_route) = (
        input.count() as u64 / sim.live_nodes(),
        !matches!(args.algo.0, Some(SortAlgo::MergeSplit | SortAlgo::Shear)),
    );
    if may_route && width > 1000 && !console.team().is_alone() {
        console.warn(
            "with so many keys at a node, a sort that routes them takes very many exchanges between ranks; \
             --algo merge-split may take more steps, but far less time",
        );
    }
    let sorted = console.watch(sim, "sort", || with_keys!(keys, |keys| job.run(sim, keys)))?;
    console.warn_if_unused(args.scan.0, &sorted.report);
    let value = |&origin: &usize| with_keys!(keys, |keys| number(keys[origin]));

    console.keep_columns(|| {
        let rows = Column::Int(sorted.order.iter().map(|&key| input.row(key) as i64).collect());
        vec![("value".into(), Column::gather(keys, &sorted.order)), ("row".into(), rows)]
    });
    if console.wants_out() {
        write_sorted(&mut console, &prepared, &sorted.order)?;
    }

    console.replay((sim, &sorted.report), keys.len(), |sim| {
        with_keys!(keys, |keys| Ok(job.run(sim, keys)?.report))
    })?;

    let mut summary = prepared.summary("sort", &sorted.report);
    // The ends of the ranks' stretches include those of the whole.
    let own = &sorted.order;
    let ends = console.team().concat(
        [&own[..own.len().min(4)], &own[own.len().saturating_sub(4).max(own.len().min(4))..]].concat(),
    )?;
    let ends = input.parts.fetch(&ends, |key| value(&key).to_string())?;
    match input.count() {
        ..=8 => summary.line("sorted", ends.join(" ")),
        _ => summary
            .line("sorted", format!("{} ... {}", ends[..3].join(" "), ends[ends.len() - 3..].join(" "))),
    };
    console.finish(summary.cost(sim, &sorted.report))
}

/// Writes the input's rows in order, and then those with no key. Each rank has a stretch of the `order`.
fn write_sorted(console: &mut Console, Prepared { keys, input, .. }: &Prepared, order: &[usize]) -> Result {
    let header = input.heading.as_ref().map_or("value\n", |[_, header]| header);
    console.write_out(|out| Ok(out.write_all(header.as_bytes())?))?;
    let line = |row: &dyn Fn(&table::Column) -> usize| {
        let mut line = String::new();
        input.table().map(|(table, column)| table.push_line(&mut line, row(column))).map(|()| line)
    };
    let keyed = |key: usize| {
        line(&|column| column.row(key))
            .unwrap_or_else(|| with_keys!(keys, |keys| format!("{}\n", number(keys[key]))))
    };
    console.write_stretch(order.len(), |piece| Ok(input.parts.fetch(&order[piece], keyed)?.concat()))?;

    let skipped = |index: usize| line(&|column| column.skipped()[index]).unwrap_or_default();
    let team = console.team();
    let count = if team.me() + 1 == team.size() { input.skipped.total() } else { 0 };
    console.write_stretch(count, |piece| Ok(input.skipped.fetch(&Vec::from_iter(piece), skipped)?.concat()))
}
