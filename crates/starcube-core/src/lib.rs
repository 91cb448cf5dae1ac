//! Interconnection networks, and the machine that moves data over their links.
//!
//! This is the trusted half of `starcube`: the only code that sees more than one node's data.
//! It is no public interface of its own. Programs should depend on the `starcube` crate, which
//! re-exports the stable part beside the algorithms.

mod bits;
mod cost;
mod distance;
mod embedding;
mod error;
mod faults;
mod hash;
mod machine;
mod meter;
mod network;
mod parallel;
mod program;
mod progress;
mod random;
pub mod ranks;
pub mod reserve;
mod router;
mod search;
mod simd;
mod simulator;
pub mod trace;
pub mod traffic;
mod view;
mod wire;

pub use cost::{Cost, Ledger, Phase};
pub use distance::Census;
pub use embedding::{Bounds, Embedding, Map, Metrics, PathRule, host, pack};
pub use error::{Error, Result};
pub use faults::Faults;
pub use machine::{Field, Machine, Packet, Pass, Routing, Scan};
pub use meter::{LinkLoad, LinkLoads};
pub use network::{Label, Network, Node};
pub use program::{Finished, Program, Turn};
pub use progress::Progress;
pub use random::Random;
pub use search::{Case, FaultSearch, Findings};
pub use simulator::{Ports, Simulator};
pub use view::{Dir, View};
