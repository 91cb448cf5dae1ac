//! Starting the machine.

use super::Machine;
use super::field::Field;
use crate::audit::Wire;
use crate::grid::view::View;
use crate::meter::Meter;
use crate::model::Ledger;
use crate::ranks::{Domain, Parts};
use crate::setting::Setting;
use starcube_net::base::Stream;
use starcube_net::{Error, Result};
use std::sync::Arc;

/// Runs a grid algorithm on this rank's `cells`. A `meter` counts the load on each link.
pub(crate) fn run<T, R>(
    setting: &Setting,
    view: &View,
    cells: &mut [T],
    meter: Option<&Arc<Meter>>,
    algorithm: impl FnOnce(&mut Machine, &mut Field<T>) -> Result<R>,
) -> Result<(R, Ledger)> {
    let shares = setting.prepare("a grid algorithm")?;
    let width = width(&shares, cells.len())?;
    let mut wire = setting.is_auditing().then(|| Wire::new(setting, meter.cloned()));
    let random = setting.random(Stream::Algorithm);
    let mut machine = Machine::new(setting, view, Domain::new(&shares), random, wire.as_mut());
    // In an audit the wire does the counting.
    machine.meter = meter.filter(|_| !setting.is_auditing()).map(Arc::as_ref);
    let mut field = Field::borrowed(0..view.points(), width, cells);
    let answer = algorithm(&mut machine, &mut field)?;
    Ok((answer, machine.ledger))
}

/// The cells at each node, if this rank's nodes have `len` in all.
fn width(shares: &Parts, len: usize) -> Result<usize> {
    let cells = shares.team().sum(len as u64)? as usize;
    let points = shares.total();
    if cells > 0 && cells.is_multiple_of(points) && len == cells / points * shares.own().len() {
        return Ok(cells / points);
    }
    Err(Error::Input(format!("{len} cells cannot be dealt evenly to {} nodes", shares.own().len())))
}
