//! Opening, unpacking and decoding inputs.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use starcube_io::source::Source;
use starcube_io::{Error, Result};

fn text(bytes: &[u8], limit: u64) -> Result<String> {
    Ok(Source::from_bytes("t", bytes.to_vec(), limit)?.into_text()?.as_str().to_owned())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, phrase: &str) {
    let error = result.unwrap_err();
    let message = error.to_string();
    assert!(error.is_bad_input() && message.contains(phrase) && !message.contains('\n'), "{message}");
}

#[test]
fn encodings() {
    for plain in ["café €,1\n", "7", "温度,場所\n1,東京\n"] {
        for marked in [plain.to_owned(), format!("\u{feff}{plain}")] {
            let units = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
            for bytes in [marked.clone().into_bytes(), units(u16::to_le_bytes), units(u16::to_be_bytes)] {
                assert_eq!(text(&bytes, 100).unwrap(), plain);
                assert_eq!(text(&gzip(&bytes), 100).unwrap(), plain);
            }
        }
    }
    assert_eq!(text(b"caf\xe9 \x80,1\n", 100).unwrap(), "café €,1\n");
    assert_eq!(text(b"ab\0,1\nc,2\n", 100).unwrap(), "ab\0,1\nc,2\n");
    assert_eq!(text(&b"caf\xe9\n".repeat(20_000), 120_000).unwrap(), "café\n".repeat(20_000));
}

#[test]
fn legacy_encodings_are_told_apart() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    for (encoding, plain) in [
        (WINDOWS_1252, "a;1\u{a0}234,5\nb;–2\n"),
        (WINDOWS_1252, "€,1\n€€,2\n€€€,3\n"),
        (WINDOWS_1252, "°C,µm,m²\nÞór,Škoda,Tromsø\n"),
        (WINDOWS_1252, "a|µs|3\nµs|b|4\n"),
        (WINDOWS_1252, "a|“a”|3\n“a”|b|4\n"),
        (WINDOWS_1251, "город,v\nМосква,1\nСанкт-Петербург,2\n"),
        (SHIFT_JIS, "場所,v\n東京,1\nおおさか,2\n"),
        (GBK, "城市,v\n北京,1\n上海,2\n"),
    ] {
        assert_eq!(text(&encoding.encode(plain).0, 100).unwrap(), plain);
    }
}

#[test]
fn line_ends() {
    let text = Source::from_bytes("t", b"a\nb\r\n\rc".to_vec(), 100).unwrap().into_text().unwrap();
    assert_eq!(text.lines().collect::<Vec<_>>(), ["a", "b", "", "c"]);
}

#[test]
fn gzip_members_are_joined_and_damage_is_noticed() {
    let both = [gzip(b"1\n"), gzip(b"2\n")].concat();
    assert_eq!(text(&both, 1000).unwrap(), "1\n2\n");
    assert_refused(text(&both[..both.len() - 3], 1000), "cut short");
    let mut wrong_sum = both.clone();
    wrong_sum[both.len() - 6] ^= 1;
    assert_refused(text(&wrong_sum, 1000), "damaged");
}

#[test]
fn the_limit_is_exact() {
    let ones = vec![b'1'; 300_000];
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [gzip(&ones), ones.clone()] {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(Source::open(&file, 300_000).unwrap().bytes(), ones);
        assert!(matches!(Source::open(&file, 299_999), Err(Error::TooLarge { .. })));
    }
    assert_refused(text(&b"caf\xe9\n".repeat(20), 119), "memory");
    #[cfg(unix)]
    assert_refused(Source::open("/dev/zero", 1 << 20), "1.0 MiB");
}

#[test]
fn what_is_not_text() {
    let folder = tempfile::tempdir().unwrap();
    assert_refused(Source::open(&folder, 100), "folder");
    assert_refused(Source::open(folder.path().join("a\nb"), 100), "no such file");
    assert_refused(text(&(0..=255).collect::<Vec<u8>>(), 1000), "binary");
    assert_refused(text(&[0; 64], 1000), "binary");
    assert_refused(text(b"\xd0\xcf\x11\xe0\xa1\xb1", 1000), ".xls");
    assert_refused(text(b"\xff\xfe1\x002", 1000), "UTF-16LE text is damaged");
}
