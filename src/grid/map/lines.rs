//! Cuts a map file into the lines that could be rows.

use super::fields::{is_packed_binary, is_separator};
use super::literal;
use super::reader::MapReader;
use crate::base::lang::say;
use crate::base::problem::{Code, Location, Problem};
use crate::world::MAX_SIDE;

#[derive(Clone, Copy)]
pub struct Line<'t> {
    pub number: usize,
    pub whole: &'t str,
    /// The part of it that holds cells.
    pub text: &'t str,
}

impl<'t> Line<'t> {
    pub fn is_blank(self) -> bool {
        self.text.chars().all(is_separator)
    }

    pub fn trimmed(self) -> &'t str {
        self.text.trim_matches(is_separator)
    }

    /// What comes before the cells.
    pub fn lead(self) -> &'t str {
        &self.whole[..self.text.as_ptr().addr() - self.whole.as_ptr().addr()]
    }

    pub fn indent(self) -> usize {
        self.text.len() - self.text.trim_start_matches(' ').len()
    }

    /// The rows of an array literal on this line, or else the line itself.
    fn unbracketed(self) -> impl Iterator<Item = Line<'t>> {
        let rows = if is_packed_binary(self.text) { None } else { literal::rows_in(self.text) };
        let itself = rows.is_none().then_some(self);
        rows.into_iter().flatten().map(move |text| Line { text, ..self }).chain(itself)
    }
}

impl MapReader<'_> {
    /// A problem with `part`, which is a slice of the line.
    pub fn problem(&self, line: Line, part: &str, message: String) -> Problem {
        let offset = part.as_ptr().addr() - line.whole.as_ptr().addr();
        let location = Location::in_line(self.name, line.number, line.whole, offset, part.len());
        Problem::new(Code::BadMap, message).at(location)
    }

    pub fn too_large(&self) -> Problem {
        self.whole_file_problem(Code::TooLarge, &say!(self.lang, MapTooLarge, limit = MAX_SIDE))
    }

    /// Every line that is not empty, or part of a code fence.
    pub fn lines<'t>(&mut self, text: &'t str) -> Result<Vec<Line<'t>>, Problem> {
        let most = 2 * MAX_SIDE as usize + 64;
        let numbered =
            text.trim_end_matches('\u{1A}').split('\n').zip(1..).filter(|(whole, _)| !whole.is_empty());
        let lines = numbered.flat_map(|(whole, number)| Line { number, whole, text: whole }.unbracketed());
        let mut lines: Vec<Line> = lines.take(most + 1).collect();
        if lines.len() > most {
            return Err(self.too_large());
        }
        if let Some((opening, closing)) = code_fence(&lines) {
            lines.remove(closing);
            lines.remove(opening);
            self.assumed.push(say!(self.lang, SkippedFence));
        }
        Ok(lines)
    }
}

/// The two lines that come along when a map is copied from Markdown.
fn code_fence(lines: &[Line]) -> Option<(usize, usize)> {
    const FENCE: &str = "```";
    let closing =
        lines.iter().rposition(|line| !line.is_blank()).filter(|&last| lines[last].trimmed() == FENCE)?;
    let mut with_backticks = (0..closing).filter(|&index| lines[index].whole.contains('`'));
    let opening = with_backticks.next().filter(|&first| lines[first].trimmed().starts_with(FENCE))?;
    with_backticks.next().is_none().then_some((opening, closing))
}
