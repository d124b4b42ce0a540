//! Names a new file in a world's text.

use crate::load::syntax::lexer::{Bracket, Kind, Lexer, Token};

/// The text of a main file, with `path` at the end of the list in `field`. `None` if its brackets do not match.
pub fn add_to_list(text: &str, field: &str, path: &str) -> Option<String> {
    let (mut lexer, mut depth, mut tokens) = (Lexer::new(text), 0, Vec::<(i32, Token)>::new());
    // A bracket has the depth of what is outside it.
    while let Some(token) = Some(lexer.token()).filter(|token| token.kind != Kind::End) {
        depth -= i32::from(matches!(token.kind, Kind::Close(_)));
        tokens.push((depth, token.clone()));
        depth += i32::from(matches!(token.kind, Kind::Open(_)));
    }
    let written = |at: usize| &text[tokens[at].1.range.clone()];
    let ends = |at: &usize, bracket| tokens[*at].1.kind == Kind::Close(bracket);
    let last = tokens.len().checked_sub(1).filter(|at| depth == 0 && ends(at, Bracket::Round))?;
    let entry = format!("{path:?}");
    let key = (0..last).find(|&at| tokens[at].0 == 1 && written(at) == field);
    let end = key.map_or(Some(last), |key| (key..last).find(|at| ends(at, Bracket::Square)))?;
    if key.is_some_and(|key| (key..end).any(|at| written(at) == entry)) {
        return Some(text.to_owned());
    }
    let previous = &tokens[end - 1].1;
    let comma = if matches!(previous.kind, Kind::Comma | Kind::Open(_)) { "" } else { "," };
    let (before, gap) = (&text[..previous.range.end], &text[previous.range.end..tokens[end].1.range.start]);
    let rest = &text[tokens[end].1.range.start..];
    Some(match key {
        Some(_) if matches!(previous.kind, Kind::Open(_)) => format!("{before}{entry}{gap}{rest}"),
        Some(_) => format!("{before}{comma} {entry}{gap}{rest}"),
        None => format!("{before}{comma}{}\n    {field}: [{entry}],\n{rest}", gap.trim_end()),
    })
}

#[cfg(test)]
mod tests {
    use super::add_to_list;

    #[test]
    fn a_path_is_listed_once_wherever_the_list_stands() {
        for (text, wanted) in [
            ("Rooms(a: 1)", Some("Rooms(a: 1,\n    include: [\"p\"],\n)")),
            ("Rooms(\n    a: 1, // one\n)\n", Some("Rooms(\n    a: 1, // one\n    include: [\"p\"],\n)\n")),
            ("Rooms(a: (include: []))", Some("Rooms(a: (include: []),\n    include: [\"p\"],\n)")),
            ("Rooms(include: [], a: [])", Some("Rooms(include: [\"p\"], a: [])")),
            ("Rooms(include: [\"o\"])", Some("Rooms(include: [\"o\", \"p\"])")),
            ("Rooms(include: [\"o\", // o\n])", Some("Rooms(include: [\"o\", \"p\" // o\n])")),
            ("Rooms(include: [\"p\"])", Some("Rooms(include: [\"p\"])")),
            ("Rooms(a: (1)", None),
            ("", None),
        ] {
            assert_eq!(add_to_list(text, "include", "p").as_deref(), wanted);
        }
    }
}
