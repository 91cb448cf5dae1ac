//! Routing on the permutation networks.

use super::Steering;
use crate::network::{Permutations, Tables, packed};
use crate::ranks::Mail;
use crate::{Dir, Node};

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
    fn plan(&self, from: Node, to: Node) -> u64 {
        self.tables.relative(from, to, self.symbols)
    }

    #[inline(always)]
    fn port(&self, &route: &u64) -> usize {
        let (home, misplaced) = (packed::symbol(route, 0), (route ^ packed::IDENTITY).trailing_zeros() / 4);
        std::hint::select_unpredictable(home != 0, home, misplaced as usize) - 1
    }

    #[inline(always)]
    fn across(&self, at: Node, _route: &u64, port: usize) -> Node {
        self.tables.swap_within(at, port + 1, self.symbols)
    }

    #[inline(always)]
    fn advance(&self, _at: Node, route: &mut u64, port: usize) -> bool {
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

    fn plan(&self, from: Node, to: Node) -> u64 {
        self.0.tables().relative(from, to, self.0.n)
    }

    fn port(&self, &route: &u64) -> usize {
        self.0
            .generators
            .greedy(self.0.n, |position| packed::symbol(route, position))
            .map_or(0, |position| position - 1)
    }

    fn across(&self, at: Node, _route: &u64, port: usize) -> Node {
        self.0.tables().neighbor(at, port + 1)
    }

    fn advance(&self, _at: Node, route: &mut u64, port: usize) -> bool {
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
    to: Node,
    /// The positions still to swap in this move along a chain, a nibble each. None are left on arrival.
    swaps: u16,
}

impl Mail for ChainRoute {
    fn write(&self, words: &mut Vec<u64>) {
        (self.to, self.swaps).write(words);
    }

    fn read(words: &mut &[u64]) -> Option<Self> {
        Mail::read(words).map(|(to, swaps)| Self { to, swaps })
    }
}

impl Steering for ChainSteering<'_> {
    type Route = ChainRoute;

    fn ports(&self) -> usize {
        self.axes
    }

    fn plan(&self, from: Node, to: Node) -> ChainRoute {
        let (mut here, mut there) = (from, to);
        for radix in (2..).take_while(|_| from != to) {
            if here % radix != there % radix {
                let dir = if here % radix < there % radix { Dir::Up } else { Dir::Down };
                let swaps = self.star.label_of(from).chain_swaps(radix as usize - 1, dir);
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

    fn port(&self, route: &ChainRoute) -> usize {
        usize::from(route.swaps & 15) - 1
    }

    fn across(&self, at: Node, _route: &ChainRoute, port: usize) -> Node {
        self.star.tables().swap(at, port + 1)
    }

    fn advance(&self, at: Node, route: &mut ChainRoute, _port: usize) -> bool {
        route.swaps >>= 4;
        if route.swaps == 0 {
            *route = self.plan(at, route.to);
        }
        route.swaps == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Network, Random};

    /// No process can hold `star:13`, but it can follow a packet across it.
    #[test]
    fn steers_between_nodes_beyond_32_bits() {
        let [by_labels, by_tables] = ["star:13"; 2].map(|spec| spec.parse::<Network>().unwrap());
        let steering = StarSteering { tables: by_tables.star().unwrap(), symbols: 13 };
        for draw in 0..100 {
            let (mut at, to) = (by_labels.nodes() - 1 - draw, Random::new(1).below(draw, by_labels.nodes()));
            let (mut route, mut arrived) = (steering.plan(at, to), false);
            for (port, next) in by_labels.greedy(at, to) {
                assert_eq!(
                    (arrived, steering.port(&route), steering.across(at, &route, port)),
                    (false, port, next)
                );
                (at, arrived) = (next, steering.advance(next, &mut route, port));
            }
            assert!(arrived);
        }
    }
}
