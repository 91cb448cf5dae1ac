//! Sheu, Wu and Chen, *Selection of the first k largest processes in hypercubes*.

use super::claims::{Claims, listed};
use starcube::{FaultSearch, Ports, Result, Simulator, Top, TopK, TopKAlgo};
use std::sync::Mutex;

fn cube(n: usize) -> Result<Simulator> {
    Ok(Simulator::new(format!("cube:{n}").parse()?).with_ports(Ports::Single))
}

fn top(sim: &Simulator, algo: TopKAlgo, k: usize) -> Result<Top<i64>> {
    TopK::largest(k).algo(algo).verify(sim, &sim.random_keys(sim.live_nodes() as usize))
}

/// Runs by how a count compares with its formula.
#[derive(Clone, Copy, Default)]
struct Fit {
    below: u64,
    equal: u64,
    above: u64,
}

impl Fit {
    fn note(&mut self, count: u64, formula: u64) {
        match count.cmp(&formula) {
            std::cmp::Ordering::Less => self.below += 1,
            std::cmp::Ordering::Equal => self.equal += 1,
            std::cmp::Ordering::Greater => self.above += 1,
        }
    }
}

pub(super) fn check(claims: &mut Claims, full: bool) -> Result {
    let most = if full { 6 } else { 5 };
    let (mut failed, mut longest) = (0, Fit::default());
    for faults in 0..=2 {
        let fits = Mutex::new([Fit::default(); 3]);
        for (n, k) in (3..=most).flat_map(|n| (1..=1 << n).map(move |k| (n, k))) {
            let trial = |sim: &Simulator| {
                let top = top(sim, TopKAlgo::Exchange, k)?;
                if let (Some(paper), Ok(mut fits)) = (top.published, fits.lock()) {
                    fits[0].note(top.report.cost.steps, paper.steps);
                    fits[1].note(top.comparisons, paper.comparisons);
                    fits[2].note(top.report.cost.max_queue, k as u64);
                }
                Ok(top.report.cost)
            };
            failed += FaultSearch::nodes(faults).run(&cube(n)?, trial)?.failed;
        }
        let [steps, comparisons, lists] = fits.into_inner().unwrap_or_default();
        longest.above += lists.above;
        longest.equal += lists.equal + lists.below;
        for (letter, what, fit) in [("C", "steps", steps), ("E", "comparisons", comparisons)] {
            let (place, published) = (
                format!("{letter}{}(n)", "'".repeat(faults)),
                format!("the {what} with {faults} of the nodes faulty"),
            );
            let measured = format!(
                "equal in {} runs, fewer in {} and more in {}, for n = 3 to {most}",
                fit.equal, fit.below, fit.above
            );
            let (exact, bounded) = (fit.below + fit.above == 0, fit.above == 0);
            match (faults, letter) {
                (0, _) | (1, "C") => claims.holds(&place, published, measured, exact && fit.equal > 0),
                _ => claims.corrected(
                    &place,
                    published,
                    measured,
                    (exact, bounded),
                    "It is an upper bound, not always met.",
                ),
            }
        }
    }
    let measured =
        format!("{} of {} runs sent a list longer than k", longest.above, longest.equal + longest.above);
    claims.holds("assumption 3", "each node needs O(k) memory", measured, longest.above == 0);

    let search = |n| {
        FaultSearch::nodes(2)
            .run(&cube(n)?, |sim| Ok(top(sim, TopKAlgo::ExchangeAsPrinted, 1 << n)?.report.cost))
    };
    let lost = (3..=most).map(search).collect::<Result<Vec<_>>>()?;
    let measured = format!(
        "it fails for {} pairs, for n = 3 to {most}",
        listed(lost.iter().map(|found| format!("{} of {}", found.failed, found.failed + found.passed)))
    );
    let verdicts = (lost.iter().all(|found| found.failed == 0), failed == 0);
    claims.corrected(
        "section 3, relay rule",
        "any two faults are survived",
        measured,
        verdicts,
        "In the last merge, any live neighbour in the delayed node's half must serve.",
    );

    let election = top(&cube(8)?, TopKAlgo::Exchange, 1)?.report.cost.steps;
    claims.holds("section 2, k = 1", "optimal: the diameter, 8 on cube:8", election, election == 8);
    let single = top(&cube(8)?, TopKAlgo::Exchange, 256)?.report.cost.steps;
    let all = top(&cube(8)?.with_ports(Ports::All), TopKAlgo::Bitonic, 256)?.report.cost.steps;
    let measured = format!("{single} on cube:8, but {all} all-port by bitonic");
    claims.corrected(
        "section 2, k = N",
        "optimal: N - 1 steps",
        measured,
        (all >= single, single == 255),
        "It is optimal under a single port only.",
    );
    Ok(())
}
