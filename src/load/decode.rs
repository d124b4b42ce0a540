//! Bytes to text, however an editor saved them.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::lang::Lang;
use crate::problem::{Code, Problem, Source};
use crate::say;

/// Decodes a file and turns every kind of line ending into `\n`. A guess at its encoding is added to `notes`.
pub fn decode<'a>(
    name: &str,
    bytes: &'a [u8],
    lang: Lang,
    notes: &mut Vec<String>,
) -> Result<Cow<'a, str>, Problem> {
    let refuse = |message| Problem::new(Code::Encoding, message).with_help(say!(lang, SaveAsUtf8));
    let (declared, body) = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => (Some(encoding), &bytes[mark..]),
        None => (unmarked_utf16(bytes), bytes),
    };
    let text = match (declared.filter(|&encoding| encoding != UTF_8), std::str::from_utf8(body)) {
        (None, Ok(text)) => Cow::Borrowed(text),
        (None, Err(error)) if declared.is_some() || is_mostly_utf8(body) => {
            let valid = Source::new(name, String::from_utf8_lossy(body).into_owned());
            return Err(
                refuse(say!(lang, DamagedUtf8)).at(valid.locate(error.valid_up_to(), '\u{FFFD}'.len_utf8()))
            );
        }
        (utf16, _) => {
            let encoding = utf16.unwrap_or_else(|| guess(body));
            if utf16.is_none() {
                notes.push(say!(lang, GuessedEncoding, file = name, encoding = encoding.name()));
            }
            let decoded = encoding.decode_without_bom_handling_and_without_replacement(body);
            decoded.ok_or_else(|| refuse(say!(lang, BadEncoding, file = name, encoding = encoding.name())))?
        }
    };
    if text.contains('\0') {
        return Err(refuse(say!(lang, NotText, file = name)));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

/// UTF-16 without a byte order mark shows as a zero in every other byte of ASCII.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(256)];
    let zeros = |parity| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let mostly = |parity| zeros(parity) * 4 > sample.len() && zeros(1 - parity) * 16 <= sample.len();
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find(|&(parity, _)| mostly(parity))
        .map(|(_, encoding)| encoding)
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
