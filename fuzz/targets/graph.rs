//! Graph files. The first line is a format or a file's name. What is read must survive an export.
#![no_main]

use starcube::Network;
use starcube_fuzz::{accepted, source, split};
use starcube_io::graph::{self, Export, Format};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

fn check(data: &[u8]) -> Option<()> {
    let (name, bytes) = split(data)?;
    let format = Format::ALL.iter().copied().find(|format| format.name() == name);
    let read = if data.len().is_multiple_of(2) { graph::read } else { graph::read_links };
    let file = accepted(read(source(&name.replace(char::is_control, ""), bytes)?, format))?;
    assert!(file.edges.is_sorted_by(|a, b| (a.0, a.1) < (b.0, b.1)));
    assert!(file.edges.iter().all(|&(low, high, _)| low < high && high < file.nodes));
    assert!(!file.notes.concat().contains(char::is_control));
    if file.nodes > 200 {
        return None;
    }

    let net = Network::from_edges("graph", file.nodes, file.edges.clone(), file.names.clone()).unwrap();
    let export = Export {
        nodes: net.nodes(),
        edges: file.edges.len() as u64,
        weighted: file.edges.iter().any(|edge| edge.2 != 1),
        links: &|node| net.weighted_neighbors(node).collect(),
        name: &|node| file.names.get(node as usize).cloned(),
    };
    let (format, mut text) = (Format::WRITABLE[data.len() % Format::WRITABLE.len()], Vec::new());
    accepted(graph::write(&export, format, &mut text))?;
    let again = graph::read(source("export", &text)?, Some(format)).unwrap();
    assert_eq!((again.nodes, again.edges), (file.nodes, file.edges), "{format:?}");
    Some(())
}
