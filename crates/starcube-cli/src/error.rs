//! Why a command failed, and so which status it exits with.

use crate::summary::count;
use starcube_io::printable;
use std::io;

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// Why a command failed. Each message is one line, in which names from files are safe to show.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The arguments make no sense.
    #[error("{}", printable(.0))]
    Usage(String),
    /// The work was done, and its outcome is a failure.
    #[error("{}", printable(.0))]
    Failed(String),
    /// The job was refused or stopped.
    #[error("{}", printable(&.0.to_string()))]
    Run(#[from] starcube::Error),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] starcube_io::Error),
    /// The system refused the threads.
    #[error("cannot start the threads: {0}; try fewer with --threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// So many threads would not fit under the limit on memory.
    #[error("too little memory is left to start {}; raise `ulimit -v` or `ulimit -d`, or lower --threads", count(*.0 as u64, "thread"))]
    NoRoomForThreads(usize),
}

impl Error {
    /// Whether the request was at fault.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Usage(_) | Self::NoRoomForThreads(_) => true,
            Self::Run(error) => error.is_bad_input(),
            Self::File(error) => error.is_bad_input(),
            Self::Failed(_) | Self::Threads(_) => false,
        }
    }

    pub(crate) fn is_broken_pipe(&self) -> bool {
        match self {
            Self::File(error) => error.is_broken_pipe(),
            Self::Run(starcube::Error::Trace(error)) => error.kind() == io::ErrorKind::BrokenPipe,
            _ => false,
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::File(error.into())
    }
}

impl From<clap::Error> for Error {
    /// Keeps clap's cause, choices and tip, on one line like every other error.
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let lines =
            text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let words: Vec<_> =
            lines.flat_map(str::split_whitespace).skip_while(|&word| word == "error:").collect();
        Self::Usage(format!("{}; see --help", words.join(" ")))
    }
}
