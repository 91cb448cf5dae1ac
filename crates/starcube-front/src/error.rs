//! Why a request failed.

use crate::message::Part::Mention;
use crate::message::{Message, message};
use crate::text::count;
use starcube_io::Flags;
use std::{fmt, io};

/// A result whose error is an [`Error`].
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a request failed. A front end shows its [`message`](Self::message).
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The arguments make no sense.
    Usage(Message),
    /// The work was done, and its outcome is a failure.
    Failed(String),
    /// The job was refused or stopped.
    Run(#[from] starcube::Error),
    /// A file could not be read or written.
    File(#[from] starcube_io::Error),
    /// The system refused the threads.
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// So many threads would not fit under the limit on memory.
    NoRoomForThreads(usize),
}

impl Error {
    /// The arguments make no sense, for this reason.
    pub fn usage(message: impl Into<Message>) -> Self {
        Self::Usage(message.into())
    }

    /// The cause and the way out.
    pub fn message(&self) -> Message {
        match self {
            Self::Usage(message) => message.clone(),
            Self::Failed(text) => text.into(),
            Self::Run(error) => error.to_string().into(),
            Self::File(error) => error.to_string().into(),
            Self::Threads(error) => {
                message![format!("cannot start the threads: {error}; try fewer with "), Mention("threads")]
            }
            Self::NoRoomForThreads(threads) => message![
                format!("too little memory is left to start {}; ", count(*threads as u64, "thread")),
                "raise `ulimit -v` or `ulimit -d`, or lower ",
                Mention("threads"),
            ],
        }
    }

    /// Whether the request was at fault.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Usage(_) | Self::NoRoomForThreads(_) => true,
            Self::Run(error) => error.is_bad_input(),
            Self::File(error) => error.is_bad_input(),
            Self::Failed(_) | Self::Threads(_) => false,
        }
    }

    /// Whether the reader of an output went away, as `head` does.
    pub fn is_broken_pipe(&self) -> bool {
        match self {
            Self::File(error) => error.is_broken_pipe(),
            Self::Run(starcube::Error::Trace(error)) => error.kind() == io::ErrorKind::BrokenPipe,
            _ => false,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message().spelled(&Flags))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::File(error.into())
    }
}
