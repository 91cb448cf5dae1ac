//! How packets find their way, in the few instructions that the router's inner loop can afford.

pub(crate) mod detours;
pub(crate) mod grid;
pub(crate) mod listed;
pub(crate) mod permutations;

use crate::Node;
use crate::ranks::Mail;

/// How a packet finds its way. Ports are the network's own.
pub(crate) trait Steering: Sync {
    /// What a packet carries for the purpose.
    type Route: Mail + Send;

    fn ports(&self) -> usize;

    /// The route between two different nodes.
    fn plan(&self, from: Node, to: Node) -> Self::Route;

    /// The port to leave by.
    fn port(&self, route: &Self::Route) -> usize;

    /// The node beyond that port.
    fn across(&self, at: Node, route: &Self::Route, port: usize) -> Node;

    /// A number below [`Self::ports`] that tells this link from the others into `to`. It breaks ties.
    #[inline(always)]
    fn entrance(&self, _from: Node, port: usize, _to: Node) -> usize {
        port
    }

    /// Notes that the packet reached `at` through `port`. Returns whether the route ends there.
    fn advance(&self, at: Node, route: &mut Self::Route, port: usize) -> bool;
}

/// Evaluates `$body` with the greedy steering for a network. Given `Some(axes)`, it steers in the first
/// block of that many axes; blocks are alike, so it serves for any of them.
macro_rules! with_steering {
    ($net:expr, $axes:expr, |$steering:ident| $body:expr) => {{
        use $crate::network::{Family, Generators};
        use $crate::router::steering::{grid, listed, permutations};
        let axes: Option<usize> = $axes;
        match $net.family() {
            Family::Permutations(star) if star.generators == Generators::Star => {
                let symbols = axes.map_or(star.n, |axes| axes + 1);
                let $steering = &permutations::StarSteering { tables: star.tables(), symbols };
                $body
            }
            Family::Permutations(network) => {
                let $steering = &permutations::SortingSteering(network);
                $body
            }
            Family::Cube(cube) => {
                let $steering = &grid::CubeSteering { dimensions: axes.unwrap_or(cube.dimensions) };
                $body
            }
            Family::Symmetric(_) | Family::Graph(_) => {
                let $steering = &listed::ListedSteering($net);
                $body
            }
            Family::Mesh(mesh) => {
                let $steering = &grid::MeshSteering { mesh };
                $body
            }
        }
    }};
}
pub(crate) use with_steering;
