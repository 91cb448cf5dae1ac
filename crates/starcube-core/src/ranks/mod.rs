//! Sharing one simulation between processes, called ranks.
//!
//! Each rank holds a range of the nodes, and all run the same algorithm. Only the machine, the router
//! and the program engine know of the others: they hand over whatever crosses to another rank's node.
//! None of this is simulated communication, and none of it changes a result.

mod mail;
mod parts;
mod share;
mod spread;
mod team;

pub use mail::Mail;
pub use parts::Parts;
pub(crate) use share::NODE_BITS;
pub(crate) use spread::Spread;
pub use team::Team;

use crate::Result;
use std::ops::Range;

/// How ranks reach one another.
pub trait Transport: Send + Sync {
    /// This rank, from 0.
    fn rank(&self) -> usize;

    /// How many there are.
    fn ranks(&self) -> usize;

    /// Gives each rank of `group` its letter, and returns the letter from each. All of them call it.
    /// It fails with [`Error::Cancelled`](crate::Error::Cancelled) if one has stopped.
    fn all_to_all(&self, group: Range<usize>, letters: Vec<Vec<u64>>) -> Result<Vec<Vec<u64>>>;
}
