//! Networks of permutations, as rings of sub-networks within rings.
//!
//! Nodes that end in the same symbol form a sub-network. Renaming each symbol to the next is an
//! automorphism that takes each of these to the next, so if each is drawn as the one before it, turned,
//! the links between them have the symmetry of the ring too.

use super::point::ring_radius;
use super::{Frame, Layout, Point};
use std::collections::BTreeMap;

/// The room between a frame and what it holds.
const MARGIN: f64 = 0.42;

/// A star, pancake or bubble-sort graph. The innermost rings are its hexagons, which run by `hand`.
pub(super) fn permutations(n: usize, labels: &[String], hand: f64) -> Layout {
    let on_hexagon = |symbols: &[usize]| {
        let side = if (symbols[2] + 1) % 3 == symbols[0] { hand } else { -hand };
        // A further sixth of a turn gives star:4 mirror symmetry, and keeps its links out of the centre.
        symbols[2] as f64 / 3.0 + side / 12.0 + 1.0 / 6.0
    };
    nest(n, labels, (3, 1.0), on_hexagon)
}

/// An (n,k)-star. The innermost rings are its cliques.
pub(super) fn arrangements(n: usize, k: usize, labels: &[String]) -> Layout {
    let clique = n - k + 1;
    nest(n, labels, (clique, ring_radius(clique, 1.0)), |symbols| symbols[0] as f64 / clique as f64)
}

/// Nests rings of `n`, `n - 1`, … sub-networks, until `core` symbols are left for a ring of nodes.
fn nest(
    n: usize,
    labels: &[String],
    (core, core_radius): (usize, f64),
    on_core: impl Fn(&[usize]) -> f64,
) -> Layout {
    // Each ring's size, its radius, and that of the frames on it, from the inside out.
    let mut rings = Vec::new();
    let mut reach = core_radius + MARGIN;
    for count in core + 1..=n {
        let gap = if n == core + 1 { 1.35 } else { 1.08 };
        let radius = ring_radius(count, 2.0 * reach * gap);
        rings.push((count, radius, reach));
        reach += radius + MARGIN / 2.0;
    }

    let mut nodes = Vec::new();
    let mut frames = BTreeMap::new();
    for label in labels {
        let words: Vec<_> =
            if n > 9 { label.split('.').collect() } else { label.split_inclusive(|_| true).collect() };
        let mut symbols: Vec<_> = words.iter().map(|word| word.parse().map_or(0, |s: usize| s - 1)).collect();
        let mut centre = Point::default();
        let mut turns = 0.0;
        for &(count, radius, reach) in rings.iter().rev() {
            let last = symbols.pop().unwrap_or_default();
            symbols.iter_mut().for_each(|symbol| *symbol = (*symbol + count - last - 1) % count);
            // An even ring rests on a side, which suits a wide page.
            turns += (last as f64 - if count % 2 == 0 { 0.5 } else { 0.0 }) / count as f64;
            centre = centre + Point::polar(radius, turns);
            let suffix = words[symbols.len()..].to_vec();
            let caption = (count == n).then(|| {
                let side = if centre.0 < -0.01 { -1.0 } else { 1.0 };
                let outward = if centre.1 < -0.01 { side * 0.14 } else { side * 0.36 };
                ("∗".repeat(symbols.len()) + &suffix.concat(), centre + Point::polar(reach, outward))
            });
            let frame = Frame { centre, reach: Point(reach, reach), round: true, caption };
            frames.insert((suffix.len(), suffix), frame);
        }
        nodes.push(centre + Point::polar(core_radius, turns + on_core(&symbols)));
    }
    Layout { nodes, frames: frames.into_values().collect(), wraps: Vec::new() }
}
