//! Files that are cut off, inconsistent or past the limits.

use starcube_io::graph;

use crate::{PATHS, source, try_read};

#[track_caller]
fn assert_refused(name: &str, text: &str, part: &str) {
    let error = try_read(name, text).expect_err(text);
    assert!(error.is_bad_input() && error.to_string().contains(part), "no {part:?} in: {error}");
}

#[test]
fn damage_is_refused_with_its_line() {
    let mtx = |rest: &str| format!("%%MatrixMarket matrix coordinate real general\n{rest}");
    let xml = |inside: &str| format!("<graphml><graph>\n{inside}</graph></graphml>");
    for (name, text, part) in [
        ("a.graph", "3 2\n2\n1 3\n", "line 3: expected a line for node 3 of 3, but the file ends"),
        ("a.graph", "2 1\n3\n1\n", "line 2: expected a node from 1 to 2"),
        ("a.graph", "2 2\n2\n1\n", "line 1: expected 2 edges"),
        ("a.graph", "2 1\n\n1\n", "line 3: node 2 lists node 1"),
        ("a.graph", "2 1 1\n2 4\n1 5\n", "line 2: node 1 lists node 2 with weight 4"),
        ("a.graph", "2 1\n2\n1\n1\n", "line 4: expected the end of the file"),
        ("a.grf", "0\n2 4\n0 000\n1 1\n1 0\n", "line 2: expected 4 arcs"),
        ("a.grf", "0\n2 2\n0 100\n5 1 6\n6 1 7\n", "line 5: expected a node's label"),
        ("a.mtx", &mtx("2 3 0\n"), "line 2: expected a square matrix"),
        ("a.mtx", &mtx("2 2 2\n1 2 1\n"), "line 3: expected entry 2 of 2"),
        ("a.mtx", &mtx("2 2 1\n1 2 inf\n"), "line 3: expected a finite number"),
        ("a.edges", "0 1\n2\n", "line 2: expected two nodes"),
        ("a.edges", "0 1 2 3\n", "line 1: expected two nodes"),
        ("a.csv", "0,1,#REF!\n", "line 1: expected a weight"),
        ("a.csv", "target,weight\na,2\nb,3\n", "line 1: expected a header that names both"),
        ("a.edges", "0 1 -2\n", "line 1: expected a weight"),
        ("a.edges", "0 1 heavy\n", "line 1: expected a weight"),
        ("a.edges", "0 1 18446744073709551615\n1 0 1\n", "add up to 2^64"),
        ("a.edges", "# nothing\n", "no nodes"),
        ("a.edges", "# starcube edge list: 3 nodes, 2 edges\n0 1\n", "line 2: expected 3 nodes and 2 edges"),
        (
            "a.graphml",
            &xml("<node id='a'/><edge source='a' target='b'/>"),
            "line 2: expected the id of a node",
        ),
        ("a.graphml", &xml("<node id='a'/><node id='a'/>"), "line 2: expected a new id"),
        ("a.graphml", &xml("<hyperedge/>"), "line 2: expected plain edges"),
        (
            "a.gml",
            "graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ] ]",
            "line 3: expected the id of a node",
        ),
        ("a.gv", "graph {\na -> b }", "line 2: expected --"),
        ("a.gv", "graph {\na -- b\n", "line 2: expected a node, a subgraph or }, but the file ends"),
        ("a.g6", "A_\nD?\n", "line 2: expected 2 characters"),
        ("a.g6", ":Fa@x^\n", "sparse6"),
        ("a.anynet", "router 0 node 0\nrouter 1 node 0\n", "line 2: expected node 0 on one router"),
        ("a.anynet", "router 0 node 0\nrouter 1 node 2\n", "line 2: expected nodes from 0 without gaps"),
        ("a.csv", "0,1,1,1\n1,0,1,1\n", "line 2: expected 4 rows"),
        ("a.csv", "0,1,1,1\n1,0,1\n", "line 2: expected 4 cells"),
        ("a.csv", "0;1;4\n1;2;1.200\n", "line 2: \"1.200\" may hold a fraction or thousands"),
        ("a.matrix", "0;1,200\n4;0\n", "line 1: \"1,200\" may hold"),
        (
            "a.csv",
            ",a,b,c\na,0,1,1\nc,1,0,1\nb,1,1,0\n",
            "line 3: the rows have labels, so expected the label \"b\"",
        ),
        ("a.csv", ",a,b,a\na,0,1,1\nb,1,0,1\na,1,1,0\n", "line 4: the label \"a\" is used a second time"),
    ] {
        assert_refused(name, text, part);
    }
}

#[test]
fn a_cut_anywhere_is_refused_where_the_format_can_tell() {
    for (name, text) in PATHS.iter().filter(|(name, _)| !matches!(*name, "p.edgelist" | "p.anynet")) {
        for (cut, _) in text.trim_end().char_indices() {
            // One zero is a whole matrix.
            let is_whole = *name == "p.matrix" && cut <= 2;
            assert!(is_whole || try_read(name, &text[..cut]).is_err(), "{name}: {}", &text[..cut]);
        }
    }
}

#[test]
fn no_slip_of_a_character_panics() {
    for ((_, text), &format) in PATHS.iter().zip(graph::Format::ALL) {
        for (at, old) in text.char_indices() {
            for new in ["", "\"", "é", "\n", "-", "0", "<", "[", "{", "#", "~", "18446744073709551615"] {
                let text = format!("{}{new}{}", &text[..at], &text[at + old.len_utf8()..]);
                for format in [None, Some(format)] {
                    if let Ok(graph) = graph::read(source("a", &text), format) {
                        assert!(graph.edges.iter().all(|&(low, high, _)| low < high && high < graph.nodes));
                    }
                }
            }
        }
    }
}

#[test]
fn huge_claims_are_refused() {
    for (name, text) in [
        ("a.graph", "4000000000 1\n"),
        ("a.grf", "0\n9000000000 2\n0 000\n"),
        ("a.mtx", "%%MatrixMarket matrix coordinate real general\n3000000000 3000000000 0\n"),
        ("a.g6", "~~~~~~~~\n"),
        ("a.edges", "# starcube edge list: 3000000000 nodes, 0 edges\n"),
    ] {
        assert_refused(name, text, "the limit is 50000000");
    }
    assert_refused("a.grf", "0 1 0 0 000 9000000000000", "the file ends");
}

#[test]
fn deep_nesting_and_expansion_are_refused() {
    for (name, start, open) in
        [("a.gv", "graph ", "{"), ("a.gml", "graph [", "a ["), ("a.xml", "<graphml>", "<a>")]
    {
        assert_refused(name, &format!("{start}{}", open.repeat(100_000)), "limit of 200 levels");
    }
    assert_refused("a.graphml", "<!DOCTYPE g [<!ENTITY a \"aa\">]><graphml/>", "entity definitions");
    let group: String = (0..10_000).map(|node| format!("{node} ")).collect();
    assert_refused("a.gv", &format!("graph {{ {{{group}}} -- {{{group}}} }}"), "expand past the limit");
}
