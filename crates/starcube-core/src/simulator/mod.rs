//! The setting of a run: the network, its rules, and what is recorded.

mod grid;
mod run;

use crate::random::Stream;
use crate::ranks::Transport;
use crate::trace::{Event, Trace};
use crate::{Error, Faults, Network, Progress, Random, Result};
use grid::Via;
use std::fmt;
use std::sync::Arc;

/// How many links a node may use in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ports {
    /// One packet on each direction of each link.
    #[default]
    All,
    /// A node sends at most one packet and receives at most one.
    Single,
}

impl Ports {
    /// `all` or `single`.
    pub fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Single => "single",
        }
    }
}

/// A network and the rules for running on it. Cloning is cheap.
///
/// Work is spread over the current rayon thread pool. No result depends on its size.
#[derive(Clone)]
pub struct Simulator {
    net: Network,
    ports: Ports,
    seed: u64,
    faults: Arc<Faults>,
    via: Option<Arc<Via>>,
    audit: bool,
    /// Whether a job writes the head and the end of the trace, and so accounts for the items in it.
    in_job: bool,
    trace: Option<Arc<dyn Trace>>,
    progress: Arc<Progress>,
    memory: u64,
    pub(crate) transport: Option<Arc<dyn Transport>>,
}

impl Simulator {
    /// All-port, with seed 0, no faults and no limit on memory.
    pub fn new(net: Network) -> Self {
        Self {
            net,
            ports: Ports::All,
            seed: 0,
            faults: Arc::default(),
            via: None,
            audit: false,
            in_job: false,
            trace: None,
            progress: Arc::default(),
            memory: isize::MAX as u64,
            transport: None,
        }
    }

    /// Sets the port model.
    #[must_use]
    pub fn with_ports(self, ports: Ports) -> Self {
        Self { ports, ..self }.replanned()
    }

    /// Sets the seed that all randomness is drawn from.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the faults, which must have been made for this network.
    #[must_use]
    pub fn with_faults(self, faults: Faults) -> Self {
        Self { faults: Arc::new(faults), ..self }.replanned()
    }

    /// Adds faults drawn from the seed: this share of the nodes, and this share of the links.
    /// A higher rate keeps the faults of a lower one.
    pub fn with_fault_rates(self, nodes: f64, links: f64) -> Result<Self> {
        let faults = self.faults.with_rates(&self, nodes, links)?;
        Ok(self.with_faults(faults))
    }

    /// Takes no shortcuts: every packet crosses every link, and each hop is checked.
    #[must_use]
    pub fn with_audit(self) -> Self {
        Self { audit: true, ..self }
    }

    /// Audits, and reports each hop to `trace`.
    #[must_use]
    pub fn with_trace(self, trace: Arc<dyn Trace>) -> Self {
        Self { trace: Some(trace), ..self.with_audit() }
    }

    /// Makes jobs refuse to start if they expect to allocate more than `bytes`.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory: bytes.min(isize::MAX as u64), ..self }
    }

    /// Reports to `progress`, through which another thread can also cancel the run.
    #[must_use]
    pub fn with_progress(self, progress: Arc<Progress>) -> Self {
        Self { progress, ..self }
    }

    /// The same setting on the fast path, with no audit or trace.
    #[must_use]
    pub fn without_audit(self) -> Self {
        Self { audit: false, trace: None, ..self }
    }

    /// The same setting for a job that records its own `Run`, `Start`, `End` and `Total` events.
    /// Otherwise each run is traced as a whole program, with no items.
    #[must_use]
    #[doc(hidden)]
    pub fn for_job(self) -> Self {
        Self { in_job: true, ..self }
    }

    /// A setting for one of several runs at once, with its share of the memory and its own progress.
    pub(crate) fn aside(&self, runs: usize) -> Self {
        Self { progress: Arc::default(), memory: self.memory / runs as u64, trace: None, ..self.alone() }
    }

    pub(crate) fn names_items(&self) -> bool {
        self.in_job
    }

    /// The physical network.
    pub fn network(&self) -> &Network {
        &self.net
    }

    /// The port model.
    pub fn ports(&self) -> Ports {
        self.ports
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The faults.
    pub fn faults(&self) -> &Faults {
        &self.faults
    }

    /// The number of nodes that are not faulty. Under emulation these are the guest's.
    pub fn live_nodes(&self) -> u64 {
        match self.via() {
            Some((embedding, _)) => {
                embedding.places().filter(|&node| !self.faults.has_node(node)).count() as u64
            }
            None => self.net.nodes() - self.faults.nodes().len() as u64,
        }
    }

    /// The keys of `--random`: `count` integers below 2^32, drawn from the seed. On several ranks,
    /// each gets those that its nodes are dealt.
    pub fn random_keys(&self, count: usize) -> Vec<i64> {
        let (random, own) = (self.random(Stream::Keys), self.dealt(count).own());
        crate::parallel::generate(own.len(), |index| (random.word((own.start + index) as u64) >> 32) as i64)
    }

    pub(crate) fn random(&self, stream: Stream) -> Random {
        Random::new(self.seed).fork(stream as u64)
    }

    /// Whether every hop is made and checked.
    pub fn is_auditing(&self) -> bool {
        self.audit
    }

    /// Whether events are recorded.
    pub fn is_tracing(&self) -> bool {
        self.trace.is_some()
    }

    /// How far the run in hand has got. Clones share it.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Passes `event` to the trace, if there is one. The machine records hops; a job adds the rest.
    #[doc(hidden)]
    pub fn record(&self, event: Event<'_>) -> Result {
        self.trace.as_ref().map_or(Ok(()), |trace| trace.record(event).map_err(Error::Trace))
    }

    /// Refuses `what` if it needs more than the memory limit.
    #[doc(hidden)]
    pub fn afford(&self, what: &str, bytes: f64) -> Result {
        if bytes <= self.memory as f64 {
            return Ok(());
        }
        let what = format!("{what} on {}", self.net);
        Err(Error::TooLarge { what, needed: bytes, available: self.memory })
    }
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut f = f.debug_struct("Simulator");
        f.field("net", &self.net).field("ports", &self.ports).field("seed", &self.seed);
        f.field("faults", &self.faults).field("audit", &self.audit).finish_non_exhaustive()
    }
}
