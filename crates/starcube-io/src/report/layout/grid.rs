//! Meshes, tori and cubes. The first axes make a tile, and each further axis repeats all that came before.

use super::point::ring_radius;
use super::{Frame, Layout, Point};

/// The width of a picture for each unit of its height.
const ASPECT: f64 = 1.5;

pub(super) fn mesh(sides: &[usize], wraps: bool) -> Layout {
    let (width, height) = match sides.iter().copied().filter(|&side| side > 1).collect::<Vec<_>>()[..] {
        [] => (1, 1),
        [length] if wraps => return Layout::of(ring(length).collect()),
        [length] => {
            let columns = if length <= 12 { length } else { (ASPECT * length as f64).sqrt() as usize };
            return Layout::of((0..length).map(|node| snake(node, columns)).collect());
        }
        [width, height, ..] => (width, height),
    };
    let plane = width * height;
    let mut layout =
        Layout::of((0..plane).map(|node| Point((node % width) as f64, (node / width) as f64)).collect());
    let mut further = (0..sides.len()).filter(|&axis| sides[axis] > 1).skip(2).peekable();
    while let Some(axis) = further.next() {
        let name = |index| {
            let coordinate = |other| if other == axis { format!("{index}") } else { "∗".into() };
            (0..sides.len()).map(coordinate).collect::<Vec<_>>().join(".")
        };
        layout = layout.repeat(sides[axis], 0.0, further.peek().is_none().then_some(name));
    }

    for first in (0..layout.nodes.len()).step_by(plane).filter(|_| wraps) {
        let rows = (0..height).filter(|_| width > 2).map(|row| (row * width, (row + 1) * width - 1));
        let columns = (0..width).filter(|_| height > 2).map(|column| (column, plane - width + column));
        layout.wraps.extend(rows.chain(columns).map(|(a, b)| ((first + a) as u32, (first + b) as u32)));
    }
    layout.wraps.sort_unstable();
    layout
}

/// Solid 3-cubes, doubled across and down in turn.
pub(super) fn cube(dimensions: usize) -> Layout {
    const EDGES: [Point; 3] = [Point(1.7, 0.0), Point(0.0, 1.7), Point(0.78, -0.62)];
    let corner = |node: usize| {
        (0..3).filter(|bit| node >> bit & 1 == 1).fold(Point::default(), |point, bit| point + EDGES[bit])
    };
    (3..dimensions).fold(Layout::of((0..1 << dimensions.min(3)).map(corner).collect()), |half, bit| {
        let name = |index| format!("{index}{}", "∗".repeat(bit));
        // At this slant the links of the fourth dimension pass between the corners.
        half.repeat(2, if bit == 3 { 0.23 } else { 0.0 }, (bit + 1 == dimensions).then_some(name))
    })
}

/// Cube-connected cycles: a cube with a ring at each corner.
pub(super) fn cycles(dimensions: usize) -> Layout {
    let scale = 2.0 * ring_radius(dimensions, 1.0) + 1.2;
    let ring_at = |corner: Point| ring(dimensions).map(move |place| corner * scale + place);
    Layout::of(cube(dimensions).nodes.into_iter().flat_map(ring_at).collect())
}

fn ring(length: usize) -> impl Iterator<Item = Point> {
    (0..length).map(move |node| Point::polar(ring_radius(length, 1.0), node as f64 / length as f64))
}

/// Rows that run right and left in turn, so that consecutive places are adjacent.
fn snake(index: usize, columns: usize) -> Point {
    let row = index / columns;
    let column = index % columns;
    Point(if row.is_multiple_of(2) { column } else { columns - 1 - column } as f64, row as f64)
}

impl Layout {
    /// Framed copies of this layout, in rows that fall by `slant`.
    fn repeat(self, copies: usize, slant: f64, name: Option<impl Fn(usize) -> String>) -> Self {
        let room = Point(0.6, 0.6);
        let corners = self.nodes.iter().flat_map(|&node| [node - room, node + room]).chain(
            self.frames
                .iter()
                .flat_map(|frame| [-1.0, 1.0].map(|side| frame.centre + (frame.reach + room * 0.3) * side)),
        );
        let (low, high) = corners.fold((self.nodes[0], self.nodes[0]), |(low, high), Point(x, y)| {
            (Point(low.0.min(x), low.1.min(y)), Point(high.0.max(x), high.1.max(y)))
        });
        let centre = (low + high) * 0.5;
        let reach = (high - low) * 0.5;
        let pitch = high - low + room * if name.is_some() { 1.5 } else { 0.5 };
        let span = |columns: usize| {
            (columns as f64 * pitch.0).max(ASPECT * copies.div_ceil(columns) as f64 * pitch.1)
        };
        let columns = (1..=copies).min_by(|&a, &b| span(a).total_cmp(&span(b))).unwrap_or(1);

        let mut whole = Self::default();
        for index in 0..copies {
            let Point(column, row) = snake(index, columns);
            let shift = Point(column * pitch.0, row * pitch.1 + slant * column * pitch.0);
            let caption = name.as_ref().map(|name| (name(index), centre + shift - Point(0.0, reach.1)));
            whole.frames.push(Frame { centre: centre + shift, reach, round: false, caption });
            whole
                .frames
                .extend(self.frames.iter().map(|old| Frame { centre: old.centre + shift, ..old.clone() }));
            whole.nodes.extend(self.nodes.iter().map(|&node| node + shift));
        }
        whole
    }
}
