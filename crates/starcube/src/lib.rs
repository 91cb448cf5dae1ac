//! Parallel algorithms on interconnection networks, and what they cost, link by link.
//!
//! A [`Simulator`] names the network and its rules. A job runs on it, and returns an answer with
//! a [`Report`]:
//!
//! ```
//! use starcube::{Simulator, Sort, SortAlgo};
//!
//! let sim = Simulator::new("star:4".parse()?);
//! let sorted = Sort::new().algo(SortAlgo::MergeSplit).run(&sim, &[2.5, -1.0, 9.0, 2.5])?;
//! assert_eq!(sorted.order, [1, 0, 3, 2]);
//! assert_eq!(sorted.report.cost.steps, 65);
//! # Ok::<(), starcube::Error>(())
//! ```
//!
//! The algorithms themselves are in [`grid`], as functions of a [`Machine`] that your own can call.

pub mod grid;
mod jobs;
mod key;

pub use jobs::prefix::{Numbers, Op, Prefix, Prefixes};
pub use jobs::report::Report;
pub use jobs::select::{Select, Selected};
pub use jobs::sort::{Sort, SortAlgo, Sorted};
pub use key::{Key, random_keys};
pub use starcube_core::trace::Number;
pub use starcube_core::*;

/// The manual's Rust examples are tests too.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Manual;
