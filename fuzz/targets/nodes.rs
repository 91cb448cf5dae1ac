//! Traffic, fault, map and host files. The first line is the kind of file and the network it names.
#![no_main]

use starcube::{Faults, Network, PathRule, RouteAlgo};
use starcube_fuzz::{accepted, source, split};
use starcube_io::nodes::{read_faults, read_map, read_traffic};
use starcube_io::placement::HostList;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

fn check(data: &[u8]) -> Option<()> {
    let (line, bytes) = split(data)?;
    let ((kind, name), file) = (line.split_once(' ')?, source("file", bytes)?);
    let square = |names: [&str; 4]| {
        Network::from_edges(
            name,
            4,
            (0..4).map(|node| (node, (node + 1) % 4, 1)),
            names.map(Into::into).into(),
        )
    };
    let net = accepted(match name {
        "named" => square(["a", "b-c", "d e", "é"]),
        "numbered" => square(["10", "30", "20", "50"]),
        "star:3" | "mesh:2x2" | "cube:62" => name.parse(),
        _ => return None,
    })?;
    match kind {
        "traffic" => drop(accepted(read_traffic(file, &net, RouteAlgo::Greedy))),
        "permutation" => drop(accepted(read_traffic(file, &net, RouteAlgo::Packing))),
        "faults" => {
            let (nodes, links) = accepted(read_faults(file, &net))?;
            Faults::new(&net, nodes, links).unwrap();
        }
        "map" => {
            drop(accepted(read_map(file, &net, &"ring:8".parse().unwrap()))?.metrics(PathRule::Can).unwrap())
        }
        "hosts" => {
            let list = accepted(HostList::read(file))?;
            accepted(list.write_rankfile(&[2, 0, 2, 1], 2, &mut Vec::new()));
            let names: Vec<_> = (0..3).map(|node| net.label(node).unwrap()).collect();
            accepted(list.seat(3, &names, 2))?.write_rankfile(&[2, 0, 2, 1], &mut Vec::new()).unwrap();
        }
        _ => {}
    }
    Some(())
}
