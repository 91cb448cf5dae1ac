//! Turns bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, IBM866, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Text;
use crate::error::{Error, Result};

/// How many bytes the guess of a legacy encoding reads, from the first that is not UTF-8.
const GUESSED_FROM: usize = 1 << 20;

pub(super) fn decode(name: &str, mut bytes: Vec<u8>, limit: u64) -> Result<Text> {
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or_else(|| (guess(&bytes), 0));
    let damaged = || {
        Error::input(name, format!("this {} text is damaged or cut short; save it again", encoding.name()))
    };
    bytes.drain(..mark);
    if encoding == UTF_8 {
        let content = String::from_utf8(bytes).map_err(|_| damaged())?;
        return Ok(Text { content, encoding: UTF_8.name() });
    }
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let most = decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or(usize::MAX);
    let mut content = String::new();
    // The decoder stops once it has no room for the longest character.
    let room = limit.saturating_add(4).min(most as u64) as usize;
    starcube_net::base::reserve::fallibly(|| content.try_reserve_exact(room))
        .map_err(|_| Error::too_large(name, limit))?;
    match decoder.decode_to_string_without_replacement(&bytes, &mut content, true).0 {
        DecoderResult::InputEmpty if content.len() as u64 <= limit => {
            content.shrink_to_fit();
            Ok(Text { content, encoding: encoding.name() })
        }
        DecoderResult::Malformed(..) => Err(damaged()),
        _ => Err(Error::too_large(name, limit)),
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    if let Some(encoding) = unmarked_utf16(bytes) {
        return encoding;
    }
    let Err(error) = str::from_utf8(bytes) else { return UTF_8 };
    let end = bytes.len().min(error.valid_up_to() + GUESSED_FROM);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    // A table of numbers has few letters to go by. A Western domain makes Windows-1252 the one to beat.
    let guess = detector.guess(Some(b"fr"), Utf8Detection::Deny);
    // Two kinds of Windows-1252 mislead it: €€ is a word in the Cyrillic of DOS, and µs a Chinese character.
    let has_run = || bytes[..end].array_windows().any(|[a, b]| !a.is_ascii() && !b.is_ascii());
    if guess == IBM866 || !guess.is_single_byte() && !has_run() { WINDOWS_1252 } else { guess }
}

/// `chardetng` never guesses UTF-16. Its digits and separators have a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let probe = &bytes[..bytes.len().min(8192)];
    let units = || probe.as_chunks::<2>().0.iter();
    let fits = |low: usize| {
        let zeros = |side: usize| units().filter(|unit| unit[side] == 0).count();
        let high = zeros(1 - low);
        // A stray NUL in a short ASCII file is lopsided too, but its line ends are single bytes.
        let has_line_end = units().any(|unit| unit[1 - low] == 0 && matches!(unit[low], b'\n' | b'\r'));
        high > probe.len() / 16 && high > 8 * zeros(low) && (has_line_end || high > probe.len() / 3)
    };
    [(0, UTF_16LE), (1, UTF_16BE)].into_iter().find(|&(low, _)| fits(low)).map(|(_, encoding)| encoding)
}
