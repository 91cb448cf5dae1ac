//! What a user brings comes out whole, and no output takes an input's place.

use crate::Folder;
use std::fs;

/// A folder with the files of `tests/cases/KIND`.
pub(crate) fn cases(kind: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    for file in fs::read_dir(format!("{}/tests/cases/{kind}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
        let file = file.unwrap();
        fs::write(folder.path().join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
    }
    folder
}

fn sorted(text: &str, flags: &str) -> String {
    Folder::with(&[("t", text)]).run(&format!("sort t --net cube:1 --out - {flags}")).stdout
}

#[test]
fn a_row_that_starts_like_a_comment_is_data_if_it_has_a_key() {
    let folder = cases("tables", &[("out.csv", "x,y\n1,2\n# 3,4\n5,6\n")]);
    let select = "select hash-row.csv --net cube:1 --rank 1";
    assert_eq!(folder.json(select)["values"][0], 0.5);
    assert!(folder.run(select).stderr.contains("starting with # for data, first at row 2 (line 3)"));

    let run = folder.json("topk out.csv --column x -k 1 --net cube:1");
    assert_eq!([&run["keys"], &run["skipped"], &run["top"][0]["row"]], [2, 0, 2]);
    for (text, expected) in [
        ("n;v\na;3\n# 9;1\n", "n,v\n\"# 9\",1\na,3\n"),
        ("n\tv\n# b\t4\n# note\na\t3\n", "n,v\na,3\n\"# b\",4\n"),
        ("n,v\n# b,4\n# a,3\n", "n,v\n\"# a\",3\n\"# b\",4\n"),
        ("# b,4\na,3\nc,5\n", "column1,column2\na,3\n\"# b\",4\nc,5\n"),
        ("# Made in May, 2020\na,3\nc,5\n", "column1,column2\na,3\nc,5\n"),
        ("a 3\n# 4\nc 5\n", "column1,column2\na,3\nc,5\n"),
    ] {
        assert_eq!(sorted(text, ""), expected);
        assert_eq!(sorted(expected, ""), expected);
    }
}

#[test]
fn a_header_keeps_its_number_sign() {
    let outcome = cases("tables", &[]).run("sort hash-header.csv --column price --net cube:1 --out -");
    assert_eq!(outcome.stdout, "# of items,price\n1,2.5\n3,7.5\n");
    for flags in ["--column 2", "--column 2 --header"] {
        assert_eq!(sorted("# sold,% share\n3,7.5\n1,2.5\n", flags), "# sold,% share\n1,2.5\n3,7.5\n");
    }
}

#[test]
fn a_sort_in_place_that_would_lose_anything_is_refused() {
    let files = [
        ("tabs.tsv", "n\tv\na\t2\nb\t1\n"),
        ("title.csv", "Rain\n\nn,v\na,2\nb,1\n"),
        ("last.csv", "v\n2\n1\n# end\n"),
        ("list.txt", "# mm\n2 1\n"),
        ("whole.csv", "# in stock,v\n\"a\n# b\",2\n\n# 1 fan,1\n"),
    ];
    let folder = cases("tables", &files);
    fs::write(folder.path().join("latin.csv"), b"n,v\ncaf\xe9,2\nb,1\n").unwrap();
    fs::copy(folder.path().join("old-date.xlsx"), folder.path().join("book")).unwrap();
    for (file, cause) in [
        ("in-place.csv", "line 4 is a title or a comment"),
        ("tabs.tsv", "would become commas"),
        ("title.csv", "line 1 is a title"),
        ("last.csv", "line 4"),
        ("list.txt", "comments would be lost"),
        ("latin.csv", "windows-1252"),
        ("book", "workbook"),
    ] {
        let before = fs::read(folder.path().join(file)).unwrap();
        folder.refuses(&format!("sort {file} --net cube:1 --out ./{file} -q"), cause);
        assert_eq!(fs::read(folder.path().join(file)).unwrap(), before);
    }
    folder.run("sort whole.csv --net cube:1 --out whole.csv");
    assert_eq!(folder.read("whole.csv"), "# in stock,v\n\"# 1 fan\",1\n\"a\n# b\",2\n");
}

#[cfg(unix)]
#[test]
fn no_output_replaces_an_input_by_any_name() {
    for (text, command, flags) in [
        ("2\n1\n", "topk in -k 1 --net cube:1", "--out --trace --report"),
        ("0,1\n1,0\n", "sort --random --net ring:3 --via cube:1 --map in", "--out --trace --report"),
        ("0 1\n", "sort --random --net in -q", "--out --trace --report"),
        ("1\n", "prefix --random --net cube:2 --faults-file in", "--out --trace --report"),
        ("0,1\n", "route in --net cube:1", "--out --trace --report"),
        ("0 1\n", "map in cube:1", "--out --scotch --report"),
        ("a\nb\n", "map cube:1 cube:1 --hosts in", "--rankfile"),
        ("0 1\n", "export in", "--out"),
        ("2\n1\n", "sweep sort in --net cube:1..2", "--out --plot --report"),
    ] {
        let folder = Folder::with(&[("in", text)]);
        std::os::unix::fs::symlink("in", folder.path().join("soft")).unwrap();
        fs::hard_link(folder.path().join("in"), folder.path().join("hard")).unwrap();
        for flag in flags.split(' ') {
            for name in ["./in", "soft", "hard"] {
                folder.refuses(&format!("{command} {flag} {name}"), "would replace the input");
            }
        }
        assert_eq!(folder.read("in"), text);
    }
}

#[test]
fn no_output_replaces_the_file_behind_standard_input() {
    let folder = Folder::with(&[("t.csv", "2\n1\n")]);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_starcube"));
    command.args("topk - -k 1 --net cube:1 --out t.csv".split(' ')).current_dir(folder.path());
    let status = command.stdin(fs::File::open(folder.path().join("t.csv")).unwrap()).output().unwrap().status;
    assert_eq!((status.code(), folder.read("t.csv")), (Some(2), "2\n1\n".into()));
}

#[test]
fn a_workbook_comes_out_as_it_was_shown() {
    let folder = cases("tables", &[]);
    let sort = |args: &str| folder.run(&format!("sort {args} --net cube:1 --out -"));
    assert_eq!(sort("old-date.xlsx").stdout, "day,v\n1950-05-01,2\n1850-05-01,5\n");
    assert_eq!(sort("formula-text.xlsx").stdout, "name,v\n'=1+1,0\n'+1-555,1\n'@SUM(A1),2\n'-x,3\n");
    assert!(sort("uncached-formula.xlsx --column v").stderr.contains("2 formulas with no saved value"));
    folder.refuses("sort uncached-formula.xlsx --column twice --net cube:1", "no saved value");
    folder.refuses("sort hidden-sheet.xlsx --net cube:1", "hidden sheet");
    assert_eq!(sort("hidden-sheet.xlsx --sheet 1").stdout, "name,v\nb,1\na,3\n");
}
