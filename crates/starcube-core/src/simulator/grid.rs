//! The grid that a simulator's algorithms see: the network's own, or an emulated guest's.

use super::Simulator;
use crate::grid::view::View;
use crate::needs::Needs;
use starcube_net::topology::Grid;
use starcube_net::{Embedding, Error, NetworkExt, PathRule, Result};

impl Simulator {
    /// Runs algorithms as if on the embedding's guest, a cube, mesh or torus, while counting the steps
    /// and hops of this network. Paths follow `rule`, and go round faults.
    pub fn with_via(mut self, embedding: Embedding, rule: PathRule) -> Result<Self> {
        let guest = embedding.guest();
        let host = embedding.host();
        if host.to_string() != self.network().to_string() {
            return Err(Error::Input(format!("the embedding is into {host}, not {}", self.network())));
        } else if !guest.topology().grid().is_some_and(Grid::is_direct) {
            return Err(Error::Unsupported(format!(
                "only a cube, mesh, torus or ring can be emulated, not {guest}"
            )));
        } else if let load @ 2.. = embedding.load() {
            return Err(Error::Input(format!(
                "emulation needs one guest node to a host node, but this map has load {load}"
            )));
        }
        Needs::of_emulation(&embedding, rule).admit(&format!("emulating {guest}"), &self.setting)?;
        self.setting.via = Some((embedding, rule));
        Ok(self.replanned())
    }

    /// The embedding that algorithms run through, if any, and its rule for paths.
    pub fn via(&self) -> Option<(&Embedding, PathRule)> {
        self.setting.via.as_ref().map(|(embedding, rule)| (embedding, *rule))
    }

    /// The grid that [`Self::run`] runs on. It is refused if a fault breaks a move between live points.
    pub fn view(&self) -> Result<View> {
        if let Some(view) = self.emulated_view()? {
            return Ok(view.clone());
        }
        let view = View::native(&self.setting)?;
        if !view.is_direct() || self.faults().links().len() > 0 {
            view.require_whole(self.faults())?;
        }
        Ok(view)
    }

    /// The guest's grid, under emulation.
    pub(super) fn emulated_view(&self) -> Result<Option<&View>> {
        let Some((embedding, rule)) = self.via() else { return Ok(None) };
        if let Some(view) = self.emulated.get() {
            return Ok(Some(view));
        }
        let view = View::emulated(&self.setting, embedding, rule)?;
        Ok(Some(self.emulated.get_or_init(|| view)))
    }
}
