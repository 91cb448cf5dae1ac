//! The symbol scans, which use the star's links and not its chains.
//!
//! Within an S_k, call each S_(k-1) by the rank of its last symbol. Every node holds the total of its
//! own. After one step on link k, a node whose first symbol has rank a holds the total of sub-star a,
//! and its neighbours on links 2 to k - 1 hold all the others.

use super::{AnyOperator, Learned, Level, Scan};
use crate::audit::{Leg, Wire};
use crate::model::Cost;
use starcube_net::Result;
use starcube_net::topology::permutations::Permutation;

/// The nodes of a level, numbered from its first, with what each knows of its own label.
struct Stars<'a, T> {
    wire: &'a mut Wire,
    level: &'a Level<'a>,
    op: &'a AnyOperator<'a, T>,
    labels: Vec<Permutation>,
}

pub(super) fn forward<T: Copy + PartialEq>(
    wire: &mut Wire,
    level: &Level,
    sums: &[T],
    op: &AnyOperator<T>,
) -> Result<Learned<T>> {
    let k = level.radix();
    let first = level.points.start;
    let labels = (0..k * level.stride()).map(|node| Permutation::of(k, node as u64)).collect();
    let mut stars = Stars { wire, level, op, labels };
    let mut learned = Learned::new(level, op.identity);
    for lane in 0..level.lanes {
        let own = |node: usize| sums[level.index(first + node, lane)];
        let mut foreign = vec![op.identity; level.points.len()];
        for node in 0..foreign.len() {
            foreign[stars.send(node, k - 1, (op.item)(&own(node)))?] = own(node);
        }
        stars.wire.advance_train(1, level.train(1))?;

        let sides =
            if level.scan == Scan::Log { stars.by_tree(&foreign)? } else { stars.by_links(&foreign)? };
        for (node, (before, after)) in sides.into_iter().enumerate() {
            let total = (op.combine)((op.combine)(before, own(node)), after);
            learned.note(level, first + node, lane, before, total)?;
        }
    }
    if overlaps(level) {
        stars.wire.advance_train(1, level.train(1))?;
    }
    Ok(learned)
}

/// Whether the low links are used at once, in the step in which the next lane crosses link k.
fn overlaps(level: &Level) -> bool {
    level.scan == Scan::Symbol && !level.view.ports.are_shared() && level.radix() > 2
}

impl<T: Copy> Stars<'_, T> {
    /// Each node tells its neighbours what it heard. Returns the products before and after each.
    fn by_links(&mut self, foreign: &[T]) -> Result<Vec<(T, T)>> {
        let k = self.level.radix();
        let op = self.op;
        let mut heard = vec![op.identity; foreign.len() * k];
        for position in 0..k - 1 {
            for (node, total) in foreign.iter().enumerate() {
                let to = if position == 0 { node } else { self.send(node, position, (op.item)(total))? };
                heard[to * k + self.rank(to, position)] = *total;
            }
            if position > 0 && !overlaps(self.level) {
                self.wire.advance_train(1, self.level.train(1))?;
            }
        }
        let product = |totals: &[T]| totals.iter().copied().fold(op.identity, &op.combine);
        let sides = heard.chunks(k).enumerate().map(|(node, totals)| {
            let own = self.rank(node, k - 1);
            (product(&totals[..own]), product(&totals[own + 1..]))
        });
        Ok(sides.collect())
    }

    /// The same products, gathered up a binomial tree over the first symbols and spread back down it.
    fn by_tree(&mut self, foreign: &[T]) -> Result<Vec<(T, T)>> {
        let k = self.level.radix();
        let op = self.op;
        let side = |(node, &total)| {
            let before = self.rank(node, 0) < self.rank(node, k - 1);
            if before { (total, op.identity) } else { (op.identity, total) }
        };
        let mut sides: Vec<_> = foreign.iter().enumerate().map(side).collect();
        let spans = (0..tree_depth(k)).map(|round| 1 << round);
        for span in spans.clone() {
            let parent = |place| (place % (2 * span) == span).then(|| place - span);
            self.tree_round(&mut sides, parent, |(a, b), (c, d)| ((op.combine)(a, c), (op.combine)(b, d)))?;
        }
        for span in spans.rev() {
            let child = |place| Some(place + span).filter(|&child| place % (2 * span) == 0 && child < k - 1);
            self.tree_round(&mut sides, child, |_, whole| whole)?;
        }
        Ok(sides)
    }

    /// Each node sends its pair to the neighbour whose place in the tree `partner` names.
    fn tree_round(
        &mut self,
        sides: &mut [(T, T)],
        partner: impl Fn(usize) -> Option<usize>,
        receive: impl Fn((T, T), (T, T)) -> (T, T),
    ) -> Result {
        let last = self.level.radix() - 1;
        for node in 0..sides.len() {
            let place = |p| self.rank(node, p) - usize::from(self.rank(node, p) > self.rank(node, last));
            let Some(position) = partner(place(0)).and_then(|to| (1..last).find(|&p| place(p) == to)) else {
                continue;
            };
            let pair = sides[node];
            let to = self.send(node, position, (self.op.item)(&pair.0).or((self.op.item)(&pair.1)))?;
            sides[to] = receive(sides[to], pair);
        }
        self.wire.advance_train(1, self.level.train(2))
    }

    /// The rank, among the first k, of the symbol at `position` of a node's label.
    fn rank(&self, node: usize, position: usize) -> usize {
        self.labels[node % self.labels.len()].symbols()[position].into()
    }

    fn send(&mut self, node: usize, position: usize, item: Option<u64>) -> Result<usize> {
        let first = self.level.points.start;
        let to = self.wire.hop((first + node) as u64, Leg { delay: 0, port: position - 1 }, item)?;
        Ok(to as usize - first)
    }
}

fn tree_depth(k: usize) -> u32 {
    (k - 1).next_power_of_two().ilog2()
}

pub(super) fn cost(level: &Level) -> Cost {
    let k = level.radix() as u64;
    let nodes = level.points.len() as u64;
    let lanes = level.lanes as u64;
    let packets = lanes * level.train(1);
    if level.scan == Scan::Log {
        let rounds = u64::from(tree_depth(level.radix()));
        let edges = nodes / (k - 1) * (k - 2);
        let tree = Cost::timetabled(2 * rounds, 2 * edges, if k > 2 { lanes * level.train(2) } else { 0 });
        return Cost::timetabled(1, nodes, packets).then(tree);
    }
    let in_turn = Cost::timetabled(k - 1, nodes.saturating_mul(k - 1), packets);
    if overlaps(level) { Cost { steps: packets + level.train(1), ..in_turn } } else { in_turn }
}
