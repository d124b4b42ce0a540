//! The cells of one row as text: what parts them, and what each stands for.

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '，')
}

/// The usual row, which needs no more thought. Written so that it vectorises.
pub fn is_packed_binary(text: &str) -> bool {
    text.bytes().fold(true, |binary, byte| binary & (byte | 1 == b'1'))
}

pub fn fields(row: &str) -> impl Iterator<Item = &str> {
    // A spreadsheet that quotes every field writes a trailing separator as `,""`.
    let mut row = row.trim_end_matches(is_separator);
    while let Some(before) = row.strip_suffix("\"\"") {
        row = before.trim_end_matches(is_separator);
    }
    std::iter::from_fn(move || {
        row = row.trim_start_matches(is_separator);
        let is_quoted_space = matches!(row.get(..3), Some("\" \"" | "' '"));
        let (field, rest) =
            row.split_at(if is_quoted_space { 3 } else { row.find(is_separator).unwrap_or(row.len()) });
        row = rest;
        (!field.is_empty()).then_some(field)
    })
}

/// The character that a field stands for: `"1"`, `1.0` and `1e0` are all `1`.
pub fn symbol(field: &str) -> Option<char> {
    let bare = field.trim_matches(['"', '\'']);
    let mut chars = bare.chars();
    match (chars.next()?, chars.next()) {
        (wide @ '\u{FF01}'..='\u{FF5E}', None) => char::from_u32(u32::from(wide) - 0xFEE0),
        (only, None) => Some(only),
        _ if !bare.contains(['.', 'e', 'E']) => None,
        _ => bare
            .parse::<f64>()
            .ok()
            .and_then(|value| ('0'..='3').find(|digit| digit.to_digit(10).map(f64::from) == Some(value))),
    }
}

/// Two separators with nothing but spaces between them.
pub fn empty_field(row: &str) -> Option<&str> {
    row.match_indices([',', ';', '\t']).find_map(|(at, separator)| {
        let after = row[at + 1..].trim_start_matches(' ').strip_prefix(separator)?;
        Some(&row[at..row.len() - after.len()])
    })
}
