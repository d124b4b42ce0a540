//! Tells how the cells of a map are written.

use super::fields::{fields, is_packed_binary, symbol};
use super::lines::Line;

pub const ART_WALLS: &str = "#*Xx█";
pub const MARKER_LETTERS: &str = "SAGEFBsgef";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Notation {
    pub spacing: Spacing,
    pub alphabet: Alphabet,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    Digits,
    Art,
    MovingAi,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// Cells stand between separators.
    Separated,
    /// Each character is a cell, and spaces around a row are nothing.
    Packed,
    /// Each character is a cell, and a space is floor.
    SpacesAreCells,
}

impl Notation {
    pub fn of(rows: &[Line], walls: Option<&str>) -> Notation {
        let unusual =
            || rows.iter().map(|row| row.trimmed()).filter(|row| !row.is_empty() && !is_packed_binary(row));
        let filled = rows.iter().filter(|row| !row.is_blank()).count();
        let most = |test: &dyn Fn(&str) -> bool| unusual().filter(|row| test(row)).count() * 2 > filled;
        let has_digit_walls = rows.iter().filter(|row| row.text.contains('1')).count() * 2 > filled;
        let is_art = !has_digit_walls
            && unusual()
                .any(|row| row.contains(|c| ART_WALLS.contains(c) || c == '.') && !row.contains("0.0"));

        // Spaces can only be floor if nothing else is.
        let is_floor_or_separator = |c: char| match walls {
            Some(walls) => c != ' ' && !walls.contains(c) && !MARKER_LETTERS.contains(c),
            None => ".0,;\t".contains(c),
        };
        let has_own_floor = |row: &str| row.contains(is_floor_or_separator);
        let is_separated = most(&|row| fields(row).all(|field| symbol(field).is_some()))
            && (unusual().any(has_own_floor) || !is_art && walls.is_none());
        let indents = || rows.iter().filter(|row| !row.is_blank()).map(|row| row.indent());
        let spaces_inside = unusual().any(|row| row.contains(' ')) || indents().min() != indents().max();
        let only_spaces_for_floor = !rows.iter().any(|row| row.text.contains(['.', '0']));
        let spacing = if is_separated {
            Spacing::Separated
        } else if is_art && only_spaces_for_floor || (is_art || walls.is_some()) && spaces_inside {
            Spacing::SpacesAreCells
        } else {
            Spacing::Packed
        };
        Notation { spacing, alphabet: if is_art { Alphabet::Art } else { Alphabet::Digits } }
    }

    /// The cells of a row, each as the text that spells it.
    pub fn cells(self, row: Line<'_>) -> Box<dyn Iterator<Item = &str> + '_> {
        let text = match self.spacing {
            Spacing::Separated => return Box::new(fields(row.text)),
            Spacing::Packed => row.trimmed().trim_matches('"'),
            Spacing::SpacesAreCells => row.text,
        };
        Box::new(text.split_inclusive(|_| true))
    }

    pub fn width(self, row: Line) -> usize {
        match self.spacing {
            Spacing::Packed if is_packed_binary(row.text) => row.text.len(),
            Spacing::SpacesAreCells => row.text.trim_end().chars().count(),
            _ => self.cells(row).count(),
        }
    }
}
