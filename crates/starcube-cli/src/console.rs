//! What the command prints, and how it spells parameters.

use crate::progress;
use starcube::Progress;
use starcube_front::{Console, Message, Parameter, Shape, Stream, Summary};
use starcube_io::Spelling;
use std::io::{self, Write};

/// A job's parameters as its help shows them: `--link-faults`, or `FILE` for one that has no flag.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flags(pub(crate) &'static [Parameter]);

impl Spelling for Flags {
    fn name(&self, name: &str) -> String {
        match self.0.iter().find(|parameter| parameter.name == name) {
            Some(parameter) if parameter.is_positional && parameter.shape != Shape::Axis => {
                parameter.placeholder.clone()
            }
            _ => starcube_io::Flags.name(name),
        }
    }
}

/// Standard output and standard error.
pub(crate) struct Terminal(pub(crate) Flags);

impl Console for Terminal {
    fn warn(&self, warning: &Message) {
        // A closed standard error is no reason to lose the run.
        let _ = writeln!(io::stderr(), "warning: {}", warning.spelled(&self.0));
    }

    fn watch(&self, progress: &Progress, name: &str, work: &mut dyn FnMut()) {
        progress::watch(progress, name, work);
    }

    fn show(&self, summary: &Summary, stream: Stream) -> io::Result<()> {
        let mut text = Vec::new();
        match stream {
            Stream::Json => summary.write_json(&mut text)?,
            Stream::Text | Stream::Aside => write!(text, "{summary}")?,
        }
        let printed = match stream {
            Stream::Aside => io::stderr().write_all(&text),
            Stream::Text | Stream::Json => io::stdout().write_all(&text).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot write standard output: {error}"))
            }),
        };
        // A reader such as `head` may leave before the end.
        printed.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
    }
}
