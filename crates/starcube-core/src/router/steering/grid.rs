//! Greedy routing on cubes, meshes and tori.

use super::Steering;
use crate::Node;
use crate::network::Mesh;
use crate::ranks::Mail;

/// Corrects the lowest wrong bit.
pub(crate) struct CubeSteering {
    pub(crate) dimensions: usize,
}

impl Steering for CubeSteering {
    /// The bits still wrong.
    type Route = u64;

    fn ports(&self) -> usize {
        self.dimensions
    }

    #[inline]
    fn plan(&self, from: Node, to: Node) -> u64 {
        from ^ to
    }

    #[inline(always)]
    fn port(&self, route: &u64) -> usize {
        route.trailing_zeros() as usize
    }

    #[inline(always)]
    fn across(&self, at: Node, _route: &u64, port: usize) -> Node {
        at ^ 1 << port
    }

    #[inline(always)]
    fn advance(&self, _at: Node, route: &mut u64, _port: usize) -> bool {
        *route &= *route - 1;
        *route == 0
    }
}

/// Dimension-order routing, which divides only at the turns.
pub(crate) struct MeshSteering<'a> {
    pub(crate) mesh: &'a Mesh,
}

pub(crate) struct MeshRoute {
    to: Node,
    port: u32,
    /// Hops to the next turn; 0 on arrival.
    hops: u32,
    /// Hops before the one that wraps round.
    room: u32,
}

impl Mail for MeshRoute {
    fn write(&self, words: &mut Vec<u64>) {
        (self.to, self.port, self.hops, self.room).write(words);
    }

    fn read(words: &mut &[u64]) -> Option<Self> {
        Mail::read(words).map(|(to, port, hops, room)| Self { to, port, hops, room })
    }
}

impl Steering for MeshSteering<'_> {
    type Route = MeshRoute;

    fn ports(&self) -> usize {
        2 * self.mesh.axes.len()
    }

    #[inline]
    fn plan(&self, from: Node, to: Node) -> MeshRoute {
        let stretch = self.mesh.stretch(from, to);
        let (port, hops, room) = stretch.map_or((0, 0, 0), |s| (s.port as u32, s.hops as u32, s.room as u32));
        MeshRoute { to, port, hops, room }
    }

    #[inline(always)]
    fn port(&self, route: &MeshRoute) -> usize {
        route.port as usize
    }

    #[inline(always)]
    fn across(&self, at: Node, route: &MeshRoute, port: usize) -> Node {
        let axis = &self.mesh.axes[port / 2];
        let ahead = if route.room > 0 { axis.stride } else { (axis.stride * (axis.side - 1)).wrapping_neg() };
        at.wrapping_add(if port.is_multiple_of(2) { ahead } else { ahead.wrapping_neg() })
    }

    #[inline(always)]
    fn advance(&self, at: Node, route: &mut MeshRoute, _port: usize) -> bool {
        route.hops -= 1;
        route.room = route.room.wrapping_sub(1);
        if route.hops == 0 {
            *route = self.plan(at, route.to);
        }
        route.hops == 0
    }
}
