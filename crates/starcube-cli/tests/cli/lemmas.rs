//! The star paper's lemmas and the textbook sorts, on a user's table.

use crate::Folder;
use serde_json::json;

const TABLE: &str = "town,rain,sun,snow\nAyr,2.5,7,1\nBath,0.5,-2,\nCork,-1,4,3\n";

#[test]
fn prefix_scans_several_columns() {
    let folder = Folder::with(&[("t.csv", TABLE)]);
    let run = folder.json("prefix t.csv --column rain --column 3 --net star:3 --out o.csv");
    assert_eq!((&run["columns"], &run["totals"]), (&json!(["rain", "sun"]), &json!([2.0, 9])));
    assert_eq!(
        folder.read("o.csv"),
        "row,value_rain,prefix_rain,value_sun,prefix_sun\n1,2.5,2.5,7,7\n2,0.5,3.0,-2,5\n3,-1.0,2.0,4,9\n"
    );
}

#[test]
fn the_summary_counts_the_columns() {
    let run = Folder::with(&[("t.csv", TABLE)]).run("prefix t.csv --column rain --column sun --net star:3");
    assert!(run.stdout.contains("3 from each of 2 columns"), "{}", run.stdout);
}

#[test]
fn columns_must_have_values_in_the_same_rows() {
    let folder = Folder::with(&[("t.csv", TABLE)]);
    let cause = "row 2 has a value in \"sun\", but a blank or a total in \"snow\"";
    folder.refuses("prefix t.csv --column sun --column snow --net star:3 --quiet", cause);
    folder.refuses("prefix t.csv --column snow --column sun --net star:3 --quiet", cause);
    folder.refuses("prefix t.csv --column sun --column 3 --net star:3", "twice");
}

#[test]
fn each_lemma_lists_where_the_keys_end() {
    let folder = Folder::with(&[("t.csv", TABLE)]);
    let rows = |lemma| folder.run(&format!("lemma {lemma} t.csv --column sun --out - --quiet")).stdout;
    assert_eq!(rows("pack --net star:4 --at 20,3,9"), "node,value,row,from\n0,-2,2,3\n1,4,3,9\n2,7,1,20\n");
    assert_eq!(
        rows("sort-sample --net star:4 --at 3,20,9"),
        "node,value,row,from\n0,-2,2,20\n1,4,3,9\n2,7,1,3\n"
    );
    assert_eq!(
        rows("copy --net cube:3"),
        "node,value,row,from\n0,7,1,0\n1,-2,2,1\n2,4,3,2\n4,7,1,0\n5,-2,2,1\n6,4,3,2\n"
    );
}

#[test]
fn a_lemma_refuses_keys_that_it_cannot_place() {
    let folder = Folder::with(&[("t.csv", TABLE)]);
    folder.refuses("lemma pack t.csv --column sun --net star:2", "at most 2 keys");
    folder.refuses("lemma pack t.csv --column sun --net star:3 --at 1,2", "a node each");
    folder.refuses("lemma pack t.csv --column sun --net star:3 --at 1,2,1", "node 1 is named twice");
    folder
        .refuses("lemma pack t.csv --column sun --net complete:6 --at 5,3,1", "whose nodes begin 0, 1, 2, 3");
    folder.refuses("lemma copy t.csv --column sun --net cube:3 --at 0,1,7", "first 4 nodes");
}

#[test]
fn a_textbook_sort_runs_on_the_network_that_its_refusal_names() {
    let folder = Folder::with(&[]);
    for (algo, guest) in [("odd-even", "ring:24"), ("bitonic", "cube:4"), ("snake", "mesh:4x4")] {
        let job = format!("sort --random --algo {algo} --net star:4");
        folder.refuses(&job, guest);
        assert_eq!(folder.json(&format!("{job} --via {guest}"))["algo"], algo);
    }
    folder.refuses("sort --random --algo snake --net mesh:4x4 --link-faults 0-1", "Faults");
}
