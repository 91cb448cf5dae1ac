//! The star paper's lemmas as jobs of their own: the steps that its algorithms are made of.

use super::deal::{Deal, Footprint, admit};
use super::keys::{Dealt, Input};
use super::records::{Narrow, OnRecords, Words, with_records};
use super::report::{Report, audited, fingerprint};
use super::unlimited::unlimited;
use crate::grid::sample::Layout;
use crate::grid::{self, Record, Schedule, forecast};
use crate::trace::{Event, Item, Job};
use crate::{Error, Estimate, Key, Node, Random, Result, Scan, Simulator, View};
use starcube_core::needs::{Needs, routed_hop_nanos};
use starcube_core::ranks::Parts;
use starcube_core::{Prices, SimulatorExt, ViewExt};
use starcube_net::NodeMap;

/// A move of data that Rajasekaran and Wei's algorithms are built on. Each takes O(n²) steps on `star:n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Primitive {
    /// Lemma 3.3, [`grid::copy`]: the smallest first sub-network that holds the keys is copied to every other.
    Copy,
    /// Lemma 4.1, [`grid::sort_sample`]: a few scattered keys are sorted onto the first nodes.
    SortSample,
    /// Lemma 6.1, [`grid::pack`]: scattered keys move to the first nodes, and keep their order.
    Pack,
}

impl Primitive {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Copy, Self::SortSample, Self::Pack];

    /// The name that the command uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Copy => "copy",
            Self::SortSample => "sort-sample",
            Self::Pack => "pack",
        }
    }

    fn most_keys(self, view: &View) -> usize {
        let axes = view.radices().len();
        match self {
            Self::Copy => view.block_size(axes.saturating_sub(1)),
            Self::SortSample => grid::sample_capacity(view, axes),
            Self::Pack => view.points(),
        }
    }
}

/// One [`Primitive`] on your own keys, at most one to a node. It runs in one process.
///
/// ```
/// use starcube::{Lemma, Primitive, Simulator};
///
/// let sim = Simulator::new("star:3".parse()?);
/// let packed = Lemma::new(Primitive::Pack).at([5, 2]).run(&sim, &[10, 20])?;
/// assert_eq!(packed.ends, [(0, 1), (1, 0)]);
/// # Ok::<(), starcube::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lemma {
    primitive: Primitive,
    at: Option<Vec<Node>>,
    scan: Option<Scan>,
}

/// The result of a [`Lemma`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arranged {
    /// The node on which each key started.
    pub starts: Vec<Node>,
    /// Each node that ends with a key, in the grid's order, and that key's place in the input.
    pub ends: Vec<(Node, usize)>,
    /// What it cost.
    pub report: Report,
}

impl Lemma {
    /// The keys of a copy start on the first nodes. The others' start on nodes drawn from the seed, in order.
    pub fn new(primitive: Primitive) -> Self {
        Self { primitive, at: None, scan: None }
    }

    /// Starts the keys on these nodes instead.
    #[must_use]
    pub fn at(self, nodes: impl IntoIterator<Item = Node>) -> Self {
        Self { at: Some(nodes.into_iter().collect()), ..self }
    }

    /// Chooses the scan that numbers the keys. By default it is the one with the fewest steps.
    #[must_use]
    pub fn scan(self, scan: impl Into<Option<Scan>>) -> Self {
        Self { scan: scan.into(), ..self }
    }

    /// The most keys that it takes on this network.
    pub fn most_keys(&self, sim: &Simulator) -> Result<usize> {
        Ok(self.primitive.most_keys(&sim.with_grid()?.view()?))
    }

    /// Refuses now what [`Self::run`] would refuse for this many keys, before they are made.
    pub fn check(&self, sim: &Simulator, keys: usize) -> Result {
        let sim = &sim.alone().with_grid()?;
        let plan = self.plan(sim, keys)?;
        admit(sim, self.primitive.name(), &plan.needs::<Narrow>(sim)?)?;
        self.starts(sim, &plan.deal).map(drop)
    }

    /// What [`Self::run`] would take for this many keys, whether or not they fit in memory.
    pub fn estimate(&self, sim: &Simulator, keys: usize) -> Result<Estimate> {
        let sim = &unlimited(&sim.alone().with_grid()?)?;
        Ok(self.plan(sim, keys)?.needs::<Narrow>(sim)?.estimate(sim.setting()))
    }

    /// Moves `keys`.
    pub fn run<K: Key>(&self, sim: &Simulator, keys: &[K]) -> Result<Arranged> {
        let keys = &sim.team().concat(keys.to_vec())?;
        let sim = &sim.alone().with_grid()?;
        let plan = self.plan(sim, keys.len())?;
        let keys = &Dealt::new(sim, &Parts::new(sim.team(), keys.len())?, keys)?;
        with_records(keys, &Run { sim, job: self, plan, keys })
    }

    fn plan(&self, sim: &Simulator, keys: usize) -> Result<LemmaPlan> {
        let deal = Deal::new(sim, keys)?;
        let most = self.primitive.most_keys(&deal.view);
        if keys > most {
            return Err(Error::Input(format!(
                "{} takes at most {most} keys on {}, not {keys}; give fewer, or use a grid with more axes",
                self.primitive.name(),
                sim.network()
            )));
        }
        if let Some(given) = self.at.as_ref().map(Vec::len).filter(|&given| given != keys) {
            return Err(Error::Input(format!("{keys} keys need a node each to start on, not {given}")));
        }
        let scan = self.scan.map_or_else(|| forecast::cheapest_scan(&deal.view, 1, 1), Ok)?;
        Ok(LemmaPlan { primitive: self.primitive, deal, scan })
    }

    /// The point of the grid on which each key starts.
    fn starts(&self, sim: &Simulator, deal: &Deal) -> Result<Vec<usize>> {
        let points = deal.view.points();
        let Some(nodes) = &self.at else {
            if self.primitive == Primitive::Copy {
                return Ok((0..deal.keys).collect());
            }
            let random = Random::new(sim.seed());
            let mut starts: Vec<_> =
                (0..deal.keys).map(|key| random.permute(key as u64, points as u64) as usize).collect();
            starts.sort_unstable();
            return Ok(starts);
        };
        let allowed =
            if self.primitive == Primitive::Copy { self.primitive.most_keys(&deal.view) } else { points };
        let mut free: NodeMap<usize> = (0..points).map(|point| (deal.view.node(point), point)).collect();
        let take = |node: &Node| match free.remove(node) {
            Some(point) if point < allowed => Ok(point),
            Some(_) => Err(Error::Input(format!(
                "the keys of a copy must start on the first {allowed} nodes of the grid"
            ))),
            None if nodes.iter().filter(|&other| other == node).count() > 1 => {
                Err(Error::Input(format!("node {node} is named twice; give each key a node of its own")))
            }
            None => {
                let first =
                    Vec::from_iter((0..points.min(16)).map(|point| deal.view.node(point).to_string()));
                Err(Error::Input(format!(
                    "node {node} is not in the grid on {}, whose nodes begin {}; start the keys on those",
                    sim.network(),
                    first.join(", ")
                )))
            }
        };
        nodes.iter().map(take).collect()
    }
}

struct LemmaPlan {
    primitive: Primitive,
    deal: Deal,
    scan: Scan,
}

impl LemmaPlan {
    /// The axes of the smallest first block that holds `point`.
    fn axes_holding(&self, point: usize) -> usize {
        (0..).take_while(|&axes| self.deal.view.block_size(axes) <= point).count()
    }

    fn needs<R>(&self, sim: &Simulator) -> Result<Needs> {
        let Self { primitive, deal, scan } = self;
        let view = &deal.view;
        let numbering = view.scan_cost(*scan, deal.axes(), 1, 1)?.hops as f64;
        let copying: f64 = (self.axes_holding(deal.keys - 1)..deal.axes())
            .map(|axis| view.copy_cost(axis).hops as f64)
            .sum();
        let routing =
            deal.keys as f64 * view.routing_estimate(deal.axes(), 1.0).hops as f64 / view.points() as f64;
        let lanes = match primitive {
            Primitive::SortSample => Layout::new(view, deal.axes(), deal.keys).lanes,
            _ => 1,
        };
        let (hops, routed) = match primitive {
            Primitive::Copy => (copying, 0.0),
            // Two more scans rank the copies, each with all the lanes.
            Primitive::SortSample => ((1 + 2 * lanes) as f64 * numbering + copying + routing, routing),
            // Paths along the lines are longer than greedy ones.
            Primitive::Pack => (numbering + 2.0 * routing, 2.0 * routing),
        };
        let record = size_of::<R>();
        let audit = (2 * deal.axes() + 1 + lanes) * 3 * (record + 8);
        let footprint = Footprint { key: 64, slot: 3 * record + 16, node: 16, audit };
        Ok(deal.needs(sim, &footprint, hops, routed * routed_hop_nanos(sim.setting())))
    }
}

struct Run<'a> {
    sim: &'a Simulator,
    job: &'a Lemma,
    plan: LemmaPlan,
    keys: &'a dyn Input,
}

impl Run<'_> {
    /// Opens the trace as the job by which a referee can check the result.
    fn trace_start(&self, starts: &[usize]) -> Result {
        let job = match self.plan.primitive {
            Primitive::Copy => Job::Program,
            Primitive::SortSample => Job::Sort,
            Primitive::Pack => Job::Route,
        };
        self.sim.record(Event::Run(job, self.sim))?;
        let view = &self.plan.deal.view;
        let mut in_order = starts.to_vec();
        in_order.sort_unstable();
        starts.iter().enumerate().try_for_each(|(key, &point)| {
            let mut item = Item::new(key as u64, view.node(point), self.keys.number(key));
            if self.plan.primitive == Primitive::Pack {
                item.dest = Some(view.node(in_order.partition_point(|&other| other < point)));
            }
            self.sim.record(Event::Start(item))
        })
    }
}

impl OnRecords for Run<'_> {
    type Output = Arranged;

    fn run_on_words(&self, words: Words) -> Result<Arranged> {
        words.run(self)
    }

    fn run<R: Record>(&self, record: &(dyn Fn(usize) -> R + Sync)) -> Result<Arranged> {
        let LemmaPlan { primitive, ref deal, scan } = self.plan;
        admit(self.sim, primitive.name(), &self.plan.needs::<R>(self.sim)?)?;
        let starts = self.job.starts(self.sim, deal)?;
        let source = self.plan.axes_holding(starts.iter().copied().max().unwrap_or(0));
        if self.sim.is_tracing() {
            self.trace_start(&starts)?;
        }
        let (ends, report) = audited(self.sim, 0.0, |sim| {
            let mut cells = vec![R::PAD; deal.view.points()];
            starts.iter().enumerate().for_each(|(key, &point)| cells[point] = record(key));
            let ((), ledger) = sim.run(&mut cells, |m, keys| {
                let moved = match primitive {
                    Primitive::Copy => return grid::copy(m, keys, source),
                    Primitive::SortSample => grid::sort_sample(m, scan, keys)?,
                    Primitive::Pack => grid::pack(m, scan, keys, Schedule::Lockstep)?,
                };
                m.local_with(keys, &moved, |key, moved| key[0] = moved[0]);
                Ok(())
            })?;
            let end = |(point, record): (usize, &R)| Some((deal.view.node(point), record.item()? as usize));
            let ends: Vec<_> = cells.iter().enumerate().filter_map(end).collect();
            ends.iter()
                .try_for_each(|&(node, key)| sim.record(Event::End(Item::new(key as u64, node, None))))?;
            let answer =
                [self.keys.fingerprint()?, fingerprint(&ends, |&(node, key)| node << 32 ^ key as u64)];
            let scan = (primitive != Primitive::Copy).then_some(scan);
            Ok((ends, Report::new(primitive.name(), scan, &ledger, &answer)))
        })?;
        Ok(Arranged { starts: starts.into_iter().map(|point| deal.view.node(point)).collect(), ends, report })
    }
}
