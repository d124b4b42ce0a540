//! Cuts folded text into tokens. Each Chinese character is a token, so Chinese needs no spaces and no
//! dictionary: a word is just a run of tokens.

use crate::base::lang::words::{fold, is_in_id, is_unspaced};

/// Tokens that the parser keeps from one line to the next.
pub type Phrase = Vec<String>;

pub const COMMA: &str = ",";

fn is_word_part(c: char) -> bool {
    !is_unspaced(c) && (is_in_id(c) || c == '\'')
}

pub fn tokenise(text: &str) -> Phrase {
    let folded = fold(text);
    let mut rest = &*folded;
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = if is_word_part(first) {
            rest.find(|c| !is_word_part(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let (token, after) = rest.split_at(length);
        rest = after;
        match token.trim_matches('\'') {
            "," | "、" => tokens.push(COMMA.into()),
            word if word.contains(|c: char| c.is_alphanumeric() || c == '_' || c == '-') => {
                tokens.push(word.into());
            }
            _ => {}
        }
    }
    tokens
}

/// The tokens as they would be written.
pub fn spell(tokens: &[String]) -> String {
    let mut text = String::with_capacity(tokens.iter().map(|token| token.len() + 1).sum());
    for token in tokens {
        if !text.is_empty() && !text.ends_with(is_unspaced) && !token.starts_with(is_unspaced) {
            text.push(' ');
        }
        text.push_str(token);
    }
    text
}
