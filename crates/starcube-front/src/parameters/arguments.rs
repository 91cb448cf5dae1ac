//! The values that a user gave for a job's parameters.

use super::{Parameter, Role, Shape, Value};
use crate::error::{Error, Result};
use crate::message::Part::{Mention, Name};
use crate::message::message;
use std::ffi::{OsStr, OsString};

/// Values by the names of their parameters, from which a request is read.
///
/// They keep their order and their text, since a sweep's table records that text, and a report repeats it.
#[derive(Clone, Debug)]
pub struct Arguments {
    job: &'static str,
    parameters: &'static [Parameter],
    given: Vec<(&'static Parameter, OsString)>,
}

impl Arguments {
    pub(crate) fn new(job: &'static str, parameters: &'static [Parameter]) -> Self {
        Self { job, parameters, given: Vec::new() }
    }

    /// The job that they are for.
    pub fn job(&self) -> &'static str {
        self.job
    }

    /// All that the job takes.
    pub fn parameters(&self) -> &'static [Parameter] {
        self.parameters
    }

    /// Gives a parameter a value, or one more. A switch is turned on, whatever the value.
    pub fn give(&mut self, name: &str, value: impl Into<OsString>) -> Result {
        self.given.push((self.parameter(name)?, value.into()));
        Ok(())
    }

    /// The same run, with no files to write. Its trace becomes the audit that a trace implies.
    pub(crate) fn without_files(mut self) -> Result<Self> {
        if self.has("trace") {
            self.give("audit", "true")?;
        }
        let parameters = self.parameters;
        let is_file =
            |name: &str| parameters.iter().any(|other| other.name == name && other.role == Role::Output);
        self.given
            .retain(|(parameter, _)| !is_file(parameter.name) && !parameter.requires.is_some_and(is_file));
        Ok(self)
    }

    pub(super) fn parameter(&self, name: &str) -> Result<&'static Parameter> {
        let found = self.parameters.iter().find(|parameter| parameter.name == name);
        found.ok_or_else(|| Error::usage(format!("{} takes no {name}", self.job)))
    }

    /// What was given, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&'static Parameter, &OsStr)> {
        self.given.iter().map(|(parameter, text)| (*parameter, text.as_os_str()))
    }

    pub(crate) fn texts(&self, name: &str) -> impl Iterator<Item = &OsStr> {
        self.iter().filter(move |(parameter, _)| parameter.name == name).map(|(_, text)| text)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.texts(name).next().is_some()
    }

    /// Enforces the rules on which parameters go together.
    pub(super) fn check_all(&self) -> Result {
        self.parameters.iter().try_for_each(|parameter| self.check(parameter))
    }

    fn check(&self, parameter: &Parameter) -> Result {
        let name = parameter.name;
        let alternatives = parameter.alternatives.iter().copied();
        let is_given = |other: &&str| self.has(other);
        if !self.has(name) && parameter.is_required {
            return Err(missing(parameter));
        }
        if !parameter.alternatives.is_empty() {
            let all = || [name].into_iter().chain(alternatives.clone());
            if all().filter(is_given).count() != 1 {
                let start = message!["give exactly one of ", Mention(name)];
                return Err(Error::Usage(
                    alternatives.fold(start, |list, other| list.and(", ").and(Mention(other))),
                ));
            }
        }
        if !self.has(name) {
            Ok(())
        } else if let Some(other) = parameter.conflicts.iter().copied().find(is_given) {
            Err(Error::Usage(message![Mention(name), " cannot be used with ", Mention(other)]))
        } else if let Some(other) = parameter.requires.filter(|other| !is_given(other)) {
            Err(Error::Usage(message![Mention(name), " needs ", Mention(other), " too"]))
        } else if parameter.shape == Shape::One && self.texts(name).count() > 1 {
            Err(Error::Usage(message![Mention(name), " takes one value"]))
        } else {
            Ok(())
        }
    }

    /// Those that were given, or else the default.
    pub(super) fn values<T: Value>(&self, parameter: &Parameter) -> Result<Vec<T>> {
        let default = parameter.default.filter(|_| !self.has(parameter.name)).map(OsStr::new);
        let items = self.texts(parameter.name).chain(default).flat_map(|text| match text.to_str() {
            Some(list) if parameter.shape == Shape::List => list.split(',').map(OsStr::new).collect(),
            _ => vec![text],
        });
        items.map(|text| value(parameter, text)).collect()
    }
}

fn value<T: Value>(parameter: &Parameter, text: &OsStr) -> Result<T> {
    let choices = &parameter.choices;
    let value = if choices.is_empty() || choices.iter().any(|&choice| text == choice) {
        T::parse_os(text).map_err(|why| parameter.expects.map_or(why, String::from))
    } else {
        Err(format!("use one of {}", choices.join(", ")))
    };
    value.map_err(|why| {
        let start = format!("invalid value '{}' for '", text.display());
        Error::Usage(message![start, Name(parameter.name), format!("' ({why})")])
    })
}

pub(super) fn missing(parameter: &Parameter) -> Error {
    Error::Usage(message![Mention(parameter.name), " is required"])
}
