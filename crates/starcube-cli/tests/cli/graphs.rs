use crate::Folder;
use serde_json::json;

#[test]
fn a_files_names_are_kept() {
    let ring: String = (0..12).map(|node| format!("h{node} h{}\n", (node + 1) % 12)).collect();
    let folder = Folder::with(&[("ring.edges", &ring), ("sparse.txt", "279360686 24702689\n")]);
    assert_eq!(folder.json("path ring.edges @h1 @h10")["labels"], json!(["h1", "h0", "h11", "h10"]));
    assert_eq!(folder.json("path ring.edges @h1 @h10 --link-faults @h0-@h11")["hops"], 9);
    assert_eq!(folder.json("info sparse.txt")["nodes"], 2);
}

#[test]
fn exports_read_back_as_the_same_network() {
    let folder = Folder::with(&[]);
    let edges = |net: &str| {
        folder
            .run(&format!("export {net} --to metis"))
            .stdout
            .lines()
            .map(|line| {
                let mut words: Vec<_> = line.split(' ').map(String::from).collect();
                words.sort();
                words
            })
            .collect::<Vec<_>>()
    };
    for name in ["a.edges", "a.graph", "a.grf", "a.graphml", "a.dot", "a.anynet"] {
        folder.run(&format!("export pancake:4 --out {name}"));
        assert_eq!(edges(name), edges("pancake:4"), "{name}");
    }
}

#[test]
fn a_grid_is_found_and_named() {
    let folder = Folder::with(&[]);
    let sorted = |net: &str| folder.run(&format!("sort --keys 99 --net {net} --out -")).stdout;
    for (net, grid) in [("pancake:4", "mesh:2x3x4"), ("ccc:3", "cube:4"), ("star:5 --faults 1,2,3", "cube:6")]
    {
        assert_eq!(folder.json(&format!("sort --random --net {net}"))["via"], grid);
        assert_eq!(sorted(net), sorted("cube:2"));
    }
}

#[test]
fn a_placement_scores_the_same_from_each_file_it_is_written_to() {
    let k4 = "4 6 1\n2 5 3 5 4 5\n1 5 3 6 4 5\n1 5 2 6 4 4\n1 5 2 5 3 4\n";
    let folder = Folder::with(&[("k4.graph", k4), ("hosts", "a\nb\nc\nd\n")]);
    let placed = folder
        .json("map k4.graph cube:2 --effort 0.02 --out m.csv --scotch m.map --rankfile ranks --hosts hosts");
    // The diagonals cross twice, and the lightest pair of them weighs 9.
    assert_eq!([&placed["load"], &placed["weighted_hops"], &placed["rank_order_hops"]], [1, 39, 41]);
    for map in ["m.csv", "m.map"] {
        assert_eq!(folder.json(&format!("embed k4.graph cube:2 --map {map}"))["weighted_hops"], 39);
    }
    assert_eq!(folder.read("ranks").lines().filter(|line| line.starts_with("rank ")).count(), 4);
}

#[test]
fn slots_caps_and_edgeless_guests() {
    let folder = Folder::with(&[("alone.graph", "3 0\n\n\n\n")]);
    let placed = folder.json("map ring:12 ring:4 --slots 3 --effort 0.02");
    assert_eq!([&placed["load"], &placed["weighted_hops"]], [3, 4]);
    assert_eq!(folder.run("map alone.graph cube:2 --out -").stdout.lines().count(), 4);
    assert_eq!(folder.json("map ring:12 mesh:12 --max-dilation 2 --effort 0.1")["dilation"], 2);
    assert!(
        folder.run("map ring:5 mesh:5 --max-dilation 1 --effort 0.02").stderr.contains("--max-dilation 1")
    );
    let on =
        |threads| folder.run(&format!("map cube:6 star:5 --effort 0.02 --out - --threads {threads}")).stdout;
    assert_eq!(on(1), on(3));
}

#[test]
fn bad_placements_are_refused_with_the_numbers() {
    let folder = Folder::with(&[("apart.edges", "0 1\n2 3\n3 4\n")]);
    folder.refuses("map ring:5 cube:2", "5 guest nodes do not fit 4 host nodes");
    folder.refuses("map ring:3 apart.edges", "2 pieces");
    folder.refuses("map ring:3 ring:3 --effort 0", "effort");
    folder.refuses("info missing.gml", "no file");
    folder.refuses("export apart.edges --out apart.edges", "replace the input");
}

#[test]
fn a_scotch_map_goes_by_node_order_from_any_base() {
    let files = [
        ("p.dot", "graph{2--0--1}"),
        ("zero", "3\n0 0\n1 1\n2 2\n"),
        ("one", "3\n3 2\n2 1\n1 0\n"),
        ("short", "9\n0 0\n1 1\n2 2\n"),
    ];
    let folder = Folder::with(&files);
    folder.run("map p.dot mesh:3 --scotch ours");
    for map in ["zero", "one", "ours"] {
        assert_eq!(folder.json(&format!("embed p.dot mesh:3 --map {map}"))["weighted_hops"], 2);
    }
    folder.refuses("embed p.dot mesh:3 --map short", "promises 9 rows");
    Folder::with(&[("m.csv", "guest\n1\n0\n")])
        .refuses("embed cube:1 cube:1 --map m.csv", "names both guest and host");
}

#[test]
fn a_missed_cap_never_costs_more_than_rank_order() {
    let placed = Folder::with(&[]).json("map mesh:3x8 ring:24 --effort quick --max-dilation 2");
    assert_eq!([&placed["weighted_hops"], &placed["dilation"]], [79, 3]);
}

#[test]
fn a_pancake_host_is_measured_by_true_distances() {
    let folder = Folder::with(&[]);
    let placed = folder.json("map cube:6 pancake:5 --effort quick --out m.csv");
    folder.run("export pancake:5 --out p.graph");
    for host in ["pancake:5", "p.graph"] {
        assert_eq!(
            folder.json(&format!("embed cube:6 {host} --map m.csv"))["weighted_hops"],
            placed["weighted_hops"]
        );
    }
}
