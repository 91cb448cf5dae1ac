//! Section 3: prefixes and copying.

use super::{Claims, Series};
use starcube::{Result, Scan, Simulator, grid};
use std::ops::RangeInclusive;

/// The prefixes of all ones that Algorithm Prefix gets wrong, as printed. This is a model without links.
fn printed_prefix_errors(n: usize) -> u64 {
    let size = |k: usize| (1..=k).product::<usize>();
    let member = |block: usize, k: usize, digit: usize| block + (digit + 1) * size(k - 1) - 1;
    let blocks = |k: usize| {
        (0..size(n)).step_by(size(k)).flat_map(move |block| (1..k).map(move |digit| (block, digit)))
    };
    let mut sums = vec![1; size(n)];
    for (k, (block, digit)) in (2..=n).flat_map(|k| blocks(k).map(move |place| (k, place))) {
        sums[member(block, k, digit)] += sums[member(block, k, digit - 1)];
    }
    for (k, (block, digit)) in (3..=n).rev().flat_map(|k| blocks(k).map(move |place| (k, place))) {
        let left = sums[member(block, k, digit - 1)];
        (0..k - 2).for_each(|lower| sums[member(block + digit * size(k - 1), k - 1, lower)] += left);
    }
    (1..).zip(sums).filter(|(right, sum)| right != sum).count() as u64
}

pub(super) fn check(claims: &mut Claims, sizes: &RangeInclusive<u64>) -> Result {
    // The steps, or no bound at all if a prefix is wrong.
    let scan = |sim: Simulator, scan, lanes: u64| {
        let mut cells = vec![1u32; (sim.network().nodes() * lanes) as usize];
        let steps =
            sim.run(&mut cells, |m, x| m.scan(scan, x, lanes as usize, 0, |a, b| a + b))?.1.total().steps;
        Ok(if (0..).zip(cells).all(|(slot, sum)| u64::from(sum) == slot / lanes + 1) {
            steps
        } else {
            u64::MAX
        })
    };
    let (one, wrong) = (
        Series::of(sizes, |_, sim| scan(sim, Scan::Chain, 1))?,
        Series::of(&(4..=6), |n, _| Ok(printed_prefix_errors(n as usize)))?,
    );
    let verdicts = (wrong.within(|_| 0), one.within(|_| u64::MAX - 1));
    claims.corrected(
        "Algorithm Prefix",
        "every node gets its prefix",
        format!("wrong at {wrong}"),
        verdicts,
        "A chain's last member must pass down the offset that it inherited.",
    );
    one.claim(claims, "Lemma 3.1", "one prefix in at most 3n^2 steps", |n| 3 * n * n);
    let many = Series::of(sizes, |n, sim| scan(sim, Scan::Chain, n))?;
    many.claim(claims, "Lemma 3.2", "n prefixes in at most 9n^2 steps", |n| 9 * n * n);
    let symbol = Series::of(sizes, |_, sim| scan(sim, Scan::Symbol, 1))?;
    let linear = symbol.within(|n| 2 * n - 3);
    claims.corrected(
        "section 3, optimality",
        "n lg n steps are the fewest for a prefix",
        &symbol,
        (!linear, linear),
        "All-port, 2n - 3 are enough.",
    );
    let copy = Series::of(sizes, |_, sim| {
        Ok(sim
            .run(&mut vec![0u8; sim.network().nodes() as usize], |m, x| grid::copy(m, x, 0))?
            .1
            .total()
            .steps)
    })?;
    copy.claim(claims, "Lemma 3.3", "copying in O(n^2) steps; tested against 3n^2/2", |n| 3 * n * n / 2);
    Ok(())
}
