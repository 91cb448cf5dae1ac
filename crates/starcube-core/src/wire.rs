//! The links themselves, for audits and traces: every hop is made, checked and counted.
//!
//! A sender names only its ports. The wire says where the packet lands, and refuses a hop that
//! shares a link or port, touches a fault, or strays from the sender's block.

use crate::meter::Meter;
use crate::trace::{Event, Hop};
use crate::view::{Leg, Move};
use crate::{Cost, Dir, Error, Node, Ports, Result, Simulator, View};
use std::ops::Range;
use std::sync::Arc;

pub(crate) struct Wire {
    sim: Simulator,
    meter: Option<Arc<Meter>>,
    ports: usize,
    /// Steps gone by on the clock of the block in hand.
    now: u64,
    /// The clock at the start of the operation in hand, and its hops so far.
    opened: u64,
    hops: u64,
    bounds: Range<Node>,
    /// Hops of the steps to come, by delay, each with its port.
    pending: Vec<Vec<(Hop, usize)>>,
    /// The turn in which each link, or each node's two ports, last carried a packet.
    /// Turns only grow, though the clock goes back for each block.
    used: Vec<u64>,
    turn: u64,
    legs: Vec<Leg>,
}

impl Wire {
    pub(crate) fn new(sim: &Simulator, meter: Option<Arc<Meter>>) -> Self {
        let ports = sim.network().topology().ports().max(2);
        Self {
            sim: sim.clone(),
            meter,
            ports,
            now: 0,
            opened: 0,
            hops: 0,
            bounds: 0..sim.network().nodes(),
            pending: Vec::new(),
            used: vec![0; sim.network().nodes() as usize * ports],
            turn: 0,
            legs: Vec::new(),
        }
    }

    /// Starts an operation at step `now`, whose packets must stay among the nodes `bounds`.
    pub(crate) fn open(&mut self, now: u64, bounds: Range<Node>) {
        (self.now, self.opened, self.hops, self.bounds) = (now, now, 0, bounds);
    }

    /// Ends the operation, which must have cost what the fast path charges for it.
    pub(crate) fn close(&mut self, price: Cost) -> Result {
        let (steps, hops) = (self.now - self.opened, self.hops);
        if (steps, hops) == (price.steps, price.hops) {
            return Ok(());
        }
        Err(Error::Audit(format!(
            "the operation after step {} took {steps} steps and {hops} hops, but is priced at {} and {}",
            self.opened, price.steps, price.hops
        )))
    }

    /// The hops of the operation in hand.
    pub(crate) fn hops(&self) -> u64 {
        self.hops
    }

    /// Sends a packet over one link, `delay` steps from now, and returns the node that it reaches.
    pub(crate) fn hop(&mut self, from: Node, Leg { delay, port }: Leg, item: Option<u64>) -> Result<Node> {
        let step = self.now + delay + 1;
        let broken = |rule: &str| Error::Audit(format!("in step {step}, node {from}'s port {port} {rule}"));
        let to = self.sim.network().topology().neighbor(from, port).ok_or_else(|| broken("has no link"))?;
        if !self.bounds.contains(&to) {
            return Err(broken("leads out of its block"));
        }
        if self.sim.faults().blocks(from, to) {
            return Err(broken("meets a fault"));
        }
        if self.pending.len() <= delay as usize {
            self.pending.resize_with(delay as usize + 1, Vec::new);
        }
        self.pending[delay as usize]
            .push((Hop { step, from, to, item: item.filter(|_| self.sim.names_items()) }, port));
        Ok(to)
    }

    /// Sends a packet to the next point along `axis` by the view's timetable, and returns that point.
    pub(crate) fn along(
        &mut self,
        view: &View,
        (axis, kind): (usize, Move),
        (point, dir): (usize, Dir),
        item: Option<u64>,
    ) -> Result<usize> {
        let mut legs = std::mem::take(&mut self.legs);
        view.path(axis, kind, point, dir, &mut legs);
        let landed = legs.iter().try_fold(view.node(point), |at, &leg| self.hop(at, leg, item))?;
        self.legs = legs;
        let next = view.next(point, axis, dir);
        if landed == view.node(next) {
            return Ok(next);
        }
        Err(Error::Audit(format!("the path from point {point} to point {next} ends at node {landed}")))
    }

    /// Lets `steps` steps go by, in which everything sent must arrive.
    pub(crate) fn advance(&mut self, steps: u64) -> Result {
        self.advance_train(steps, 1)
    }

    /// As [`Self::advance`], where each value sent is a train of `packets` packets, one after another.
    pub(crate) fn advance_train(&mut self, steps: u64, packets: u64) -> Result {
        let mut pending = std::mem::take(&mut self.pending);
        if pending.iter().skip(steps as usize).any(|hops| !hops.is_empty()) {
            return Err(Error::Audit(format!(
                "a packet is still on its way after step {}",
                self.now + steps
            )));
        }
        for packet in 0..packets {
            for hops in &pending {
                self.play(hops, packet * steps)?;
            }
        }
        pending.iter_mut().for_each(Vec::clear);
        self.pending = pending;
        self.now += steps * packets;
        Ok(())
    }

    /// Makes the hops of one step, `late` steps after their time.
    fn play(&mut self, hops: &[(Hop, usize)], late: u64) -> Result {
        self.turn += 1;
        self.hops += hops.len() as u64;
        self.sim.progress().audited(hops.len() as u64);
        let single = self.sim.ports() == Ports::Single;
        for &(Hop { step, from, to, .. }, port) in hops {
            let mut taken = |node: Node, port: usize| {
                std::mem::replace(&mut self.used[node as usize * self.ports + port], self.turn) == self.turn
            };
            if if single { taken(from, 0) || taken(to, 1) } else { taken(from, port) } {
                let step = step + late;
                return Err(Error::Audit(format!(
                    "in step {step}, the packet from node {from} to node {to} shares a link or port"
                )));
            }
        }
        if let Some(meter) = &self.meter {
            hops.iter().for_each(|&(hop, port)| meter.add_alone(hop.from, port));
        }
        if self.sim.is_tracing() && !hops.is_empty() {
            let hops: Vec<_> = hops.iter().map(|&(hop, _)| Hop { step: hop.step + late, ..hop }).collect();
            self.sim.record(Event::Hops(&hops))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Faults;

    fn cube(ports: Ports) -> Simulator {
        Simulator::new("cube:2".parse().unwrap()).with_ports(ports)
    }

    /// Sends from each (node, port) in one step, and returns the complaint if there is one.
    fn complaint(wire: &mut Wire, sends: &[(Node, usize)]) -> Option<String> {
        let sent =
            sends.iter().try_for_each(|&(from, port)| wire.hop(from, Leg { delay: 0, port }, None).map(drop));
        sent.and_then(|()| wire.advance(1)).err().map(|error| error.to_string())
    }

    #[test]
    fn enforces_the_port_model() {
        let run = |ports, sends| complaint(&mut Wire::new(&cube(ports), None), sends);
        assert_eq!(run(Ports::All, &[(0, 0), (0, 1), (1, 0), (2, 1)]), None);
        assert!(run(Ports::All, &[(0, 0), (0, 0)]).unwrap().contains("shares a link"));
        assert_eq!(run(Ports::Single, &[(0, 0), (1, 0)]), None);
        assert!(run(Ports::Single, &[(0, 0), (0, 1)]).is_some(), "two sends");
        assert!(run(Ports::Single, &[(1, 0), (2, 1)]).is_some(), "two receives");
    }

    #[test]
    fn refuses_faults_strays_and_wrong_prices() {
        let sim = cube(Ports::All);
        let faulty = sim.clone().with_faults(Faults::new(sim.network(), [1], []).unwrap());
        assert!(complaint(&mut Wire::new(&faulty, None), &[(0, 0)]).unwrap().contains("fault"));

        let mut wire = Wire::new(&sim, None);
        wire.open(0, 0..2);
        assert!(complaint(&mut wire, &[(0, 1)]).unwrap().contains("out of its block"));
        assert_eq!(complaint(&mut wire, &[(0, 0)]), None);
        assert!(wire.close(Cost::timetabled(1, 2, 1)).is_err());
        assert!(wire.close(Cost::timetabled(1, 1, 1)).is_ok());

        wire.hop(0, Leg { delay: 1, port: 0 }, None).unwrap();
        assert!(wire.advance(1).unwrap_err().to_string().contains("still on its way"));
    }
}
