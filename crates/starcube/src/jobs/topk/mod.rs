//! The top-k job.

mod plan;

use super::deal::check_order;
use super::records::{Narrow, OnRecords, with_descending_records, with_records};
use super::report::{Report, audited, fingerprint, key_word};
use crate::flood::{Flood, Tree};
use crate::grid::Record;
use crate::grid::top::{self, Published, Relay, filled};
use crate::trace::{Event, Item, Job};
use crate::{Error, Key, Ledger, Node, Result, Simulator};
use plan::Plan;
use rayon::prelude::*;

/// A way to find the best k keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TopKAlgo {
    /// The paper's, repaired: [`top::exchange`]. It needs a cube with at most two faulty nodes.
    Exchange,
    /// [`top::bitonic`]. It needs a cube with no faults.
    Bitonic,
    /// Flooding on all links at once, on any connected survivors. It needs all ports.
    Flood,
    /// Flooding on a spanning tree, one link of a node at a time, on any connected survivors.
    Tree,
    /// The paper's as printed, which fails for some pairs of faults. It is never chosen for you.
    ExchangeAsPrinted,
}

impl TopKAlgo {
    /// Every algorithm.
    pub const ALL: &[Self] =
        &[Self::Exchange, Self::Bitonic, Self::Flood, Self::Tree, Self::ExchangeAsPrinted];

    /// The name that the command uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exchange => "exchange",
            Self::Bitonic => "bitonic",
            Self::Flood => "flood",
            Self::Tree => "tree",
            Self::ExchangeAsPrinted => "exchange-as-printed",
        }
    }
}

/// Tells every live node the best k keys, in order, and where each came from. With k = 1 it elects a leader.
///
/// ```
/// use starcube::{Simulator, TopK};
///
/// let top = TopK::largest(2).run(&Simulator::new("cube:2".parse()?), &[5, 9, 1, 9])?;
/// assert!(top.winners.iter().map(|winner| (winner.value, winner.node)).eq([(9, 1), (9, 3)]));
/// # Ok::<(), starcube::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TopK {
    k: usize,
    smallest: bool,
    algo: Option<TopKAlgo>,
}

/// One of the best keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Winner<K> {
    /// The key.
    pub value: K,
    /// Its place in the input.
    pub origin: usize,
    /// The node that it was dealt to.
    pub node: Node,
}

/// The result of a [`TopK`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Top<K> {
    /// The list that every live node holds: best first, ties in input order. It has all the keys if k is more.
    pub winners: Vec<Winner<K>>,
    /// The sum over the merging phases of the most keys that one node wrote into its list.
    pub comparisons: u64,
    /// The paper's formulas, for `exchange` with one key at each live node.
    pub published: Option<Published>,
    /// What it cost.
    pub report: Report,
}

impl TopK {
    /// The `k` largest keys, by the algorithm with the fewest expected steps.
    pub fn largest(k: usize) -> Self {
        Self { k, smallest: false, algo: None }
    }

    /// The `k` smallest.
    pub fn smallest(k: usize) -> Self {
        Self { k, smallest: true, algo: None }
    }

    /// Chooses the algorithm.
    #[must_use]
    pub fn algo(self, algo: impl Into<Option<TopKAlgo>>) -> Self {
        Self { algo: algo.into(), ..self }
    }

    /// Refuses now what [`Self::run`] would refuse for this many keys, before they are made.
    pub fn check(&self, sim: &Simulator, keys: usize) -> Result {
        Plan::new(sim, self, keys)?.afford::<Narrow>(sim)
    }

    /// Deals `keys` to the live nodes, and finds the best.
    pub fn run<K: Key>(&self, sim: &Simulator, keys: &[K]) -> Result<Top<K>> {
        let plan = Plan::new(sim, self, keys.len())?;
        check_order(keys)?;
        let run = Run { sim, job: self, plan: &plan, keys };
        let ((origins, comparisons), report) =
            if self.smallest { with_records(keys, &run) } else { with_descending_records(keys, &run) }?;
        let winner = |origin: usize| Winner { value: keys[origin], origin, node: plan.node_of(origin) };
        Ok(Top {
            winners: origins.into_iter().map(winner).collect(),
            comparisons,
            published: plan.published(self.k),
            report,
        })
    }

    /// As [`Self::run`], but an answer that a sequential sort does not confirm is an [`Error::Wrong`].
    pub fn verify<K: Key>(&self, sim: &Simulator, keys: &[K]) -> Result<Top<K>> {
        let top = self.run(sim, keys)?;
        let mut order: Vec<_> = (0..keys.len()).collect();
        let compare = |a: usize, b: usize| keys[a].partial_cmp(&keys[b]).unwrap_or(std::cmp::Ordering::Equal);
        order.sort_by(|&a, &b| if self.smallest { compare(a, b) } else { compare(b, a) });
        if top.winners.iter().map(|winner| winner.origin).eq(order.into_iter().take(self.k)) {
            return Ok(top);
        }
        Err(Error::Wrong("the nodes agree on a list, but not the right one".into()))
    }
}

struct Run<'a, K> {
    sim: &'a Simulator,
    job: &'a TopK,
    plan: &'a Plan,
    keys: &'a [K],
}

impl<K: Key> OnRecords for Run<'_, K> {
    type Output = ((Vec<usize>, u64), Report);

    fn run<R: Record>(&self, record: &(dyn Fn(usize) -> R + Sync)) -> Result<Self::Output> {
        let Self { sim, plan, keys, .. } = *self;
        plan.afford::<R>(sim)?;
        if sim.is_tracing() {
            sim.record(Event::Run(Job::TopK { k: plan.k, smallest: self.job.smallest }, sim))?;
            let start = |(i, key): (usize, &K)| {
                sim.record(Event::Start(Item::new(i as u64, plan.node_of(i), key.number())))
            };
            keys.iter().enumerate().try_for_each(start)?;
        }
        audited(sim, plan.estimate.work, |sim| {
            let (origins, comparisons, ledger) = find(sim, plan, record)?;
            let answer = [
                fingerprint(&origins, |&i| i as u64),
                fingerprint(&origins, |&i| key_word(&keys[i])),
                comparisons,
            ];
            Ok(((origins, comparisons), Report::new(plan.algo.name(), None, &ledger, &answer)))
        })
    }
}

/// Runs the algorithm, and returns the winners' origins, the comparisons and the cost.
fn find<R: Record>(
    sim: &Simulator,
    plan: &Plan,
    record: &(dyn Fn(usize) -> R + Sync),
) -> Result<(Vec<usize>, u64, Ledger)> {
    let own = |holder: usize, list: &mut Vec<R>| {
        list.clear();
        list.extend(plan.keys_of(holder).map(record));
        if list.len() > plan.k {
            list.select_nth_unstable(plan.k);
            list.truncate(plan.k);
        }
        list.sort_unstable();
    };
    if matches!(plan.algo, TopKAlgo::Flood | TopKAlgo::Tree) {
        let keys = |node: Node| {
            let mut list = Vec::new();
            own(node as usize, &mut list);
            list.shrink_to(plan.k);
            list
        };
        let tree = if plan.algo == TopKAlgo::Tree { Some(Tree::new(&sim.logical()?)) } else { None };
        let finished = sim.run_program(&Flood { k: plan.k, keys: &keys, tree: tree.as_ref() })?;
        let origins =
            agreed(sim, plan, |node| finished.states[node].as_ref().map_or(&[], |best| &best.keys))?;
        return Ok((origins, finished.work, Ledger::of("flood", finished.ledger.total())));
    }

    let room = plan.k;
    let mut cells = vec![R::PAD; plan.holders * room];
    cells.par_chunks_mut(room).with_min_len(1024).enumerate().for_each_init(
        Vec::new,
        |list, (holder, cells)| {
            own(holder, list);
            cells[..list.len()].copy_from_slice(list);
        },
    );
    let start = plan.width.min(plan.k);
    let (comparisons, ledger) = sim.run(&mut cells, |m, lists| match plan.algo {
        TopKAlgo::Exchange => top::exchange(m, lists, Relay::Repaired),
        TopKAlgo::ExchangeAsPrinted => top::exchange(m, lists, Relay::AsPrinted),
        _ => {
            let mut keys = m.field(start, R::PAD);
            m.local_with(&mut keys, lists, |keys, list| keys.copy_from_slice(&list[..start]));
            let (best, comparisons) = top::bitonic(m, &mut keys, plan.k)?;
            m.local_with(lists, &best, |list, best| list.copy_from_slice(&best[..plan.k]));
            Ok(comparisons)
        }
    })?;
    Ok((agreed(sim, plan, |holder| filled(&cells[holder * room..][..room]))?, comparisons, ledger))
}

/// The origins in the list that all live nodes hold. It traces every node's copy.
fn agreed<'a, R: Record>(
    sim: &Simulator,
    plan: &Plan,
    list: impl Fn(usize) -> &'a [R],
) -> Result<Vec<usize>> {
    let first = plan.live().next().unwrap_or(0);
    for holder in plan.live() {
        if list(holder) != list(first) {
            let [a, b] = [first, holder].map(|holder| plan.node(holder));
            return Err(Error::Wrong(format!(
                "nodes {a} and {b} end with different lists: {} lost a key",
                plan.algo.name()
            )));
        }
        for origin in list(holder).iter().take_while(|_| sim.is_tracing()).filter_map(R::item) {
            sim.record(Event::End(Item::new(origin, plan.node(holder), None)))?;
        }
    }
    Ok(list(first).iter().filter_map(R::item).map(|origin| origin as usize).collect())
}
