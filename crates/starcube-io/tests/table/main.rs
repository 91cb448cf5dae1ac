//! Tables, read and written through the public interface.

mod layouts;
mod numbers;
mod round_trip;
mod workbooks;

use starcube_io::Result;
use starcube_io::source::Source;
use starcube_io::table::{Column, Keys, Options, Table};

/// Reads a table under command-line flags, such as `--column 2 --no-header`.
fn read(bytes: impl AsRef<[u8]>, flags: &str) -> Result<(Table, Column)> {
    let (mut options, mut column) = (Options::default(), None);
    let mut words = flags.split_whitespace();
    while let Some(flag) = words.next() {
        let mut value = || words.next().unwrap();
        match flag {
            "--column" => column = Some(value()),
            "--delimiter" => options.delimiter = Some(value().parse().unwrap()),
            "--decimal" => options.decimal = Some(value().parse().unwrap()),
            "--header" => options.header = Some(true),
            "--no-header" => options.header = Some(false),
            "--skip-rows" => options.skip_rows = Some(value().parse().unwrap()),
            "--sheet" => options.sheet = Some(value().to_owned()),
            "--limit" => options.byte_limit = value().parse().unwrap(),
            _ => panic!("unknown flag {flag}"),
        }
    }
    let source = Source::from_bytes("t", bytes.as_ref().to_vec(), options.byte_limit)?;
    let table = Table::from_source(source, &options)?;
    let column = table.column(column)?;
    Ok((table, column))
}

fn floats(keys: &Keys) -> Vec<f64> {
    match keys {
        Keys::Signed(keys) => keys.iter().map(|&key| key as f64).collect(),
        Keys::Unsigned(keys) => keys.iter().map(|&key| key as f64).collect(),
        Keys::Float(keys) => keys.clone(),
    }
}

/// The rows as `write_rows` gives them, in input order.
fn written(table: &Table, column: &Column) -> String {
    let mut csv = Vec::new();
    table.write_rows(column, 0..column.keys().len(), &mut csv).unwrap();
    String::from_utf8(csv).unwrap()
}

#[track_caller]
fn gives(bytes: impl AsRef<[u8]>, flags: &str, expected: &[f64]) -> Column {
    let shown = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    let (_, column) = read(bytes, flags).unwrap_or_else(|error| panic!("{shown:?}: {error}"));
    assert_eq!(floats(column.keys()), expected, "{shown:?}");
    column
}

#[track_caller]
fn refuses(bytes: impl AsRef<[u8]>, flags: &str, phrases: &[&str]) {
    let shown = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    let error = match read(bytes, flags) {
        Ok((_, column)) => panic!("{shown:?} gave {:?}", column.keys()),
        Err(error) => error,
    };
    let message = error.to_string();
    assert!(error.is_bad_input() && !message.contains(['\n', '\r']), "{message}");
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{shown:?}: {message}");
}
