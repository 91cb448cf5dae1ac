//! Data that lies unevenly on the nodes.

mod histogram;

pub(super) use histogram::histogram_lanes;

use super::Machine;
use super::field::Field;
use starcube_net::Result;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// Any number of items at each node of a block. As with a [`Field`], only a [`Machine`] can look inside.
///
/// The machine of a smaller block may be given the bag too, and sees the items at its own nodes.
pub struct Bag<T> {
    points: Range<usize>,
    /// This rank's first point of the block.
    base: usize,
    /// The node of each item, counted from `base`. They ascend.
    nodes: Vec<u32>,
    items: Vec<T>,
}

/// The items of a bag that lie in one block, on this rank.
pub(super) struct Contents<'a, T> {
    pub(super) places: Places<'a>,
    pub(super) items: &'a [T],
}

/// The nodes of a block that hold some items.
#[derive(Clone, Copy)]
pub(super) struct Places<'a> {
    nodes: &'a [u32],
    /// What turns an entry of `nodes` into a node of the block, by wrapping addition.
    shift: usize,
}

impl Places<'_> {
    /// The node that holds an item.
    #[inline]
    pub(super) fn node(&self, index: usize) -> usize {
        (self.nodes[index] as usize).wrapping_add(self.shift)
    }

    /// The index of the first item at `node` or after it.
    pub(super) fn start(&self, node: usize) -> usize {
        self.nodes.partition_point(|&own| (own as usize).wrapping_add(self.shift) < node)
    }
}

impl<'a, T> Contents<'a, T> {
    /// Each item, after its node.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, &'a T)> {
        self.items.iter().enumerate().map(|(index, item)| (self.places.node(index), item))
    }
}

impl Machine<'_> {
    /// A bag of what `pick` takes from each slot and cell of `x`. Every item stays at its node.
    pub fn bag<T, U>(&self, x: &Field<T>, pick: impl Fn(usize, &T) -> Option<U> + Sync) -> Bag<U> {
        let base = self.first_slot(x);
        let mut bag = self.empty_bag();
        for (node, cells) in self.read(x).chunks(x.width()).enumerate() {
            let slots = base + node * x.width()..;
            bag.extend(node, slots.zip(cells).filter_map(|(slot, cell)| pick(slot, cell)));
        }
        bag
    }

    /// A bag of what `pick` takes from each item of `bag`. Every item stays at its node.
    pub fn sift<T, U>(&self, bag: &Bag<T>, pick: impl Fn(&T) -> Option<U> + Sync) -> Bag<U> {
        let mut sifted = self.empty_bag();
        for (node, item) in self.contents(bag).iter() {
            sifted.extend(node - self.domain.held.start, pick(item));
        }
        sifted
    }

    /// A random sample of `bag`. Each node tosses a coin for each of its items, which joins with this `chance`.
    pub fn sample<T: Clone>(&mut self, bag: &Bag<T>, chance: f64) -> Bag<T> {
        let random = self.random();
        let mut sample = self.empty_bag();
        for (node, items) in self.piles(bag) {
            let coins = random.fork(node as u64);
            let drawn = (0..).zip(items).filter(|&(toss, _)| coins.chance(toss, chance));
            sample.extend(node - self.domain.held.start, drawn.map(|(_, item)| item.clone()));
        }
        sample
    }

    /// Lets each node work on its cells of `x` and its items of `bag`, given its number.
    ///
    /// # Panics
    /// If the bag was not made in this very block.
    pub fn local_with_bag<T, U>(
        &self,
        x: &mut Field<T>,
        bag: &mut Bag<U>,
        f: impl Fn(usize, &mut [T], &mut [U]) + Sync,
    ) {
        assert_eq!(bag.points, self.points(), "the bag belongs to another block");
        let width = x.width();
        let mut start = 0;
        for (node, cells) in self.write(x).chunks_mut(width).enumerate() {
            let len = bag.nodes[start..].iter().take_while(|&&own| own as usize == node).count();
            f(self.domain.held.start + node, cells, &mut bag.items[start..start + len]);
            start += len;
        }
    }

    /// As [`Self::each_block`], where each block makes a bag. Returns them as one.
    pub fn collect_blocks<T: Send>(
        &mut self,
        axes: usize,
        body: impl Fn(&mut Machine, usize) -> Result<Bag<T>> + Sync,
    ) -> Result<Bag<T>> {
        let parts = Mutex::new(Vec::new());
        self.each_block(&mut self.field(1, ()), axes, |m, _, block| {
            let part = body(m, block)?;
            assert_eq!(part.points, m.points(), "the bag belongs to another block");
            if !part.items.is_empty() {
                parts.lock().unwrap_or_else(PoisonError::into_inner).push(part);
            }
            Ok(())
        })?;
        let mut parts = parts.into_inner().unwrap_or_else(PoisonError::into_inner);
        parts.sort_unstable_by_key(|part| part.base);

        let mut whole = self.empty_bag();
        let len = parts.iter().map(|part| part.items.len()).sum();
        whole.nodes.reserve_exact(len);
        whole.items.reserve_exact(len);
        for part in parts {
            let shift = (part.base - whole.base) as u32;
            whole.nodes.extend(part.nodes.iter().map(|node| node + shift));
            whole.items.extend(part.items);
        }
        Ok(whole)
    }

    /// A bag with nothing in it.
    pub fn empty_bag<T>(&self) -> Bag<T> {
        Bag { points: self.points(), base: self.held_points().start, nodes: Vec::new(), items: Vec::new() }
    }

    /// A bag of `arrivals`, each after its place among this rank's nodes. At a node they keep their order.
    pub(super) fn bag_arrivals<T: Copy>(&self, arrivals: impl Iterator<Item = (u32, T)> + Clone) -> Bag<T> {
        let mut bag = self.empty_bag();
        let Some((_, filler)) = arrivals.clone().next() else { return bag };
        let mut next = vec![0; self.domain.held.len()];
        arrivals.clone().for_each(|(node, _)| next[node as usize] += 1);
        bag.nodes.reserve_exact(next.iter().sum());
        for (node, next) in (0..).zip(&mut next) {
            let len = std::mem::replace(next, bag.nodes.len());
            bag.nodes.extend(std::iter::repeat_n(node, len));
        }
        bag.items = vec![filler; bag.nodes.len()];
        arrivals.for_each(|(node, item)| {
            bag.items[next[node as usize]] = item;
            next[node as usize] += 1;
        });
        bag
    }

    pub(super) fn contents<'b, T>(&self, bag: &'b Bag<T>) -> Contents<'b, T> {
        self.check_within(&bag.points);
        let held = self.held_points();
        let index = |point: usize| bag.nodes.partition_point(|&node| bag.base + (node as usize) < point);
        let range = index(held.start)..index(held.end);
        let shift = bag.base.wrapping_sub(self.domain.first);
        Contents { places: Places { nodes: &bag.nodes[range.clone()], shift }, items: &bag.items[range] }
    }

    /// Each node that has any items, with them.
    fn piles<'b, T>(&self, bag: &'b Bag<T>) -> impl Iterator<Item = (usize, &'b [T])> + use<'b, T> {
        let contents = self.contents(bag);
        let mut end = 0;
        contents.places.nodes.chunk_by(u32::eq).map(move |pile| {
            let start = end;
            end += pile.len();
            (contents.places.node(start), &contents.items[start..end])
        })
    }

    pub(super) fn check_within(&self, points: &Range<usize>) {
        let own = self.points();
        assert!(points.start <= own.start && own.end <= points.end, "the data belongs to another block");
    }
}

impl<T> Bag<T> {
    /// Each node sorts its items.
    pub(super) fn sort_at_nodes(&mut self)
    where
        T: Ord,
    {
        let mut items = &mut self.items[..];
        for pile in self.nodes.chunk_by(u32::eq) {
            items.split_off_mut(..pile.len()).unwrap_or_default().sort_unstable();
        }
    }

    /// Adds items at a node, counted from `base`, that is no earlier than any so far.
    #[inline]
    fn extend(&mut self, node: usize, items: impl IntoIterator<Item = T>) {
        for item in items {
            self.nodes.push(node as u32);
            self.items.push(item);
        }
    }
}
