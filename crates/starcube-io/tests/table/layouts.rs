//! Delimiters, titles, headers and the choice of a column.

use crate::{gives, refuses};

#[test]
fn one_table_saved_in_many_ways() {
    for text in [
        "id,v\na,1.5\nb,-2\nc,30\n",
        "id,v\r\na,1.5\rb,-2\nc,30",
        "id,v\r\r\na,1.5\r\r\nb,-2\r\r\nc,30\r\r\n\u{1a}",
        "id\tv\na, b\t1.5\nb, c\t-2\nc, d\t30\n",
        "id;v\na;1,5\nb;-2\nc;30\n",
        "id (a, b);v\na;1,5\nb;-2,0\nc;30,0\n",
        "id,v\n1;2;3,1.5\n4;5;6,-2\n7;8;9,30\n",
        "full name,v\nRoute 66,1.5\nRoute 67,-2\nRoute 68,30\n",
        "```\n| id | v |\n|----|--:|\n| a | 1.5 |\n| b | -2 |\n| c | 30 |\n```\n",
        "  id     v\n  a    1.5\n \"b c\"\t -2  \n  c     30\n",
        "id v\na 1,5\nb -2,0\nc 30,0\n",
        "Run 7 of the test\nid v\na 1.5\nb -2\nc 30\n",
        "sep=:\nid:v\na:1.5\nb:-2\nc:30\n",
        "\"sep=;\"\nid;v\na;1,5\nb;-2\nc;30\n",
        "\"id\", \"V \"\n\"a,\n\"\"b\"\"\", \"1.5\"\n\"5\" nails, \u{a0}−2 \nc, 30\n",
        "id,v,\na,1.5,\n\n  \nb,-2,\n,,\nc,30,\n,,\n",
        "Rainfall 2020\nid,v\na,1.5\nb,-2\nc,30\n",
        "Rainfall,\n,\nid,v\na,1.5\nb,-2\nc,30\n",
        "Rainfall, by place\n\nid,v\na,1.5\nb,-2\nc,30\n",
        "Source,gauge\nRows,3\nid,v,note\na,1.5,x\nb,-2,y\nc,30,z\n",
        "Place,,Rain\nid,kind,v\na,x,1.5\nb,y,-2\nc,z,30\n",
        "# made by hand, 2020\nid,v\na,1.5\n# b, later\n#check\nb,-2\nc,30\n",
        "# id v\na 1.5\nb -2\nc 30\n",
        "#,v\n#1,1.5\n#ff8800,-2\n#c,30\n",
        "v\n1,5\n-2\n30\n",
        "Rain\n\"\"\nv\n1.5\n-2\n30\n",
        "v\n1,5\n-2,0\n30,0\n",
        "Rain, in mm\n\nv\n1.5\n-2\n30\n",
    ] {
        let column = gives(text, "--column v", &[1.5, -2.0, 30.0]);
        assert!(column.skipped().is_empty(), "{text:?}");
    }
}

#[test]
fn bare_lists() {
    for text in
        ["1.5\n-2\n30", "1.5 -2 30", "1.5,-2,30,\n", "1.5, -2, 30", "1,5;-2;30", "1,5 -2 30", "1,5\n-2\n30"]
    {
        assert_eq!(gives(text, "", &[1.5, -2.0, 30.0]).name(), "value");
        gives(text, "--column 1", &[1.5, -2.0, 30.0]);
    }
    gives("7", "", &[7.0]);
    assert_eq!(gives("\"\"\n1\n2\n", "", &[1.0, 2.0]).skipped(), [1]);
    assert!(gives("about 3\n1\n", "", &[1.0]).warnings()[0].contains("about 3"));
    refuses("３\n1\n", "", &["--no-header"]);
    gives("Readings\n1, 2, 3\n", "", &[1.0, 2.0, 3.0]);
    gives("100,200,300", "", &[100.0, 200.0, 300.0]);
    assert_eq!(gives("1,,3,NA", "", &[1.0, 3.0]).skipped(), [2, 4]);
    assert_eq!(gives("NA\n1\n\n\"\"\n#N/A\n2\n", "", &[1.0, 2.0]).skipped(), [1, 3, 4]);
    refuses("1,2,x,4", "", &["row 3", "\"x\""]);
}

#[test]
fn tables_without_a_header() {
    gives("a,1\nb,2\n", "", &[1.0, 2.0]);
    gives("Apollo 11,1\nApollo 12,2\n", "", &[1.0, 2.0]);
    gives("1,5;2\n3,5;4\n", "--column 1", &[1.5, 3.5]);
    gives("Title\n1,2,3\n4,5,6\n", "--column 3", &[3.0, 6.0]);
    assert_eq!(gives("a,NA\nb,2\n", "", &[2.0]).skipped(), [1]);
}

#[test]
fn skipped_rows_are_counted_and_keys_know_their_rows() {
    let column = gives("t\n\nid,v\na,\nb,5\n\nc,n/a\nd,NULL\ne,6\nf,7\ng\n", "", &[5.0, 6.0, 7.0]);
    assert_eq!(column.skipped(), [1, 3, 4, 7]);
    assert_eq!([0, 1, 2].map(|key| column.row(key)), [2, 5, 6]);
    let warnings = column.warnings().join("\n");
    for phrase in ["1 title row", "skipped 4 rows", "row 1 (line 4)", "too few cells (first on line 11)"] {
        assert!(warnings.contains(phrase), "{warnings}");
    }
    assert!(gives("id,v\na,1\n", "", &[1.0]).warnings().is_empty());
}

#[test]
fn a_totals_row_is_skipped_only_if_it_adds_up() {
    assert_eq!(gives("id,v\na,1\nb,2\nTotal,3\n", "", &[1.0, 2.0]).skipped(), [3]);
    assert_eq!(gives("firm,v\na,1\nb,2\nTotal,9\n", "", &[1.0, 2.0, 9.0]).warnings().len(), 1);
}

#[test]
fn text_in_the_column_is_never_dropped() {
    refuses("id,v\r\"a\rb\",1\r\rc,two\r", "", &["row 2 (line 5)", "\"two\""]);
    refuses("v\noops\n1\n2\n", "", &["row 1 (line 2)", "\"oops\""]);
    refuses("v\n1\noops\n2\n", "", &["row 2", "\"oops\""]);
    refuses("id,v\na,oops\nb,2\nc,3\n", "", &["row 1", "\"oops\""]);
    refuses("v\n1\n#DIV/0!\n2\n", "", &["#DIV/0!"]);
    refuses("v\n5 million\n3 thousand\n", "", &["5 million"]);
    refuses("id,v\na,1\n\nid,v\nb,2\n", "", &["row 2"]);
    refuses("id,v\na,1\nb,\"x\n\u{1b}y\"\n", "", &["x\\n\\u{1b}y"]);
    refuses("v\n1\n", "--no-header", &["row 1", "\"v\""]);
}

#[test]
fn rows_that_do_not_line_up() {
    refuses("v,id\n1,a\n2,500,b\n3,c\n", "--column v", &["line 3 has 3 cells"]);
    refuses("x,y\n1,5,2,5\n3,5,4,5\n", "--column x", &["line 2 has 4 cells"]);
    refuses("x y z\n1 2 3\n4 6\n7 8 9\n", "--column y", &["line 3 has 2 cells"]);
    refuses("id,v\na,1\n\"b,2\nc,3\n", "", &["line 3", "never closed"]);
}

#[test]
fn choosing_a_column() {
    let text = "id,a,b,2\nx,1,2,3\ny,4,5,6\n";
    gives(text, "--header --column b", &[2.0, 5.0]);
    gives(text, "--header --column 3", &[2.0, 5.0]);
    gives(text, "--header --column 2", &[3.0, 6.0]);
    gives("v,V\n1,2\n", "--column V", &[2.0]);
    refuses("id,a,b\nx,1,2\n", "", &["\"a\", \"b\"", "--column"]);
    refuses("a,b\n1,2\n3,oops\n", "", &["several"]);
    for wanted in ["c", "0", "3"] {
        refuses("a,b\n1,2\n", &format!("--column {wanted}"), &["no column", "\"a\", \"b\""]);
    }
    refuses("a,b\nx,y\n", "", &["no column holds"]);
}

#[test]
fn nothing_to_read() {
    for text in ["", "\n \n", "\u{feff}", "# nothing\n"] {
        refuses(text, "", &["empty"]);
    }
    refuses("a,b\n", "--column a", &["no data rows"]);
    refuses("a,b\n1,\n2,NA\n", "--column b", &["\"b\" is empty"]);
    refuses("v\nNA\n", "", &["\"v\" is empty"]);
    refuses("1\n", "--skip-rows 99999999999", &["--skip-rows"]);
    refuses("1\n", "--sheet 1", &["--sheet"]);
}

#[test]
fn each_ambiguity_names_a_flag_that_settles_it() {
    let cases: &[(&str, &str, &str, &[f64])] = &[
        ("1,5\n2,7\n", "", "--decimal comma", &[1.5, 2.7]),
        ("1,234\n2,700\n", "", "--decimal point", &[1234.0, 2700.0]),
        ("1,5\n2,7\n", "--column 1", "--delimiter comma", &[1.0, 2.0]),
        ("1 234\n5 678\n", "", "--delimiter none", &[1234.0, 5678.0]),
        ("id,2019,2020\na,1,2\nb,3,4\n", "--column 2", "--header", &[1.0, 3.0]),
        ("id,2019,2020\na,1,2\nb,3,4\n", "--column 2", "--no-header", &[2019.0, 1.0, 3.0]),
        (",0\n0,7.5\n1,8.5\n", "--column 2", "--header", &[7.5, 8.5]),
        ("x,7\n1,2\n3,4\n", "--column 2", "--no-header", &[7.0, 2.0, 4.0]),
        ("12o\n1\n2\n", "", "--header", &[1.0, 2.0]),
        ("Rain\nv\n1\n2\n", "", "--skip-rows 1 --header", &[1.0, 2.0]),
        ("Rain\nv\n1\n2\n", "--column v", "--skip-rows 1 --header", &[1.0, 2.0]),
        ("id,2019\na,1\n", "--column 2019", "--skip-rows 0 --header", &[1.0]),
    ];
    for (text, flags, fix, keys) in cases {
        refuses(text, flags, &[fix]);
        gives(text, &format!("{flags} {fix}"), keys);
    }
    gives("1,5\n2,7\n", "--column 2", &[5.0, 7.0]);
    gives("id,2019,2020\na,1,2\n", "--column 2020", &[2.0]);
    refuses("v,v\n1,2\n", "--column v", &["columns 1, 2", "--column"]);
}

#[test]
fn the_index_counts_against_the_limit() {
    refuses("1\n".repeat(1000), "--limit 10000", &["memory"]);
    gives("1\n".repeat(1000), "--limit 20000", &[1.0; 1000]);
}
