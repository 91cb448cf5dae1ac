//! Choosing how to emulate a guest.

use crate::{Embedding, Error, Map, Network, PathRule, Result, Simulator};
use starcube_core::{SimulatorExt, ViewExt};
use starcube_net::EmbeddingExt;

/// A guest to emulate, with the map and the routing left to choose unless they are given.
///
/// The fewest steps are not the lowest dilation, since paths also get in one another's way.
///
/// ```
/// use starcube::{Simulator, Sort, Via};
///
/// let host = Simulator::new("star:5".parse()?);
/// let sim = Via::new("cube:6".parse()?).by_exchange(&host)?;
/// assert_eq!(Sort::new().run(&sim, &[3, 1, 2])?.order, [1, 2, 0]);
/// # Ok::<(), starcube::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Via {
    guest: Network,
    map: Option<Map>,
    embedding: Option<Embedding>,
    rule: Option<PathRule>,
}

impl Via {
    /// Emulates `guest`.
    pub fn new(guest: Network) -> Self {
        Self { guest, map: None, embedding: None, rule: None }
    }

    /// Emulates through a placement of your own.
    pub fn through(embedding: Embedding) -> Self {
        Self { guest: embedding.guest().clone(), map: None, embedding: Some(embedding), rule: None }
    }

    /// Chooses the map.
    #[must_use]
    pub fn map(self, map: impl Into<Option<Map>>) -> Self {
        Self { map: map.into(), ..self }
    }

    /// Chooses the routing.
    #[must_use]
    pub fn rule(self, rule: impl Into<Option<PathRule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// The emulation on `host` in which one exchange in each dimension takes the fewest steps.
    /// Placements that avoid the faults come first.
    pub fn by_exchange(&self, host: &Simulator) -> Result<Simulator> {
        let steps = |sim: &Simulator| Ok(sim.view()?.exchange_steps().iter().sum());
        // No timetable beats its longest path.
        let bound =
            |embedding: &Embedding| Ok(embedding.metrics(PathRule::Can)?.dilation_vector.iter().sum());
        self.choose(host, steps, bound)
    }

    /// The emulation on `host` in which `job` takes the fewest steps. It runs the job in each.
    pub fn by_trial(&self, host: &Simulator, job: impl Fn(&Simulator) -> Result<u64>) -> Result<Simulator> {
        self.choose(host, |sim| job(&sim.clone().without_audit()), |_| Ok(0))
    }

    fn choose(
        &self,
        host: &Simulator,
        steps: impl Fn(&Simulator) -> Result<u64>,
        bound: impl Fn(&Embedding) -> Result<u64>,
    ) -> Result<Simulator> {
        let guest = &self.guest;
        let net = host.network();
        if self.embedding.is_none() {
            Embedding::check(guest, net, self.map)?;
        }
        host.afford(&format!("emulating {guest}"), Embedding::footprint(guest, net, PathRule::Can))?;
        let embeddings = match (&self.embedding, self.map) {
            (Some(embedding), _) => vec![embedding.clone()],
            (None, Some(map)) => vec![Embedding::new(guest, net, map)?],
            (None, None) => Embedding::candidates(guest, net)?,
        };
        let rules = self.rule.as_ref().map_or(PathRule::ALL, std::slice::from_ref);
        if let ([embedding], [rule]) = (&embeddings[..], rules) {
            return host.clone().with_via(embedding.clone(), *rule);
        }
        // The best so far, the one on trial and the caller's own are all alive at once.
        let trials = 16.0 * Embedding::footprint(guest, net, PathRule::Can);
        host.afford(&format!("choosing a map and a routing for {guest}"), trials)?;
        let rank = |embedding: Embedding| {
            let faults = embedding.places().filter(|&node| host.faults().has_node(node)).count();
            Ok(((faults, bound(&embedding)?), embedding))
        };
        let mut ranked = embeddings.into_iter().map(rank).collect::<Result<Vec<_>>>()?;
        ranked.sort_by_key(|&(rank, _)| rank);

        let mut best = None::<((usize, u64), Simulator)>;
        let mut refusal = None;
        for (bound, embedding) in ranked {
            for &rule in rules {
                if best.as_ref().is_some_and(|(score, _)| *score <= bound) {
                    break;
                }
                match host
                    .clone()
                    .with_via(embedding.clone(), rule)
                    .and_then(|sim| Ok(((bound.0, steps(&sim)?), sim)))
                {
                    Ok(found) if best.as_ref().is_none_or(|(score, _)| found.0 < *score) => {
                        best = Some(found)
                    }
                    Err(error) if !error.is_bad_input() => return Err(error),
                    other => refusal = refusal.or(other.err()),
                }
            }
        }
        best.map(|(_, sim)| sim).ok_or_else(|| {
            refusal.unwrap_or_else(|| Error::Unsupported(format!("{guest} cannot be emulated on {net}")))
        })
    }
}
