//! RON's tokens. A mark that was mistyped is read as the one that was meant, and carries the slip with it.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
}

impl Bracket {
    pub fn marks(self) -> [char; 2] {
        match self {
            Bracket::Round => ['(', ')'],
            Bracket::Square => ['[', ']'],
            Bracket::Curly => ['{', '}'],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name or a number.
    Word,
    String,
    Open(Bracket),
    Close(Bracket),
    Comma,
    Colon,
    /// `#![…]`, which changes nothing that is read.
    Attribute,
    /// Text that is no token. It is only reported.
    Noise,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// The character at this offset, and what should stand there.
    Mark(usize, &'static str),
    OpenString,
    /// The offset of the innermost `/*` that may be to blame.
    OpenComment(usize),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
    pub slip: Option<Slip>,
}

pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

const QUOTES: &str = "“”„‘’「」'";

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{85}' | '\u{200E}' | '\u{200F}' | '\u{2028}' | '\u{2029}')
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '+' | '.')
}

fn punctuation(c: char) -> Option<(Kind, &'static str)> {
    Some(match c {
        '(' => (Kind::Open(Bracket::Round), "("),
        ')' => (Kind::Close(Bracket::Round), ")"),
        '[' | '【' => (Kind::Open(Bracket::Square), "["),
        ']' | '】' => (Kind::Close(Bracket::Square), "]"),
        '{' => (Kind::Open(Bracket::Curly), "{"),
        '}' => (Kind::Close(Bracket::Curly), "}"),
        ',' | '、' | ';' => (Kind::Comma, ","),
        ':' | '=' => (Kind::Colon, ":"),
        _ if c.is_ascii() => return None,
        _ => return punctuation(c.nfkc().next().filter(char::is_ascii)?),
    })
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Lexer<'a> {
        Lexer { text, at: 0 }
    }

    pub fn token(&mut self) -> Token {
        let (kind, length, slip) = loop {
            let rest = self.text[self.at..].trim_start_matches(is_space);
            self.at = self.text.len() - rest.len();
            match rest.get(..2) {
                Some("//") => self.at += line_length(rest),
                Some("/*") => match comment_length(rest) {
                    Ok(length) => self.at += length,
                    Err(inner) => {
                        // Its author most likely meant it to end at the first `*/`.
                        let length = rest.find("*/").map_or(rest.len(), |at| at + 2);
                        break (Kind::Noise, length, Some(Slip::OpenComment(self.at + inner)));
                    }
                },
                _ => break self.classify(rest),
            }
        };
        self.at += length;
        Token { kind, range: self.at - length..self.at, slip }
    }

    fn classify(&self, rest: &str) -> (Kind, usize, Option<Slip>) {
        let Some(first) = rest.chars().next() else { return (Kind::End, 0, None) };
        let (width, instead) = (first.len_utf8(), |wanted| Some(Slip::Mark(self.at, wanted)));
        if let Some(closed) = string_length(rest) {
            // A string that has lost its closing quote takes the opening one of the next, and runs into its words.
            let may_follow = |c: char| c.is_whitespace() || c == '/' || punctuation(c).is_some();
            let is_whole = closed <= rest.len() && rest[closed..].chars().next().is_none_or(may_follow);
            return if is_whole { (Kind::String, closed, None) } else { self.open_string(rest) };
        }
        if is_word(first) {
            let prefix = if rest.starts_with("r#") { 2 } else { 0 };
            let length = rest[prefix..].find(|c| !is_word(c)).map_or(rest.len(), |end| prefix + end);
            return (Kind::Word, length, None);
        }
        match punctuation(first) {
            Some((kind, mark)) => (kind, width, instead(mark).filter(|_| !rest.starts_with(mark))),
            None if first == '#' && rest[1..].trim_start().starts_with('!') => {
                (Kind::Attribute, rest.find(']').map_or(rest.len(), |end| end + 1), None)
            }
            None if first == '#' => (Kind::Noise, line_length(rest), instead("//")),
            // RON reads one character in single quotes as text.
            None if let ('\'', Some((end, '\''))) = (first, rest.char_indices().nth(2)) => {
                (Kind::String, end + 1, None)
            }
            None if QUOTES.contains(first) => {
                let line = &rest[width..line_length(rest)];
                let quotes = line.match_indices(|c| c == '"' || QUOTES.contains(c));
                let mut ends = quotes.map(|(at, quote)| at + quote.len());
                let end = ends.find(|&end| !line[end..].starts_with(char::is_alphanumeric));
                (Kind::String, width + end.unwrap_or(0), instead("\""))
            }
            None => (Kind::Noise, width, instead(" ")),
        }
    }

    /// Takes the string to end with its line, or at a bracket that it did not open.
    fn open_string(&self, rest: &str) -> (Kind, usize, Option<Slip>) {
        let line = &rest[..line_length(rest)];
        if let Some(at) = line.rfind('”').filter(|_| !line.contains('“')) {
            return (Kind::String, at + '”'.len_utf8(), Some(Slip::Mark(self.at + at, "\"")));
        }
        let mut depth = 0;
        let end = line.find(|c| {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            depth < 0
        });
        let length = line[..end.unwrap_or(line.len())].trim_end_matches([' ', ',']).len();
        (Kind::String, length, Some(Slip::OpenString))
    }
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// Comments nest. If this one never ends, gives the offset of the first `/*` inside it, or else 0.
fn comment_length(text: &str) -> Result<usize, usize> {
    let (mut depth, mut at, mut inner) = (0, 0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => (depth, inner) = (depth + 1, if inner == 0 { at } else { inner }),
            b"*/" if depth == 1 => return Ok(at + 2),
            b"*/" => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    Err(inner)
}

/// If the text starts a string, its length; more than the text has, if it never ends.
fn string_length(text: &str) -> Option<usize> {
    if let Some(raw) = text.strip_prefix('r') {
        let body = raw.trim_start_matches('#').strip_prefix('"')?;
        let closer = format!("\"{}", &raw[..raw.len() - body.len() - 1]);
        return Some(body.split_once(&closer).map_or(usize::MAX, |(_, after)| text.len() - after.len()));
    }
    let mut is_escaped = false;
    let closes = |byte: u8| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    };
    Some(text.strip_prefix('"')?.bytes().position(closes).map_or(usize::MAX, |at| at + 2))
}
