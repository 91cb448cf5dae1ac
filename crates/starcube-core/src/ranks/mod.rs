//! Sharing one simulation between processes, called ranks.
//!
//! Each rank holds a range of the nodes, and all run the same algorithm. Only the machine, the router
//! and the program engine know of the others: they hand over whatever crosses to another rank's node.
//! None of this is simulated communication, and none of it changes a result.

mod domain;
mod parts;
mod team;

pub(crate) use domain::Domain;
pub use parts::Parts;
pub use team::Team;

use starcube_net::Result;
use std::ops::Range;

/// Node numbers stay below 2 to this power, which takes in `star:13`.
pub const NODE_BITS: u32 = 36;

/// How ranks reach one another.
pub trait Transport: Send + Sync {
    /// This rank, from 0.
    fn rank(&self) -> usize;

    /// How many there are.
    fn ranks(&self) -> usize;

    /// Gives each rank of `group` its message, and returns the message from each. All of them call it.
    /// It fails with [`Error::Cancelled`](starcube_net::Error::Cancelled) if one has stopped.
    fn all_to_all(&self, group: Range<usize>, messages: Vec<Vec<u64>>) -> Result<Vec<Vec<u64>>>;
}
