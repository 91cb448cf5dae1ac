//! The grid that a simulator's algorithms see: the network's own, or an emulated guest's.

use super::Simulator;
use crate::network::Family;
use crate::{Embedding, Error, Faults, PathRule, Result, View};
use std::sync::{Arc, OnceLock};

/// An emulated guest. Its timetables are costly, and are kept until the ports or faults change.
pub(super) struct Via {
    embedding: Embedding,
    rule: PathRule,
    view: OnceLock<View>,
}

impl Simulator {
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
        if host.is_standard() {
            // The footprint expects short paths, which a long, thin host does not have.
            let place = |node| embedding.place(node as usize).into();
            let hops = |a| guest.neighbors(a).map(move |b| host.topology().greedy_hops(place(a), place(b)));
            let hops: u64 = (0..guest.nodes()).flat_map(hops).sum();
            self.afford(&format!("emulating {guest}"), 24.0 * hops as f64)?;
        }
        Ok(Self { via: Some(Arc::new(Via { embedding, rule, view: OnceLock::new() })), ..self })
    }

    pub(super) fn replanned(self) -> Self {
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
    #[doc(hidden)]
    pub fn logical(&self) -> Result<Self> {
        let Some(view) = self.via.as_ref().map(|_| self.view()).transpose()? else { return Ok(self.clone()) };
        let net = view.guest_grid().unwrap_or(&self.net).clone();
        let faults = Faults::new(&net, view.dead.iter().map(|&point| point as u64), [])?;
        Ok(Self { net, faults: Arc::new(faults), via: None, ..self.clone() })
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
}
