//! The sorts of a first course, each on the one kind of grid that it was made for.

use super::Record;
use super::networks::{self, Mend};
use crate::{Error, Field, Machine, Pass, Result, View};

/// Odd-even transposition sort: N rounds on a line of N nodes, such as a ring.
pub fn odd_even_sort<R: Record>(m: &mut Machine, keys: &mut Field<R>) -> Result {
    networks::run(m, keys, &odd_even(m.view(), m.axes())?)
}

/// Batcher's bitonic sort: d(d + 1)/2 rounds on a hypercube of d dimensions.
pub fn bitonic_sort<R: Record>(m: &mut Machine, keys: &mut Field<R>) -> Result {
    networks::run(m, keys, &bitonic(m.view(), m.axes())?)
}

/// Shearsort on a two-dimensional mesh of r rows: it sorts the rows in alternating directions, and then
/// ⌈lg r⌉ times the columns and the rows again.
///
/// The keys end in snake order. Odd rows run backwards, and the keys within each node ascend.
pub fn snake_sort<R: Record>(m: &mut Machine, keys: &mut Field<R>) -> Result {
    networks::run(m, keys, &snake(m.view(), m.axes())?)
}

pub(crate) fn odd_even(view: &View, axes: usize) -> Result<Vec<Pass>> {
    match view.radices()[..axes] {
        [] => Ok(Vec::new()),
        [length] => Ok(vec![Pass::new(0, 0..length, 0)]),
        _ => Err(misfit("odd-even", "a line or ring", view, axes, format!("ring:{}", view.block_size(axes)))),
    }
}

pub(crate) fn bitonic(view: &View, axes: usize) -> Result<Vec<Pass>> {
    if view.radices()[..axes].iter().any(|&radix| radix != 2) {
        let dimensions: u32 = view.radices()[..axes].iter().map(|radix| radix.ilog2()).sum();
        return Err(misfit("bitonic", "a hypercube", view, axes, format!("cube:{dimensions}")));
    }
    // With two rows to a block, merge-split is Batcher's network.
    Ok(networks::passes(view, axes, Mend::MergeSplit))
}

pub(crate) fn snake(view: &View, axes: usize) -> Result<Vec<Pass>> {
    let [columns, rows] = view.radices()[..axes] else {
        let side = view.block_size(axes).isqrt().max(2);
        return Err(misfit(
            "snake",
            "a two-dimensional mesh or torus",
            view,
            axes,
            format!("mesh:{side}x{side}"),
        ));
    };
    let sort_rows = Pass::new(0, 0..columns, 1 << 1);
    let sort_columns = Pass::new(1, 0..rows, 0);
    let mut passes = vec![sort_rows.clone()];
    // Each turn at least halves the rows that are not yet sorted for good.
    for _ in 0..rows.next_power_of_two().ilog2() {
        passes.extend([sort_columns.clone(), sort_rows.clone()]);
    }
    Ok(passes)
}

/// The point that comes at `place` in snake order, on rows of so many `columns`.
pub(crate) fn snake_point(place: usize, columns: usize) -> usize {
    let row = place / columns;
    let along = place % columns;
    row * columns + if row.is_multiple_of(2) { along } else { columns - 1 - along }
}

fn misfit(algo: &str, needs: &str, view: &View, axes: usize, guest: String) -> Error {
    let sides = Vec::from_iter(view.radices()[..axes].iter().map(usize::to_string));
    let grid = if sides.is_empty() { "a single node".to_owned() } else { sides.join(" x ") };
    Error::Unsupported(format!(
        "{algo} sorts on {needs}, but this network's grid is {grid}; \
         run it on or via one, such as {guest}, or use merge-split or shear, which fit any grid"
    ))
}
