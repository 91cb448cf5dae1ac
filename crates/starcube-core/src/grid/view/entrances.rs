//! The nearest way into a sub-block.

use super::View;
use starcube_net::topology::permutations::Swaps;
use starcube_net::{Network, NetworkExt, Node};

impl View {
    /// The network whose links queued packets take: under emulation, the guest's grid.
    pub(crate) fn routed_on(&self) -> &Network {
        self.guest_grid().unwrap_or(&self.net)
    }

    /// The links of that network, if it is a star.
    #[inline]
    pub(crate) fn swaps(&self) -> Option<Swaps<'_>> {
        self.routed_on().topology().permutations().map(Swaps::of)
    }

    /// The point nearest to `point` that has this `digit` on `axis`, and the same digits above.
    #[inline]
    pub(crate) fn enter(&self, point: usize, axis: usize, digit: usize) -> usize {
        match self.swaps() {
            Some(star) => star.enter(point as Node, axis, digit) as usize,
            None => point - self.digit(point, axis) * self.strides[axis] + digit * self.strides[axis],
        }
    }
}
