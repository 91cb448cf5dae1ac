//! The names that a placement goes by.

use starcube_io::Result;
use starcube_io::nodes::Reader;
use starcube_io::placement::{HostList, Ranks};

use crate::{assert_noted, assert_refused, network, read, text};

fn ranks(name: &str, content: &str) -> Ranks {
    let file = read(text(name, content));
    Ranks::labelled(name, &file.names, &file.labels, file.base, 2).unwrap()
}

fn rankfile(list: &str, names: &[String]) -> Result<(String, Vec<String>)> {
    let seating = HostList::read(text("hosts", list))?.seat(2, names, 1)?;
    let mut out = Vec::new();
    seating.write_rankfile(&[0, 1], &mut out)?;
    Ok((String::from_utf8(out).unwrap(), seating.warnings().to_vec()))
}

#[test]
fn ranks_and_machines_go_by_name_or_label() {
    for (name, content, ids) in [
        ("a.gml", r#"graph [ node [ id 0 name "B" ] node [ id 1 name "A" ] ]"#, ["0", "1"]),
        (
            "a.gml",
            r#"graph [ node [ id 0 label "0" name "B" ] node [ id 1 label "1" name "A" ] ]"#,
            ["0", "1"],
        ),
        ("a.dot", "graph { 0 [name=B, label=x]; 1 [name=A, label=y]; 0 -- 1 [label=z] }", ["0", "1"]),
        ("a.dot", "graph { 0 -- 1; 1 [label=A]; 0 [label=B] }", ["0", "1"]),
        (
            "a.graphml",
            r#"<graphml><key id="v" for="node" attr.name="name"/><graph>
            <node id="n0"><data key="v">B</data></node><node id="n1"><data key="v">A</data></node></graph></graphml>"#,
            ["n0", "n1"],
        ),
    ] {
        let host = read(text(name, content));
        assert_eq!(host.names, ids);
        assert_eq!(
            rankfile("a\nb\n", &host.labels).unwrap().0,
            "rank 0=b slot=0\nrank 1=a slot=0\n",
            "{content}"
        );
        assert!(ranks(name, content).warning().unwrap().contains("\"B\" is rank 0"));
        for (one, zero) in [("1", "0"), ("1.0", "0.0")] {
            let guest = content.replace('B', one).replace('A', zero);
            assert_eq!(ranks(name, &guest).of_guests(), [1, 0], "{guest}");
        }
    }
}

#[test]
fn a_caption_does_not_replace_a_nodes_own_id() {
    assert_eq!(read(text("a.dot", "graph { b [label=Head]; a [label=Worker] }")).labels, [""; 0]);
    let ranks = ranks("a.dot", "graph { 1 [label=solver]; 0 [label=io] }");
    assert_eq!(ranks.of_guests(), [1, 0]);
    assert!(ranks.warning().unwrap().contains("ids"));
}

#[test]
fn a_scotch_map_may_go_by_labels() {
    let gml = || text("a.gml", r#"graph [ node [ id 0 label "1" ] node [ id 1 label "0" ] ]"#);
    let host = "mesh:4".parse().unwrap();
    for map in ["2\n1\t3\n0\t2\n", "2\n0\t3\n1\t2\n", "@0,3\n@1,2\n"] {
        let placed =
            Reader::default().labelled_map(text("m", map), &network(gml()), &read(gml()).labels, &host);
        assert!(placed.unwrap().places().eq([3, 2]), "{map}");
    }
}

#[test]
fn the_column_of_hosts_wins() {
    for list in ["node,host,slots\n0,a,1\n1,b,1\n", "node,hostname\n0,a\n1,b\n", "name,host\nx,a\ny,b\n"] {
        let (lines, warnings) = rankfile(list, &[]).unwrap();
        assert_eq!(lines, "rank 0=a slot=0\nrank 1=b slot=0\n");
        assert_noted(&warnings, "ignored the column");
    }
    assert_refused(rankfile("node,machine\n0,a\n1,b\n", &[]), "name the column of machines host");
    assert_refused(rankfile("node,host\n1,b\n0,a\n", &[]), "sort them");
}

#[test]
fn messages_quote_a_host_list_as_it_is() {
    assert_refused(
        rankfile("a,b\n", &[]),
        "one host name a line and perhaps slots=N, with N above 0, but found \"a,b\"",
    );
    assert_refused(rankfile("a b\n", &[]), "found \"a b\"");
    assert_refused(rankfile("host,slots\na,0\n", &[]), "found \"a,0\"");
    for row in ["a,NaN", "a,#DIV/0!"] {
        assert_refused(rankfile(&format!("host,slots\n{row}\nb,1\nc,1\n"), &[]), row);
    }
    assert_noted(&rankfile("server\nw1\nw2\n", &[]).unwrap().1, "write server slots=1");
}
