//! `starcube topk`.

use super::number;
use crate::call::Caller;
use crate::error::Result;
use crate::options::{Auto, KeyOptions, RunOptions, ViaOptions, named_or_auto, same_algo, with_keys};
use crate::rows::row;
use crate::summary::{Summary, count, grouped, json_number};
use serde_json::{Value, json};
use starcube::{TopK, TopKAlgo};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  starcube topk --random -k 8 --net cube:10 --faults 3,9 --algo exchange")]
pub(crate) struct Args {
    #[command(flatten)]
    top: TopOptions,
    #[command(flatten)]
    keys: KeyOptions,
    #[command(flatten)]
    via: ViaOptions,
    #[command(flatten)]
    run: RunOptions,
}

/// What to find, and how.
#[derive(clap::Args)]
pub(super) struct TopOptions {
    /// How many keys; 1 elects a leader
    #[arg(short, long, allow_negative_numbers = true)]
    k: usize,
    /// Find the smallest keys, not the largest
    #[arg(long)]
    smallest: bool,
    /// The algorithm; auto takes the fewest expected steps among those that apply
    #[arg(long, default_value = "auto", value_parser = named_or_auto(TopKAlgo::ALL, TopKAlgo::name))]
    algo: Auto<TopKAlgo>,
}

impl TopOptions {
    pub(super) fn job(&self) -> TopK {
        if self.smallest { TopK::smallest(self.k) } else { TopK::largest(self.k) }.algo(self.algo.0)
    }
}

/// The most winners that the text summary lists.
const SHOWN: usize = 20;

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let (host, mut console) = args.run.start(caller)?;
    let (job, k) = (args.top.job(), args.top.k);
    let prepared = args.via.prepare(
        (&host, &console),
        (&args.keys, false),
        |sim, keys| job.check(sim, keys),
        |sim, keys, like| {
            let job = job.algo(same_algo(like, TopKAlgo::ALL, TopKAlgo::name).or(args.top.algo.0));
            with_keys!(keys, |keys| Ok(job.run(sim, keys)?.report))
        },
    )?;
    let (sim, keys, input) = (&prepared.sim, &prepared.keys, &prepared.input);
    if k > input.count() {
        console.warn(&format!(
            "k is {k}, but the input has only {}; all are returned",
            count(input.count() as u64, "key")
        ));
    }
    let (mut winners, comparisons, published, report) = console.watch(sim, "topk", || {
        with_keys!(keys, |keys| job.run(sim, keys).map(|top| {
            let winners: Vec<_> = top.winners.iter().map(|w| (number(w.value), w.origin, w.node)).collect();
            (winners, top.comparisons, top.published, top.report)
        }))
    })?;
    let rows = input.rows(&Vec::from_iter(winners.iter().map(|winner| winner.1)))?;
    winners.iter_mut().zip(rows).for_each(|(winner, row)| winner.1 = row);
    let ranked = || (1u64..).zip(&winners);

    console.write_rows(["rank", "value", "row", "node"], || {
        ranked().map(|(rank, &(value, row, node))| row![rank, value, row, node])
    })?;

    console
        .replay((sim, &report), keys.len(), |sim| with_keys!(keys, |keys| Ok(job.run(sim, keys)?.report)))?;

    let mut summary = prepared.summary("topk", &report);
    let rows = ranked().take(SHOWN).map(|(rank, (value, row, node))| {
        [rank.to_string(), value.to_string(), row.to_string(), node.to_string()]
    });
    let more = (winners.len() > SHOWN)
        .then(|| [format!("{} more", winners.len() - SHOWN), "...".into(), "...".into(), "...".into()]);
    summary.table(["rank", "value", "row", "node"], rows.chain(more));
    let top = winners
        .iter()
        .map(|&(value, row, node)| json!({"value": json_number(value), "row": row, "node": node}));
    summary.field("k", k).field("smallest", args.top.smallest);
    if console.wants_fields() {
        Summary::afford(sim, winners.len())?;
        summary.field("top", Value::from_iter(top));
    }
    summary.line("comparisons", grouped(comparisons)).field("comparisons", comparisons);
    if let Some(paper) = published {
        let primes = "'".repeat(sim.faults().nodes().len());
        summary.line(
            "the paper's",
            format!(
                "C{primes} = {} steps, E{primes} = {} comparisons",
                grouped(paper.steps),
                grouped(paper.comparisons)
            ),
        );
        summary.field("paper", json!({"steps": paper.steps, "comparisons": paper.comparisons}));
    }
    console.finish(summary.cost(sim, &report))
}
