//! `starcube path`.

use crate::call::Caller;
use crate::error::{Error, Result};
use crate::options::{Conditions, OutputOptions, naming, networks};
use crate::rows::row;
use crate::summary::{Summary, count};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  starcube path star:5 @54321 @12345")]
pub(crate) struct Args {
    #[arg(help = networks())]
    net: String,
    /// A node's number, @ and its label, or its name in the network's file
    from: String,
    /// The same for the destination
    to: String,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    output: OutputOptions,
}

pub(super) fn run(args: &Args, caller: &Caller) -> Result {
    let (sim, mut console) = args.conditions.open(&args.net, &args.output, caller)?;
    let net = sim.network();
    let ends = naming(&console, |reader| Ok(reader.nodes(net, [&*args.from, &args.to])?))?;
    let from = ends[0];
    let to = ends[1];
    if let Some(end) = [from, to].into_iter().find(|&end| sim.faults().has_node(end)) {
        return Err(Error::Usage(format!("node {end} is faulty, so no path starts or ends there")));
    }
    let path =
        sim.path(from, to)?.ok_or_else(|| Error::Usage(format!("node {from} is cut off from node {to}")))?;
    Summary::afford(&sim, path.len())?;
    let labels = path.iter().map(|&node| net.label(node)).collect::<starcube::Result<Vec<_>>>()?;
    let rows = || path.iter().zip(&labels).enumerate();

    console.write_rows(["hop", "node", "label"], || {
        rows().map(|(hop, (&node, label))| row![hop, node, label.as_str()])
    })?;

    if let Some(page) = console.page() {
        page.path(&sim, &path);
    }

    let hops = path.len() as u64 - 1;
    let mut summary =
        Summary::new("path", format!("{} on {net}, from node {from} to node {to}", count(hops, "hop")));
    summary
        .field("net", net.to_string())
        .faults(&sim)
        .field("hops", hops)
        .field("path", &path[..])
        .field("labels", &labels[..]);
    summary.table(
        ["hop", "node", "label"],
        rows().map(|(hop, (node, label))| [hop.to_string(), node.to_string(), format!("@{label}")]),
    );
    console.finish(&summary)
}
