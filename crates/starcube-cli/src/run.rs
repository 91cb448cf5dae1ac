//! The life of one command: its files are opened before the work, and all appear after it or none do.

use crate::call::Caller;
use crate::error::{Error, Result};
use crate::options::{OutputOptions, RunOptions};
use crate::progress;
use crate::ranks::Share;
use crate::rows::{Cell, Column, write_row};
use crate::summary::Summary;
use starcube::{Network, Report, Scan, Simulator};
use starcube_core::ranks::Team;
use starcube_io::output::Output;
use starcube_io::report::Page;
use starcube_io::trace::JsonLines;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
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
    replaced: Vec<(&'static str, PathBuf)>,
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
        let out = path.as_ref().map(Output::create).transpose()?;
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
        Simulator::new(net).with_memory_limit(free_memory()).with_progress(self.caller.call.progress.clone())
    }

    /// Opens another file of results, and returns its handle for [`Self::extra`].
    pub(crate) fn add(&mut self, flag: &'static str, path: &Path) -> Result<usize> {
        let file = Output::create(path)?;
        self.claim_stdout(flag, file.is_stdout())?;
        if self.out.iter().chain(&self.extras).any(|other| other.collides_with(&file)) {
            return Err(Error::Usage(format!(
                "{flag} names the same file as another output; give each its own"
            )));
        }
        self.replaces(flag, Some(path));
        self.extras.push(file);
        Ok(self.extras.len() - 1)
    }

    pub(crate) fn extra(&mut self, handle: usize) -> &mut Output {
        &mut self.extras[handle]
    }

    fn replaces(&mut self, flag: &'static str, path: Option<&Path>) {
        self.replaced.extend(
            path.and_then(|path| path.canonicalize().ok())
                .filter(|path| path.is_file())
                .map(|path| (flag, path)),
        );
    }

    fn claim_stdout(&mut self, flag: &'static str, wanted: bool) -> Result {
        if wanted && (self.json || self.piped.is_some()) {
            let other = self.piped.unwrap_or("--json");
            return Err(Error::Usage(format!(
                "{flag} and {other} both need standard output; give {flag} a file"
            )));
        }
        self.piped = self.piped.or(wanted.then_some(flag));
        Ok(())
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
            let _ = writeln!(io::stderr(), "warning: {warning}");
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

    /// Whether anyone wants the whole result.
    pub(crate) fn wants_rows(&self) -> bool {
        self.wants_out() || self.caller.call.wants_columns
    }

    pub(crate) fn wants_out(&self) -> bool {
        self.out.is_some() || self.funnelled
    }

    /// Writes the whole result to `--out`, and hands it to a caller that wants it.
    pub(crate) fn write_rows<'c, const N: usize, I: Iterator<Item = [Cell<'c>; N]>>(
        &mut self,
        header: [&str; N],
        rows: impl Fn() -> I,
    ) -> Result {
        self.keep_rows(header, rows());
        self.write_out(|out| {
            write_row(out, &header.map(Cell::Text))?;
            Ok(rows().try_for_each(|row| write_row(out, &row))?)
        })
    }

    /// As [`Self::write_rows`], for a result of which each rank has a stretch.
    pub(crate) fn write_own_rows<'c, const N: usize, I: Iterator<Item = [Cell<'c>; N]>>(
        &mut self,
        header: [&str; N],
        rows: impl Fn() -> I,
    ) -> Result {
        if !self.funnelled {
            return self.write_rows(header, rows);
        }
        self.write_out(|out| Ok(write_row(out, &header.map(Cell::Text))?))?;
        let (count, mut rows) = (rows().count(), rows());
        self.write_stretch(count, |piece| {
            let mut text = Vec::new();
            rows.by_ref().take(piece.len()).try_for_each(|row| write_row(&mut text, &row))?;
            Ok(String::from_utf8_lossy(&text).into())
        })
    }

    /// Adds this rank's `count` rows to `--out`, after those of lower ranks if they share one file.
    /// `text` gives a piece of them. All ranks call it together, some for no rows.
    pub(crate) fn write_stretch(
        &mut self,
        count: usize,
        mut text: impl FnMut(Range<usize>) -> Result<String>,
    ) -> Result {
        const PIECE: usize = 1 << 15;
        let team = self.team();
        let rounds = team.gather(count.div_ceil(PIECE))?;
        let (before, all) = match self.funnelled {
            true => (rounds[..team.me()].iter().sum(), rounds.iter().sum()),
            false => (0, rounds.into_iter().max().unwrap_or(0)),
        };
        for round in 0..all {
            let row = |round: usize| (round.saturating_sub(before) * PIECE).min(count);
            let mut text = text(row(round)..row(round + 1))?;
            if self.funnelled {
                text = team.deal_lists([(0, text)].into_iter())?.concat().concat();
            }
            self.write_out(|out| Ok(out.write_all(text.as_bytes())?))?;
        }
        Ok(())
    }

    /// Hands the whole result to a caller that wants it.
    pub(crate) fn keep_rows<'c, const N: usize>(
        &self,
        header: [&str; N],
        rows: impl Iterator<Item = [Cell<'c>; N]>,
    ) {
        self.keep_columns(|| {
            let (len, mut rows) = (rows.size_hint().0, rows.peekable());
            let mut columns =
                rows.peek().unwrap_or(&[Cell::from(0u64); N]).map(|first| Column::like(first, len));
            rows.for_each(|row| columns.iter_mut().zip(row).for_each(|(column, cell)| column.push(cell)));
            header.map(String::from).into_iter().zip(columns).collect()
        });
    }

    pub(crate) fn keep_columns(&self, columns: impl FnOnce() -> Vec<(String, Column)>) {
        if let Some(outcome) = self.caller.outcome.as_ref().filter(|_| self.caller.call.wants_columns) {
            outcome.borrow_mut().columns = columns();
        }
    }

    pub(crate) fn is_piped_out(&self) -> bool {
        self.out.as_ref().is_some_and(Output::is_stdout)
    }

    /// Refuses to hand over more cells than fit in memory. A file takes them one by one.
    pub(crate) fn afford_cells(&self, sim: &Simulator, cells: f64) -> starcube::Result {
        if self.caller.call.wants_columns { sim.afford("the whole result", 16.0 * cells) } else { Ok(()) }
    }

    /// Writes `--out`, if it was given, in a form of the command's own.
    pub(crate) fn write_out(&mut self, write: impl FnOnce(&mut Output) -> Result) -> Result {
        self.out.as_mut().map_or(Ok(()), write)
    }

    /// Refuses to let an output replace the input at `path`.
    pub(crate) fn protect(&self, path: &Path) -> Result {
        match self.replaced.iter().find(|(_, file)| path.canonicalize().is_ok_and(|input| input == *file)) {
            Some((flag, _)) => {
                Err(Error::Usage(format!("{flag} would replace the input {path:?}; give it another file")))
            }
            None => Ok(()),
        }
    }

    /// Lets `--out` replace an input, since it loses nothing of it.
    pub(crate) fn allow_in_place(&mut self) {
        self.replaced.retain(|&(flag, _)| flag != "--out");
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
        Ok(Output::commit_all(files)?)
    }
}

/// Sets up a simulated run.
pub(crate) fn start<'a>(options: &RunOptions, caller: &'a Caller) -> Result<(Simulator, Console<'a>)> {
    let (mut sim, mut console) = options.setting.open(&options.output, caller)?;
    if options.audit || options.trace.is_some() {
        sim = sim.with_audit();
    }
    if let Some(path) = options.trace.as_ref().filter(|_| console.team().me() == 0) {
        let file = Output::create(path)?;
        console.replaces("--trace", Some(path));
        options.setting.conditions.protect(&console)?;
        console.protect(Path::new(&sim.network().to_string()))?;
        console.claim_stdout("--trace", file.is_stdout())?;
        if console.out.as_ref().is_some_and(|out| out.collides_with(&file)) {
            return Err(Error::Usage("--out and --trace name the same file; give each its own".into()));
        } else if console.extras.iter().any(|extra| extra.collides_with(&file)) {
            return Err(Error::Usage("--report and --trace name the same file; give each its own".into()));
        }
        sim = sim.with_trace(console.trace.insert(Arc::new(JsonLines::new(file))).clone());
    }
    Ok((sim, console))
}

/// The bytes that a job may take.
pub(crate) fn free_memory() -> u64 {
    // Each thread's first allocation reserves address space, which must be gone before we measure.
    rayon::broadcast(|_| std::hint::black_box(Box::new(0)));
    // Estimates leave out buffers and tables of a fixed size.
    starcube_io::memory::available().map_or(u64::MAX, |bytes| (bytes - bytes / 20).saturating_sub(8 << 20))
}
