use crate::Folder;
use serde_json::Value;

#[test]
fn a_failed_run_leaves_files_as_they_were() {
    let folder = Folder::with(&[("t.csv", "1e308\n1e308\n"), ("old.csv", "keep")]);
    folder.refuses("prefix t.csv --net star:3 --out old.csv --trace new.jsonl", "overflows");
    assert_eq!(folder.read("old.csv"), "keep");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_trace_never_replaces_the_input() {
    Folder::with(&[("t.csv", "1\n2\n")])
        .refuses("sort t.csv --net cube:1 --trace ./t.csv", "replace the input");
}

#[test]
fn a_table_can_be_sorted_in_place() {
    let folder = Folder::with(&[("t.csv", "n\n3\n1\n2\n")]);
    folder.run("sort t.csv --net cube:1 --out t.csv");
    assert_eq!(folder.read("t.csv"), "n\n1\n2\n3\n");
}

#[test]
fn a_trace_lists_the_hops_that_the_fast_run_counts() {
    let folder = Folder::with(&[]);
    let job = "sort --keys 50 --net star:4 --algo selection";
    let fast = folder.json(job);
    assert_eq!(fast, folder.json(&format!("{job} --trace t.jsonl")));
    let records: Vec<Value> =
        folder.read("t.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(records.iter().filter(|record| record["type"] == "hop").count(), fast["hops"]);
    assert_eq!(records[records.len() - 1]["steps"], fast["steps"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_status_1() {
    for flag in ["--out", "--trace"] {
        let outcome = Folder::with(&[]).pipe(&format!("sort --random --net star:5 {flag} /dev/full"), "");
        assert_eq!((outcome.status, outcome.stderr.lines().count()), (1, 1), "{}", outcome.stderr);
    }
}

#[test]
fn a_report_is_an_output_like_any_other() {
    let folder = Folder::with(&[("keys.csv", "x\n2\n1\n"), ("old.html", "old")]);
    let sort = "sort keys.csv --net cube:2 --report";
    folder.refuses(&format!("{sort} keys.csv"), "--report would replace the input");
    folder.refuses(&format!("{sort} a --out a"), "same file");
    folder.refuses(&format!("{sort} a --trace a"), "same file");
    folder.refuses(&format!("{sort} - --json"), "--report and --json both need standard output");
    folder.refuses(&format!("{sort} - --trace -"), "--trace and --report both need standard output");
    folder.refuses(&format!("{sort} missing/a.html"), "folder does not exist");
    folder.refuses(&format!("{sort} old.html --column y"), "\"y\"");
    assert_eq!((folder.read("old.html"), folder.path().read_dir().unwrap().count()), ("old".into(), 2));

    folder.run("sort keys.csv --net cube:2 --trace alone");
    folder.run(&format!("{sort} old.html --out sorted.csv --trace both --json"));
    assert_eq!((folder.read("sorted.csv"), folder.read("both")), ("x\n1\n2\n".into(), folder.read("alone")));
    assert!(folder.read("old.html").starts_with("<!doctype html>"));
}
