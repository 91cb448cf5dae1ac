//! How a message writes a parameter that the user could set.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

/// One front end's way to write parameters. Each has the name of its field, as in `skip_rows`.
///
/// A reader's errors and warnings say which parameter is the way out. They use [`Flags`], unless
/// [`Options::spelling`](crate::table::Options::spelling) or
/// [`Source::with_spelling`](crate::source::Source::with_spelling) says otherwise.
pub trait Spelling: Debug + Send + Sync + RefUnwindSafe {
    /// The parameter's bare name.
    fn name(&self, parameter: &str) -> String;

    /// The parameter, as one would give it.
    fn mention(&self, parameter: &str) -> String {
        self.name(parameter)
    }

    /// The parameter with a value.
    fn setting(&self, parameter: &str, value: &str) -> String {
        format!("{} {value}", self.name(parameter))
    }
}

/// The command's spelling, as in `--skip-rows 2`.
#[derive(Clone, Copy, Debug)]
pub struct Flags;

impl Spelling for Flags {
    fn name(&self, parameter: &str) -> String {
        format!("--{}", parameter.replace('_', "-"))
    }
}
