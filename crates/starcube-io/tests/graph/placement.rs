//! Scotch maps and rankfiles.

use starcube_io::Result;
use starcube_io::placement::{HostList, write_scotch};

use crate::source;

fn rankfile(list: &str, hosts: &[u64], slots: u64) -> Result<String> {
    let mut out = Vec::new();
    HostList::read(source("hosts", list))?.write_rankfile(hosts, slots, &mut out)?;
    Ok(String::from_utf8(out).unwrap())
}

#[test]
fn a_scotch_map_numbers_guests_as_given() {
    let mut out = Vec::new();
    write_scotch(&[1, 2], &[3, 0], &mut out).unwrap();
    assert_eq!(out, b"2\n1\t3\n2\t0\n");
}

#[test]
fn every_rank_gets_its_own_slot() {
    for (list, hosts, slots, expected) in [
        ("a\nb # spare\n", [1, 0, 1], 2, ["b slot=0", "a slot=0", "b slot=1"]),
        ("a slots=2\nb slots = 2 max_slots=4\n", [3, 1, 0], 1, ["b slot=1", "a slot=1", "a slot=0"]),
        ("a slots=5\nb slots=1\nc slots=2\n", [1, 2, 1], 2, ["a slot=2", "c slot=0", "a slot=3"]),
        ("a\r\nb\r\na\r\n", [2, 1, 0], 1, ["a slot=1", "b slot=0", "a slot=0"]),
        ("HOSTNAMES\na\nhost\nc\n", [0, 1, 2], 1, ["a slot=0", "host slot=0", "c slot=0"]),
        ("\"host\",\n\"a\",\n,\nb slots=2;\n", [0, 1, 2], 1, ["a slot=0", "b slot=0", "b slot=1"]),
        ("host,slots\na,2\n#b,2\nc,1\n", [0, 1, 2], 1, ["a slot=0", "a slot=1", "c slot=0"]),
        ("a\na\nb\nb\n", [0, 1, 3], 2, ["a slot=0", "a slot=2", "b slot=2"]),
        ("host slots=1\nb\nc\n", [0, 1, 2], 1, ["host slot=0", "b slot=0", "c slot=0"]),
    ] {
        let lines = expected.iter().enumerate().map(|(rank, place)| format!("rank {rank}={place}\n"));
        assert_eq!(rankfile(list, &hosts, slots).unwrap(), lines.collect::<String>());
    }
}

#[test]
fn short_or_wrong_lists_are_refused() {
    for (list, hosts, part) in [
        ("a slots=4\n", &[4][..], "room for 4 nodes of 1 slot, but the network has 5"),
        ("a\n", &[0, 0], "more ranks"),
        ("a\nb slots=x\n", &[0], "line 2"),
        ("a:4\n", &[0], "line 1"),
        ("slots\n4\n4\n", &[0], "line 1"),
        ("# none\n", &[0], "no hosts"),
    ] {
        let error = rankfile(list, hosts, 1).unwrap_err().to_string();
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn lines_are_nodes_unless_seating_shows_otherwise() {
    let hosts = [0, 0, 1, 1];
    // The host has four nodes, of which the placement uses two.
    let by_line = rankfile("a\na\nb\nb\n", &hosts, 2).unwrap();
    assert_eq!(by_line, "rank 0=a slot=0\nrank 1=a slot=1\nrank 2=a slot=2\nrank 3=a slot=3\n");
    for list in ["a\na\nb\nb\n", "machine\na\nb\n"] {
        let mut out = Vec::new();
        let seating = HostList::read(source("hosts", list)).unwrap().seat(2, &[], 2).unwrap();
        seating.write_rankfile(&hosts, &mut out).unwrap();
        assert_eq!(out, b"rank 0=a slot=0\nrank 1=a slot=1\nrank 2=b slot=0\nrank 3=b slot=1\n");
    }
}
