//! Naming a network, by a spec or by a file.

use super::named;
use crate::console::Console;
use crate::error::{Error, Result};
use clap::Args;
use starcube::Network;
use starcube_io::graph::{self, Format};
use starcube_io::source::Source;
use starcube_io::table::Options;
use std::path::Path;

/// Every way to name a network.
pub(crate) fn networks() -> String {
    format!("{} or a graph file", starcube_net::families::syntax())
}

/// The flags of every command that reads a network.
#[derive(Args)]
pub(crate) struct Reading {
    /// The format of a network's file, or of a guest's and a host's, as in metis,gml [default: told from its name and content]
    #[arg(long, value_delimiter = ',', value_parser = named(Format::ALL, Format::name))]
    pub(crate) format: Vec<Format>,
}

impl Reading {
    /// The network that `text` names.
    pub(crate) fn network(&self, text: &str, console: &Console) -> Result<Network> {
        Self::read(text, self.format.first(), console)
    }

    /// A guest and a host. One format serves both.
    pub(crate) fn pair(&self, guest: &str, host: &str, console: &Console) -> Result<(Network, Network)> {
        Ok((self.network(guest, console)?, Self::read(host, self.format.last(), console)?))
    }

    fn read(text: &str, format: Option<&Format>, console: &Console) -> Result<Network> {
        if let Some(net) = console.caller.call.networks.iter().find(|net| net.to_string() == text) {
            return Ok(net.clone());
        }
        let path = Path::new(text);
        match text.parse::<Network>() {
            Ok(net) => return Ok(net),
            Err(_) if text == "-" || path.exists() => console.protect(path)?,
            Err(error) if text.contains(':') => return Err(error.into()),
            Err(_) => {
                return Err(Error::Usage(format!("{text:?} is no network and no file; use {}", networks())));
            }
        }
        let file = graph::read(open(path)?, format.copied())?;
        file.notes.iter().for_each(|note| console.warn(note));
        // Labels keep the file's own numbering.
        let names = if file.names.is_empty() && file.base > 0 {
            (0..u64::from(file.nodes)).map(|node| (node + file.base).to_string()).collect()
        } else {
            file.names
        };
        Ok(Network::from_edges(text, file.nodes, file.edges, names)?)
    }
}

/// Opens a file that names nodes. Parsed, it takes some ten times the room of its text.
pub(crate) fn open(path: &Path) -> Result<Source> {
    Ok(Source::open(path, Options::default().byte_limit / 8)?)
}
