//! Tells text from binary data, and finds its encoding.

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Text;
use crate::error::{Error, Result};

/// How many leading bytes decide between text and binary data.
const PROBE: usize = 8192;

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

pub(super) fn decode(name: &str, mut bytes: Vec<u8>, limit: u64) -> Result<Text> {
    if let Some((_, what, way_out)) = FOREIGN.iter().find(|(magic, ..)| bytes.starts_with(magic)) {
        return Err(Error::input(name, format!("this is {what}; {way_out}")));
    }
    let binary = || Error::input(name, "this is binary data, not text; export it as text, such as CSV");
    let marked = Encoding::for_bom(&bytes).map(|(encoding, mark)| {
        bytes.drain(..mark);
        encoding
    });
    let encoding = marked.or_else(|| unmarked_utf16(&bytes)).unwrap_or(UTF_8);
    let text = if encoding == UTF_8 {
        if is_binary(&bytes) {
            return Err(binary());
        }
        match String::from_utf8(bytes) {
            Ok(content) => Some(Text { content, encoding: UTF_8.name() }),
            Err(_) if marked.is_some() => None,
            Err(error) => transcode(name, error.as_bytes(), WINDOWS_1252, limit)?,
        }
    } else {
        transcode(name, &bytes, encoding, limit)?
    };
    match text {
        Some(text) if !is_binary(text.content.as_bytes()) => Ok(text),
        None if marked.is_some() => Err(Error::input(
            name,
            format!("this {} text is damaged or cut short; save it again", encoding.name()),
        )),
        _ => Err(binary()),
    }
}

/// Digits and separators in UTF-16 have a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let probe = &bytes[..bytes.len().min(PROBE)];
    let zeros = |first| probe.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let lopsided = |many: usize, few: usize| many > probe.len() / 16 && many > 8 * few;
    // A stray NUL in a short ASCII file is lopsided too, but its line ends are single bytes.
    let line_ends = |unit: fn([u8; 2]) -> u16| {
        let mut units = probe.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        units.any(|unit| unit == 10 || unit == 13) || even.max(odd) > probe.len() / 3
    };
    if lopsided(odd, even) && line_ends(u16::from_le_bytes) {
        Some(UTF_16LE)
    } else if lopsided(even, odd) && line_ends(u16::from_be_bytes) {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// Text may hold a few control codes, and NULs as padding, but not many.
fn is_binary(bytes: &[u8]) -> bool {
    let probe = &bytes[..bytes.len().min(PROBE)];
    let nuls = probe.iter().filter(|&&byte| byte == 0).count();
    let controls = probe.iter().filter(|byte| matches!(byte, 1..=8 | 14..=25 | 28..=31)).count();
    nuls * 3 > probe.len() || controls * 50 > probe.len()
}

/// Converts to UTF-8 in pieces, since the result may be three times as long. `None` if malformed.
fn transcode(name: &str, mut bytes: &[u8], encoding: &'static Encoding, limit: u64) -> Result<Option<Text>> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut content = String::new();
    let mut piece = String::with_capacity(1 << 16);
    loop {
        piece.clear();
        let (result, read) = decoder.decode_to_string_without_replacement(bytes, &mut piece, true);
        bytes = &bytes[read..];
        if (content.len() + piece.len()) as u64 > limit || content.try_reserve(piece.len()).is_err() {
            return Err(Error::too_large(name, limit));
        }
        content.push_str(&piece);
        match result {
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => return Ok(None),
            DecoderResult::InputEmpty => {
                content.shrink_to_fit();
                return Ok(Some(Text { content, encoding: encoding.name() }));
            }
        }
    }
}
