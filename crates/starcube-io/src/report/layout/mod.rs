//! Where a network's nodes go on the page, so that its structure shows. Close neighbours are one unit apart.

mod bends;
mod grid;
mod nested;
mod point;
mod stress;

use super::links::Links;
pub(super) use bends::Shape;
pub(super) use point::Point;

/// An outline round a sub-network.
#[derive(Clone)]
pub(super) struct Frame {
    pub(super) centre: Point,
    /// Half its width and height.
    pub(super) reach: Point,
    pub(super) round: bool,
    /// The label that its nodes share, as in `∗∗∗4`, and where to write that.
    pub(super) caption: Option<(String, Point)>,
}

#[derive(Default)]
pub(super) struct Layout {
    pub(super) nodes: Vec<Point>,
    pub(super) frames: Vec<Frame>,
    /// The links that wrap round a row or column of a torus, in order.
    wraps: Vec<(u32, u32)>,
}

impl Layout {
    /// The layout for a built-in family's `spec`, or with none, for any links.
    pub(super) fn new(spec: Option<&str>, labels: &[String], links: &Links) -> Self {
        let (family, size) = spec.and_then(|spec| spec.split_once(':')).unwrap_or_default();
        let sizes: Vec<usize> = size.split(['x', ',']).filter_map(|size| size.parse().ok()).collect();
        match (family, &sizes[..]) {
            ("star" | "pancake", &[n]) if n > 2 => nested::permutations(n, labels, 1.0),
            ("bubble", &[n]) if n > 2 => nested::permutations(n, labels, -1.0),
            ("nkstar", &[n, k]) => nested::arrangements(n, k, labels),
            ("cube", &[dimensions]) => grid::cube(dimensions),
            ("ccc", &[dimensions]) => grid::cycles(dimensions),
            ("mesh", sides) => grid::mesh(sides, false),
            ("torus" | "ring", sides) => grid::mesh(sides, true),
            _ => Self::of(stress::place(links)),
        }
    }

    fn of(nodes: Vec<Point>) -> Self {
        Self { nodes, ..Self::default() }
    }

    /// A node's radius. Wrap links need room between the rows.
    pub(super) fn radius(&self) -> f64 {
        if self.wraps.is_empty() { 0.25 } else { 0.21 }
    }
}
