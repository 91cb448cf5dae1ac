//! A permutation network's links as small tables, so that most hops need no ranking of labels.
//!
//! A node is a block of 7! nodes and a place in it. A low link changes the place alike in every block.
//! On a star, a high link changes the block in a way that depends only on the rank of the first symbol,
//! and leaves the order of the other six as it was, so those hops are tabled too.

use super::packed;
use super::permutation::{Permutation, factorial};
use crate::base::Node;
use crate::base::parallel::generate;
use std::array::from_fn;

const LOW: usize = 7;
const PLACES: Node = 5040;

pub(crate) struct Tables {
    n: usize,
    places: Vec<Place>,
    /// Each block's last label, in which the low symbols ascend.
    blocks: Vec<u64>,
    /// Star only. By block, position and first rank: the block reached, then four bits for [`Place::next`].
    swaps: Vec<u32>,
    /// A label is its block's last label after its place's ranks. These hold both for [`Self::relative`].
    block_orders: Vec<Order>,
    place_orders: Vec<Order>,
}

/// A permutation and its inverse, a byte to a symbol, continued as the identity.
struct Order {
    symbols: [u8; 16],
    positions: [u8; 16],
}

impl Order {
    fn new(word: u64, len: usize) -> Self {
        let symbols: [u8; 16] = from_fn(|p| if p < len { packed::symbol(word, p) } else { p } as u8);
        let mut positions = [0; 16];
        (0..).zip(symbols).for_each(|(position, symbol)| positions[usize::from(symbol)] = position);
        Self { symbols, positions }
    }
}

struct Place {
    /// The ranks of the low symbols among themselves.
    ranks: u32,
    /// The place after crossing each low link, then after giving the first symbol each rank.
    next: [u16; 2 * LOW],
}

impl Tables {
    /// `apply` crosses a link. The high links are tabled only if it `swaps_first`.
    pub(super) fn new(n: usize, apply: fn(&mut [u8], usize), swaps_first: bool) -> Self {
        let low = n.min(LOW);
        let size = factorial(low);
        let last = |block: usize| Permutation::of(n, (block as u64 + 1) * size - 1);
        let blocks = generate((factorial(n) / size) as usize, |block| last(block).pack());
        let rows = if swaps_first { blocks.len() * n } else { 0 };
        let swaps = generate(rows * LOW, |index| {
            let block = index / LOW / n;
            let position = index / LOW % n;
            let rank = index % LOW;
            if position < LOW {
                return (block << 4 | position) as u32;
            }
            let mut label = last(block);
            let symbols = label.symbols_mut();
            symbols.swap(rank, position);
            let rank = symbols[..LOW].iter().filter(|&&symbol| symbol < symbols[rank]).count();
            ((label.node() / size) << 4 | (LOW + rank) as u64) as u32
        });
        let places = generate(size as usize, |place| Place::new(apply, Permutation::of(low, place as u64)));
        let block_orders = generate(blocks.len(), |block| Order::new(blocks[block], n));
        let place_orders = places.iter().map(|place| Order::new(place.ranks.into(), low)).collect();
        Self { n, places, blocks, swaps, block_orders, place_orders }
    }

    /// The node across the link that changes a label up to `position`, if that is a low link.
    #[inline]
    pub(super) fn low_neighbor(&self, node: Node, position: usize) -> Option<Node> {
        let place = node % PLACES;
        (position < LOW).then(|| node - place + Node::from(self.places[place as usize].next[position]))
    }

    /// On a star, the node reached by swapping the first symbol with the one at `position`.
    #[inline(always)]
    pub(crate) fn swap(&self, node: Node, position: usize) -> Node {
        let place = &self.places[(node % PLACES) as usize];
        let row = (node / PLACES) as usize * self.n + position;
        let entry = self.swaps[row * LOW + (place.ranks & 15) as usize];
        Node::from(entry >> 4) * PLACES + Node::from(place.next[(entry & 15) as usize])
    }

    /// As [`Self::swap`], among the nodes that differ from node 0 in the first `len` symbols only.
    #[inline(always)]
    pub(crate) fn swap_within(&self, node: Node, position: usize, len: usize) -> Node {
        if len <= LOW { self.places[node as usize].next[position].into() } else { self.swap(node, position) }
    }

    /// A node's label, packed.
    #[inline]
    pub(crate) fn label(&self, node: Node) -> u64 {
        let ranks = self.ranks(node);
        let last = self.blocks[(node / PLACES) as usize];
        let symbol = |position| packed::symbol(last, packed::symbol(ranks, position)) as u64;
        (0..LOW)
            .fold(last >> (4 * LOW) << (4 * LOW), |word, position| word | symbol(position) << (4 * position))
    }

    /// For each position of `from`, where its symbol stands in `to`. They differ in the first `len` only.
    #[inline(always)]
    pub(crate) fn relative(&self, from: Node, to: Node, len: usize) -> u64 {
        let order = |node: Node| &self.place_orders[(node % PLACES) as usize];
        let here = order(from);
        let there = order(to);
        let through = |table: &[u8; 16], index: u8| table[usize::from(index & 15)];
        let push = |word: u64, position: u8| word << 4 | u64::from(position);
        if len <= LOW {
            let homes = here.symbols[..LOW].iter().map(|&rank| through(&there.positions, rank));
            return homes.rfold(packed::IDENTITY >> (4 * LOW), push);
        }
        let [source, target] = [from, to].map(|node| &self.block_orders[(node / PLACES) as usize]);
        let home =
            |&rank| through(&there.positions, through(&target.positions, through(&source.symbols, rank)));
        here.symbols[..len].iter().map(home).rfold(packed::IDENTITY >> (4 * len), push)
    }

    fn ranks(&self, node: Node) -> u64 {
        self.places[(node % PLACES) as usize].ranks.into()
    }
}

impl Place {
    fn new(apply: fn(&mut [u8], usize), label: Permutation) -> Self {
        let mut next = [0; 2 * LOW];
        for index in 0..label.symbols().len() {
            let mut moved = label;
            if index > 0 {
                apply(moved.symbols_mut(), index);
            }
            next[index] = moved.node() as u16;

            let mut replaced = label;
            let old = label.symbols()[0];
            let new = index as u8;
            for rank in replaced.symbols_mut() {
                *rank -= u8::from(*rank > old);
                *rank += u8::from(*rank >= new);
            }
            replaced.symbols_mut()[0] = new;
            next[LOW + index] = replaced.node() as u16;
        }
        Self { ranks: label.pack() as u32, next }
    }
}
