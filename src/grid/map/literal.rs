//! Finds the rows in a line of an array literal, as programming languages write them.

use super::fields::{fields, is_separator};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

pub fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with('#') && text.trim_start_matches('#').starts_with(' ')
}

fn starts_with_two_openers(text: &str) -> bool {
    text.strip_prefix(OPENERS).is_some_and(|rest| rest.trim_start().starts_with(OPENERS))
}

/// The line from its first bracket on, unless its brackets are only those of a title.
fn literal_in(line: &str) -> Option<&str> {
    let line = line.trim();
    let Some(first) = line.find(OPENERS) else {
        // The end of an array, or the last row of one whose rows have no brackets of their own.
        let is_end = line.starts_with(CLOSERS) || line.trim_end_matches(is_separator).ends_with(']');
        return is_end.then_some(line);
    };
    let assigned = line.split_once('=').map(|(_, value)| value.trim_start());
    let nested =
        || line.match_indices(OPENERS).map(|(at, _)| &line[at..]).find(|rest| starts_with_two_openers(rest));
    let literal = if first == 0 {
        line
    } else if is_comment(line) {
        return None;
    } else {
        assigned.filter(|value| value.starts_with(['[', '{'])).or_else(nested)?
    };
    let Some(last) = literal.rfind(CLOSERS) else { return Some(literal) };
    match literal[last + 1..].trim_start_matches(is_separator) {
        after if is_comment(after) => Some(&literal[..=last]),
        after => (!after.contains(char::is_alphabetic)).then_some(literal),
    }
}

/// The parts between semicolons, if those part rows and something else parts cells, as in `0 1; 1 0`.
pub fn rows_between_semicolons(text: &str) -> Option<impl Iterator<Item = &str>> {
    let parts = || text.split(';').filter(|part| fields(part).next().is_some());
    (parts().nth(1).is_some() && parts().any(|part| fields(part).nth(1).is_some())).then(parts)
}

/// `None` if the line is no part of an array literal.
pub fn rows_in(line: &str) -> Option<impl Iterator<Item = &str>> {
    let pieces = literal_in(line)?.split(|c| OPENERS.contains(&c) || CLOSERS.contains(&c));
    // What has an `=` is a further argument, such as `dtype=int`.
    let rows = pieces.filter(|piece| fields(piece).next().is_some() && !piece.contains('='));
    Some(rows.flat_map(|piece| {
        let parts = rows_between_semicolons(piece);
        parts.is_none().then_some(piece).into_iter().chain(parts.into_iter().flatten())
    }))
}

/// Whether a row that comes after this text is the first of a whole array.
pub fn opens_an_array(before: &str) -> bool {
    before.trim_end().strip_suffix(OPENERS).is_some_and(|before| before.trim_end().ends_with(OPENERS))
}
