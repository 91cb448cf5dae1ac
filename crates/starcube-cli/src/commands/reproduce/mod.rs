//! `starcube reproduce`: its flags, and how its findings are shown. The claims are in [`papers`].

mod papers;

pub(super) use papers::theorem_1;

use crate::call::Caller;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::options::{OutputOptions, named};
use crate::rows::Cell;
use crate::summary::{Summary, count};
use papers::{Choice, Finding, Paper, Setting, Verdict, listed};
use serde_json::Value;
use starcube_core::SimulatorExt;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  starcube reproduce --paper star --claim diameter,lemma-3.1")]
pub(crate) struct Args {
    /// Check only these papers
    #[arg(long, value_delimiter = ',', value_parser = named(Paper::ALL, Paper::name))]
    paper: Vec<Paper>,
    /// Check only the claims with these names, as a run shows them
    #[arg(long, value_delimiter = ',')]
    claim: Vec<String>,
    /// Take the largest sizes too
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    output: OutputOptions,
}

const COLUMNS: [&str; 8] =
    ["paper", "place", "published", "measured", "verdict", "note", "claim", "expected"];

fn cells(finding: &Finding) -> [&str; 8] {
    let Finding { paper, claim, measured, verdict } = finding;
    [
        paper.name(),
        claim.place,
        claim.published,
        measured,
        verdict.name(),
        claim.note,
        claim.name,
        claim.expected.name(),
    ]
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let choice = Choice::new(&args.paper, &args.claim)?;
    let mut console = Console::open(&args.output, caller)?;
    let sim = console.simulator("star:10".parse()?);
    sim.afford("reproducing the papers", choice.footprint(args.full))?;

    let setting = Setting { full: args.full, progress: caller.call.progress.clone() };
    let findings = console.watch(&sim, "reproduce", || choice.check(&setting))?;

    console.write_rows(COLUMNS, || findings.iter().map(|finding| cells(finding).map(Cell::Text)))?;
    console.finish(&summary(&findings, args.full))?;
    confirm(&findings)
}

fn summary(findings: &[Finding], full: bool) -> Summary {
    let with = |verdict| findings.iter().filter(|finding| finding.verdict == verdict).count();
    let tally = Verdict::ALL.map(|verdict| format!("{} {}", with(verdict), verdict.name()));
    let title = format!("{}: {}", count(findings.len() as u64, "claim"), listed(tally));
    let mut summary = Summary::new("reproduce", title);
    for finding @ Finding { paper, claim, measured, verdict } in findings {
        summary.line("", "");
        summary.line(verdict.name(), format!("{} paper, {} [{}]", paper.name(), claim.place, claim.name));
        summary.line("", format!("published: {}", claim.published));
        summary.line("", format!("measured:  {measured}"));
        if finding.is_unexpected() {
            summary.line("UNEXPECTED", format!("the verdict on record is \"{}\"", claim.expected.name()));
        } else if !claim.note.is_empty() {
            summary.line("", claim.note);
        }
    }
    let object = |finding| Value::from_iter(COLUMNS.into_iter().zip(cells(finding)));
    summary.field("full", full).field("claims", Value::from_iter(findings.iter().map(object)));
    summary
}

/// Fails if any verdict is not the one on record.
fn confirm(findings: &[Finding]) -> Result {
    let describe = |Finding { paper, claim, verdict, .. }: &Finding| {
        format!(
            "{} {} (now \"{}\", on record \"{}\")",
            paper.name(),
            claim.name,
            verdict.name(),
            claim.expected.name()
        )
    };
    let unexpected = listed(findings.iter().filter(|finding| finding.is_unexpected()).map(describe));
    if unexpected.is_empty() {
        return Ok(());
    }
    Err(Error::Failed(format!("these verdicts differ from those on record: {unexpected}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unexpected_verdict_is_shown_and_fails_the_run() {
        let choice = Choice::new(&[], &["chernoff".into()]).unwrap();
        let mut findings = choice.check(&Setting::default()).unwrap();
        let text = |findings: &[Finding]| {
            let mut text = Vec::new();
            summary(findings, false).write_text(&mut text).unwrap();
            String::from_utf8(text).unwrap()
        };
        assert!(confirm(&findings).is_ok() && !text(&findings).contains("UNEXPECTED"));

        for verdict in [Verdict::Holds, Verdict::Fails] {
            findings[0].verdict = verdict;
            let error = confirm(&findings).unwrap_err();
            assert!(error.to_string().contains("star chernoff") && !error.is_bad_input());
            assert!(text(&findings).contains("UNEXPECTED"));
        }
    }
}
