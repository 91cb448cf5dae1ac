//! Distances and connectivity, with and without faults.

mod census;
mod detour;
mod formulas;
mod layers;
mod survivors;

pub use census::Census;
pub(crate) use detour::detour;
pub(crate) use survivors::Survivors;
