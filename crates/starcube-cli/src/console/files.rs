//! Opening a command's files, so that none replaces an input or another.

use super::Console;
use crate::error::{Error, Result};
use starcube_core::ranks::Team;
use starcube_io::output::Output;
use starcube_io::trace::JsonLines;
use std::path::Path;
use std::sync::Arc;

impl Console<'_> {
    /// Opens another file of results, and returns its handle for [`Self::extra`].
    pub(crate) fn add(&mut self, flag: &'static str, path: &Path) -> Result<usize> {
        let file = self.create(flag, path)?;
        self.extras.push(file);
        Ok(self.extras.len() - 1)
    }

    /// Opens the file of `--trace`.
    pub(crate) fn add_trace(&mut self, path: &Path) -> Result<Arc<JsonLines<Output>>> {
        let file = self.create("--trace", path)?;
        Ok(self.trace.insert(Arc::new(JsonLines::new(file))).clone())
    }

    fn create(&mut self, flag: &'static str, path: &Path) -> Result<Output> {
        let file = create_text(flag, path)?;
        self.claim_stdout(flag, file.is_stdout())?;
        if self.out.iter().chain(&self.extras).any(|other| other.collides_with(&file)) {
            return Err(Error::Usage(format!(
                "{flag} names the same file as another output; give each its own"
            )));
        }
        self.replaces(flag, Some(path));
        Ok(file)
    }

    pub(crate) fn extra(&mut self, handle: usize) -> &mut Output {
        &mut self.extras[handle]
    }

    pub(super) fn replaces(&mut self, flag: &'static str, path: Option<&Path>) {
        self.replaced.extend(
            path.and_then(|path| path.canonicalize().ok())
                .filter(|path| path.is_file())
                .map(|path| (flag, path)),
        );
    }

    pub(super) fn claim_stdout(&mut self, flag: &'static str, wanted: bool) -> Result {
        if wanted && (self.json || self.piped.is_some()) {
            let other = self.piped.unwrap_or("--json");
            return Err(Error::Usage(format!(
                "{flag} and {other} both need standard output; give {flag} a file"
            )));
        }
        self.piped = self.piped.or(wanted.then_some(flag));
        Ok(())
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
}

/// Every output is plain text, so a name that promises otherwise would give a file that nothing opens.
pub(super) fn create_text(flag: &str, path: &Path) -> Result<Output> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let problem = match extension.as_str() {
        "gz" | "bz2" | "xz" | "zst" | "zip" => "does not compress; give it a plain file, or - and a pipe",
        "xlsx" | "xls" | "ods" => "writes no workbooks; spreadsheets open the .csv that --out writes",
        _ => return Ok(Output::create(path)?),
    };
    Err(Error::Usage(format!("{flag} {problem}")))
}

/// Commits each rank's files, of which the first is its part of `--out`. If a rank dies meanwhile, old and
/// new parts must not pass for one result. Nor may the old be lost, since they may have been the input.
pub(super) fn commit_parts(files: Vec<Output>, team: Team) -> Result {
    let old = files[0].set_old_aside()?;
    team.gather(())?;
    Output::commit_all(files)?;
    team.gather(())?;
    Ok(old.map_or(Ok(()), std::fs::remove_file)?)
}
