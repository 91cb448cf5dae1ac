use crate::Folder;
use serde_json::json;

#[test]
fn winners_name_their_row_and_their_live_node() {
    let folder = Folder::with(&[("t.csv", "x\n5\nNA\n9\n1\n9\n")]);
    let run = folder.json("topk t.csv -k 2 --net cube:3 --faults 0,2 --algo exchange");
    assert_eq!(run["top"], json!([{"value": 9, "row": 3, "node": 3}, {"value": 9, "row": 5, "node": 5}]));
    let all = folder.run("topk t.csv -k 9 --smallest --net ring:4 --out -");
    assert_eq!(all.stdout, "rank,value,row,node\n1,1,4,2\n2,5,1,0\n3,9,3,1\n4,9,5,3\n");
    assert!(all.stderr.contains("only 4 keys"));
}

#[test]
fn a_search_gives_commands_that_repeat_its_cases() {
    let folder = Folder::with(&[]);
    let found = folder.json("faults topk --random -k 8 --net cube:3 --size=2 --algo exchange-as-printed");
    assert_eq!([&found["sets"], &found["passed"], &found["failed"], &found["cut"]], [28, 20, 8, 0]);
    let command = |case: &serde_json::Value| case["command"].as_str().unwrap().replace("starcube ", "");
    assert_eq!(folder.json(&command(&found["worst"]))["steps"], found["worst"]["steps"]);
    assert_eq!(folder.pipe(&command(&found["failure"]), "").status, 1);

    let found =
        folder.json("faults route --net torus:4x4 --links --size 3 --sample 30 --faults 5 --algo valiant");
    assert_eq!([&found["sets"], &found["failed"]], [30, 0]);
    assert_eq!(folder.json(&command(&found["worst"]))["hops"], found["worst"]["hops"]);
}

#[test]
fn a_repeated_command_keeps_a_file_name_as_text() {
    let found =
        Folder::with(&[("a;b'$x.csv", "1\n2\n")]).json("faults topk a;b'$x.csv -k 1 --net cube:1 --size 0");
    assert_eq!(found["worst"]["command"], r"starcube topk 'a;b'\''$x.csv' -k 1 --net cube:1");
}

#[test]
fn bad_requests_are_refused() {
    let folder = Folder::with(&[]);
    folder.refuses("topk --random -k 2 --net cube:3 --faults 1,2,4", "cut off node 0");
    folder.refuses("topk --random -k 2 --net cube:4 --faults 1,2,4 --algo exchange", "flood");
    folder.refuses("topk --random -k 0 --net cube:4", "at least one");
    folder.refuses("topk --random -k 2 --net cube:50", "needs about");
    folder.refuses("faults topk --random -k 2 --net cube:4 --size 3 --algo exchange", "tree");
    folder.refuses("faults route --net cube:10 --size 9", "sample");
}
