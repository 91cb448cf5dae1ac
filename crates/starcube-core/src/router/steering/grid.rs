//! Greedy routing on cubes, meshes and tori.

use super::Steering;
use crate::network::Mesh;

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
