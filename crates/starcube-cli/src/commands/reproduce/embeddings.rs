//! Azevedo, Bagherzadeh and Latifi, *Variable-Dilation Embeddings of Hypercubes into Star Graphs*.

use super::claims::{Claims, listed};
use starcube::Map::{Hier, Mnonh, Nonh, Qhier};
use starcube::PathRule::{Can, Rcan};
use starcube::{Embedding, Map, Metrics, PathRule, Result};
use std::collections::{BTreeSet, HashSet};

const MAPS: [Map; 4] = [Nonh, Mnonh, Hier, Qhier];

const TABLE_2: [(Map, &str); 5] = [
    (Map::H, "000 100 010 110 001 101 011 111 002 102 012 112 003 103 013 113"),
    (Nonh, "1234 1243 1324 1342 2134 2143 2314 2341 3124 3142 3214 3241 4123 4132 4213 4231"),
    (Mnonh, "1234 2134 1324 2314 1243 2143 1342 2341 1423 2413 1432 2431 4123 4213 4132 4231"),
    (Hier, "1234 2134 3124 1324 1243 2143 4123 1423 1342 3142 4132 1432 2341 3241 4231 2431"),
    (Qhier, "1234 2134 2314 1324 1243 2143 2413 1423 1342 3142 3412 1432 2341 3241 3421 2431"),
];

/// The published ranges of average dilation, and of average congestion under `can`.
const RANGES: [(&str, &str); 4] = [
    ("2.25 to 3.53", "1.00 to 5.47"),
    ("2.00 to 3.60", "1.19 to 2.96"),
    ("1.50 to 3.21", "1.07 to 3.81"),
    ("1.50 to 3.24", "1.00 to 3.21"),
];

fn embed(guest: &str, host: &str, map: Map) -> Result<Embedding> {
    Embedding::new(&guest.parse()?, &host.parse()?, map)
}

/// The paper's F: the dimensions placed by the first `rounds` rounds of h.
fn f(rounds: u32, n: i64) -> i64 {
    i64::from(rounds) * (n + 1) - (2 << rounds) + 2
}

/// One cube in one star by one map.
struct Row {
    k: i64,
    n: i64,
    map: Map,
    can: Metrics,
    rcan: Metrics,
}

impl Row {
    fn by(&self, rule: PathRule) -> &Metrics {
        if rule == Can { &self.can } else { &self.rcan }
    }
}

/// Theorem 1's dilation vector for `cube:k` in `star:n`. It is empty for a map that is not the paper's.
pub(crate) fn theorem_1(k: i64, n: i64, map: Map) -> impl Iterator<Item = u64> {
    (1..=k).filter(move |_| MAPS.contains(&map)).map(move |i| {
        let round = (1..).find(|&round| i <= f(round, n)).unwrap_or(1);
        let gamma = match map {
            Nonh if i == f(round, n) => 0,
            Hier | Qhier => (i as u64 - 1).min(2),
            _ => 2,
        };
        (1 << (round - 1)) + gamma
    })
}

pub(super) fn check(claims: &mut Claims, full: bool) -> Result {
    tables(claims)?;
    let pairs = (4..=10i64)
        .flat_map(|n| (2..=f(n.ilog2(), n)).map(move |k| (k, n)))
        .filter(|&(k, n)| full || n < 9 || k < 12 || k == 19);
    let row = |((k, n), map)| {
        let embedding = embed(&format!("cube:{k}"), &format!("star:{n}"), map)?;
        Ok(Row { k, n, map, can: embedding.metrics(Can)?, rcan: embedding.metrics(Rcan)? })
    };
    let rows = pairs.flat_map(|pair| MAPS.map(|map| (pair, map))).map(row).collect::<Result<Vec<_>>>()?;
    theorem(claims, &rows);
    results(claims, &rows);
    Ok(())
}

fn tables(claims: &mut Claims) -> Result {
    // Table 1 read literally for nonh at n = 5: the starts are fixed, and every dimension swaps from symbol 1.
    let mut literal = HashSet::new();
    for (start, m3, m4) in ["12345", "12435", "13245", "13425", "14235", "14325"]
        .into_iter()
        .flat_map(|s| (0..20u8).map(move |m| (s, m % 4, m / 4)))
    {
        let swap = |symbol: u8, low: u8| {
            if symbol.wrapping_sub(b'1' + low) < 2 { 2 * (b'1' + low) + 1 - symbol } else { symbol }
        };
        literal
            .insert(start.bytes().map(|symbol| (0..m3).chain(0..m4).fold(symbol, swap)).collect::<Vec<_>>());
    }
    let (mut onto, mut agree) = (true, 0);
    for (n, map) in (4..=8).flat_map(|n| MAPS.map(|map| (n, map))) {
        let sides: Vec<_> = (2..=n).map(|side| side.to_string()).collect();
        let metrics = embed(&format!("mesh:{}", sides.join("x")), &format!("star:{n}"), map)?.metrics(Can)?;
        let published = (1..n).map(|i| match (map, i) {
            (Nonh, _) if i == n - 1 => 1,
            (Hier, 1) => 1,
            (Hier | Qhier, 2) => 2,
            _ => 3,
        });
        onto &= metrics.load == 1;
        agree += usize::from(published.eq(metrics.dilation_vector));
    }
    let measured = format!("as printed it reaches {} of 120 nodes at n = 5", literal.len());
    claims.corrected(
        "Table 1, nonh",
        "each map has load 1",
        measured,
        (literal.len() == 120, onto),
        "Dimension i starts from symbol n - i; the table is right for n = 4 only.",
    );
    claims.holds(
        "section 2, the mesh's dilation vectors",
        "3...3 1; 3...3; 1 2 3...3; 3 2 3...3",
        format!("{agree} of 20 agree, for n = 4 to 8"),
        agree == 20,
    );

    let mut cells = 0;
    for (map, row) in TABLE_2 {
        let embedding = embed("cube:4", if map == Map::H { "mesh:2x3x4" } else { "star:4" }, map)?;
        let labels =
            embedding.places().map(|node| embedding.host().label(node)).collect::<Result<Vec<_>>>()?;
        cells +=
            labels.iter().zip(row.split(' ')).filter(|(label, cell)| label.replace('.', "") == *cell).count();
    }
    claims.holds("Table 2", "80 images of cube:4", format!("{cells} agree"), cells == 80);
    for (map, host, published) in [
        (Map::H, "mesh:2x3x4", "expansion 1.5, load 1, dilations 1, 1, 1, 2, average 1.25"),
        (Hier, "star:4", "expansion 1.5, load 1, dilations 1, 2, 3, 4, average 2"),
    ] {
        let m = embed("cube:4", host, map)?.metrics(Can)?;
        let measured = format!(
            "expansion {}, load {}, dilations {}, average {}",
            m.expansion,
            m.load,
            listed(m.dilation_vector),
            m.avg_dilation
        );
        claims.holds(
            &format!("section 2, cube:4 by {}", map.name()),
            published,
            &measured,
            measured == published,
        );
    }

    let fits = |k: i64| embed(&format!("cube:{k}"), "star:10", Map::Hier).is_ok();
    let (ceiling, floor) = (f(4, 10), f(3, 10));
    let largest = (ceiling..).take_while(|&k| fits(k)).last().unwrap_or(0);
    let published = format!("the last round is ceil(lg n), which gives cube:{ceiling} for star:10");
    claims.corrected(
        "section 2, the bound on l",
        published,
        format!("cube:{largest} fits"),
        (largest == ceiling, largest == floor),
        "It is the floor.",
    );
    Ok(())
}

fn theorem(claims: &mut Claims, rows: &[Row]) {
    let agrees = |row: &&Row| {
        row.can.load == 1 && theorem_1(row.k, row.n, row.map).eq(row.can.dilation_vector.iter().copied())
    };
    let (large, small): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.k >= row.n);
    let right = large.iter().copied().filter(agrees).count();
    claims.holds(
        "Theorem 1",
        "load 1 and the dilation vector, for k >= n",
        format!("{right} of {} embeddings agree", large.len()),
        right == large.len(),
    );
    let wrong: Vec<_> = small.iter().filter(|row| !agrees(row)).collect();
    let repaired = wrong.iter().all(|row| {
        row.map == Mnonh
            && [1].into_iter().chain(theorem_1(row.k, row.n, row.map).skip(1)).eq(row
                .can
                .dilation_vector
                .iter()
                .copied())
    });
    let measured = format!("{} of {} embeddings differ", wrong.len(), small.len());
    claims.corrected(
        "Theorem 1, k < n",
        "the results use the same vector",
        measured,
        (wrong.is_empty(), repaired),
        "For mnonh the first dilation is then 1, not 3.",
    );
}

fn results(claims: &mut Claims, rows: &[Row]) {
    let of = |map| rows.iter().filter(move |row| row.map == map);
    let range = |map, figure: &dyn Fn(&Row) -> f64| {
        format!(
            "{:.2} to {:.2}",
            of(map).map(figure).fold(f64::MAX, f64::min),
            of(map).map(figure).fold(0.0, f64::max)
        )
    };
    for (map, (dilations, congestions)) in MAPS.into_iter().zip(RANGES) {
        let measured = range(map, &|row| row.can.avg_dilation);
        claims.holds(
            &format!("average dilation of {}", map.name()),
            dilations,
            &measured,
            measured == dilations,
        );
        let [can, rcan] = [Can, Rcan].map(|rule| range(map, &|row| row.by(rule).avg_congestion));
        let place = format!("average congestion of {} with can", map.name());
        match map {
            Nonh | Mnonh => claims.holds(&place, congestions, &can, can == congestions),
            _ => claims.corrected(
                &place,
                congestions,
                format!("{can}; with rcan, {rcan}"),
                (can == congestions, rcan == congestions),
                "The figures are those of rcan.",
            ),
        }
    }

    let worst = of(Qhier).filter(|row| row.k < row.n).map(|row| row.rcan.congestion).max().unwrap_or(0);
    claims.holds("congestion of qhier with rcan", "1 when k < n", worst, worst == 1);
    let over = |slack: i64| of(Mnonh).filter(|row| row.can.congestion as i64 >= row.k + slack).count();
    claims.corrected(
        "congestion of mnonh with can",
        "less than k",
        format!("k or more in {} of {} pairs", over(0), of(Mnonh).count()),
        (over(0) == 0, over(2) == 0),
        "It is at most k + 1.",
    );
    let beaten = |map| of(map).filter(|row| row.rcan.avg_congestion < row.can.avg_congestion - 1e-9).count();
    let measured =
        format!("rcan is better in {} pairs for nonh, and {} for mnonh", beaten(Nonh), beaten(Mnonh));
    claims.corrected(
        "routing of the non-hierarchical maps",
        "can gives the least average congestion",
        measured,
        (beaten(Nonh) + beaten(Mnonh) == 0, beaten(Nonh) == 0),
        "That is so for nonh only.",
    );

    let high = |row: &&Row| {
        row.by(if matches!(row.map, Nonh | Mnonh) { Can } else { Rcan })
            .congestion_vector
            .iter()
            .any(|&congestion| congestion > 2)
    };
    let exceptions: BTreeSet<_> = rows.iter().filter(high).map(|row| (row.k, row.n)).collect();
    let measured = format!(
        "so for all four maps, except at (k, n) = {}",
        listed(exceptions.iter().map(|pair| format!("{pair:?}")))
    );
    // Only a third round of h, whose steps are 4 long, crowds a dimension.
    let as_expected = rows.iter().all(|row| high(&row) == (row.k > f(2, row.n)));
    claims.holds(
        "congestion within one dimension",
        "1 or 2, for several of the embeddings",
        measured,
        as_expected,
    );
    claims.not_checkable(
        "even-only and odd-only routing",
        "between can and rcan",
        "nothing",
        "The paper neither defines them nor gives figures.",
    );
}
