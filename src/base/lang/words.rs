//! Comparing, cleaning and suggesting words.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub fn is_in_id(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '_' | '-')
}

/// The spelling under which words are compared: one case, one width, one way to write an accent.
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        let has_capitals = text.bytes().any(|byte| byte.is_ascii_uppercase());
        return if has_capitals { text.to_ascii_lowercase().into() } else { text.into() };
    }
    // Going through upper case is what makes `ß` equal `ss`, and both sigmas one.
    let lower = text.nfkd().flat_map(char::to_lowercase);
    let cased = lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    cased.map(|c| if c == '’' { '\'' } else { c }).nfc().collect::<String>().into()
}

/// Whether a character belongs to a script that is written without spaces.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{2E80}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FF60}' | '\u{20000}'..='\u{3FFFF}')
}

/// Characters that a terminal or an XML reader would obey or reject instead of showing.
fn is_unprintable(c: char) -> bool {
    (c.is_control() && c != '\n')
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// The text without control characters; line breaks stay, and a tab becomes a space.
pub fn printable(text: &str) -> Cow<'_, str> {
    let plain_ascii = text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\n'));
    if plain_ascii || !text.contains(is_unprintable) {
        return text.into();
    }
    let spaced = text.chars().map(|c| if c == '\t' { ' ' } else { c });
    spaced.filter(|&c| !is_unprintable(c)).collect::<String>().into()
}

/// Someone's words, made fit to quote inside a one-line message.
pub fn quotable(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut out = String::new();
    for (count, c) in text.chars().enumerate() {
        if count == LONGEST {
            out.push('…');
            break;
        } else if c == '\n' || is_unprintable(c) {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    out
}

/// The candidate that `word` is most likely a slip for, if one is close.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    const LONGEST_WORD: usize = 64;
    let word = fold(word);
    let length = word.chars().count();
    if length > LONGEST_WORD {
        return None;
    }
    let allowed = match length {
        0..=2 => 0,
        3..=5 => 1,
        _ => 2,
    };
    let scored = candidates.into_iter().filter_map(|candidate| {
        let folded = fold(candidate.as_ref());
        let comparable = folded.chars().count().abs_diff(length) <= allowed;
        let distance = comparable.then(|| strsim::osa_distance(&word, &folded))?;
        (distance <= allowed).then_some((distance, candidate))
    });
    scored.min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref()))).map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_width_and_composition_do_not_matter() {
        for spelling in ["ÖFFNE", "o\u{308}ffne", "öｆｆｎｅ"] {
            assert_eq!(fold(spelling), "öffne");
        }
        assert_eq!(fold("STRASSE"), fold("Straße"));
    }

    #[test]
    fn only_near_words_are_suggested() {
        assert_eq!(nearest("celar", ["hall", "cellar"]), Some("cellar"));
        assert_eq!(nearest("attic", ["hall", "cellar"]), None);
    }

    #[test]
    fn escape_codes_are_not_printable() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\u{202e}\n"), "a[2Jb\n");
    }
}
