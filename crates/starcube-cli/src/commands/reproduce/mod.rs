//! `starcube reproduce`: the papers' claims, each with a verdict that is computed and then compared
//! with the one on record.

mod claims;
mod embeddings;
mod star;
mod topk;

pub(super) use embeddings::theorem_1;

use crate::call::Caller;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::options::OutputOptions;
use crate::rows::Cell;
use crate::summary::{Summary, count};
use claims::{COLUMNS, Claim, Claims, Verdict, listed};
use serde_json::Value;
use starcube_core::SimulatorExt;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  starcube reproduce")]
pub(crate) struct Args {
    /// Take the largest sizes too
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    output: OutputOptions,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let mut console = Console::open(&args.output, caller)?;
    let sim = console.simulator("star:10".parse()?);
    sim.afford("reproducing the papers", 1e9)?;
    let mut claims = Claims::default();
    type Check = fn(&mut Claims, bool) -> starcube::Result;
    for (paper, check) in
        [("star", star::check as Check), ("top-k", topk::check), ("embeddings", embeddings::check)]
    {
        sim.progress().check()?;
        claims.paper = paper;
        console.watch(&sim, paper, || check(&mut claims, args.full))?;
    }
    let claims = claims.list;

    console.write_rows(COLUMNS, || claims.iter().map(|claim| claim.cells().map(Cell::Text)))?;

    let with = |verdict| claims.iter().filter(|claim| claim.verdict == verdict).count();
    let tally = [Verdict::Holds, Verdict::Corrected, Verdict::NotCheckable, Verdict::Fails]
        .map(|verdict| format!("{} {}", with(verdict), verdict.name()));
    let mut summary =
        Summary::new("reproduce", format!("{}: {}", count(claims.len() as u64, "claim"), listed(tally)));
    for claim in &claims {
        summary.line("", "").line(claim.verdict.name(), format!("{} paper, {}", claim.paper, claim.place));
        summary
            .line("", format!("published: {}", claim.published))
            .line("", format!("measured:  {}", claim.measured));
        if !claim.note.is_empty() {
            summary.line("", claim.note);
        }
    }
    let object = |claim: &Claim| Value::from_iter(COLUMNS.into_iter().zip(claim.cells()));
    summary.field("full", args.full).field("claims", Value::from_iter(claims.iter().map(object)));
    console.finish(&summary)?;
    match listed(claims.iter().filter(|claim| claim.verdict != claim.on_record).map(|claim| &claim.place)) {
        changed if changed.is_empty() => Ok(()),
        changed => Err(Error::Failed(format!("these verdicts differ from those on record: {changed}"))),
    }
}
