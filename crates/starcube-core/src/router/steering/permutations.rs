//! Routing on the permutation networks.

use super::Steering;
use crate::Dir;
use crate::network::{Permutations, Tables, packed};

/// Sends the first symbol home or, if it is home, swaps it with the first that is not.
pub(crate) struct StarSteering<'a> {
    pub(crate) tables: &'a Tables,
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

/// [`Generators::greedy`](crate::network::Generators::greedy) on a whole pancake or bubble-sort graph.
pub(crate) struct SortingSteering<'a>(pub(crate) &'a Permutations);

impl Steering for SortingSteering<'_> {
    /// For each position, where its symbol must go.
    type Route = u64;

    fn ports(&self) -> usize {
        self.0.n - 1
    }

    fn plan(&self, from: u32, to: u32) -> u64 {
        self.0.tables().relative(from, to, self.0.n)
    }

    fn port(&self, _at: u32, &route: &u64) -> usize {
        self.0
            .generators
            .greedy(self.0.n, |position| packed::symbol(route, position))
            .map_or(0, |position| position - 1)
    }

    fn across(&self, at: u32, _route: &u64, port: usize) -> u32 {
        self.0.tables().neighbor(at, port + 1)
    }

    fn advance(&self, _at: u32, route: &mut u64, port: usize) -> bool {
        *route = packed::apply(self.0.generators, *route, port + 1);
        *route == packed::IDENTITY
    }
}

/// Along a star's chains, correcting the lowest wrong digit: the paths of a packing.
pub(crate) struct ChainSteering<'a> {
    pub(crate) star: &'a Permutations,
    pub(crate) axes: usize,
}

pub(crate) struct ChainRoute {
    to: u32,
    /// The positions still to swap in this move along a chain, a nibble each. None are left on arrival.
    swaps: u16,
}

impl Steering for ChainSteering<'_> {
    type Route = ChainRoute;

    fn ports(&self) -> usize {
        self.axes
    }

    fn plan(&self, from: u32, to: u32) -> ChainRoute {
        let (mut here, mut there) = (from, to);
        for radix in (2..).take_while(|_| from != to) {
            if here % radix != there % radix {
                let dir = if here % radix < there % radix { Dir::Up } else { Dir::Down };
                let swaps = self.star.label_of(from.into()).chain_swaps(radix as usize - 1, dir);
                // A move reads the same from either end.
                return ChainRoute {
                    to,
                    swaps: swaps.into_iter().flatten().fold(0, |swaps, p| swaps << 4 | p as u16),
                };
            }
            (here, there) = (here / radix, there / radix);
        }
        ChainRoute { to, swaps: 0 }
    }

    fn port(&self, _at: u32, route: &ChainRoute) -> usize {
        usize::from(route.swaps & 15) - 1
    }

    fn across(&self, at: u32, _route: &ChainRoute, port: usize) -> u32 {
        self.star.tables().swap(at, port + 1)
    }

    fn advance(&self, at: u32, route: &mut ChainRoute, _port: usize) -> bool {
        route.swaps >>= 4;
        if route.swaps == 0 {
            *route = self.plan(at, route.to);
        }
        route.swaps == 0
    }
}
