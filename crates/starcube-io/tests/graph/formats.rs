//! What each format means.

use std::io::Write;

use starcube_io::graph::{self, Format};
use starcube_io::source::Source;

use crate::{PATHS, assert_noted, read, source};

#[test]
fn every_format_is_told_from_its_name_or_its_content() {
    for (&(name, text), &format) in PATHS.iter().zip(Format::ALL) {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(text.as_bytes()).unwrap();
        let packed = Source::from_bytes(&format!("{name}.gz"), packer.finish().unwrap(), 1 << 20).unwrap();
        for graph in [
            read(name, text),
            read("standard input", text),
            read(name, &format!("\u{feff}{}", text.replace('\n', "\r\n"))),
            read(name, text.trim_end()),
            graph::read(packed, None).unwrap(),
            graph::read(source("wrong.gml", text), Some(format)).unwrap(),
        ] {
            assert_eq!((graph.format, graph.nodes, graph.edges), (format, 3, vec![(0, 1, 1), (1, 2, 1)]));
        }
    }
}

#[test]
fn metis_has_weights_flags_and_blank_nodes() {
    let full = read("k4.graph", "4 6 1\n2 5 3 5 4 5\n1 5 3 6 4 5\n1 5 2 6 4 4\n1 5 2 5 3 4\n");
    assert_eq!(full.edges, [(0, 1, 5), (0, 2, 5), (0, 3, 5), (1, 2, 6), (1, 3, 5), (2, 3, 4)]);
    assert_eq!((full.base, full.notes.len()), (1, 0));
    assert_eq!(read("a.graph", "2 1 10\n7 2\n9 1\n").edges, [(0, 1, 1)]);
    assert_eq!(read("a.graph", "2 1 111 2\n1 7 7 2 4\n1 9 9 1 4\n").edges, [(0, 1, 4)]);
    assert_eq!(read("a.graph", "3 1\n3\n% no node\n\n1\n").edges, [(0, 2, 1)]);
    assert_eq!(read("a.graph", "2 0\n\n\n").nodes, 2);
}

#[test]
fn scotch_has_any_base_and_labels_in_any_order() {
    let based = read("a.grf", "0 2 2 5 010 1 9 6 1 9 5");
    assert_eq!((based.base, based.edges), (5, vec![(0, 1, 9)]));
    let labelled = read("a.grf", "0\n3 2\n1 111\n3 8 1 4 1\n2 8 0\n1 8 1 4 3\n");
    assert_eq!(labelled.names, ["1", "2", "3"]);
    assert_eq!(labelled.edges, [(0, 2, 4)]);
    assert_eq!(read("a.grf", "0 2 2 0 100 70 1 30 30 1 70").names, ["70", "30"]);
}

#[test]
fn matrix_market_has_a_rule_for_every_entry() {
    let mtx = |rest: &str| read("a.mtx", &format!("%%MatrixMarket matrix {rest}"));
    let graph = mtx("coordinate real general\n3 3 4\n1 1 9\n1 2 -.27\n2 1 1\n3 1 0\n");
    assert_eq!(graph.edges, [(0, 1, 127), (0, 2, 0)]);
    for part in ["1 loop", "signs", "two directions", "weight 0", "1e2"] {
        assert_noted(&graph, part);
    }
    assert_eq!(mtx("array integer symmetric\n3 3\n0\n4\n0\n0\n6\n0\n").edges, [(0, 1, 4), (1, 2, 6)]);
    assert_eq!(mtx("array real skew-symmetric\n3 3\n4\n0\n6\n").edges, [(0, 1, 4), (1, 2, 6)]);
    assert_eq!(mtx("coordinate complex hermitian\n2 2 1\n2 1 3 -4\n").edges, [(0, 1, 5)]);
}

#[test]
fn edge_lists_take_any_ids() {
    let twice = read("a.edges", "0 1\n0 1\n");
    assert_eq!(twice.edges, [(0, 1, 2)]);
    assert_noted(&twice, "1 repeated edge");
    assert_eq!(read("a.edges", "279360686 24702689").names, ["279360686", "24702689"]);
    let ring: String = (0..12).map(|i| format!("h{i} h{}\n", (i + 1) % 12)).collect();
    let ring = read("ring", &ring);
    assert_eq!((ring.names[1].as_str(), ring.names[10].as_str(), ring.edges.len()), ("h1", "h10", 12));
    assert_eq!(read("a.edges", "2 0\n1 2\n").names, ["0", "1", "2"]);
    assert_noted(&read("a.edges", "0 1\nNaN 2\n"), "\"NaN\" as a node's name");
    for floats in ["2 0\n1.0 2\n", "u,v\n2.0,0.0\n1.0,2.0\n", "2.00e+00 0.00e+00\n1.00e+00 2.00e+00\n"] {
        let graph = read("a.edges", floats);
        assert_eq!((graph.names.concat().as_str(), graph.edges), ("012", vec![(0, 2, 1), (1, 2, 1)]));
    }
    assert_eq!(read("a.edges", "0.1 1.1\n0.0 1.0\n").names, ["0.1", "1.1", "0.0", "1.0"]);
    assert_eq!(read("a.edges", "3 1\n2 3\n").names, ["1", "2", "3"]);
    assert_eq!(read("a.edges", "source a\na target\nsource target\n").edges.len(), 3);
}

#[test]
fn edge_lists_take_the_usual_layouts() {
    for text in [
        "# comment\n0\t1\t4\n\n1  2 1 # another\n",
        "0 1 {'weight': 4, 'kind': 'x'}\n1 2 {}\n",
        "weight,source,target\n4,0,1\n1,1,2\n",
        "Our lab\nu;v;w\n0;1;4.0\n;;\n1;2;1\n",
        "\"New York\",\"Rome, Italy\",4\n\"Rome, Italy\",Oslo,1\n",
    ] {
        for name in ["a.csv", "a.edges", "a"] {
            assert_eq!(read(name, text).edges, [(0, 1, 4), (1, 2, 1)], "{name}: {text}");
        }
    }
}

#[test]
fn between_semicolons_one_clear_weight_shows_the_decimal_mark() {
    for text in [
        "from;to;weight\n0;1;1,234\n1;2;0,5\n",
        "0;1;1.234\n1;2;0.5\n",
        "0,0;1,234;0,0;0,0\n0,0;0,0;0,5;0,0\n0;0;0;0\n0;0;0;0\n",
    ] {
        assert_eq!(read("a.csv", text).edges, [(0, 1, 1234), (1, 2, 500)], "{text}");
    }
}

#[test]
fn a_matrix_may_have_the_labels_of_a_data_frame() {
    for (text, names) in [
        (",0,1,2\n0,0,4,0\n1,0,0,1\n2,0,0,0\n", ["0", "1", "2"]),
        ("\"\",\"c\",\"a\",\"b\"\n\"c\",0,4,0\n\"a\",0,0,1\n\"b\",0,0,0\n", ["c", "a", "b"]),
    ] {
        let graph = read("a.csv", text);
        assert_eq!(graph.names, names);
        assert_eq!(graph.edges, [(0, 1, 4), (1, 2, 1)]);
    }
}

#[test]
fn weights_are_exact_or_scaled_with_a_note() {
    for (weights, whole, note) in [
        (["9007199254740993", "1e3"], [9007199254740993, 1000], None),
        (["0.07", "3"], [7, 300], Some("1e2")),
        (["1e-20", "3e-20"], [1, 3], Some("1e20")),
        (["1e-30", "2"], [1, 200_000_000], Some("rounded")),
        (["2e30", "0"], [200_000_000, 0], Some("1e-22")),
    ] {
        let graph = read("a.edges", &format!("0 1 {}\n1 2 {}\n", weights[0], weights[1]));
        assert_eq!(graph.edges, [(0, 1, whole[0]), (1, 2, whole[1])]);
        note.inspect(|note| assert_noted(&graph, note));
    }
}

#[test]
fn graphml_has_keys_defaults_and_nested_graphs() {
    let graph = read(
        "a.xml",
        r#"<?xml version="1.0"?><g:graphml xmlns:g="http://graphml.graphdrawing.org/xmlns">
        <g:key id="n" for="node" attr.name="weight"><g:default>99</g:default></g:key>
        <g:key id="w" for="edge" attr.name="weight"><g:default>7</g:default></g:key>
        <g:graph edgedefault="directed">
          <g:edge source="b" target="a&amp;"><g:data key="w"> 2 </g:data></g:edge>
          <g:node id="a&amp;"><g:data key="n"><node id="no"/></g:data></g:node>
          <g:node id="b"><g:graph><g:node id="c"/></g:graph></g:node>
          <g:edge source="a&amp;" target="b"/><g:edge source="c" target="b" directed="false"/>
        </g:graph><g:graph><g:node id="z"/></g:graph></g:graphml>"#,
    );
    assert_eq!(graph.names, ["a&", "b", "c"]);
    assert_eq!(graph.edges, [(0, 1, 9), (1, 2, 7)]);
    assert_noted(&graph, "first of 2 graphs");
}

#[test]
fn gml_knows_nodes_by_id() {
    let least = read("a", "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]");
    assert_eq!((least.nodes, least.edges), (2, vec![(0, 1, 1)]));
    let graph = read(
        "a.gml",
        r#"Version 1 graph [ edge [ source 9 target 4 weight 3 ] stats [ node [ id 0 ] ]
        node [ id 4 label "] x [" graphics [ id 5 ] ] node [ label "] x [" id 9 ] edge [ source 9 target 4 ] ]"#,
    );
    assert_eq!(graph.names, ["4", "9"]);
    assert_eq!(graph.edges, [(0, 1, 4)]);
}

#[test]
fn dot_has_chains_groups_and_scopes() {
    let graph = read(
        "a.gv",
        "# one\nDiGraph g { // two\n size=\"6,6\"; EDGE [weight=2] /* three */\n a:p:n -> {b c}\n\
         subgraph s { edge [weight=5]; b -> \"c\" }\n \"d\" + \"e\" -> subgraph s { <f> } c -> a [weight=1] }",
    );
    assert_eq!(graph.names, ["a", "b", "c", "de", "f"]);
    assert_eq!(graph.edges, [(0, 1, 2), (0, 2, 3), (1, 2, 5), (1, 3, 2), (2, 3, 2), (3, 4, 2)]);
    assert_eq!(read("a.gv", "strict graph { 1--2 [weight=3]; 2--1; -1.5 }").edges, [(0, 1, 3)]);
    assert_noted(&read("a.gv", "graph { a } graph { b }"), "first of 2 graphs");
}

#[test]
fn graph6_has_headers_and_long_sizes() {
    for end in ["\n", "\r\n", ""] {
        let graph = read("a", &format!(">>graph6<<A_{end}"));
        assert_eq!((graph.nodes, graph.edges), (2, vec![(0, 1, 1)]));
    }
    let complete = read("a.g6", &format!("~??~{}w\nA_\n", "~".repeat(325)));
    assert_eq!((complete.nodes, complete.edges.len()), (63, 63 * 62 / 2));
    assert_noted(&complete, "first of 2 graphs");
}

#[test]
fn anynet_keeps_the_routers() {
    let graph =
        read("a", "router 7 node 0 3 router 2 4\nnode 1 router 2\nrouter 2 router 7\nrouter 7 router 9\n");
    assert_eq!(graph.names, ["2", "7", "9"]);
    assert_eq!(graph.edges, [(0, 1, 4), (1, 2, 1)]);
    assert_noted(&graph, "2 terminals");
}

#[test]
fn traffic_adds_both_directions() {
    let graph = read("a.csv", "8,5000000000,0,0\n1,0,0,0\n0,0,0,0\n0,2,0,0\n");
    assert_eq!((graph.nodes, graph.edges), (4, vec![(0, 1, 5_000_000_001), (1, 3, 2)]));
    assert_noted(&read("a.csv", "0,1,5\n1,2,3\n2,0,4\n"), "read it as edgelist");
}
