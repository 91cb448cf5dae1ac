//! xlsx workbooks, built here from their XML.

use std::io::{Cursor, Write};

use starcube_io::table::Keys;
use zip::write::SimpleFileOptions;

use crate::{gives, read, refuses, written};

fn archive(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `'text`, `@day` (a date) or a number.
fn cell(place: &str, value: &str) -> String {
    match value.split_at(1) {
        ("'", text) => format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        ("@", day) => format!(r#"<c r="{place}" s="1"><v>{day}</v></c>"#),
        _ => format!(r#"<c r="{place}"><v>{value}</v></c>"#),
    }
}

/// Each sheet is a name and its cells, such as `A1='id B1=2.5`.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut parts, mut list, mut links) = (Vec::new(), String::new(), String::new());
    for (id, (name, cells)) in sheets.iter().enumerate() {
        let cells = cells.split_terminator(' ').map(|entry| entry.split_once('=').unwrap());
        let rows: String = cells.map(|(place, value)| format!("<row>{}</row>", cell(place, value))).collect();
        parts.push((
            format!("xl/worksheets/{id}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
        let state = if *name == "Hidden" { "hidden" } else { "visible" };
        list += &format!(r#"<sheet name="{name}" sheetId="{id}" state="{state}" r:id="s{id}"/>"#);
        links +=
            &format!(r#"<Relationship Id="s{id}" Type="{KINDS}/worksheet" Target="worksheets/{id}.xml"/>"#);
    }
    let root = format!(r#"<Relationship Id="w" Type="{KINDS}/officeDocument" Target="xl/workbook.xml"/>"#);
    let styles = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{list}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    archive(&parts)
}

#[test]
fn a_sheet_with_a_title_dates_and_gaps() {
    let book = workbook(&[("Data", "A1='Rain A3='day B3='v A4=@45292 B4=1.234 A5=@45292.5 A7=@0.25 B7='-2")]);
    let (table, column) = read(&book, "").unwrap();
    assert_eq!(column.keys(), &Keys::Float(vec![1.234, -2.0]));
    assert_eq!(written(&table, &column), "day,v\n2024-01-01,1.234\n06:00:00,-2\n2024-01-01T12:00:00,\n");
    gives(&book, "--decimal comma", &[1.234, -2.0]);
    gives(&book, "--skip-rows 3 --column 2", &[1.234, -2.0]);
    refuses(&book, "--column day", &["sheet row 4", "2024-01-01"]);
}

#[test]
fn dates_before_1900() {
    // The days are Python's, counted from 30 December 1899.
    let book = workbook(&[("Data", "A1=@-1 B1=1 A2=@-36463.75 B2=2 A3=@-109512 B3=3 A4=@-693593 B4=4")]);
    let (table, column) = read(&book, "").unwrap();
    let rows = "1899-12-29,1\n1800-02-28T06:00:00,2\n1600-02-29,3\n0001-01-01,4\n";
    assert_eq!(written(&table, &column), format!("column1,column2\n{rows}"));
}

#[test]
fn the_day_before_day_0_is_a_date() {
    let (table, column) = read(workbook(&[("Data", "A1=@-0.25 B1=1 A2=@0.25 B2=2")]), "").unwrap();
    assert_eq!(written(&table, &column), "column1,column2\n1899-12-29T18:00:00,1\n06:00:00,2\n");
}

#[test]
fn a_table_away_from_the_corner() {
    gives(workbook(&[("Data", "B2='Rain B4='id C4='v B5='a C5=1 B6='b C6=2 E6='note")]), "", &[1.0, 2.0]);
    gives(workbook(&[("Data", "C3='v C4=1 C5=2")]), "--column v", &[1.0, 2.0]);
    gives(workbook(&[("Data", "A1='v A2=1 A3=2 XFD1048576='x")]), "--column v", &[1.0, 2.0]);
}

#[test]
fn numbers_and_text_that_holds_numbers() {
    let exact = workbook(&[("Data", "A1=7 A2='9007199254740993")]);
    assert_eq!(read(exact, "").unwrap().1.keys(), &Keys::Signed(vec![7, (1 << 53) + 1]));
    assert_eq!(gives(workbook(&[("Data", "A1=1e20 A2=1")]), "", &[1e20, 1.0]).warnings().len(), 1);
    let mixed = workbook(&[("Data", "A1=1.234 A2='2,5")]);
    refuses(&mixed, "", &["--decimal"]);
    gives(&mixed, "--decimal comma", &[1.234, 2.5]);
}

#[test]
fn choosing_a_sheet() {
    gives(
        workbook(&[("Empty", ""), ("Notes", "A1='hello"), ("Hidden", "A1=9"), ("Data", "A1=1")]),
        "",
        &[1.0],
    );
    let book = workbook(&[("North", "A1=1"), ("South", "A1='2")]);
    refuses(&book, "", &["\"North\", \"South\"", "--sheet"]);
    refuses(&book, "--sheet 3", &["no sheet", "\"North\""]);
    gives(&book, "--sheet south", &[2.0]);
    gives(&book, "--sheet 1", &[1.0]);
    refuses(workbook(&[("Empty", "")]), "", &["empty"]);
}

#[test]
fn bad_archives() {
    let book = workbook(&[("Data", &format!("A1='{}", "x".repeat(1 << 20)))]);
    refuses(&book, "--limit 100000", &["memory"]);
    refuses(&book[..book.len() / 2], "", &["damaged"]);
    refuses(workbook(&[("Data", "A2=1 A1=2")]), "", &["damaged"]);
    refuses(archive(&[("a.csv".into(), "1\n".into())]), "", &["not an xlsx"]);
}
