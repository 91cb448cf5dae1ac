//! Questions about the network that need no engine.

use super::Simulator;
use crate::needs::Needs;
use starcube_net::census::Survey;
use starcube_net::{Census, Node, Result, faults};

impl Simulator {
    /// Measures the network, with or without its `layers`.
    pub fn census(&self, layers: bool) -> Result<Census> {
        let survey = Survey { net: self.network(), faults: self.faults(), layers };
        Needs::of_survey(&survey).admit("a search", &self.setting)?;
        survey.run(self.progress())
    }

    /// The nodes that a greedy packet visits between `from` and `to`, both included, going round any
    /// faults. There are none if the faults cut one off from the other.
    pub fn path(&self, from: Node, to: Node) -> Result<Option<Vec<Node>>> {
        faults::path(self.network(), self.faults(), from, to, |what, bytes| self.setting.afford(what, bytes))
    }
}
