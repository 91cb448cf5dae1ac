use crate::{distances_from, seeded, sim};
use proptest::prelude::*;
use starcube::{Network, Placed, Placer, Simulator};

/// The cost of a placement, by a plain search from each guest's host.
fn cost_by_search(guest: &Network, host: &Simulator, places: &[u64]) -> u64 {
    let from = |node: u64| {
        let distances = distances_from(host, places[node as usize]);
        guest
            .weighted_neighbors(node)
            .map(|(far, weight)| weight * distances[places[far as usize] as usize].unwrap())
            .sum::<u64>()
    };
    (0..guest.nodes()).map(from).sum::<u64>() / 2
}

fn place(guest: &Network, host: &Simulator, placer: Placer) -> Placed {
    let placed = placer.run(guest, host).unwrap();
    assert_eq!(placed.cost, cost_by_search(guest, host, &Vec::from_iter(placed.embedding.places())));
    assert!(placed.lower_bound <= placed.cost && placed.cost <= placed.rank_order_cost);
    placed
}

#[test]
fn a_host_too_large_for_a_table_uses_its_formula() {
    let placed = place(&"ring:12".parse().unwrap(), &sim("star:8"), Placer::new().effort(0.05));
    assert!(placed.cost <= 16 && placed.rank_order_cost > 16, "{placed:?}");
}

#[test]
fn a_listed_host_may_have_distances_beyond_a_byte() {
    let line = Network::from_edges(
        "line",
        600,
        (1..600).map(|node| (node * 7 % 600, (node - 1) * 7 % 600, 1)),
        Vec::new(),
    )
    .unwrap();
    let placed = place(&"mesh:40".parse().unwrap(), &Simulator::new(line), Placer::new().effort(0.02));
    assert!(placed.cost < placed.rank_order_cost / 10, "{placed:?}");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn tiny_instances_are_solved_exactly(
        host in prop::sample::select(&["ring:5", "mesh:2x3", "cube:1", "nkstar:3,2", "cube:0"][..]),
        edges in prop::collection::vec((0..5u32, 0..5u32, 0..20u64), 0..9),
    ) {
        let (guest, host) = (Network::from_edges("guest", 5, edges, Vec::new()).unwrap(), sim(host));
        let nodes = host.network().nodes();
        let slots = 5u64.div_ceil(nodes);
        let all = (0..nodes.pow(5)).map(|code| [0, 1, 2, 3, 4].map(|place| code / nodes.pow(place) % nodes));
        let fitting = all.filter(|places| places.iter().all(|a| places.iter().filter(|&b| a == b).count() as u64 <= slots));
        let best = fitting.map(|places| cost_by_search(&guest, &host, &places)).min().unwrap();
        let placed = place(&guest, &host, Placer::new().slots(slots as u32));
        prop_assert!(placed.embedding.load() <= slots);
        prop_assert_eq!(placed.cost, best);
    }
}
