//! Bytes to text, however an editor saved them.

use std::borrow::Cow;

use crate::base::lang::{Lang, say};
use crate::base::problem::{Code, Problem, Source};

/// Decodes a file and turns every kind of line ending into `\n`. A guess at its encoding is added to `notes`.
pub fn decode<'a>(
    name: &str,
    bytes: &'a [u8],
    lang: Lang,
    notes: &mut Vec<String>,
) -> Result<Cow<'a, str>, Problem> {
    let refuse = |message| Problem::new(Code::Encoding, message).with_help(say!(lang, SaveAsUtf8));
    #[cfg(feature = "legacy-encodings")]
    let legacy = super::legacy_encodings::decode(name, bytes, lang, notes).transpose().map_err(refuse)?;
    #[cfg(not(feature = "legacy-encodings"))]
    let (legacy, _) = (None, notes);
    let body = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let text: Cow<str> =
        legacy.map_or_else(|| std::str::from_utf8(body).map(Cow::from), Ok).map_err(|error| {
            let valid = Source::new(name, String::from_utf8_lossy(body).into_owned());
            refuse(say!(lang, DamagedUtf8)).at(valid.locate(error.valid_up_to(), '\u{FFFD}'.len_utf8()))
        })?;
    if text.contains('\0') {
        return Err(refuse(say!(lang, NotText, file = name)));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}
