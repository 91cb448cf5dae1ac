//! Running a program: the nodes are cut into districts, which post packets to one another.

use super::links::Links;
use super::{Finished, Program, Turn};
use crate::bits::members;
use crate::machine::packet::train;
use crate::view::Leg;
use crate::wire::Wire;
use crate::{Cost, Error, Ledger, Node, Packet, Ports, Result, Simulator, View, parallel};
use std::ops::Range;

/// A packet on its way to a link of the node at some place on this rank.
struct Letter<M> {
    to: u32,
    link: u32,
    message: M,
}

/// A range of nodes, worked on by one thread at a time.
struct District<P: Program> {
    nodes: Range<usize>,
    states: Vec<Option<P::State>>,
    /// A place for each link of each node.
    inboxes: Vec<Option<P::Message>>,
    /// A bit for each node that has a turn.
    active: Vec<u64>,
    /// Letters that have come, from each district; and then those going out, to each.
    mail: Vec<Vec<Letter<P::Message>>>,
    /// Packets for other ranks, each with its node and link.
    abroad: Vec<(Node, u32, P::Message)>,
}

#[derive(Default)]
struct Activity {
    hops: u64,
    most_sent: u64,
    most_work: u64,
    /// The first node that sent or stayed awake.
    busy: Option<Node>,
}

impl Simulator {
    /// Runs `program` on every live node until it halts.
    ///
    /// A send that breaks the model, or running past the [step limit](Program::step_limit), is an
    /// [`Error::Rule`] that names the node, the step and the rule.
    pub fn run_program<P: Program>(&self, program: &P) -> Result<Finished<P::State>> {
        if train(P::Message::WORDS) > 1 && !program.sends_trains() {
            return Err(Error::Rule(format!(
                "a message of {} words does not fit a packet of four",
                P::Message::WORDS
            )));
        }
        self.afford_share("this program", self.logical()?.program_footprint::<P>())?;
        let ((states, work), ledger) = self.traced(|| run(self, program))?;
        Ok(Finished { states, ledger, work })
    }

    /// The bytes that [`Self::run_program`] takes, beside whatever the states point to.
    #[doc(hidden)]
    pub fn program_footprint<P: Program>(&self) -> f64 {
        let link = 12
            + size_of::<Option<P::Message>>()
            + 2 * size_of::<Letter<P::Message>>()
            + 120 * usize::from(self.is_auditing());
        let node = 16 + 2 * size_of::<Option<P::State>>();
        self.network().nodes() as f64 * node as f64 + 2.0 * self.network().edges() as f64 * link as f64
    }
}

type Outcome<S> = ((Vec<Option<S>>, u64), Ledger);

fn run<P: Program>(host: &Simulator, program: &P) -> Result<Outcome<P::State>> {
    // Under emulation the program runs on the guest, and each of its steps takes a frame.
    let (sim, view) = (&host.logical()?, host.via().map(|_| host.view()).transpose()?);
    let frame = view.as_ref().map_or(1, View::frame);
    let packets = train(P::Message::WORDS);
    let shares = sim.prepare("a node program")?;
    let (team, nodes, links) = (shares.team(), shares.own().len(), Links::new(sim, shares.own()));
    let size = (nodes / 16).max(1024).next_power_of_two();
    let count = nodes.div_ceil(size);
    let mut districts =
        parallel::ranges(nodes, size, |nodes| District::new(sim, program, &links, nodes, count));
    let mut wire = sim.is_auditing().then(|| Wire::new(host, None));
    let (mut cost, mut work, limit) = (Cost::default(), 0, program.step_limit(shares.total() as u64));

    for step in 1.. {
        sim.progress().check()?;
        let turns = |district: &mut District<P>| district.step(sim, program, &links, step, size.ilog2());
        let activities = parallel::tasks(districts.iter_mut(), |_, district| turns(district))
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        let hops: u64 = activities.iter().map(|activity| activity.hops).sum();
        let most_work = activities.iter().map(|activity| activity.most_work).max().unwrap_or(0);
        let own = (most_work, activities.iter().find_map(|activity| activity.busy));
        let (most_work, busy) = team.reduce(own, |a, b| (a.0.max(b.0), a.1.or(b.1)))?;
        work += most_work;
        let Some(busy) = busy else { break };
        if step > limit {
            return Err(Error::Rule(format!(
                "in step {step}, node {busy} has not halted, and the limit is {limit} steps"
            )));
        }
        let max_queue = activities.iter().map(|activity| activity.most_sent).max().unwrap_or(0);
        for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (low, high) = districts.split_at_mut(a);
            std::mem::swap(&mut high[0].mail[b], &mut low[b].mail[a]);
        }
        let abroad: Vec<_> =
            districts.iter_mut().map(|district| std::mem::take(&mut district.abroad)).collect();
        let abroad = abroad.into_iter().flatten().map(|packet| (shares.owner(packet.0 as usize), packet));
        team.deal(abroad, |_, (node, link, message)| {
            let to = (node - links.first) as u32;
            districts[to as usize / size].mail[0].push(Letter { to, link, message });
        })?;
        let mut hops = if view.is_some() { 0 } else { hops };
        if wire.is_some() || view.is_some() {
            // The model's own check of the ports comes first, since it can name the culprit.
            districts.iter().try_for_each(|to| check_ports(sim, &links, step, to.mail.iter().flatten()))?;
            for &Letter { to, link, message } in
                districts.iter().flat_map(|district| district.mail.iter().flatten())
            {
                let (from, to) = (links.of(to as usize)[link as usize], links.first + Node::from(to));
                if let Some(view) = &view {
                    hops += view.carry(wire.as_mut(), from as usize, to as usize, message.item())?;
                } else if let (Some(wire), Some(port)) = (&mut wire, sim.network().port_to(from, to)) {
                    wire.hop(from, Leg { delay: 0, port }, message.item())?;
                }
            }
            wire.as_mut().map(|wire| wire.advance_train(frame, packets)).transpose()?;
        }
        cost = cost.then(Cost { max_queue: max_queue * packets, ..Cost::timetabled(frame, hops, packets) });
        sim.progress().advance(1);
    }
    let cost = team.reduce(cost, Cost::beside)?;
    wire.map(|mut wire| wire.close(cost)).transpose()?;
    Ok((
        (districts.into_iter().flat_map(|district| district.states).collect(), work),
        Ledger::of("program", cost),
    ))
}

/// Under a single port, refuses two letters for one node.
fn check_ports<'a, M: 'a>(
    sim: &Simulator,
    links: &Links,
    step: u64,
    letters: impl Iterator<Item = &'a Letter<M>>,
) -> Result {
    if sim.ports() == Ports::All {
        return Ok(());
    }
    let mut ends: Vec<_> = letters
        .map(|letter| {
            (links.first + Node::from(letter.to), links.of(letter.to as usize)[letter.link as usize])
        })
        .collect();
    ends.sort_unstable();
    match ends.array_windows().find(|[a, b]| a.0 == b.0) {
        Some([(to, a), (_, b)]) => Err(Error::Rule(format!(
            "in step {step}, node {to} was sent packets by nodes {a} and {b}, but has a single port"
        ))),
        None => Ok(()),
    }
}

impl<P: Program> District<P> {
    fn new(sim: &Simulator, program: &P, links: &Links, nodes: Range<usize>, districts: usize) -> Self {
        let start = |node: Node| (!sim.faults().has_node(node)).then(|| program.start(node));
        Self {
            states: nodes.clone().map(|place| start(links.first + place as Node)).collect(),
            inboxes: vec![None; links.starts[nodes.end] - links.starts[nodes.start]],
            active: vec![u64::MAX; nodes.len().div_ceil(64)],
            mail: (0..districts).map(|_| Vec::new()).collect(),
            abroad: Vec::new(),
            nodes,
        }
    }

    /// Takes in the mail, and gives each active node its turn. A district has 2^`shift` nodes.
    fn step(
        &mut self,
        sim: &Simulator,
        program: &P,
        links: &Links,
        step: u64,
        shift: u32,
    ) -> Result<Activity> {
        let (first, base) = (self.nodes.start, links.starts[self.nodes.start]);
        let (mut letters, mut addressed) = (0, vec![0u64; self.active.len()]);
        for &Letter { to, link, message } in self.mail.iter().flatten() {
            self.inboxes[links.starts[to as usize] - base + link as usize] = Some(message);
            addressed[(to as usize - first) / 64] |= 1 << (to % 64);
            letters += 1;
        }
        if letters > addressed.iter().map(|word| word.count_ones()).sum::<u32>() {
            check_ports(sim, links, step - 1, self.mail.iter().flatten())?;
        }
        self.mail.iter_mut().for_each(Vec::clear);

        let (mut activity, mut outbox, held) = (Activity::default(), Vec::new(), links.starts.len() - 1);
        for (index, addressed) in addressed.into_iter().enumerate() {
            for place in members(index, addressed | std::mem::take(&mut self.active[index])) {
                let Some(Some(state)) = self.states.get_mut(place) else { continue };
                let own = links.starts[first + place]..links.starts[first + place + 1];
                let (node, neighbors) =
                    (links.first + (first + place) as Node, &links.neighbors[own.clone()]);
                let inbox = &mut self.inboxes[own.start - base..own.end - base];
                outbox.resize(own.len(), None);
                let mut turn = Turn {
                    sim,
                    node,
                    step,
                    neighbors,
                    inbox,
                    outbox: &mut outbox,
                    sent: 0,
                    awake: false,
                    work: 0,
                    broken: None,
                };
                program.step(state, &mut turn);
                let Turn { sent, awake, work, broken, .. } = turn;
                if let Some(rule) = broken {
                    return Err(Error::Rule(format!("in step {step}, node {node} {rule}")));
                }
                inbox.fill(None);
                for ((sent, &to), &link) in outbox.iter_mut().zip(neighbors).zip(&links.back[own]) {
                    let Some(message) = sent.take() else { continue };
                    match to.wrapping_sub(links.first) as usize {
                        far if far < held => {
                            self.mail[far >> shift].push(Letter { to: far as u32, link, message })
                        }
                        _ => self.abroad.push((to, link, message)),
                    }
                }
                self.active[index] |= u64::from(awake) << (place % 64);
                activity = Activity {
                    hops: activity.hops + sent,
                    most_sent: activity.most_sent.max(sent),
                    most_work: activity.most_work.max(work),
                    busy: activity.busy.or((awake || sent > 0).then_some(node)),
                };
            }
        }
        Ok(activity)
    }
}
