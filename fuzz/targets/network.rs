//! A network's spec, then lines that are each tried as a node, a link, a pattern and a sweep's values.
#![no_main]

// It is private to its crate, and depends on nothing.
#[path = "../../crates/starcube-front/src/sweep/ranges.rs"]
mod ranges;

use starcube::{Network, Pattern};
use starcube_core::workload::check_pattern;
use starcube_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text);
});

fn check(text: &str) -> Option<()> {
    let mut lines = text.lines();
    let spec = lines.next()?;
    // Listing a large group takes a second, which would starve the fuzzer.
    if spec.to_lowercase().contains("cayley") && spec.split([':', ',']).any(|part| part.len() > 7) {
        return None;
    }
    let net: Network = accepted(spec.parse())?;
    assert_eq!(net.to_string().parse::<Network>().unwrap().nodes(), net.nodes());
    for line in lines {
        if let Some(node) = accepted(net.node(line)) {
            assert_eq!(net.node(&format!("@{}", net.label(node).unwrap())).unwrap(), node);
            assert!(net.neighbors(node).all(|far| net.neighbors(far).any(|back| back == node)));
        }
        if let Some((a, b)) = accepted(net.link(line)) {
            assert!(a < b && net.neighbors(a).any(|far| far == b));
        }
        for values in ranges::split(line).iter().filter_map(|item| accepted(ranges::expand(item))) {
            assert!((1..=ranges::MOST_RUNS).contains(&values.len()));
        }
        accepted(Pattern::parse(line, &net).and_then(|pattern| check_pattern(&pattern, &net)));
    }
    Some(())
}
