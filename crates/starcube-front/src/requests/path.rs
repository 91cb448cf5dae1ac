//! The `path` request.

use crate::caller::Call;
use crate::error::{Error, Result};
use crate::job::Request;
use crate::options::{Conditions, naming_in, networks};
use crate::parameters::{Role, parameters};
use crate::rows::row;
use crate::session::{Outcome, OutputOptions};
use crate::summary::Summary;
use crate::text::count;

parameters! {
    /// Give a route between two nodes
    pub struct PathRequest {
        net: String => positional().role(Role::Network).help(networks()),
        /// A node's number, @ and its label, or its name in the network's file
        from: String => positional(),
        /// The same for the destination
        to: String => positional(),
        conditions: Conditions,
        output: OutputOptions,
    }
}

impl Request for PathRequest {
    const NAME: &str = "path";
    const EXAMPLE: &str = "star:5 @54321 @12345";

    type Answer = Vec<starcube::Node>;

    fn run(&self, call: &Call) -> Result<Outcome<Self::Answer>> {
        let (sim, mut session) = self.conditions.open(&self.net, &self.output, call)?;
        let net = sim.network();
        let ends = naming_in(net, &session, |reader| Ok(reader.nodes(net, [&*self.from, &self.to])?))?;
        let from = ends[0];
        let to = ends[1];
        if let Some(end) = [from, to].into_iter().find(|&end| sim.faults().has_node(end)) {
            return Err(Error::usage(format!("node {end} is faulty, so no path starts or ends there")));
        }
        let path = sim
            .path(from, to)?
            .ok_or_else(|| Error::usage(format!("node {from} is cut off from node {to}")))?;
        Summary::afford(&sim, path.len())?;
        let labels = path.iter().map(|&node| net.label(node)).collect::<starcube::Result<Vec<_>>>()?;
        let rows = || path.iter().zip(&labels).enumerate();

        session.write_rows(["hop", "node", "label"], || {
            rows().map(|(hop, (&node, label))| row![hop, node, label.as_str()])
        })?;

        if let Some(page) = session.page() {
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
        session.finish(summary, path)
    }
}
