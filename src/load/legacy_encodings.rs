//! Files that are not UTF-8.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::base::lang::{Lang, say};

/// `None` if the file is meant to be UTF-8. A guess at its encoding is added to `notes`.
pub fn decode<'a>(
    name: &str,
    bytes: &'a [u8],
    lang: Lang,
    notes: &mut Vec<String>,
) -> Option<Result<Cow<'a, str>, String>> {
    let (encoding, body) = match (Encoding::for_bom(bytes), unmarked_utf16(bytes)) {
        (Some((encoding, _)), _) if encoding == UTF_8 => return None,
        (Some((encoding, mark)), _) => (encoding, &bytes[mark..]),
        (None, Some(utf16)) => (utf16, bytes),
        (None, None) if std::str::from_utf8(bytes).is_ok() || is_mostly_utf8(bytes) => return None,
        (None, None) => {
            let encoding = guess(bytes);
            notes.push(say!(lang, GuessedEncoding, file = name, encoding = encoding.name()));
            (encoding, bytes)
        }
    };
    let decoded = encoding.decode_without_bom_handling_and_without_replacement(body);
    Some(decoded.ok_or_else(|| say!(lang, BadEncoding, file = name, encoding = encoding.name())))
}

/// UTF-16 without a byte order mark shows as a zero in every other byte of ASCII.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(256)];
    let zeros = |parity| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let mostly = |parity| zeros(parity) * 4 > sample.len() && zeros(1 - parity) * 16 <= sample.len();
    if mostly(1) { Some(UTF_16LE) } else { mostly(0).then_some(UTF_16BE) }
}

/// A stray byte must not make a whole UTF-8 file read as some older encoding.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (good, bad) = bytes.utf8_chunks().fold((0, 0), |(good, bad), chunk| {
        (good + chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count(), bad + chunk.invalid().len())
    });
    good >= 4 * bad
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE: usize = 1 << 20;
    let first = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(16);
    let end = bytes.len().min(first + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[first..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}
