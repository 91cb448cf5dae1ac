//! A star's links as two small tables, so that a hop needs no ranking of labels.
//!
//! A node is a sub-star of 7! nodes and a place in it. A low swap changes the place alike in every
//! sub-star. A high swap changes the sub-star in a way that depends only on the rank of the first
//! symbol, and leaves the order of the other six as it was.

use super::label::factorial;
use super::{Label, packed};
use crate::parallel::generate;

const LOW: usize = 7;
const PLACES: u32 = 5040;

pub(crate) struct StarTables {
    n: usize,
    places: Vec<Place>,
    /// Each sub-star's last label, in which the low symbols ascend.
    substars: Vec<u64>,
    /// By sub-star, position and first rank: the sub-star reached, then four bits for [`Place::next`].
    swaps: Vec<u32>,
}

struct Place {
    /// The ranks of the low symbols among themselves.
    ranks: u32,
    /// The place after swapping with each low position, then after giving the first symbol each rank.
    next: [u16; 2 * LOW],
}

impl StarTables {
    /// Node numbers must fit 32 bits.
    pub(crate) fn new(n: usize) -> Self {
        let low = n.min(LOW);
        let size = factorial(low);
        let last = |substar: usize| Label::of(n, (substar as u64 + 1) * size - 1);
        let substars = generate((factorial(n) / size) as usize, |substar| packed::pack(&last(substar)));
        let swaps = generate(substars.len() * n * LOW, |index| {
            let (substar, position, rank) = (index / LOW / n, index / LOW % n, index % LOW);
            if position < LOW {
                return (substar << 4 | position) as u32;
            }
            let mut label = last(substar);
            let symbols = label.symbols_mut();
            symbols.swap(rank, position);
            let rank = symbols[..LOW].iter().filter(|&&symbol| symbol < symbols[rank]).count();
            ((label.node() / size) << 4 | (LOW + rank) as u64) as u32
        });
        Self {
            n,
            places: (0..size).map(|place| Place::new(Label::of(low, place))).collect(),
            substars,
            swaps,
        }
    }

    /// The node reached by swapping the first symbol with the one at `position`.
    #[inline]
    pub(crate) fn swap(&self, node: u32, position: usize) -> u32 {
        let place = &self.places[(node % PLACES) as usize];
        let row = (node / PLACES) as usize * self.n + position;
        let entry = self.swaps[row * LOW + (place.ranks & 15) as usize];
        (entry >> 4) * PLACES + u32::from(place.next[(entry & 15) as usize])
    }

    /// For each position of `from`, where its symbol stands in `to`. Both lie in the first `len`-star.
    #[inline]
    pub(crate) fn relative(&self, from: u32, to: u32, len: usize) -> u64 {
        let label = |node: u32| {
            let ranks = u64::from(self.places[(node % PLACES) as usize].ranks);
            if len <= LOW {
                return ranks;
            }
            let last = self.substars[(node / PLACES) as usize];
            let symbol = |position| packed::symbol(last, packed::symbol(ranks, position)) as u64;
            (0..LOW).fold(last >> (4 * LOW) << (4 * LOW), |word, p| word | symbol(p) << (4 * p))
        };
        packed::relative(label(from), label(to), len)
    }
}

impl Place {
    fn new(label: Label) -> Self {
        let mut next = [0; 2 * LOW];
        for index in 0..label.symbols().len() {
            let mut swapped = label;
            swapped.symbols_mut().swap(0, index);
            next[index] = swapped.node() as u16;

            let mut replaced = label;
            let (old, new) = (label.symbols()[0], index as u8);
            for rank in replaced.symbols_mut() {
                *rank -= u8::from(*rank > old);
                *rank += u8::from(*rank >= new);
            }
            replaced.symbols_mut()[0] = new;
            next[LOW + index] = replaced.node() as u16;
        }
        Self { ranks: packed::pack(&label) as u32, next }
    }
}
