//! The setting of a run: the network, its rules, and what is recorded.

use crate::meter::Meter;
use crate::network::Family;
use crate::random::Stream;
use crate::ranks::{Parts, Spread, Transport};
use crate::trace::{Event, Job, Trace};
use crate::wire::Wire;
use crate::{
    Embedding, Error, Faults, Field, Ledger, Machine, Network, PathRule, Progress, Random, Result, View,
};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// How many links a node may use in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// An emulated guest. Its timetables are costly, and are kept until the ports or faults change.
struct Via {
    embedding: Embedding,
    rule: PathRule,
    view: OnceLock<View>,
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

    /// Runs algorithms as if on the embedding's guest, a cube, mesh or torus, while counting the steps
    /// and hops of this network. Paths follow `rule`, and go round faults.
    pub fn with_via(self, embedding: Embedding, rule: PathRule) -> Result<Self> {
        let (guest, host) = (embedding.guest(), embedding.host());
        if host.to_string() != self.net.to_string() {
            return Err(Error::Input(format!("the embedding is into {host}, not {}", self.net)));
        } else if !matches!(guest.family(), Family::Cube(_) | Family::Mesh(_)) {
            return Err(Error::Unsupported(format!(
                "only a cube, mesh, torus or ring can be emulated, not {guest}"
            )));
        } else if let load @ 2.. = embedding.load() {
            return Err(Error::Input(format!(
                "emulation needs one guest node to a host node, but this map has load {load}"
            )));
        }
        self.afford(&format!("emulating {guest}"), 3.0 * Embedding::footprint(guest, host, rule))?;
        Ok(Self { via: Some(Arc::new(Via { embedding, rule, view: OnceLock::new() })), ..self })
    }

    fn replanned(self) -> Self {
        let via = self.via.map(|via| {
            Arc::new(Via { embedding: via.embedding.clone(), rule: via.rule, view: OnceLock::new() })
        });
        Self { via, ..self }
    }

    /// The embedding that algorithms run through, if any, and its rule for paths.
    pub fn via(&self) -> Option<(&Embedding, PathRule)> {
        self.via.as_ref().map(|via| (&via.embedding, via.rule))
    }

    /// The network that algorithms see, with its faults: under emulation the guest's grid, and else this one.
    pub fn logical(&self) -> Result<Self> {
        let Some(view) = self.via.as_ref().map(|_| self.view()).transpose()? else { return Ok(self.clone()) };
        let net = view.guest_grid().unwrap_or(&self.net).clone();
        let faults = Faults::new(&net, view.dead.iter().map(|&point| point as u64), [])?;
        Ok(Self { net, faults: Arc::new(faults), via: None, ..self.clone() })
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

    /// Runs `work`, within a trace of its own unless a job has opened one.
    pub(crate) fn traced<R>(&self, work: impl FnOnce() -> Result<(R, Ledger)>) -> Result<(R, Ledger)> {
        if self.in_job {
            return work();
        }
        self.record(Event::Run(Job::Program, self))?;
        let (result, ledger) = work()?;
        self.record(Event::Total(ledger.total()))?;
        Ok((result, ledger))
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
        match &self.via {
            Some(via) => via.embedding.places().filter(|&node| !self.faults.has_node(node)).count() as u64,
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
    pub fn record(&self, event: Event<'_>) -> Result {
        self.trace.as_ref().map_or(Ok(()), |trace| trace.record(event).map_err(Error::Trace))
    }

    /// Refuses `what` if it needs more than the memory limit.
    pub fn afford(&self, what: &str, bytes: f64) -> Result {
        if bytes <= self.memory as f64 {
            return Ok(());
        }
        let what = format!("{what} on {}", self.net);
        Err(Error::TooLarge { what, needed: bytes, available: self.memory })
    }

    /// The grid that [`Self::run`] runs on. It is refused if a fault breaks a move between live points.
    pub fn view(&self) -> Result<View> {
        if let Some(Via { embedding, rule, view }) = self.via.as_deref() {
            if let Some(view) = view.get() {
                return Ok(view.clone());
            }
            let made = View::emulated(self, embedding, *rule)?;
            return Ok(view.get_or_init(|| made).clone());
        }
        let view = View::native(self)?;
        if !view.is_direct() || self.faults.links().len() > 0 {
            self.require_whole(&view)?;
        }
        Ok(view)
    }

    pub(crate) fn require_native(&self, work: &str) -> Result {
        self.via.as_ref().map_or(Ok(()), |_| {
            Err(Error::Unsupported(format!("{work} runs on the network itself, not through a guest")))
        })
    }

    /// Refuses faults, for work that needs every point of the grid.
    #[doc(hidden)]
    pub fn require_whole(&self, view: &View) -> Result {
        if self.faults.is_empty() {
            return Ok(());
        }
        let fault = match view.guest_grid() {
            Some(_) => view
                .dead
                .first()
                .map(|&point| format!("faulty node {}, which holds guest node {point}", view.node(point))),
            None => self.faults.example(),
        };
        match fault {
            None => Ok(()),
            Some(fault) => Err(Error::Unsupported(format!(
                "this algorithm needs all of {}, and cannot go round the {fault}",
                view.guest_grid().unwrap_or(&view.net)
            ))),
        }
    }

    /// Runs a grid algorithm on `cells`, of which each point of the view holds an equal run.
    /// On several ranks, each gives the cells of its [share](Self::share).
    ///
    /// ```
    /// # use starcube_core::{Scan, Simulator};
    /// let mut cells = [1, 2, 3, 4, 5, 6];
    /// let sim = Simulator::new("star:3".parse()?);
    /// let (totals, ledger) = sim.run(&mut cells, |m, x| m.scan(Scan::Symbol, x, 1, 0, |a, b| a + b))?;
    /// assert_eq!((cells, totals[0], ledger.total().steps), ([1, 3, 6, 10, 15, 21], 21, 3));
    /// # Ok::<(), starcube_core::Error>(())
    /// ```
    pub fn run<T, R>(
        &self,
        cells: &mut [T],
        algorithm: impl FnOnce(&mut Machine, &mut Field<T>) -> Result<R>,
    ) -> Result<(R, Ledger)> {
        self.traced(|| self.run_metered(cells, None, algorithm))
    }

    pub(crate) fn run_metered<T, R>(
        &self,
        cells: &mut [T],
        meter: Option<&Arc<Meter>>,
        algorithm: impl FnOnce(&mut Machine, &mut Field<T>) -> Result<R>,
    ) -> Result<(R, Ledger)> {
        let view = self.view()?;
        let shares = self.prepare("a grid algorithm")?;
        let width = width(&shares, cells.len())?;
        let mut wire = self.audit.then(|| Wire::new(self, meter.cloned()));
        let machine =
            Machine::new(self, &view, Spread::new(&shares), self.random(Stream::Algorithm), wire.as_mut());
        let mut machine = machine.with_meter(meter.filter(|_| !self.audit).map(Arc::as_ref));
        let mut field = Field::borrowed(0..view.points(), width, cells);
        let answer = algorithm(&mut machine, &mut field)?;
        Ok((answer, machine.into_ledger()))
    }
}

/// The cells at each node, if this rank's nodes have `len` in all.
fn width(shares: &Parts, len: usize) -> Result<usize> {
    let (cells, points) = (shares.team().sum(len as u64)? as usize, shares.total());
    if cells > 0 && cells.is_multiple_of(points) && len == cells / points * shares.own().len() {
        return Ok(cells / points);
    }
    Err(Error::Input(format!("{len} cells cannot be dealt evenly to {} nodes", shares.own().len())))
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut f = f.debug_struct("Simulator");
        f.field("net", &self.net).field("ports", &self.ports).field("seed", &self.seed);
        f.field("faults", &self.faults).field("audit", &self.audit).finish_non_exhaustive()
    }
}
