//! Output files that appear whole or not at all.
//!
//! ```
//! use std::io::Write;
//! use starcube_io::output::Output;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("sorted.csv");
//! let mut out = Output::create(&path)?;
//! writeln!(out, "value")?;
//! assert!(!path.exists());
//! out.commit()?;
//! assert_eq!(std::fs::read_to_string(&path)?, "value\n");
//! # Ok::<(), starcube_io::Error>(())
//! ```

mod pending;
mod target;
mod terminal;

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, failed, path_name};
use pending::Pending;
pub use pending::discard_all;
use target::Target;

/// A buffered writer whose file takes its place only on [`commit`](Self::commit).
///
/// Dropped before that, it leaves no trace, and an existing file stays as it was. Standard output,
/// devices and pipes cannot be replaced, so they are written directly. Write errors name the file.
/// A terminal gets control characters as escapes, apart from tabs and line feeds.
#[derive(Debug)]
#[must_use = "the file appears only on `commit`"]
pub struct Output {
    name: String,
    writer: BufWriter<Sink>,
    pending: Option<Pending>,
    /// A write that failed left a gap, even if the caller went on.
    failure: Option<io::Error>,
}

impl Output {
    /// Opens an output at `path`, or standard output if `path` is `-`.
    ///
    /// Call it before a long run: an unusable path fails here. Symbolic links are followed. A new
    /// file gets the usual permissions, and an existing one keeps its own.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = if path.as_os_str() == "-" { "standard output".to_owned() } else { path_name(path) };
        let (sink, pending) = open(path).map_err(|error| unusable(&name, &error))?;
        Ok(Self { name, writer: BufWriter::with_capacity(1 << 16, sink), pending, failure: None })
    }

    /// Whether this is standard output, as `-` or under a name such as `/dev/stdout`.
    pub fn is_stdout(&self) -> bool {
        matches!(self.writer.get_ref(), Sink::Stdout)
    }

    /// Whether committing both outputs would put them in the same file, so that one is lost.
    pub fn collides_with(&self, other: &Self) -> bool {
        match (&self.pending, &other.pending) {
            (Some(one), Some(other)) => one.destination() == other.destination(),
            _ => self.is_stdout() && other.is_stdout(),
        }
    }

    /// Writes everything to the disk and moves the file into place.
    pub fn commit(self) -> Result<()> {
        Self::commit_all([self])
    }

    /// Commits the outputs of one run. All are on the disk before the first is moved into place,
    /// so a full disk leaves every existing file as it was.
    pub fn commit_all(outputs: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut outputs: Vec<Self> = outputs.into_iter().collect();
        for output in &mut outputs {
            output.sync()?;
        }
        for Self { name, writer, pending, .. } in outputs {
            drop(writer);
            if let Some(pending) = pending {
                pending.rename().map_err(|error| failed("write", &name, &error))?;
            }
        }
        Ok(())
    }

    /// Gives the file that a commit would replace a hidden name, which it returns.
    #[doc(hidden)]
    pub fn set_old_aside(&self) -> io::Result<Option<PathBuf>> {
        self.pending
            .as_ref()
            .map_or(Ok(None), Pending::set_old_aside)
            .map_err(|error| failed("write", &self.name, &error))
    }

    /// Writes everything to the disk, so that a commit has only to move the file.
    pub fn sync(&mut self) -> io::Result<()> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        self.flush()?;
        match self.writer.get_ref() {
            Sink::File(file) if self.pending.is_some() => file.sync_data().map_err(|error| self.fail(error)),
            _ => Ok(()),
        }
    }

    #[cold]
    fn fail(&mut self, error: io::Error) -> io::Error {
        if error.kind() != ErrorKind::Interrupted {
            self.failure = Some(failed("write", &self.name, &error));
        }
        failed("write", &self.name, &error)
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.fail(error))
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes).map_err(|error| self.fail(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.fail(error))
    }
}

#[derive(Debug)]
enum Sink {
    Stdout,
    File(File),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout => terminal::write(&mut io::stdout(), bytes),
            Self::File(file) => terminal::write(file, bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout => io::stdout().flush(),
            Self::File(file) => file.flush(),
        }
    }
}

fn open(path: &Path) -> io::Result<(Sink, Option<Pending>)> {
    Ok(match Target::find(path)? {
        Target::Stdout => (Sink::Stdout, None),
        Target::Stream => (Sink::File(File::options().append(true).open(path)?), None),
        Target::File { path, existing } => {
            let (file, pending) = Pending::create(path, existing.as_ref())?;
            (Sink::File(file), Some(pending))
        }
    })
}

fn unusable(name: &str, error: &io::Error) -> Error {
    let problem = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::OutOfMemory => {
            return failed("write", name, error).into();
        }
        ErrorKind::NotFound => "its folder does not exist; create it or choose another path".to_owned(),
        ErrorKind::NotADirectory => "a part of the path is not a folder; choose another path".to_owned(),
        ErrorKind::IsADirectory => "the path names a folder; add a file name".to_owned(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "the file or its folder is not writable; choose another path".to_owned()
        }
        _ => format!("{error}; choose another path"),
    };
    Error::OutputPath { file: name.to_owned(), problem }
}
