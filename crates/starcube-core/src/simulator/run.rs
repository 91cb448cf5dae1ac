//! Starting the machine.

use super::Simulator;
use crate::meter::Meter;
use crate::random::Stream;
use crate::ranks::{Parts, Spread};
use crate::trace::{Event, Job};
use crate::wire::Wire;
use crate::{Error, Field, Ledger, Machine, Result};
use std::sync::Arc;

impl Simulator {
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
