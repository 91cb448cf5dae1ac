//! `starcube sweep`. Each run is a call of the job's own command line.

mod bounds;
mod figure;
mod flags;
mod gaps;
mod jobs;
mod journal;
mod plan;
mod ranges;
mod sheet;

pub(crate) use flags::Args;

use crate::call::{Call, Caller};
use crate::console::Console;
use crate::error::{Error, Result};
use crate::options::OutputOptions;
use crate::summary::{Summary, count, grouped};
use figure::{Figure, PlotOptions};
use journal::Journal;
use plan::{Plan, Run};
use sheet::{Results, Sheet};
use starcube::Progress;
use starcube_net::ProgressExt;
use std::io::Write;

/// The flags that belong to the sweep, and not to its runs.
#[derive(clap::Args)]
struct SweepOptions {
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    plot: PlotOptions,
}

/// The most runs that the text summary lists.
const SHOWN: usize = 20;

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let SweepOptions { output, plot } = &args.options;
    let mut console = Console::open(output, caller)?;
    let svg_file = plot.plot.as_ref().map(|path| console.add("--plot", path)).transpose()?;
    let plan = Plan::new(args, &console)?;
    let mut sheet = Sheet::new(&plan);
    let figure = Figure::new(plot, &sheet)?;
    let mut journal = Journal::resume(output.out.as_deref(), &mut sheet, &console)?;

    let due: Vec<_> = (0..plan.runs.len()).filter(|&index| sheet.results[index].is_none()).collect();
    let (progress, mut warnings) = (Progress::default(), Vec::new());
    let mut work = || {
        for (done, &index) in due.iter().enumerate() {
            progress.reach(done as f64 / due.len() as f64);
            sheet.results[index] = Some(attempt(&plan, &plan.runs[index], caller, &mut warnings)?);
            journal.append(&sheet, index)?;
        }
        Result::Ok(())
    };
    if output.quiet || caller.is_program() {
        work()
    } else {
        crate::progress::watch(&progress, "sweep", work)
    }?;
    warnings.iter().take(SHOWN).for_each(|warning| console.warn(warning));

    let failures: Vec<_> = sheet.finished().filter(|(_, results)| !results.is_ok()).collect();
    if let Some((run, results)) = failures.first() {
        let first = format!("the first, {}: {}", plan.describe(run), results.error);
        if failures.len() == plan.runs.len() {
            return Err(Error::Usage(format!("every run failed; {first}")));
        }
        console.warn(&format!("{} failed; {first}", count(failures.len() as u64, "run")));
    }

    console.write_out(|out| Ok(sheet.write(out)?))?;
    console.keep_columns(|| sheet.columns());
    let title = format!("sweep of {}: {}", plan.command.join(" "), count(plan.runs.len() as u64, "run"));
    let mut summary = Summary::new("sweep", title);
    summary.field("of", plan.command.join(" ")).field("runs", plan.runs.len());
    for (name, runs) in [("resumed", plan.runs.len() - due.len()), ("failed", failures.len())] {
        summary.line(name, grouped(runs as u64)).field(name, runs);
    }
    gaps::summarize(&mut summary, &figure.gaps(&sheet));
    list_runs(&mut summary, &sheet, figure.first_measure());
    if let Some(page) = console.page() {
        match figure.draw(&sheet) {
            Ok(svg) => page.plot(svg),
            Err(_) => page.note("There is no plot, as it would have too many lines."),
        }
    }
    match svg_file {
        Some(file) => console.extra(file).write_all(figure.draw(&sheet)?.as_bytes())?,
        None if !caller.is_program() => return console.finish(&summary),
        None => {}
    }
    if caller.is_program() {
        summary.field("svg", figure.draw(&sheet).ok());
    }
    console.finish(&summary)
}

/// Makes one run. Its failure is a result like any other, unless the whole sweep was cancelled.
fn attempt(plan: &Plan, run: &Run, caller: &Caller, warnings: &mut Vec<String>) -> Result<Results> {
    let call = Call {
        args: plan.command_line(&run.choices),
        keys: caller.keys.borrow().clone(),
        networks: caller.call.networks.clone(),
        demand: caller.call.demand.clone(),
        places: caller.call.places.clone(),
        progress: caller.call.progress.clone(),
        ..Call::default()
    };
    let outcome = call.run();
    caller.call.progress.check()?;
    Ok(match outcome {
        Ok(outcome) => {
            for warning in outcome.warnings {
                if warnings.len() < SHOWN && !warnings.iter().any(|known| known.ends_with(&warning)) {
                    warnings.push(format!("{}: {warning}", plan.describe(run)));
                }
            }
            Results::of(plan, outcome.fields)
        }
        Err(error) => Results::failure(plan, &error),
    })
}

fn list_runs(summary: &mut Summary, sheet: &Sheet, measure: usize) {
    let (plan, mut rows) = (sheet.plan, Vec::new());
    for (run, results) in sheet.finished().take(SHOWN) {
        rows.push([
            plan.describe(run),
            if results.is_ok() { &results.values[measure] } else { "failed" }.into(),
        ]);
    }
    rows.extend(
        (plan.runs.len() > SHOWN).then(|| [format!("{} more", plan.runs.len() - SHOWN), "...".into()]),
    );
    summary.table(["run", plan.measures[measure].name], rows);
}
