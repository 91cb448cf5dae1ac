//! Rajasekaran and Wei, *Selection, Routing, and Sorting on the Star Graph*.

use super::{Claims, listed};
use starcube::grid::{self, Schedule, Tagged};
use starcube::{
    Cost, Dir, Label, Pattern, Ports, Result, Route, RouteAlgo, Scan, Select, SelectAlgo, Simulator, Sort,
    SortAlgo,
};
use std::ops::RangeInclusive;

const TABLE_1: &str = "4321 3421 4231 2431 3241 2341 4312 3412 4132 1432 3142 1342 4213 2413 4123 1423 2143 1243 3214 2314 3124 1324 2134 1234";
/// The middle link of each row of Table 2.
const TABLE_2: [usize; 18] = [3, 3, 2, 4, 2, 4, 2, 4, 3, 3, 4, 2, 4, 2, 4, 2, 3, 3];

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
    preliminaries(claims, &sizes)?;
    prefixes(claims, &sizes)?;
    selection(claims, &sizes)?;
    routing(claims, &sizes)
}

fn preliminaries(claims: &mut Claims, sizes: &RangeInclusive<u64>) -> Result {
    let labels = TABLE_1.split(' ').map(str::parse).collect::<Result<Vec<Label>>>()?;
    let right = (0..).zip(&labels).filter(|(node, label)| label.node() == *node).count();
    claims.holds("Table 1", "24 labels and their indices", format!("{right} agree"), right == 24);

    let net = star(4)?.network().clone();
    let swap = |node, link: usize| net.neighbors(node).nth(link - 2).unwrap_or(node);
    let valid = labels.iter().zip(TABLE_2).filter(|(label, middle)| {
        let end = label.chain_path(4, Dir::Up).and_then(|path| path.last().map(Label::node));
        end == Some([4, *middle, 4].into_iter().fold(label.node(), swap))
    });
    let valid = valid.count();
    claims.holds(
        "Table 2",
        "18 paths between neighbours in a chain",
        format!("{valid} lead there"),
        valid == 18,
    );

    let farthest =
        Series::of(sizes, |_, sim| Ok(sim.census(true)?.layers.map_or(0, |layers| layers.len() as u64 - 1)))?;
    claims.holds(
        "section 2.1, diameter",
        "floor(3(n - 1)/2)",
        &farthest,
        farthest.0.iter().all(|&(n, d)| d == 3 * (n - 1) / 2),
    );

    let shift = Series::of(&(4..=7), |n, sim| {
        let sim = sim.with_ports(Ports::Single).with_audit();
        let mut cells = vec![0u8; sim.network().nodes() as usize];
        let axis = n as usize - 2;
        let run = sim.run(&mut cells, |m, x| {
            let copy = m.field(1, 0u8);
            m.exchange(
                axis..axis + 1,
                &copy,
                x,
                |_, (_, dir), cell| if dir == Dir::Down { cell } else { &[] },
                |_, _, _| (),
            )
        });
        Ok(run?.1.total().steps)
    })?;
    claims.holds("section 2.1, chains", "all items of a chain move in 3 steps", &shift, shift.within(|_| 3));

    let valiant = Series::of(sizes, |_, sim| {
        Ok(Route::new().algo(RouteAlgo::Valiant).run(&sim, &Pattern::Inverse.into())?.report.cost.steps)
    })?;
    claims.holds(
        "Lemma 2.1",
        "a permutation is routed in O(n) steps; tested against 4n",
        &valiant,
        valiant.within(|n| 4 * n),
    );

    // The upper tail of B(10000, 0.01) from 1.9 times its mean, term by term.
    let terms = (0..10_000).scan(10_000.0 * 0.99f64.ln(), |log, k| {
        Some(std::mem::replace(log, *log + (f64::from(10_000 - k) / f64::from(k + 1) / 99.0).ln()).exp())
    });
    let (tail, bound) = (terms.skip(190).sum::<f64>(), |divisor: f64| (-0.81 * 100.0 / divisor).exp());
    let published =
        format!("an upper tail of at most exp(-e^2 np/2): {:.1e} for B(10000, 0.01), e = 0.9", bound(2.0));
    claims.corrected(
        "section 2.2, Chernoff bounds",
        published,
        format!("{tail:.1e}"),
        (tail <= bound(2.0), tail <= bound(3.0)),
        "The divisors 2 and 3 are swapped.",
    );
    Ok(())
}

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

fn prefixes(claims: &mut Claims, sizes: &RangeInclusive<u64>) -> Result {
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
    claims.holds("Lemma 3.1", "one prefix in at most 3n^2 steps", &one, one.within(|n| 3 * n * n));
    let many = Series::of(sizes, |n, sim| scan(sim, Scan::Chain, n))?;
    claims.holds("Lemma 3.2", "n prefixes in at most 9n^2 steps", &many, many.within(|n| 9 * n * n));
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
    claims.holds(
        "Lemma 3.3",
        "copying in O(n^2) steps; tested against 3n^2/2",
        &copy,
        copy.within(|n| 3 * n * n / 2),
    );
    Ok(())
}

/// About N^(2/5) keys, scattered.
fn sample(sim: &Simulator) -> Vec<Tagged<i64>> {
    let nodes = sim.network().nodes() as usize;
    let gap = nodes / (nodes as f64).powf(0.4) as usize;
    (0..)
        .zip(sim.random_keys(nodes))
        .map(|(i, key)| if i % gap as u64 == gap as u64 - 1 { Tagged::Key(key, i) } else { Tagged::Pad })
        .collect()
}

/// The cost of sorting a sample, after concentrating it by packing if asked.
fn sort_sample(sim: &Simulator, packing: bool) -> Result<Vec<Cost>> {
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
    Ok(ledger.phases().iter().map(|phase| phase.cost).collect())
}

fn selection(claims: &mut Claims, sizes: &RangeInclusive<u64>) -> Result {
    let total = |costs: Vec<Cost>| costs.into_iter().sum::<Cost>().steps;
    let random = Series::of(sizes, |_, sim| sort_sample(&sim, false).map(total))?;
    claims.holds(
        "Lemma 4.1",
        "N^(2/5) keys are sorted in O(n^2) steps; tested against 12n^2",
        &random,
        random.within(|n| 12 * n * n),
    );
    let packed = Series::of(sizes, |_, sim| sort_sample(&sim, true).map(total))?;
    claims.holds(
        "Lemma 4.1, note",
        "packing concentrates them deterministically in O(n^2) steps; tested against 5n^2",
        &packed,
        packed.within(|n| 5 * n * n),
    );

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
        claims.holds(
            &format!("{place}, queues"),
            "O(n) packets; tested against 2n",
            &queues,
            queues.within(|n| 2 * n),
        );
    }
    Ok(())
}

fn routing(claims: &mut Claims, sizes: &RangeInclusive<u64>) -> Result {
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
    claims.holds(
        "Lemma 6.1",
        "a packing in O(n^2) steps; tested against 2n^2",
        &one,
        one.within(|n| 2 * n * n),
    );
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

    let route = |sim: Simulator, algo| {
        Ok(Route::new().algo(algo).scan(Scan::Chain).run(&sim, &Pattern::Randperm.into())?.report.cost)
    };
    let piles = Series::of(sizes, |_, sim| Ok(route(sim, RouteAlgo::PackingLockstep)?.max_queue))?;
    claims.holds(
        "Theorem 6.1, queues",
        "at most n packets at a node, in lockstep",
        &piles,
        piles.within(|n| n),
    );
    let steps =
        Series::of(sizes, |_, sim| Result::map(route(sim, RouteAlgo::Packing), |cost: Cost| cost.steps))?;
    claims.not_checkable(
        "Theorem 6.1",
        "a permutation in O(n^3) steps",
        steps,
        "It rests on Lemma 6.2. In lockstep the bound is O(n^4); with queues none is proved.",
    );
    Ok(())
}
