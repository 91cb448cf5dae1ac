//! Greedy routing for each family, in the few instructions that the router's inner loop can afford.

use crate::network::{Mesh, StarTables, packed};

/// How a packet finds its way. Ports are the network's own.
pub(crate) trait Steering: Sync {
    /// What a packet carries for the purpose.
    type Route: Send;

    fn ports(&self) -> usize;

    /// The route between two different nodes.
    fn plan(&self, from: u32, to: u32) -> Self::Route;

    /// The port to leave by.
    fn port(&self, at: u32, route: &Self::Route) -> usize;

    /// The node beyond that port.
    fn across(&self, at: u32, route: &Self::Route, port: usize) -> u32;

    /// Notes that the packet reached `at` through `port`. Returns whether the route ends there.
    fn advance(&self, at: u32, route: &mut Self::Route, port: usize) -> bool;
}

/// Evaluates `$body` with the steering for the first block of `$axes` axes in a network's grid.
/// Blocks are alike, so it serves for any of them.
macro_rules! with_steering {
    ($net:expr, $axes:expr, |$steering:ident| $body:expr) => {{
        use $crate::network::Family;
        use $crate::router::{CubeSteering, MeshSteering, StarSteering};
        match $net.family() {
            Family::Permutations(star) => {
                let $steering = &StarSteering { tables: star.star_tables(), symbols: $axes + 1 };
                $body
            }
            Family::Cube(_) => {
                let $steering = &CubeSteering { dimensions: $axes };
                $body
            }
            Family::Mesh(mesh) => {
                let $steering = &MeshSteering { mesh };
                $body
            }
        }
    }};
}
pub(crate) use with_steering;

/// Sends the first symbol home or, if it is home, swaps it with the first that is not.
pub(crate) struct StarSteering<'a> {
    pub(crate) tables: &'a StarTables,
    pub(crate) symbols: usize,
}

impl Steering for StarSteering<'_> {
    /// For each position, where its symbol must go.
    type Route = u64;

    fn ports(&self) -> usize {
        self.symbols - 1
    }

    #[inline]
    fn plan(&self, from: u32, to: u32) -> u64 {
        self.tables.relative(from, to, self.symbols)
    }

    #[inline(always)]
    fn port(&self, _at: u32, &route: &u64) -> usize {
        let (home, misplaced) = (packed::symbol(route, 0), (route ^ packed::IDENTITY).trailing_zeros() / 4);
        std::hint::select_unpredictable(home != 0, home, misplaced as usize) - 1
    }

    #[inline(always)]
    fn across(&self, at: u32, _route: &u64, port: usize) -> u32 {
        self.tables.swap(at, port + 1)
    }

    #[inline(always)]
    fn advance(&self, _at: u32, route: &mut u64, port: usize) -> bool {
        *route = packed::swap_first(*route, port + 1);
        *route == packed::IDENTITY
    }
}

/// Corrects the lowest wrong bit.
pub(crate) struct CubeSteering {
    pub(crate) dimensions: usize,
}

impl Steering for CubeSteering {
    /// The bits still wrong.
    type Route = u32;

    fn ports(&self) -> usize {
        self.dimensions
    }

    #[inline]
    fn plan(&self, from: u32, to: u32) -> u32 {
        from ^ to
    }

    #[inline(always)]
    fn port(&self, _at: u32, route: &u32) -> usize {
        route.trailing_zeros() as usize
    }

    #[inline(always)]
    fn across(&self, at: u32, _route: &u32, port: usize) -> u32 {
        at ^ 1 << port
    }

    #[inline(always)]
    fn advance(&self, _at: u32, route: &mut u32, _port: usize) -> bool {
        *route &= *route - 1;
        *route == 0
    }
}

/// Dimension-order routing, which divides only at the turns.
pub(crate) struct MeshSteering<'a> {
    pub(crate) mesh: &'a Mesh,
}

pub(crate) struct MeshRoute {
    to: u32,
    port: u32,
    /// Hops to the next turn; 0 on arrival.
    hops: u32,
    /// Hops before the one that wraps round.
    room: u32,
}

impl Steering for MeshSteering<'_> {
    type Route = MeshRoute;

    fn ports(&self) -> usize {
        2 * self.mesh.axes.len()
    }

    #[inline]
    fn plan(&self, from: u32, to: u32) -> MeshRoute {
        let stretch = self.mesh.stretch(from.into(), to.into());
        let (port, hops, room) = stretch.map_or((0, 0, 0), |s| (s.port as u32, s.hops as u32, s.room as u32));
        MeshRoute { to, port, hops, room }
    }

    #[inline(always)]
    fn port(&self, _at: u32, route: &MeshRoute) -> usize {
        route.port as usize
    }

    #[inline(always)]
    fn across(&self, at: u32, route: &MeshRoute, port: usize) -> u32 {
        let axis = &self.mesh.axes[port / 2];
        let ahead = if route.room > 0 { axis.stride } else { (axis.stride * (axis.side - 1)).wrapping_neg() };
        at.wrapping_add(if port.is_multiple_of(2) { ahead } else { ahead.wrapping_neg() } as u32)
    }

    #[inline(always)]
    fn advance(&self, at: u32, route: &mut MeshRoute, _port: usize) -> bool {
        route.hops -= 1;
        route.room = route.room.wrapping_sub(1);
        if route.hops == 0 {
            *route = self.plan(at, route.to);
        }
        route.hops == 0
    }
}
