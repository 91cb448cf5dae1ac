//! `starcube export`.

use crate::call::Caller;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::options::{OutputOptions, Reading, named, networks};
use crate::rows::row;
use crate::summary::{Summary, count};
use starcube_io::graph::{self, Format};
use starcube_net::NetworkExt;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  starcube export star:4 --out star.graphml")]
pub(crate) struct Args {
    #[arg(help = networks())]
    net: String,
    /// The format to write [default: by the name of --out, or else an edge list]
    #[arg(long, value_parser = named(Format::WRITABLE, Format::name))]
    to: Option<Format>,
    /// The file to write; - is standard output [default: -]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Show no warnings, and no summary on standard error
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    // A program that names no file wants only the edges.
    let out = args.out.clone().or((!caller.is_program()).then(|| "-".into()));
    let path = out.clone().unwrap_or_default();
    let mut console =
        Console::open(&OutputOptions { json: false, out, report: None, quiet: args.quiet }, caller)?;
    let net = args.reading.weighted(&args.net, &console)?;
    // With no file to read, --format can only mean the one to write.
    let format = args
        .to
        .or(args.reading.format.first().copied().filter(|_| !net.topology().is_listed()))
        .or(Format::of_path(&path))
        .unwrap_or(Format::EdgeList);
    if !Format::WRITABLE.contains(&format) {
        let choices: Vec<_> = Format::WRITABLE.iter().map(|format| format.name()).collect();
        return Err(Error::Usage(format!(
            "{} cannot be written; give --to one of {}",
            format.name(),
            choices.join(", ")
        )));
    }
    if let Some(warning) = graph::export_warning(&net, format) {
        console.warn(&warning);
    }
    let nodes = net.nodes();
    let edges = net.edges() as u64;
    console.afford_cells(&console.simulator(net.clone()), 3.0 * edges as f64)?;
    let above =
        |a| net.weighted_neighbors(a).filter(move |&(b, _)| a < b).map(move |(b, weight)| row![a, b, weight]);
    console.keep_rows(["from", "to", "weight"], (0..nodes).flat_map(above));
    console.write_out(|out| Ok(graph::export(&net, format, out)?))?;
    let title = format!("{net} as {}: {}, {}", format.name(), count(nodes, "node"), count(edges, "edge"));
    console.finish(
        Summary::new("export", title)
            .field("net", net.to_string())
            .field("nodes", nodes)
            .field("edges", edges),
    )
}
