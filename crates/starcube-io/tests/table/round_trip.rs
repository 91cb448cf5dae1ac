//! Writing rows back, checked against the `csv` crate and against the reader.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use starcube_io::table::{Keys, text_cell};

use crate::{read, written};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[test]
fn rows_come_in_the_given_order_with_skipped_ones_last() {
    let (table, mut column) = read("Title\nid;v\n a ;3\nb;NA\n\"c;\"\"d\";1,50\ne;2\n", "").unwrap();
    column.take_keys();
    let mut csv = Vec::new();
    table.write_rows(&column, [1, 2, 0], &mut csv).unwrap();
    assert_eq!(String::from_utf8(csv).unwrap(), "id,v\n\"c;\"\"d\",\"1,50\"\ne,2\n a ,3\nb,NA\n");
}

#[test]
fn output_reads_back() {
    for (text, expected) in [
        ("3 1 2", "value\n3\n1\n2\n"),
        ("1,,2", "value\n1\n2\n\"\"\n"),
        ("a\t1\nb\t2\nc\n", "column1,column2\na,1\nb,2\nc,\n"),
        ("\"my v\"\n1 234\n5 678\n", "\"my v\"\n\"1 234\"\n\"5 678\"\n"),
        ("id;v\n\"# a\";1.234\nb;2,5\n", "id,v\n\"# a\",1.234\nb,\"2,5\"\n"),
    ] {
        let (table, column) = read(text, "").unwrap();
        assert_eq!(written(&table, &column), expected);
        let again = read(expected, "").unwrap().1;
        assert_eq!((again.keys(), again.skipped().len()), (column.keys(), column.skipped().len()));
    }
}

#[test]
fn formulas_are_disarmed_and_numbers_left_alone() {
    for text in ["=1+1", "+a", "-a", "@sum", " =1", "-1+2"] {
        assert_eq!(text_cell(text), format!("'{text}"));
    }
    for text in ["", "-1", "+2.5", "-1e-3", "a=b"] {
        assert_eq!(text_cell(text), text);
    }
    assert_eq!(text_cell("=f(\"a\",1)"), "\"'=f(\"\"a\"\",1)\"");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn agrees_with_the_csv_crate(
        rows in vec(("x[a-cé ,;|\t\"\n#]{0,6}", any::<i64>()), 1..12),
        delimiter in select(&b",;\t|"[..]),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        writer.serialize(("id", "v")).unwrap();
        rows.iter().for_each(|row| writer.serialize(row).unwrap());
        let (table, column) = read(writer.into_inner().unwrap(), "--column v").unwrap();
        prop_assert_eq!(column.keys(), &Keys::Signed(rows.iter().map(|row| row.1).collect()));

        let output = written(&table, &column);
        let back: Result<Vec<(String, i64)>, _> = csv::Reader::from_reader(output.as_bytes()).deserialize().collect();
        prop_assert_eq!(back.unwrap(), rows);
        let again = read(output, "--column v").unwrap().1;
        prop_assert_eq!(again.keys(), column.keys());
    }

    #[test]
    fn floats_survive_bit_for_bit(keys in vec(prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL, 1..20)) {
        let text: String = keys.iter().map(|key| format!("{key:?}\n")).collect();
        prop_assert_eq!(read(text, "").unwrap().1.take_keys(), Keys::Float(keys));
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_text_gives_keys_or_a_one_line_error(
        pieces in vec(select(&[
            "1", "234", "0", ".", ",", ",", ";", "\t", " ", "|", "\n", "\n", "\n", "\r", "\"", "#", "-", "e",
            "é", "v", "NA", "\u{a0}", "sep=", "Total",
        ][..]), 0..24),
        flags in select(&[
            "", "--column 1", "--column 2", "--column v", "--header", "--no-header", "--skip-rows 1",
            "--decimal comma", "--delimiter space", "--delimiter none",
        ][..]),
    ) {
        match read(pieces.concat(), flags) {
            Ok((table, column)) => {
                prop_assert_eq!(column.keys().len() + column.skipped().len(), table.row_count());
                let output = written(&table, &column);
                prop_assert_eq!(csv::Reader::from_reader(output.as_bytes()).records().flatten().count(), table.row_count());
            }
            Err(error) => prop_assert!(error.is_bad_input() && !error.to_string().contains(['\n', '\r'])),
        }
    }
}
