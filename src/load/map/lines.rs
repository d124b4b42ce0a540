//! Cuts a map file into the lines that could be rows.

use super::reader::Reader;
use crate::problem::{Code, Location, Problem};
use crate::say;
use crate::world::MAX_SIDE;

const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

#[derive(Clone, Copy)]
pub struct Line<'t> {
    pub number: usize,
    pub whole: &'t str,
    /// The part of it that holds cells.
    pub text: &'t str,
}

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '，')
}

/// The usual row, which needs no more thought. Written so that it vectorises.
pub fn is_packed_binary(text: &str) -> bool {
    text.bytes().fold(true, |binary, byte| binary & (byte | 1 == b'1'))
}

impl<'t> Line<'t> {
    pub fn is_blank(self) -> bool {
        self.text.chars().all(is_separator)
    }

    pub fn trimmed(self) -> &'t str {
        self.text.trim_matches(is_separator)
    }

    /// The rows of an array literal on this line, or else the line itself.
    fn unbracketed(self) -> impl Iterator<Item = Line<'t>> {
        let assigned =
            Some(self.text).filter(|text| !is_packed_binary(text)).and_then(|text| text.split_once('='));
        let literal = assigned.map_or(self.text, |(_, value)| value).trim_start();
        let is_literal = literal.starts_with(BRACKETS);
        let pieces = is_literal.then(|| literal.split(BRACKETS).map(move |text| Line { text, ..self }));
        pieces.into_iter().flatten().filter(|piece| !piece.is_blank()).chain((!is_literal).then_some(self))
    }
}

impl Reader<'_> {
    /// A problem with `part`, which is a slice of the line.
    pub fn problem(&self, line: Line, part: &str, message: String) -> Problem {
        let offset = part.as_ptr().addr() - line.whole.as_ptr().addr();
        Problem::new(Code::BadMap, message).at(Location::in_line(
            self.name,
            line.number,
            line.whole,
            offset,
            part.len(),
        ))
    }

    pub fn too_large(&self) -> Problem {
        self.whole_file_problem(Code::TooLarge, &say!(self.lang, MapTooLarge, limit = MAX_SIDE))
    }

    /// Every line that is not empty.
    pub fn lines<'t>(&self, text: &'t str) -> Result<Vec<Line<'t>>, Problem> {
        let most = 2 * MAX_SIDE as usize + 64;
        let numbered =
            text.trim_end_matches('\u{1A}').split('\n').zip(1..).filter(|(whole, _)| !whole.is_empty());
        let lines = numbered.flat_map(|(whole, number)| Line { number, whole, text: whole }.unbracketed());
        let lines: Vec<Line> = lines.take(most + 1).collect();
        if lines.len() > most { Err(self.too_large()) } else { Ok(lines) }
    }
}
