//! Unpacks gzip within a limit.

use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use crate::error::{Error, Result};

pub(super) const MAGIC: &[u8] = b"\x1f\x8b";

/// Real tables seldom shrink by more than this.
const USUAL_RATIO: u64 = 16;

/// Unpacks every member of the stream.
pub(super) fn unpack(name: &str, packed: &[u8], limit: u64) -> Result<Vec<u8>> {
    let damaged = |error: io::Error| {
        Error::input(name, format!("the gzip data is damaged or cut short ({error}); fetch or pack it again"))
    };
    let mut decoder = MultiGzDecoder::new(packed).take(limit.saturating_add(1));
    let mut bytes = Vec::new();
    let usual = (packed.len() as u64 * USUAL_RATIO).min(limit / 4);
    decoder.by_ref().take(usual).read_to_end(&mut bytes).map_err(damaged)?;

    // Anything more is measured before it is stored, so a stream that is too large costs no memory.
    let rest = io::copy(&mut decoder, &mut io::sink()).map_err(damaged)?;
    if rest > 0 {
        let size = bytes.len() as u64 + rest;
        bytes = Vec::new();
        if size > limit || super::reserve(&mut bytes, size).is_none() {
            return Err(Error::too_large(name, limit));
        }
        MultiGzDecoder::new(packed).read_to_end(&mut bytes).map_err(damaged)?;
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}
