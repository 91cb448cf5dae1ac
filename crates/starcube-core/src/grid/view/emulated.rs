//! A guest's grid on a host. Each grid link is a host path, and each move a timetable of host links.

use super::{Lines, Move, Timetable, View};
use crate::audit::Leg;
use crate::model::PortRule;
use crate::setting::Setting;
use starcube_net::embedding::HostPath;
use starcube_net::faults::Survivors;
use starcube_net::{Dir, Embedding, EmbeddingExt, Error, NetworkExt, NodeMap, PathRule, Result};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The host paths between live grid neighbours. An arc is a point, an axis and a direction.
pub(super) struct Arcs {
    axes: usize,
    /// Each arc's range of `hops`.
    spans: Vec<Range<u32>>,
    /// (from, port, to).
    hops: Vec<(u32, u32, u32)>,
    /// For each axis and kind of move; and last, the frame.
    schedules: Vec<OnceLock<Schedule>>,
}

/// When each hop of some arcs is made.
struct Schedule {
    steps: u64,
    /// Where each arc's delays start. Arcs are listed by point, and by axis if there are several.
    starts: Vec<u32>,
    delays: Vec<u32>,
}

/// Moves by their own timetables, or all by the frame: one timetable that carries every arc at once.
/// Blocks with their own clocks share host links, so they must all keep to frames.
pub(super) struct Emulated {
    pub(super) arcs: Arc<Arcs>,
    pub(super) framed: bool,
}

const KINDS: [Move; 5] =
    [Move::TwoWay, Move::Shift(Dir::Up), Move::Shift(Dir::Down), Move::Exchange(0), Move::Exchange(1)];

impl Arcs {
    /// Routes the grid's links by `rule`, and round the host's faults.
    pub(super) fn new(
        setting: &Setting,
        embedding: &Embedding,
        rule: PathRule,
        strides: &[usize],
    ) -> Result<Self> {
        let host = setting.network();
        let axes = strides.len() - 1;
        let survivors =
            (!setting.faults().is_empty()).then(|| Survivors::new(host, setting.faults())).transpose()?;
        let schedules = (0..=axes * KINDS.len()).map(|_| OnceLock::new()).collect();
        let mut arcs =
            Self { axes, spans: vec![0..0; strides[axes] * axes * 2], hops: Vec::new(), schedules };
        for HostPath { from, to, dimension: axis, mut nodes } in
            embedding.host_paths(rule, setting.progress())?
        {
            let [low, high] = [from, to].map(|point| point as usize);
            let [a, b] = [low, high].map(|point| embedding.place(point));
            if high - low != strides[axis] || [a, b].iter().any(|&node| setting.faults().has_node(node)) {
                continue;
            }
            if let Some(survivors) =
                survivors.as_ref().filter(|s| nodes.windows(2).any(|hop| s.blocks(hop[0], hop[1])))
            {
                if !survivors.joins(a, b) {
                    return Err(Error::Disconnected(format!(
                        "the faults cut node {a} off from node {b}, and both hold guest nodes"
                    )));
                }
                nodes = survivors.detour(a, b);
            }
            for (point, dir) in [(low, Dir::Up), (high, Dir::Down)] {
                let start = arcs.hops.len() as u32;
                let arc = arcs.arc(point, axis, dir);
                arcs.hops.extend(nodes.windows(2).filter_map(|hop| {
                    Some((hop[0] as u32, host.topology().port_to(hop[0], hop[1])? as u32, hop[1] as u32))
                }));
                arcs.spans[arc] = start..arcs.hops.len() as u32;
                nodes.reverse();
            }
        }
        Ok(arcs)
    }

    fn arc(&self, point: usize, axis: usize, dir: Dir) -> usize {
        (point * self.axes + axis) * 2 + dir as usize
    }

    fn hops(&self, point: usize, axis: usize, dir: Dir) -> &[(u32, u32, u32)] {
        let span = &self.spans[self.arc(point, axis, dir)];
        &self.hops[span.start as usize..span.end as usize]
    }

    /// Books every hop of a move along `axes` at its earliest free step, longest paths first.
    fn schedule(&self, view: &View, axes: Range<usize>, kind: Move) -> Schedule {
        let mut paths = Vec::new();
        for (point, axis) in (0..view.points()).flat_map(|point| axes.clone().map(move |axis| (point, axis)))
        {
            let place = |dir| (point * axes.len() + axis - axes.start) * 2 + dir as usize;
            paths.extend(
                view.directions(point, axis, kind).map(|dir| (place(dir), self.hops(point, axis, dir))),
            );
        }
        paths.sort_by_key(|(_, hops)| !hops.len());

        let mut schedule =
            Schedule { steps: 1, starts: vec![0; view.points() * axes.len() * 2], delays: Vec::new() };
        // For each resource of the port rule, and each 64 steps, the steps that are booked.
        let mut booked = NodeMap::<u64>::default();
        let rule = PortRule::new(view.ports, view.net.topology().ports());
        let resources = rule.resources(view.net.nodes());
        for (place, hops) in paths {
            schedule.starts[place] = schedule.delays.len() as u32;
            let mut step = 0u64;
            for &(from, port, to) in hops {
                let needs = rule.claims(from.into(), port as usize, to.into());
                loop {
                    let busy = needs
                        .clone()
                        .filter_map(|need| booked.get(&(step / 64 * resources + need)))
                        .fold(0, |all, busy| all | busy);
                    let page = step / 64;
                    let wait = u64::from((busy >> (step % 64)).trailing_ones());
                    step += wait;
                    if step / 64 == page {
                        break;
                    }
                }
                needs.for_each(|need| {
                    *booked.entry(step / 64 * resources + need).or_default() |= 1 << (step % 64)
                });
                schedule.delays.push(step as u32);
                step += 1;
            }
            schedule.steps = schedule.steps.max(step);
        }
        schedule
    }
}

impl Emulated {
    /// The timetable of a move, and the axes that it covers.
    fn schedule(&self, view: &View, axis: usize, kind: Move) -> (&Schedule, Range<usize>) {
        let kind = if self.framed || view.radices[axis] == 2 && kind == Move::Exchange(0) {
            Move::TwoWay
        } else {
            kind
        };
        let (index, axes) = match self.framed {
            true => (self.arcs.schedules.len() - 1, 0..self.arcs.axes),
            false => (
                axis * KINDS.len() + KINDS.iter().take_while(|&&other| other != kind).count(),
                axis..axis + 1,
            ),
        };
        (self.arcs.schedules[index].get_or_init(|| self.arcs.schedule(view, axes.clone(), kind)), axes)
    }
}

impl Timetable for Emulated {
    fn steps(&self, view: &View, axis: usize, kind: Move) -> u64 {
        self.schedule(view, axis, kind).0.steps
    }

    fn hops(&self, view: &View, axis: usize, kind: Move, lines: Lines, points: Range<usize>) -> u64 {
        let step = if lines == Lines::Special { view.block_size(axis) } else { 1 };
        let sent =
            |point| view.directions(point, axis, kind).map(move |dir| self.length(view, axis, point, dir));
        points.skip(step - 1).step_by(step).flat_map(sent).sum()
    }

    fn length(&self, _view: &View, axis: usize, point: usize, dir: Dir) -> u64 {
        self.arcs.hops(point, axis, dir).len() as u64
    }

    fn path(&self, view: &View, axis: usize, kind: Move, point: usize, dir: Dir, legs: &mut Vec<Leg>) {
        let (schedule, axes) = self.schedule(view, axis, kind);
        let delays = &schedule.delays
            [schedule.starts[(point * axes.len() + axis - axes.start) * 2 + dir as usize] as usize..];
        legs.extend(
            self.arcs
                .hops(point, axis, dir)
                .iter()
                .zip(delays)
                .map(|(hop, &delay)| Leg { delay: delay.into(), port: hop.1 as usize }),
        );
    }
}
