//! Tells how the cells of a map are written.

use super::lines::{Line, is_packed_binary, is_separator};

pub const ART_WALLS: &str = "#*Xx█";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Style {
    pub spacing: Spacing,
    pub is_art: bool,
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

pub fn fields(row: &str) -> impl Iterator<Item = &str> {
    // A spreadsheet that quotes every field writes a trailing separator as `,""`.
    let mut row = row.trim_end_matches(is_separator);
    while let Some(before) = row.strip_suffix("\"\"") {
        row = before.trim_end_matches(is_separator);
    }
    row.split(is_separator).filter(|field| !field.is_empty())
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

impl Style {
    pub fn of(rows: &[Line], walls: Option<&str>) -> Style {
        let unusual =
            || rows.iter().map(|row| row.trimmed()).filter(|row| !row.is_empty() && !is_packed_binary(row));
        let filled = rows.iter().filter(|row| !row.is_blank()).count();
        let most = |test: &dyn Fn(&str) -> bool| unusual().filter(|row| test(row)).count() * 2 > filled;
        let has_digit_walls = rows.iter().filter(|row| row.text.contains('1')).count() * 2 > filled;
        let is_art = !has_digit_walls
            && unusual()
                .any(|row| row.contains(|c| ART_WALLS.contains(c) || c == '.') && !row.contains("0.0"));

        let has_own_floor = |row: &str| row.contains(['.', '0', ',', ';', '\t']);
        let is_separated = most(&|row| fields(row).all(|field| symbol(field).is_some()))
            && (unusual().any(has_own_floor) || !is_art && walls.is_none());
        let spaces_inside = unusual().any(|row| row.contains(' '));
        let only_spaces_for_floor = !rows.iter().any(|row| row.text.contains(['.', '0']));
        let spacing = if is_separated {
            Spacing::Separated
        } else if is_art && only_spaces_for_floor || (is_art || walls.is_some()) && spaces_inside {
            Spacing::SpacesAreCells
        } else {
            Spacing::Packed
        };
        Style { spacing, is_art }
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
