//! Rajasekaran and Wei, *Selection, Routing, and Sorting on the Star Graph*.

mod prefixes;
mod preliminaries;
mod routing;
mod selection;

use super::claims::{Claims, listed};
use starcube::{Result, Simulator};
use std::ops::RangeInclusive;

fn star(n: u64) -> Result<Simulator> {
    Ok(Simulator::new(format!("star:{n}").parse()?))
}

/// A figure measured on each of a range of stars.
struct Series(Vec<(u64, u64)>);

impl Series {
    fn of(sizes: &RangeInclusive<u64>, measure: impl Fn(u64, Simulator) -> Result<u64>) -> Result<Self> {
        sizes.clone().map(|n| Ok((n, measure(n, star(n)?)?))).collect::<Result<_>>().map(Self)
    }

    fn within(&self, bound: impl Fn(u64) -> u64) -> bool {
        self.0.iter().all(|&(n, value)| value <= bound(n))
    }

    /// Adds the claim, on record as true, that the figure stays within `bound`.
    fn claim(&self, claims: &mut Claims, place: &str, published: &str, bound: impl Fn(u64) -> u64) {
        claims.holds(place, published, self, self.within(bound));
    }
}

impl std::fmt::Display for Series {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{} for n = {} to {}",
            listed(self.0.iter().map(|point| point.1)),
            self.0[0].0,
            self.0[self.0.len() - 1].0
        )
    }
}

pub(super) fn check(claims: &mut Claims, full: bool) -> Result {
    let sizes = 4..=if full { 10 } else { 8 };
    preliminaries::check(claims, &sizes)?;
    prefixes::check(claims, &sizes)?;
    selection::check(claims, &sizes)?;
    routing::check(claims, &sizes)
}
