//! Exports read back equal.

use std::collections::BTreeMap;

use proptest::prelude::*;
use starcube_io::graph::{self, Export, Format};

use crate::read;

type Edges = [(u32, u32, u64)];

fn export(nodes: u64, edges: &Edges, names: &[&str], format: Format) -> String {
    let links = |node: u64| {
        let arcs = edges.iter().flat_map(|&(a, b, weight)| [(a, b, weight), (b, a, weight)]);
        arcs.filter(|arc| u64::from(arc.0) == node).map(|(_, to, weight)| (to.into(), weight)).collect()
    };
    let name = |node: u64| names.get(node as usize).map(|name| name.to_string());
    let weighted = edges.iter().any(|edge| edge.2 != 1);
    let mut out = Vec::new();
    let export = Export { nodes, edges: edges.len() as u64, weighted, links: &links, name: &name };
    graph::write(&export, format, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

proptest! {
    #[test]
    fn any_graph_reads_back_equal(
        nodes in 1u32..14,
        picks in prop::collection::vec((0u32..14, 0u32..14, 0u64..1 << 56), 0..30),
        weighted: bool,
    ) {
        let picks = picks.into_iter().filter(|&(low, high, _)| low < high && high < nodes);
        let edges: BTreeMap<_, _> = picks.map(|(low, high, weight)| ((low, high), weight)).collect();
        let edges: Vec<_> = edges.into_iter().map(|((a, b), w)| (a, b, if weighted { w } else { 1 })).collect();
        for &format in Format::WRITABLE {
            let text = export(nodes.into(), &edges, &[], format);
            for name in [format.name(), &format!("a.{}", format.name())] {
                let graph = read(name, &text);
                prop_assert_eq!((graph.format, graph.nodes, &graph.edges), (format, nodes, &edges));
            }
        }
    }
}

#[test]
fn names_stay_text_or_give_way_to_numbers() {
    let edges = [(0, 2, 1)];
    for (names, formats) in [
        (["2", "<é&\"a\">,", "node"], &[Format::EdgeList, Format::GraphMl, Format::Dot][..]),
        (["a b", "\"]; x -- y #", "a\\b"], &[Format::GraphMl, Format::Dot]),
        (["a\\", "b c", ""], &[Format::GraphMl]),
        (["a\nb", "c", "d"], &[]),
    ] {
        for &format in Format::WRITABLE {
            let graph = read("a", &export(3, &edges, &names, format));
            assert_eq!((graph.nodes, &graph.edges[..]), (3, &edges[..]));
            assert_eq!(graph.names == names, formats.contains(&format), "{format:?}: {names:?}");
        }
    }
}
