//! The life of one command: its files are opened before the work, and all appear after it or none do.

mod files;
mod out;

use crate::call::Caller;
use crate::error::Result;
use crate::options::OutputOptions;
use crate::progress;
use crate::ranks::Share;
use crate::summary::Summary;
use starcube::{Network, Report, Scan, Simulator};
use starcube_core::ranks::Team;
use starcube_io::output::Output;
use starcube_io::report::Page;
use starcube_io::trace::JsonLines;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

/// Where a command's results go.
pub(crate) struct Console<'a> {
    pub(crate) caller: &'a Caller,
    json: bool,
    quiet: bool,
    out: Option<Output>,
    /// Whether `--out` is one file, which rank 0 writes for all.
    funnelled: bool,
    trace: Option<Arc<JsonLines<Output>>>,
    /// Files beyond `--out`.
    extras: Vec<Output>,
    /// The page of `--report`, and its file's place among the extras.
    page: Option<(Page, usize)>,
    /// The command that the page shows.
    command: String,
    /// The existing files that outputs will replace, each with its flag.
    replaced: Vec<(&'static str, same_file::Handle)>,
    /// The files of `--out` on all ranks.
    out_paths: Vec<PathBuf>,
    /// Whether `--out` may replace the table of keys.
    in_place: bool,
    /// The flag whose file has taken standard output from the summary.
    piped: Option<&'static str>,
}

impl<'a> Console<'a> {
    pub(crate) fn open(options: &OutputOptions, caller: &'a Caller) -> Result<Self> {
        let (team, share) = (caller.call.team(), options.out.as_ref().map(|path| caller.call.share_of(path)));
        let (path, funnelled) = match share.transpose()? {
            Some(Share::Part(path)) => (Some(path), false),
            Some(Share::Whole(path)) => (Some(path), !team.is_alone()),
            other => (None, other.is_some()),
        };
        let out = path.as_deref().map(|path| files::create_text("--out", path)).transpose()?;
        let mut console = Self {
            caller,
            json: options.json,
            quiet: options.quiet,
            out,
            funnelled,
            trace: None,
            extras: Vec::new(),
            page: None,
            command: caller.command(),
            replaced: Vec::new(),
            out_paths: options.out.as_ref().map_or(Vec::new(), |path| caller.call.parts(path)),
            in_place: false,
            piped: None,
        };
        console.claim_stdout("--out", console.is_piped_out())?;
        console.replaces("--out", path.as_deref());
        if let Some(path) = options.report.as_ref().filter(|_| team.me() == 0) {
            console.page = Some((Page::default(), console.add("--report", path)?));
        }
        Ok(console)
    }

    /// A simulator that reports to the caller, and knows how much memory is left.
    pub(crate) fn simulator(&self, net: Network) -> Simulator {
        Simulator::new(net).with_memory_limit(free_memory(1)).with_progress(self.caller.call.progress.clone())
    }

    pub(crate) fn team(&self) -> Team<'a> {
        self.caller.call.team()
    }

    /// Gives a warning that every rank has.
    pub(crate) fn warn(&self, warning: &str) {
        if self.team().me() == 0 {
            self.warn_of_own(warning);
        }
    }

    /// Gives a warning about this rank's own input.
    pub(crate) fn warn_of_own(&self, warning: &str) {
        if let Some(outcome) = &self.caller.outcome {
            outcome.borrow_mut().warnings.push(warning.into());
        } else if !self.quiet {
            // A closed standard error is no reason to lose the run.
            let _ = writeln!(io::stderr(), "warning: {}", starcube_io::printable(warning));
        }
    }

    pub(crate) fn warn_if_unused(&self, scan: Option<Scan>, report: &Report) {
        if scan.is_some() && report.scan.is_none() {
            self.warn(&format!("{} calls no scan, so --scan had no effect", report.algo));
        }
    }

    /// Runs `work` under a progress bar.
    pub(crate) fn watch<T>(&self, sim: &Simulator, name: &str, work: impl FnOnce() -> T) -> T {
        if self.quiet || self.caller.is_program() || !self.team().is_alone() {
            work()
        } else {
            progress::watch(sim.progress(), name, work)
        }
    }

    /// The page of `--report`, if one was asked for. On several ranks it holds only the summary.
    pub(crate) fn page(&mut self) -> Option<&mut Page> {
        self.page.as_mut().filter(|_| self.caller.call.team().is_alone()).map(|(page, _)| page)
    }

    /// Puts a run of so many keys or packets on the page, if there is one. `again` repeats the run.
    pub(crate) fn replay(
        &mut self,
        run: (&Simulator, &Report),
        items: usize,
        again: impl FnOnce(&Simulator) -> starcube::Result<Report>,
    ) -> Result {
        Ok(self.page().map_or(Ok(()), |page| page.replay(run, items, again))?)
    }

    /// Whether this rank writes a file for `--out`.
    pub(crate) fn has_out(&self) -> bool {
        self.out.is_some()
    }

    /// Whether anyone reads the JSON fields.
    pub(crate) fn wants_fields(&self) -> bool {
        self.json || self.caller.is_program()
    }

    /// Prints the summary. Only then do the files appear, so that a run that fails changes none.
    pub(crate) fn finish(mut self, summary: &Summary) -> Result {
        if let Some((mut page, file)) = self.page.take() {
            if !self.team().is_alone() {
                page.note("The replay and the link loads are left out, as the run was shared between ranks.");
            }
            summary.write_page(page, &self.command, &mut self.extras[file])?;
        }
        let in_parts = self.out.is_some() && !self.funnelled && !self.team().is_alone();
        let mut files: Vec<_> = self
            .out
            .into_iter()
            .chain(self.extras)
            .chain(self.trace.and_then(|trace| trace.finish()))
            .collect();
        files.iter_mut().try_for_each(Output::sync)?;
        let team = self.caller.call.team();
        team.gather(())?;
        let mut text = Vec::new();
        if self.json && !self.caller.is_program() {
            summary.write_json(&mut text)?
        } else {
            summary.write_text(&mut text)?
        }
        let printed = match (&self.caller.outcome, self.piped.is_some()) {
            (Some(outcome), _) => {
                let mut outcome = outcome.borrow_mut();
                (outcome.fields, outcome.text) =
                    (summary.fields().clone(), String::from_utf8_lossy(&text).into());
                Ok(())
            }
            (None, piped) if piped && self.quiet || team.me() > 0 => Ok(()),
            (None, true) => io::stderr().write_all(&text),
            (None, false) => io::stdout().write_all(&text).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot write standard output: {error}"))
            }),
        };
        // A reader such as `head` may leave before the end.
        printed
            .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
        self.caller.call.progress.check()?;
        team.gather(())?;
        if in_parts { files::commit_parts(files, team) } else { Ok(Output::commit_all(files)?) }
    }
}

/// The bytes that a job may take, in each of so many processes on this machine.
pub(crate) fn free_memory(processes: usize) -> u64 {
    // Each thread's first allocation reserves address space, which must be gone before we measure.
    rayon::broadcast(|_| std::hint::black_box(Box::new(0)));
    // Estimates leave out buffers and tables of a fixed size.
    let usable = |bytes: u64| bytes - bytes / 20 - (bytes / 2).min(8 << 20);
    starcube_io::memory::available_to_each(processes).map_or(u64::MAX, usable)
}
