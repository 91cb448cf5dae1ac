//! A network seen as a grid, with a timetable for moves along each axis.
//!
//! Grid algorithms know only the view. A point of the grid is a number in a mixed radix whose first
//! axis varies fastest, so the points that differ only in the first few axes form a range: a block.

mod chains;
mod direct;
mod estimate;

use crate::network::{Family, Generators};
use crate::{Error, Network, Node, Ports, Result};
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
    direct: bool,
    timetable: Arc<dyn Timetable>,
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

    /// Lists the links from `point` to its neighbour in direction `dir`.
    fn path(&self, view: &View, axis: usize, kind: Move, point: usize, dir: Dir, legs: &mut Vec<Leg>);
}

impl View {
    /// The grid that `net` is by construction.
    pub(crate) fn native(net: &Network, ports: Ports) -> Result<Self> {
        let (radices, timetable): (Vec<usize>, Arc<dyn Timetable>) = match net.family() {
            Family::Permutations(star) if star.generators == Generators::Star => {
                ((2..=star.n).collect(), Arc::new(chains::Chains))
            }
            Family::Cube(cube) => (vec![2; cube.dimensions], Arc::new(direct::Direct { ports_per_axis: 1 })),
            Family::Mesh(mesh) => {
                let sides = mesh.axes.iter().map(|axis| axis.side as usize).collect();
                (sides, Arc::new(direct::Direct { ports_per_axis: 2 }))
            }
            Family::Permutations(_) => {
                return Err(Error::Unsupported(format!(
                    "{net} has no grid view to run this on; use a star, cube, mesh, torus or ring"
                )));
            }
        };
        let strides = (0..=radices.len()).map(|axis| radices[..axis].iter().product()).collect();
        let direct = !matches!(net.family(), Family::Permutations(_));
        Ok(Self { net: net.clone(), ports, radices, strides, direct, timetable })
    }

    /// The length of each axis, all at least 2. On `star:n` they are 2, 3, …, n.
    pub fn radices(&self) -> &[usize] {
        &self.radices
    }

    /// The number of points in a block that spans the first `axes` axes.
    ///
    /// # Panics
    /// If the grid has fewer axes.
    pub fn block_size(&self, axes: usize) -> usize {
        self.strides[axes]
    }

    /// The number of points.
    pub fn points(&self) -> usize {
        self.strides[self.radices.len()]
    }

    /// The network's node under a point.
    pub fn node(&self, point: usize) -> Node {
        point as Node
    }

    /// Whether the grid's lines are a star's chains, so that the star's own links may be used too.
    pub(crate) fn is_star(&self) -> bool {
        matches!(self.net.family(), Family::Permutations(_))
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

    /// The links between `point` and its neighbour. `legs` is room to work in.
    pub(crate) fn length(&self, axis: usize, point: usize, dir: Dir, legs: &mut Vec<Leg>) -> u64 {
        self.path(axis, Move::Shift(dir), point, dir, legs);
        legs.len() as u64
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
