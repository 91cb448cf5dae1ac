//! Errors and warnings that name parameters, which each front end spells its own way.

use starcube_io::{Spelling, printable};

/// One line for the user.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

/// A piece of a [`Message`]. A parameter has the name of its field, as in `link_faults`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// The same in every front end.
    Text(String),
    /// A parameter's bare name.
    Name(&'static str),
    /// A parameter, as one would give it.
    Mention(&'static str),
    /// A parameter with a value.
    Setting(&'static str, String),
}

/// Joins texts, [`Part`]s and other messages.
macro_rules! message {
    ($($part:expr),* $(,)?) => { $crate::message::Message::default()$(.and($part))* };
}
pub(crate) use message;

impl Message {
    pub(crate) fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// Its pieces, in order.
    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    /// The line in one front end's terms. Names from files are safe to show in it.
    pub fn spelled(&self, spelling: &dyn Spelling) -> String {
        let spell = |part: &Part| match part {
            Part::Text(text) => printable(text),
            Part::Name(parameter) => spelling.name(parameter),
            Part::Mention(parameter) => spelling.mention(parameter),
            Part::Setting(parameter, value) => spelling.setting(parameter, value),
        };
        self.0.iter().map(spell).collect()
    }
}

impl From<Part> for Message {
    fn from(part: Part) -> Self {
        Self(vec![part])
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Part::Text(text).into()
    }
}

impl<T: AsRef<str> + ?Sized> From<&T> for Message {
    fn from(text: &T) -> Self {
        text.as_ref().to_owned().into()
    }
}
