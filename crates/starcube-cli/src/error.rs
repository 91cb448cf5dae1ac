//! Why a command failed, and so which status it exits with.

use std::io;

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Failed(String),
    #[error(transparent)]
    Run(#[from] starcube::Error),
    #[error(transparent)]
    File(#[from] starcube_io::Error),
    #[error("cannot start the threads: {0}; try fewer with --threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Error {
    pub(crate) fn is_bad_input(&self) -> bool {
        match self {
            Self::Usage(_) => true,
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
