//! One account of what went wrong, the same on every rank.

use std::fmt;

/// A rank's error: its message, and whether the input was at fault.
pub(crate) type Complaint = (String, bool);

/// Why a run stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The lowest rank that failed, unless every rank failed alike.
    pub rank: Option<usize>,
    /// That rank's error.
    pub message: String,
    /// Whether the request was at fault, rather than the algorithm or the host.
    pub is_bad_input: bool,
}

impl Failure {
    /// Given each rank's complaint. A rank that was only stopped by another has none.
    pub(crate) fn of(complaints: &[Option<Complaint>]) -> Self {
        let alike = complaints.iter().all(|complaint| *complaint == complaints[0]);
        let first =
            complaints.iter().enumerate().find_map(|(rank, complaint)| Some((rank, complaint.clone()?)));
        let (rank, (message, is_bad_input)) =
            first.unwrap_or((0, (starcube::Error::Cancelled.to_string(), false)));
        Self { rank: (!alike).then_some(rank), message, is_bad_input }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rank {
            Some(rank) => write!(f, "rank {rank}: {}", self.message),
            None => write!(f, "every rank: {}", self.message),
        }
    }
}

impl std::error::Error for Failure {}
