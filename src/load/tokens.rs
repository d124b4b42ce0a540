//! A rough tokeniser for RON, used to tell what kind of file this is and to explain broken ones.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    String,
    /// A string that the file ends inside.
    OpenString,
    Mark(char),
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub offset: usize,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.offset + self.text.len()
    }
}

/// The tokens of a file, without white space and comments.
pub fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = source;
    std::iter::from_fn(move || {
        rest = skip_trivia(rest);
        let first = rest.chars().next()?;
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
        let (kind, length) = match string_length(rest) {
            Some(Some(length)) => (Kind::String, length),
            Some(None) => (Kind::OpenString, rest.len()),
            None if is_word(first) => (Kind::Word, rest.find(|c| !is_word(c)).unwrap_or(rest.len())),
            None => (Kind::Mark(first), first.len_utf8()),
        };
        let token = Token { kind, offset: source.len() - rest.len(), text: &rest[..length] };
        rest = &rest[length..];
        Some(token)
    })
}

fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_ascii_whitespace());
        let closer = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text,
        };
        text = text[2..].split_once(closer).map_or("", |(_, after)| after);
    }
}

/// If the text starts a string, its length when it is closed.
fn string_length(text: &str) -> Option<Option<usize>> {
    if let Some(raw) = text.strip_prefix('r') {
        let body = raw.trim_start_matches('#').strip_prefix('"')?;
        let closer = format!("\"{}", &raw[..raw.len() - body.len() - 1]);
        return Some(body.split_once(&closer).map(|(_, after)| text.len() - after.len()));
    }
    let mut escaped = false;
    let closes = |byte: u8| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    Some(text.strip_prefix('"')?.bytes().position(closes).map(|at| at + 2))
}

/// The word that a RON file starts with, such as `Rooms`, if a bracket follows it.
pub fn file_kind(source: &str) -> Option<Token<'_>> {
    let is_attribute = |token: &Token| token.kind == Kind::Mark('#');
    let mut tokens = tokens(source);
    let mut first = tokens.next()?;
    while is_attribute(&first) {
        tokens.by_ref().take(32).find(|token| token.kind == Kind::Mark(']'))?;
        first = tokens.next()?;
    }
    (first.kind == Kind::Word && matches!(tokens.next()?.kind, Kind::Mark('(' | '（'))).then_some(first)
}

/// The value that follows the first `field:`.
pub fn value_of<'a>(source: &'a str, field: &str) -> Option<Token<'a>> {
    tokens(source).skip_while(|token| token.text != field).nth(2)
}
