//! Refuses files that are not text.

use crate::error::{Error, Result};

/// Formats that get passed by mistake: signature, name and way out.
const FOREIGN: &[(&[u8], &str, &str)] = &[
    (b"\xd0\xcf\x11\xe0", "an old (.xls) or password-protected Office file", "save it as plain xlsx or CSV"),
    (b"PK\x03\x04", "a zip archive", "unpack it first"),
    (b"\x1f\x8b", "gzip inside gzip", "unpack it first"),
    (b"\x28\xb5\x2f\xfd", "packed with zstd", "unpack it first"),
    (b"\xfd7zXZ\0", "packed with xz", "unpack it first"),
    (b"BZh91AY&SY", "packed with bzip2", "unpack it first"),
    (b"PAR1\x15", "a Parquet file", "export it as CSV"),
    (b"SQLite format 3\0", "an SQLite database", "export it as CSV"),
    (b"%PDF-", "a PDF document", "export the data as CSV"),
    (b"\xff\xfe\0\0", "UTF-32 text", "save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 text", "save it as UTF-8"),
];

/// Names a known format by its signature.
pub(super) fn refuse_foreign(name: &str, bytes: &[u8]) -> Result<()> {
    match FOREIGN.iter().find(|(magic, ..)| bytes.starts_with(magic)) {
        Some((_, what, way_out)) => Err(Error::input(name, format!("this is {what}; {way_out}"))),
        None => Ok(()),
    }
}

/// Text may hold a few control codes, and NULs as padding, but not many.
pub(super) fn refuse_controls(name: &str, text: &str) -> Result<()> {
    let probe = &text.as_bytes()[..text.len().min(8192)];
    let nuls = probe.iter().filter(|&&byte| byte == 0).count();
    let controls = probe.iter().filter(|byte| matches!(byte, 1..=8 | 14..=25 | 28..=31)).count();
    if nuls * 3 > probe.len() || controls * 50 > probe.len() {
        return Err(Error::input(name, "this is binary data, not text; export it as text, such as CSV"));
    }
    Ok(())
}
