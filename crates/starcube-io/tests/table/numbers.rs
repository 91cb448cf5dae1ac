//! Spellings of numbers, and the type of the keys.

use starcube_io::table::Keys;

use crate::{gives, read, refuses};

/// A tab-separated table whose second column holds the cells.
fn column_of(cells: &[&str]) -> String {
    cells.iter().fold("id\tv\n".to_owned(), |text, cell| text + "x\t" + cell + "\n")
}

fn keys(cells: &[&str]) -> Keys {
    read(column_of(cells), "").unwrap().1.take_keys()
}

#[test]
fn spellings() {
    for cell in [
        "-1234567.5",
        "−1,234,567.5",
        "-1.234.567,5",
        "-1 234 567,5",
        "-1\u{a0}234\u{a0}567,5",
        "-1\u{202f}234\u{202f}567.5",
        "-1'234'567.5",
        "-1.2345675E+06",
        "-123456750,0e−2",
    ] {
        assert_eq!(keys(&[cell]), Keys::Float(vec![-1234567.5]), "{cell}");
    }
    assert_eq!(keys(&["+7", "007", "-0", "1,000,000"]), Keys::Signed(vec![7, 7, 0, 1_000_000]));
    assert_eq!(keys(&[".5", "5.", "1e3"]), Keys::Float(vec![0.5, 5.0, 1000.0]));
}

#[test]
fn near_misses_are_text() {
    for cell in
        ["1,23,4", "31.01.2024", "1 2", "1 234,567 890", "0x10", "1e", "e5", "5%", "$5", "(5)", "5-", "+-1"]
    {
        refuses(column_of(&["1", cell, "2"]), "", &["row 2", cell, "not a number"]);
    }
}

#[test]
fn integers_stay_exact() {
    assert_eq!(
        keys(&["9007199254740993", "-9223372036854775808", "9223372036854775807"]),
        Keys::Signed(vec![(1 << 53) + 1, i64::MIN, i64::MAX])
    );
    assert_eq!(keys(&["1", "18446744073709551615", "2"]), Keys::Unsigned(vec![1, u64::MAX, 2]));
    assert_eq!(keys(&["9223372036854775808", "0.5"]), Keys::Float(vec![2f64.powi(63), 0.5]));
}

#[test]
fn nothing_is_rounded_silently() {
    for (first, second, cause) in [
        ("9007199254740993", "0.5", "round"),
        ("0.5", "9007199254740993", "round"),
        ("18446744073709551615", "0.5", "round"),
        ("-1", "9223372036854775808", "negative"),
        ("9223372036854775808", "-1", "negative"),
        ("1", "18446744073709551616", "64 bits"),
        ("1", "-9223372036854775809", "64 bits"),
        ("1", &"9".repeat(500), "64 bits"),
        ("1", "-Infinity", "finite"),
        ("1", "1e999", "finite"),
    ] {
        refuses(column_of(&[first, second]), "", &["row 2", cause]);
    }
    refuses("inf\n1\n", "", &["row 1", "finite"]);
}

#[test]
fn there_is_one_zero() {
    let Keys::Float(keys) = keys(&["-0.0", "-1e-999", "-0"]) else { panic!("not floats") };
    assert!(keys.iter().all(|key| key.to_bits() == 0));
}

#[test]
fn the_decimal_mark_comes_from_evidence() {
    gives(column_of(&["1,234", "2.5"]), "", &[1234.0, 2.5]);
    gives(column_of(&["1,234", "2,5"]), "", &[1.234, 2.5]);
    gives(column_of(&["1,234", "0,500"]), "", &[1.234, 0.5]);
    assert_eq!(gives(column_of(&["1.234", "2,5"]), "", &[1234.0, 2.5]).warnings().len(), 1);
    for text in ["1.234\n", "id,v\nx,1.234\n", "id\tv\nx\t1.234\n", "w;v\n0.5;1.234\n"] {
        let last = if text.contains('v') { "--column v" } else { "" };
        gives(text, last, &[1.234]);
    }
}

#[test]
fn an_unclear_decimal_mark_needs_the_flag() {
    for text in ["id,v\nx,\"1,234\"\n", "v\n1,234\n", "id;v\nx;1,234\n"] {
        refuses(text, "", &["1,234", "--decimal"]);
        gives(text, "--decimal point", &[1234.0]);
        gives(text, "--decimal comma", &[1.234]);
    }
    for text in ["id;v\nx;1.234\n", "w\tv\n0,5\t1.234\n"] {
        refuses(text, "--column v", &["1.234", "--decimal"]);
        gives(text, "--column v --decimal comma", &[1234.0]);
    }
    refuses(column_of(&["1.5", "2,5"]), "", &["1.5", "2,5", "--decimal"]);
    refuses(column_of(&["1.5", "2,5"]), "--decimal point", &["row 2", "--decimal"]);
}
