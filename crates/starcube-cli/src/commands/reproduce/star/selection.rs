//! Sections 4 and 5: selection and sorting.

use super::{Claims, Series, star};
use starcube::grid::{self, Schedule, Tagged};
use starcube::{Cost, Result, Scan, Select, SelectAlgo, Simulator, Sort, SortAlgo};
use std::ops::RangeInclusive;

/// About N^(2/5) keys, scattered.
fn sample(sim: &Simulator) -> Vec<Tagged<i64>> {
    let nodes = sim.network().nodes() as usize;
    let gap = nodes / (nodes as f64).powf(0.4) as usize;
    (0..)
        .zip(sim.random_keys(nodes))
        .map(|(i, key)| if i % gap as u64 == gap as u64 - 1 { Tagged::Key(key, i) } else { Tagged::Pad })
        .collect()
}

/// The steps to sort a sample, or with `packing` only to concentrate it.
fn sort_sample(sim: &Simulator, packing: bool) -> Result<u64> {
    let mut keys = sample(sim);
    let mut sorted = keys.clone();
    sorted.sort_unstable();
    let ((), ledger) = sim.run(&mut keys, |m, keys| {
        let result = if packing {
            grid::pack(m, Scan::Chain, keys, Schedule::Lockstep)?
        } else {
            grid::sort_sample(m, Scan::Chain, keys)?
        };
        m.local_with(keys, &result, |key, result| key[0] = result[0]);
        Ok(())
    })?;
    if packing {
        let count = sorted.partition_point(|key| *key != Tagged::Pad);
        keys[..count].sort_unstable();
    }
    if keys != sorted {
        return Err(starcube::Error::Wrong("a sample did not reach the first nodes in order".into()));
    }
    Ok(ledger.total().steps)
}

fn samples(claims: &mut Claims, sizes: &RangeInclusive<u64>) -> Result {
    let random = Series::of(sizes, |_, sim| sort_sample(&sim, false))?;
    random.claim(claims, "Lemma 4.1", "N^(2/5) keys are sorted in O(n^2) steps; tested against 12n^2", |n| {
        12 * n * n
    });
    let packed = Series::of(sizes, |_, sim| sort_sample(&sim, true))?;
    packed.claim(
        claims,
        "Lemma 4.1, note",
        "packing concentrates them deterministically in O(n^2) steps; tested against 5n^2",
        |n| 5 * n * n,
    );
    Ok(())
}

pub(super) fn check(claims: &mut Claims, sizes: &RangeInclusive<u64>) -> Result {
    samples(claims, sizes)?;

    // The share of the sample that lies between the printed pivots, for the median with d = 1.
    let kept = Series::of(&(4..=8), |_, sim| {
        let nodes = sim.network().nodes() as f64;
        Ok((200.0 * (nodes.cbrt() * nodes.log2()).sqrt() / nodes.cbrt()).min(100.0) as u64)
    })?;
    let keys = |sim: &Simulator| sim.random_keys(sim.network().nodes() as usize);
    let select = |sim: Simulator, job: Select| {
        let mut sorted = keys(&sim);
        let found = job.algo(SelectAlgo::Sample).scan(Scan::Chain).run(&sim, &sorted)?;
        sorted.sort_unstable();
        Ok((found.ranks.iter().map(|&rank| sorted[rank as usize - 1]).eq(found.values), found.report.cost))
    };
    let medians = sizes.clone().map(|n| select(star(n)?, Select::median())).collect::<Result<Vec<_>>>()?;
    let quantiles =
        sizes.clone().map(|n| select(star(n)?, Select::quantiles(n))).collect::<Result<Vec<_>>>()?;
    let verdicts = (kept.within(|_| 99), medians.iter().chain(&quantiles).all(|run| run.0));
    claims.corrected(
        "Algorithm Select",
        "it ends within 5 rounds",
        format!("by its own formula, the percentage of the sample between the pivots is {kept}"),
        verdicts,
        "It never ends at these sizes. Narrow brackets, whose misses still shrink the set, always do.",
    );

    let sort = |sim: Simulator| {
        let keys = keys(&sim);
        let sorted = Sort::new().algo(SortAlgo::Selection).scan(Scan::Chain).run(&sim, &keys)?;
        Ok((sorted.order.is_sorted_by(|&a, &b| (keys[a], a) < (keys[b], b)), sorted.report.cost))
    };
    let sorts = sizes.clone().map(|n| sort(star(n)?)).collect::<Result<Vec<_>>>()?;
    let right = sorts.iter().filter(|run| run.0).count();
    claims.holds(
        "Algorithm Sort",
        "it sorts, given Select",
        format!("{right} of {} runs do", sorts.len()),
        right == sorts.len(),
    );
    let series = |runs: &[(bool, Cost)], figure: fn(Cost) -> u64| {
        Series(sizes.clone().zip(runs.iter().map(|run| figure(run.1))).collect())
    };
    const ASYMPTOTIC: &str =
        "That the repaired Select takes O(1) rounds is unproved, and these sizes cannot show it.";
    claims.not_checkable(
        "Theorem 4.1",
        "one selection in O(n^2) steps",
        series(&medians, |cost| cost.steps),
        ASYMPTOTIC,
    );
    for (place, what, runs) in [
        ("Theorem 4.2", "n selections in O(n^2) steps", &quantiles),
        ("Theorem 5.1", "a sort in O(n^3) steps", &sorts),
    ] {
        claims.not_checkable(place, what, series(runs, |cost| cost.steps), ASYMPTOTIC);
        let queues = series(runs, |cost| cost.max_queue);
        queues.claim(claims, &format!("{place}, queues"), "O(n) packets; tested against 2n", |n| 2 * n);
    }
    Ok(())
}
