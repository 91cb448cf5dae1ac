//! Section 2: labels, chains, random routing and tail bounds.

use super::{Claims, Series, star};
use starcube::{Dir, Label, Pattern, Ports, Result, Route, RouteAlgo};
use std::ops::RangeInclusive;

const TABLE_1: &str = "4321 3421 4231 2431 3241 2341 4312 3412 4132 1432 3142 1342 4213 2413 4123 1423 2143 1243 3214 2314 3124 1324 2134 1234";
/// The middle link of each row of Table 2.
const TABLE_2: [usize; 18] = [3, 3, 2, 4, 2, 4, 2, 4, 3, 3, 4, 2, 4, 2, 4, 2, 3, 3];

pub(super) fn check(claims: &mut Claims, sizes: &RangeInclusive<u64>) -> Result {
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
    shift.claim(claims, "section 2.1, chains", "all items of a chain move in 3 steps", |_| 3);

    let valiant = Series::of(sizes, |_, sim| {
        Ok(Route::new().algo(RouteAlgo::Valiant).run(&sim, &Pattern::Inverse.into())?.report.cost.steps)
    })?;
    valiant.claim(claims, "Lemma 2.1", "a permutation is routed in O(n) steps; tested against 4n", |n| 4 * n);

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
