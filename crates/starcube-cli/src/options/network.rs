//! Naming a network, by a spec or by a file.

use super::named;
use crate::console::Console;
use crate::error::{Error, Result};
use clap::Args;
use starcube::{Network, Pattern};
use starcube_io::graph::{self, Format, GraphFile};
use starcube_io::nodes::Reader;
use starcube_io::source::Source;
use starcube_io::table::Options;
use std::path::Path;

pub(crate) const NETWORKS: &str = "star:N, pancake:N, bubble:N, cube:D, mesh:AxBx..., torus:AxBx..., ring:N, nkstar:N,K, \
                                   ccc:D, cayley:PERM,... or a graph file";

type Parser = fn(Source, Option<Format>) -> starcube_io::Result<GraphFile>;

/// The flags of every command that reads a network.
#[derive(Args)]
pub(crate) struct Reading {
    /// The format of a network's file, or of a guest's and a host's, as in metis,gml [default: told from its name and content]
    #[arg(long, value_delimiter = ',', value_parser = named(Format::ALL, Format::name))]
    pub(crate) format: Vec<Format>,
}

impl Reading {
    /// The network that `text` names, for work that uses only its links.
    pub(crate) fn network(&self, text: &str, console: &Console) -> Result<Network> {
        Self::read(text, self.format.first(), graph::read_links, console)
    }

    /// The network that `text` names, for work that uses its weights.
    pub(crate) fn weighted(&self, text: &str, console: &Console) -> Result<Network> {
        Self::read(text, self.format.first(), graph::read, console)
    }

    /// A guest and a host. One format serves both.
    pub(crate) fn pair(&self, guest: &str, host: &str, console: &Console) -> Result<(Network, Network)> {
        Ok((
            self.weighted(guest, console)?,
            Self::read(host, self.format.last(), graph::read_links, console)?,
        ))
    }

    fn read(text: &str, format: Option<&Format>, read: Parser, console: &Console) -> Result<Network> {
        if let Some(net) = console.caller.call.networks.iter().find(|net| net.to_string() == text) {
            return Ok(net.clone());
        }
        let path = Path::new(text);
        match text.parse::<Network>() {
            Ok(net) => return Ok(net),
            Err(_) if text == "-" || path.exists() => console.protect(path)?,
            Err(error) if text.contains(':') => return Err(error.into()),
            Err(_) => {
                return Err(Error::Usage(format!("{text:?} is no network and no file; use {NETWORKS}")));
            }
        }
        // A graph's reader accounts for its own memory, which may be far less than that of the text.
        let file = read(Source::open(path, Options::default().byte_limit)?, format.copied())?;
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

/// Reads nodes that every rank is given, and shows the reader's warnings.
pub(crate) fn naming<T>(console: &Console, read: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
    let mut reader = Reader::default();
    let found = read(&mut reader)?;
    reader.warnings().iter().for_each(|warning| console.warn(warning));
    Ok(found)
}

/// The pattern that `text` names. A hot spot's nodes are named as in any other flag.
pub(crate) fn pattern(text: &str, net: &Network, console: &Console) -> Result<Pattern> {
    match text.strip_prefix("hotspot:") {
        Some(nodes) => naming(console, |reader| Ok(Pattern::Hotspot(reader.nodes(net, nodes.split(','))?))),
        None => Ok(Pattern::parse(text, net)?),
    }
}
