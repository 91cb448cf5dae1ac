//! `starcube prefix`.

use crate::call::Caller;
use crate::error::Result;
use crate::options::{Auto, KeyOptions, RunOptions, ViaOptions, named, named_or_auto, same_algo, with_keys};
use crate::rows::row;
use crate::summary::json_number;
use starcube::{Numbers, Op, Prefix, Scan, Simulator};
use starcube_core::SimulatorExt;
use starcube_io::report::Page;
use starcube_io::table::Keys;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  starcube prefix --random --net star:9 --algo chain")]
pub(crate) struct Args {
    /// The operator. Sums are exact
    #[arg(long, default_value = "sum", value_parser = named(Op::ALL, Op::name))]
    op: Op,
    /// The scan; auto takes the fewest steps
    #[arg(long, default_value = "auto", value_parser = named_or_auto(Scan::ALL, Scan::name))]
    algo: Auto<Scan>,
    #[command(flatten)]
    keys: KeyOptions,
    #[command(flatten)]
    via: ViaOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let (host, mut console) = args.run.start(caller)?;
    let job = Prefix::new(args.op).scan(args.algo.0);
    // The scan works in place, so --out needs a second copy of the keys.
    let copies = 1 + usize::from(console.wants_rows());
    let check = |sim: &Simulator, keys: usize| {
        job.check(sim, keys).and_then(|()| sim.afford_share("a prefix", 11.0 * copies as f64 * keys as f64))
    };
    let mut prepared =
        args.via.prepare((&host, &console), (&args.keys, true), check, |sim, keys, like| {
            let job = job.scan(same_algo(like, Scan::ALL, Scan::name).or(args.algo.0));
            with_keys!(keys, |keys| Ok(job.run(sim, keys.clone())?.report))
        })?;
    let keys = std::mem::replace(&mut prepared.keys, Keys::Signed(Vec::new()));
    let (sim, input) = (&prepared.sim, &prepared.input);
    let count = keys.len();
    let keys: Numbers = with_keys!(keys, |keys| keys.into());
    console.afford_cells(sim, 3.0 * keys.len() as f64)?;
    let replayed = console.page().is_some() && Page::may_replay(count);
    let copy = (console.wants_rows() || replayed).then(|| keys.clone());
    let result = console.watch(sim, "prefix", || job.run(sim, keys))?;

    console.write_own_rows(["row", "value", "prefix"], || {
        let pairs = copy.iter().flat_map(Numbers::iter).zip(result.values.iter());
        pairs.enumerate().map(|(index, (value, prefix))| row![input.row(index), value, prefix])
    })?;

    // Without a copy there are too many keys for the run to be made again.
    let again = |sim: &Simulator| Ok(job.run(sim, copy.unwrap_or_else(|| Vec::<i64>::new().into()))?.report);
    console.replay((sim, &result.report), count, again)?;

    let mut summary = prepared.summary("prefix", &result.report);
    summary
        .line(args.op.name(), result.total)
        .field("op", args.op.name())
        .field("total", json_number(result.total));
    console.finish(summary.cost(sim, &result.report))
}
