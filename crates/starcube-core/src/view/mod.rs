//! A network seen as a grid, with a timetable for moves along each axis.
//!
//! Grid algorithms know only the view. A point of the grid is a number in a mixed radix whose first
//! axis varies fastest, so the points that differ only in the first few axes form a range: a block.

mod chains;
mod direct;
mod emulated;
mod estimate;
mod found;

use crate::network::Family;
use crate::wire::Wire;
use crate::{Embedding, Error, Network, Node, PathRule, Ports, Result, Simulator};
use emulated::{Arcs, Emulated};
use std::ops::Range;
use std::sync::Arc;

/// A direction along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dir {
    /// Towards higher node numbers: the star paper's "right".
    Up,
    /// Towards lower ones: its "left".
    Down,
}

/// A grid laid on a network. It prices moves without making them, so that algorithms can be compared.
#[derive(Clone)]
pub struct View {
    pub(crate) net: Network,
    pub(crate) ports: Ports,
    radices: Vec<usize>,
    /// One more than the radices: the last is the number of points.
    strides: Vec<usize>,
    /// The faulty points, in order.
    pub(crate) dead: Vec<usize>,
    direct: bool,
    emulation: Option<Emulation>,
    timetable: Arc<dyn Timetable>,
}

#[derive(Clone)]
struct Emulation {
    embedding: Embedding,
    /// The grid's own links, as a network.
    grid: Network,
    /// The same view with every move in a frame, unless this is that view.
    framed: Option<Arc<View>>,
}

/// Which packets a timetable lets travel together along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Every point sends one way.
    Shift(Dir),
    /// Digits d and d + 1 trade packets, for every d of this parity.
    Exchange(usize),
    /// Every point sends both ways.
    TwoWay,
}

/// The lines of an axis that take part in a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lines {
    All,
    /// The one through the last point of each lower block: the star paper's special chain.
    Special,
}

/// One link of a packet's journey: it leaves by `port` after `delay` steps of the move.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub(crate) delay: u64,
    pub(crate) port: usize,
}

/// How the moves of a grid cross the links of its network without meeting.
trait Timetable: Send + Sync {
    /// The steps that one move takes.
    fn steps(&self, view: &View, axis: usize, kind: Move) -> u64;

    /// The hops that one move makes among `points`, a range of whole lines.
    fn hops(&self, view: &View, axis: usize, kind: Move, lines: Lines, points: Range<usize>) -> u64;

    /// The links from `point` to its neighbour in direction `dir`.
    fn length(&self, view: &View, axis: usize, point: usize, dir: Dir) -> u64 {
        let mut legs = Vec::new();
        self.path(view, axis, Move::Shift(dir), point, dir, &mut legs);
        legs.len() as u64
    }

    /// Lists the links from `point` to its neighbour in direction `dir`.
    fn path(&self, view: &View, axis: usize, kind: Move, point: usize, dir: Dir, legs: &mut Vec<Leg>);
}

impl View {
    /// The grid that the simulator's network is by construction.
    pub(crate) fn native(sim: &Simulator) -> Result<Self> {
        let net = sim.network();
        let refusal = || {
            Error::Unsupported(format!(
                "{net} has no grid of its own, as a star, cube, mesh, torus or ring has"
            ))
        };
        let (radices, direct) =
            (net.sides().ok_or_else(refusal)?, !matches!(net.family(), Family::Permutations(_)));
        let timetable: Arc<dyn Timetable> = match net.family() {
            Family::Cube(_) => Arc::new(direct::Direct { ports_per_axis: 1 }),
            Family::Mesh(_) => Arc::new(direct::Direct { ports_per_axis: 2 }),
            _ => Arc::new(chains::Chains),
        };
        let strides = (0..=radices.len()).map(|axis| radices[..axis].iter().product()).collect();
        let dead = sim.faults().nodes().map(|node| node as usize).collect();
        Ok(Self {
            net: net.clone(),
            ports: sim.ports(),
            radices,
            strides,
            dead,
            direct,
            emulation: None,
            timetable,
        })
    }

    /// The guest's grid, laid on the simulator's network. A fault under a point is that point's.
    pub(crate) fn emulated(sim: &Simulator, embedding: &Embedding, rule: PathRule) -> Result<Self> {
        let guest = Self::native(&Simulator::new(embedding.guest().clone()))?;
        let sides: Vec<_> = guest.radices.iter().map(usize::to_string).collect();
        let grid = if guest.radices.iter().all(|&radix| radix == 2) {
            format!("cube:{}", sides.len())
        } else {
            format!("mesh:{}", sides.join("x"))
        };
        let arcs = Arc::new(Arcs::new(sim, embedding, rule, &guest.strides)?);
        let dead = embedding
            .places()
            .enumerate()
            .filter(|&(_, node)| sim.faults().has_node(node))
            .map(|(point, _)| point)
            .collect();
        let emulation = Emulation { embedding: embedding.clone(), grid: grid.parse()?, framed: None };
        let framed = Self {
            net: sim.network().clone(),
            ports: sim.ports(),
            dead,
            direct: false,
            emulation: Some(emulation.clone()),
            timetable: Arc::new(Emulated { arcs: arcs.clone(), framed: true }),
            ..guest
        };
        let emulation = Some(Emulation { framed: Some(Arc::new(framed.clone())), ..emulation });
        Ok(Self { emulation, timetable: Arc::new(Emulated { arcs, framed: false }), ..framed })
    }

    /// The view that blocks with their own clocks use. Under emulation they share host links, so each
    /// move takes a whole frame: a timetable that carries every link of the grid at once.
    #[doc(hidden)]
    pub fn in_blocks(&self) -> &Self {
        self.emulation.as_ref().and_then(|emulation| emulation.framed.as_deref()).unwrap_or(self)
    }

    /// The steps that neighbours take to trade a packet along each axis.
    #[doc(hidden)]
    pub fn exchange_steps(&self) -> Vec<u64> {
        (0..self.radices.len()).map(|axis| self.steps(axis, Move::TwoWay)).collect()
    }

    /// Under emulation, the grid's own links as a network.
    pub(crate) fn guest_grid(&self) -> Option<&Network> {
        self.emulation.as_ref().map(|emulation| &emulation.grid)
    }

    /// The steps of a frame.
    pub(crate) fn frame(&self) -> u64 {
        if self.radices.is_empty() { 1 } else { self.in_blocks().steps(0, Move::TwoWay) }
    }

    /// Carries a packet between two neighbouring points within a frame, and returns its hops.
    pub(crate) fn carry(
        &self,
        wire: Option<&mut Wire>,
        from: usize,
        to: usize,
        item: Option<u64>,
    ) -> Result<u64> {
        let (axis, dir) = (
            self.strides.partition_point(|&stride| stride < from.abs_diff(to)),
            if from < to { Dir::Up } else { Dir::Down },
        );
        wire.map(|wire| wire.along(self.in_blocks(), (axis, Move::TwoWay), (from, dir), item)).transpose()?;
        Ok(self.length(axis, from, dir))
    }

    /// The length of each axis, all at least 2. On `star:n` they are 2, 3, …, n.
    #[inline]
    pub fn radices(&self) -> &[usize] {
        &self.radices
    }

    /// The number of points in a block that spans the first `axes` axes.
    ///
    /// # Panics
    /// If the grid has fewer axes.
    #[inline]
    pub fn block_size(&self, axes: usize) -> usize {
        self.strides[axes]
    }

    /// The number of points.
    pub fn points(&self) -> usize {
        self.strides[self.radices.len()]
    }

    /// The network's node under a point.
    pub fn node(&self, point: usize) -> Node {
        self.emulation.as_ref().map_or(point as Node, |emulation| emulation.embedding.place(point).into())
    }

    /// Whether the grid's lines are a star's chains, so that the star's own links may be used too.
    pub(crate) fn is_star(&self) -> bool {
        !self.direct && self.emulation.is_none()
    }

    /// Whether each move is one link, so that different axes never share one.
    #[inline]
    pub(crate) fn is_direct(&self) -> bool {
        self.direct
    }

    #[inline]
    pub(crate) fn digit(&self, point: usize, axis: usize) -> usize {
        match (self.strides[axis], self.radices[axis]) {
            (stride, 2) if stride.is_power_of_two() => usize::from(point & stride != 0),
            (stride, radix) => point / stride % radix,
        }
    }

    pub(crate) fn steps(&self, axis: usize, kind: Move) -> u64 {
        self.timetable.steps(self, axis, kind)
    }

    pub(crate) fn hops(&self, axis: usize, kind: Move, lines: Lines, points: Range<usize>) -> u64 {
        self.timetable.hops(self, axis, kind, lines, points)
    }

    pub(crate) fn path(&self, axis: usize, kind: Move, point: usize, dir: Dir, legs: &mut Vec<Leg>) {
        legs.clear();
        self.timetable.path(self, axis, kind, point, dir, legs);
    }

    /// The links between `point` and its neighbour.
    #[inline]
    pub(crate) fn length(&self, axis: usize, point: usize, dir: Dir) -> u64 {
        if self.direct { 1 } else { self.timetable.length(self, axis, point, dir) }
    }

    /// The way that `point` sends in a move, for each packet that it sends.
    #[inline]
    pub(crate) fn directions(
        &self,
        point: usize,
        axis: usize,
        kind: Move,
    ) -> impl Iterator<Item = Dir> + use<> {
        let digit = self.digit(point, axis);
        let (up, down) = match kind {
            Move::Shift(dir) => (dir == Dir::Up, dir == Dir::Down),
            Move::Exchange(parity) => (digit % 2 == parity, digit % 2 != parity),
            Move::TwoWay => (true, true),
        };
        let ways = [
            (up && digit + 1 < self.radices[axis]).then_some(Dir::Up),
            (down && digit > 0).then_some(Dir::Down),
        ];
        ways.into_iter().flatten()
    }

    /// The neighbour of `point` along `axis`.
    #[inline]
    pub(crate) fn next(&self, point: usize, axis: usize, dir: Dir) -> usize {
        if dir == Dir::Up { point + self.strides[axis] } else { point - self.strides[axis] }
    }

    /// The packets that one move sends among `points`.
    fn packets(&self, axis: usize, kind: Move, lines: Lines, points: &Range<usize>) -> u64 {
        let radix = self.radices[axis];
        let on_a_line = match kind {
            Move::Shift(_) => radix - 1,
            Move::Exchange(parity) => (radix - parity) / 2 * 2,
            Move::TwoWay => 2 * (radix - 1),
        };
        let points_for_a_line = if lines == Lines::All { radix } else { self.strides[axis + 1] };
        (points.len() / points_for_a_line * on_a_line) as u64
    }
}
