//! Workbooks. After a line of flags come the shared strings, the styles and a sheet, a line each.
//! They are zipped here, since a mutated archive would only ever fail its checksums.
#![no_main]

use starcube_fuzz::{check_table, split};
use std::io::{Cursor, Write};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((flags, parts)) = split(data) {
        check_table(flags, &workbook(parts));
    }
});

fn workbook(parts: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: &[u8]| {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(content).unwrap();
    };
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="{KINDS}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let book =
        format!(r#"<workbook xmlns:r="{KINDS}"><sheets><sheet name="a" r:id="a"/></sheets></workbook>"#);
    add("_rels/.rels", link("officeDocument", "xl/workbook.xml").as_bytes());
    add("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml").as_bytes());
    add("xl/workbook.xml", book.as_bytes());
    let names = ["xl/sharedStrings.xml", "xl/styles.xml", "xl/worksheets/a.xml"];
    names.into_iter().zip(parts.splitn(3, |&byte| byte == b'\n')).for_each(|(name, part)| add(name, part));
    zip.finish().unwrap().into_inner()
}
