//! Trying an algorithm under every set of faults of one size, or a sample of them.

use super::Simulator;
use super::ext::SimulatorExt;
use crate::model::Cost;
use starcube_net::base::{Stream, parallel};
use starcube_net::{Error, Faults, NetworkExt, Node, ProgressExt, Result};
use std::sync::Arc;

/// The most fault sets that one search tries.
const MOST_SETS: u64 = 10_000_000;

/// A search over fault sets. They are added to any faults that the simulator has already.
#[derive(Clone, Copy, Debug)]
pub struct FaultSearch {
    size: usize,
    links: bool,
    sample: Option<u64>,
}

/// One fault set, and how the algorithm fared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case<T> {
    /// All the faults of the run.
    pub faults: Faults,
    /// Its cost, or what went wrong.
    pub outcome: T,
}

/// The result of a [`FaultSearch`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// Sets under which the answer was right.
    pub passed: u64,
    /// Sets under which it was wrong, or the algorithm broke a rule.
    pub failed: u64,
    /// Sets that disconnect the survivors. These are not run.
    pub cut: u64,
    /// The first of the passing sets that took most steps.
    pub worst: Option<Case<Cost>>,
    /// The first set that failed.
    pub failure: Option<Case<String>>,
}

impl FaultSearch {
    /// Every set of `size` live nodes.
    pub fn nodes(size: usize) -> Self {
        Self { size, links: false, sample: None }
    }

    /// Every set of `size` working links.
    pub fn links(size: usize) -> Self {
        Self { size, links: true, sample: None }
    }

    /// Tries only this many sets, drawn from the seed. If there are no more than that, it tries all.
    #[must_use]
    pub fn sample(self, sets: impl Into<Option<u64>>) -> Self {
        Self { sample: sets.into(), ..self }
    }

    /// Runs `trial` under each set. It returns the cost, or [`Error::Wrong`] for a wrong answer.
    /// Bad input is no finding, and ends the search.
    pub fn run(
        &self,
        sim: &Simulator,
        trial: impl Fn(&Simulator) -> Result<Cost> + Sync,
    ) -> Result<Findings> {
        let net = sim.network();
        let size = self.size;
        sim.afford(
            "a fault search",
            32.0 * if self.links { net.edges() as f64 } else { net.nodes() as f64 },
        )?;
        let live = (0..net.prepare("a fault search")? as Node).filter(|&node| !sim.faults().has_node(node));
        let candidates: Vec<_> = if self.links {
            let above = |a| {
                net.neighbors(a).filter(move |&b| a < b && !sim.faults().blocks(a, b)).map(move |b| (a, b))
            };
            live.flat_map(above).collect()
        } else {
            live.map(|node| (node, node)).collect()
        };
        let len = candidates.len();
        let kind = if self.links { "working links" } else { "live nodes" };
        let all = choose(len, size);
        let sets = self.sample.map_or(all, |sample| sample.min(all));
        if all == 0 {
            return Err(Error::Input(format!("{net} has {len} {kind}, so {size} of them cannot fail")));
        } else if sets == 0 {
            return Err(Error::Input("a sample needs at least one set".into()));
        } else if sets > MOST_SETS {
            return Err(Error::Input(format!(
                "a search tries at most {MOST_SETS} sets of {size} among {len} {kind}; ask for a smaller sample"
            )));
        }

        let random = sim.setting.random(Stream::Search);
        let aside = aside(sim, rayon::current_num_threads());
        let attempt = |set: u64| {
            sim.progress().check()?;
            let places = match all {
                _ if sets == all => combination(len, size, set),
                // Drawing the sets' numbers avoids repeats, while those numbers fit a word.
                ..u64::MAX => combination(len, size, random.permute(set, all)),
                u64::MAX => (0..size as u64)
                    .map(|index| random.fork(set).permute(index, len as u64) as usize)
                    .collect(),
            };
            let (links, nodes): (Vec<_>, Vec<_>) =
                places.into_iter().map(|place| candidates[place]).partition(|(a, b)| a != b);
            let nodes = sim.faults().nodes().chain(nodes.into_iter().map(|(node, _)| node));
            let faults = Faults::new(net, nodes, sim.faults().links().chain(links))?;
            let damaged = aside.clone().with_faults(faults.clone());
            let outcome = damaged.require_connected().and_then(|()| trial(&damaged));
            sim.progress().advance(1);
            match outcome {
                Ok(outcome) => {
                    Ok(Findings { passed: 1, worst: Some(Case { faults, outcome }), ..Findings::default() })
                }
                Err(Error::Disconnected(_)) => Ok(Findings { cut: 1, ..Findings::default() }),
                Err(error) if error.is_bad_input() => Err(error),
                Err(error) => Ok(Findings {
                    failed: 1,
                    failure: Some(Case { faults, outcome: error.to_string() }),
                    ..Findings::default()
                }),
            }
        };
        sim.progress().expect(sets);
        let join = |found: Findings, next: Result<Findings>| Ok(found.then(next?));
        let batches = parallel::ranges(sets as usize, (sets as usize).div_ceil(256), |sets| {
            sets.map(|set| attempt(set as u64)).try_fold(Findings::default(), join)
        });
        batches.into_iter().try_fold(Findings::default(), join)
    }
}

/// A setting for one of several runs at once, with its share of the memory and its own progress.
fn aside(sim: &Simulator, runs: usize) -> Simulator {
    let memory = sim.setting.memory / runs as u64;
    sim.alone().tracing_to(None).with_progress(Arc::default()).with_memory_limit(memory)
}

impl Findings {
    fn then(self, next: Self) -> Self {
        let steps = |case: &Option<Case<Cost>>| case.as_ref().map(|case| case.outcome.steps);
        Self {
            passed: self.passed + next.passed,
            failed: self.failed + next.failed,
            cut: self.cut + next.cut,
            worst: if steps(&next.worst) > steps(&self.worst) { next.worst } else { self.worst },
            failure: self.failure.or(next.failure),
        }
    }
}

/// The ways to choose `size` of `len`, or `u64::MAX` if that is as many or more.
fn choose(len: usize, size: usize) -> u64 {
    let Some(rest) = len.checked_sub(size) else { return 0 };
    let next =
        |ways: u64, i: usize| u64::try_from(u128::from(ways) * (len - i) as u128 / (i as u128 + 1)).ok();
    (0..size.min(rest)).try_fold(1, next).unwrap_or(u64::MAX)
}

/// The `index`-th way to choose `size` of `0..len`, in colexicographic order.
fn combination(mut len: usize, size: usize, mut index: u64) -> Vec<usize> {
    let highest = |left: usize| {
        let mut low = left - 1;
        while low + 1 < len {
            let middle = low.midpoint(len);
            if choose(middle, left) <= index { low = middle } else { len = middle }
        }
        index -= choose(low, left);
        len = low;
        low
    };
    (1..=size).rev().map(highest).collect()
}
