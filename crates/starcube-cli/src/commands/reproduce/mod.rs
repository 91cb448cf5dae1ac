//! `starcube reproduce`: the papers' claims, each with a verdict that is computed and then compared
//! with the one on record.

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
use serde_json::Value;
use std::fmt::Display;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  starcube reproduce")]
pub(crate) struct Args {
    /// Take the largest sizes too
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    output: OutputOptions,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Holds,
    Corrected,
    NotCheckable,
    /// Neither the claim nor its correction holds.
    Fails,
}

impl Verdict {
    fn name(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Corrected => "corrected",
            Self::NotCheckable => "not checkable",
            Self::Fails => "fails",
        }
    }
}

struct Claim {
    paper: &'static str,
    place: String,
    published: String,
    measured: String,
    verdict: Verdict,
    on_record: Verdict,
    /// The correction, or why there is no check.
    note: &'static str,
}

const COLUMNS: [&str; 6] = ["paper", "place", "published", "measured", "verdict", "note"];

impl Claim {
    fn cells(&self) -> [&str; 6] {
        [self.paper, &self.place, &self.published, &self.measured, self.verdict.name(), self.note]
    }
}

/// The claims so far, and the paper in hand.
#[derive(Default)]
struct Claims {
    paper: &'static str,
    list: Vec<Claim>,
}

impl Claims {
    /// A claim on record as true.
    fn holds(&mut self, place: &str, published: impl Display, measured: impl Display, holds: bool) {
        self.add(
            place,
            published,
            measured,
            (if holds { Verdict::Holds } else { Verdict::Fails }, Verdict::Holds),
            "",
        );
    }

    /// A claim on record as false, with whether it holds as printed and whether the `correction` does.
    fn corrected(
        &mut self,
        place: &str,
        published: impl Display,
        measured: impl Display,
        (printed, repaired): (bool, bool),
        correction: &'static str,
    ) {
        let verdict = match (printed, repaired) {
            (true, _) => Verdict::Holds,
            (false, true) => Verdict::Corrected,
            (false, false) => Verdict::Fails,
        };
        self.add(place, published, measured, (verdict, Verdict::Corrected), correction);
    }

    fn not_checkable(
        &mut self,
        place: &str,
        published: impl Display,
        measured: impl Display,
        why: &'static str,
    ) {
        self.add(place, published, measured, (Verdict::NotCheckable, Verdict::NotCheckable), why);
    }

    fn add(
        &mut self,
        place: &str,
        published: impl Display,
        measured: impl Display,
        (verdict, on_record): (Verdict, Verdict),
        note: &'static str,
    ) {
        let (place, published, measured) = (place.into(), published.to_string(), measured.to_string());
        self.list.push(Claim { paper: self.paper, place, published, measured, verdict, on_record, note });
    }
}

/// `1, 2, 3`.
fn listed(values: impl IntoIterator<Item = impl Display>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(", ")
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
