//! Section 6: packing, and deterministic routing.

use super::{Claims, Series};
use starcube::grid::{self, Schedule, Tagged};
use starcube::{Pattern, Result, Route, RouteAlgo, Scan, Simulator};
use std::ops::RangeInclusive;

pub(super) fn check(claims: &mut Claims, sizes: &RangeInclusive<u64>) -> Result {
    // Full piles on a share of the nodes, so that the layers together just fill the star.
    let packings = |sim: &Simulator, layers: u64, schedule| {
        let (nodes, random) = (sim.network().nodes(), starcube::Random::new(layers));
        let piled = |slot: u64| random.permute(slot / layers, nodes) < nodes / layers.max(2);
        let mut cells: Vec<_> = (0..nodes * layers)
            .map(|slot| if piled(slot) { Tagged::Key((), slot) } else { Tagged::Pad })
            .collect();
        let ((), ledger) =
            sim.run(&mut cells, |m, piles| grid::pack(m, Scan::Chain, piles, schedule).map(drop))?;
        Ok(ledger.phases().iter().filter(|phase| phase.name == "pack").map(|phase| phase.cost.steps).sum())
    };
    let one = Series::of(sizes, |_, sim| packings(&sim, 1, Schedule::Lockstep))?;
    one.claim(claims, "Lemma 6.1", "a packing in O(n^2) steps; tested against 2n^2", |n| 2 * n * n);
    let small = 5..=*sizes.end().min(&9);
    let (lockstep, queued) = (
        Series::of(&small, |n, sim| packings(&sim, n, Schedule::Lockstep))?,
        Series::of(&small, |n, sim| packings(&sim, n, Schedule::Pipelined))?,
    );
    let bound = |n| 3 * (2 * n * n - n);
    let measured = format!("without queues, {lockstep}; with them, {queued}");
    claims.corrected(
        "Lemma 6.2",
        "n packings in 2n^2 - n chain moves of 3 steps, without queues",
        measured,
        (lockstep.within(bound), queued.within(bound)),
        "Overlapping packings share links, so they must queue or take turns.",
    );

    let route =
        |sim: Simulator, algo| Route::new().algo(algo).scan(Scan::Chain).run(&sim, &Pattern::Randperm.into());
    let piles =
        Series::of(sizes, |_, sim| Ok(route(sim, RouteAlgo::PackingLockstep)?.report.cost.max_queue))?;
    piles.claim(claims, "Theorem 6.1, queues", "at most n packets at a node, in lockstep", |n| n);
    let steps = Series::of(sizes, |_, sim| Ok(route(sim, RouteAlgo::Packing)?.report.cost.steps))?;
    claims.not_checkable(
        "Theorem 6.1",
        "a permutation in O(n^3) steps",
        steps,
        "It rests on Lemma 6.2. In lockstep the bound is O(n^4); with queues none is proved.",
    );
    Ok(())
}
