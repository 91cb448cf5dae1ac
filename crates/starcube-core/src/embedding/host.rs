//! What a search for a good placement needs to know of a host. The `starcube` crate uses it.

use crate::network::{Family, Generators};
use crate::{Network, Node, Result};

/// For a cube, mesh or torus: each side, and whether it wraps.
pub fn grid(host: &Network) -> Option<Vec<(u32, bool)>> {
    match host.family() {
        Family::Cube(cube) => Some(vec![(2, false); cube.dimensions]),
        Family::Mesh(mesh) => Some(mesh.axes.iter().map(|axis| (axis.side as u32, axis.wraps)).collect()),
        _ => None,
    }
}

/// The distance between two nodes, if it can be had without a search.
pub fn distance(host: &Network) -> Result<Option<impl Fn(u32, u32) -> u32 + Sync>> {
    host.prepare("a placement")?;
    let known = match host.family() {
        Family::Permutations(net) => net.generators != Generators::Pancake,
        Family::Graph(_) => false,
        _ => true,
    };
    Ok(known.then_some(|a, b| host.topology().greedy_hops(Node::from(a), Node::from(b)) as u32))
}
