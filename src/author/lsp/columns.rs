//! Converts between the library's columns, which count characters, and the editor's, which count code units.

use super::protocol::{Position, PositionEncoding};

/// The end of a character that takes more than one code unit. All three count from 0.
struct Wide {
    line: usize,
    chars: usize,
    units: usize,
}

/// The wide characters of one text, in order. A conversion is a binary search, however long the line is.
#[derive(Default)]
pub struct Columns(Vec<Wide>);

impl Columns {
    pub fn new(text: &str, encoding: PositionEncoding) -> Columns {
        let mut wide = Vec::new();
        for (line, text) in text.lines().enumerate().filter(|(_, text)| !text.is_ascii()) {
            let mut units = 0;
            for (c, chars) in text.chars().zip(1..) {
                let width = encoding.width(c);
                units += width;
                if width > 1 {
                    wide.push(Wide { line, chars, units });
                }
            }
        }
        Columns(wide)
    }

    /// How many more units than characters the line has, as far as `is_before` holds.
    fn surplus(&self, line: usize, is_before: impl Fn(&Wide) -> bool) -> usize {
        let count = self.0.partition_point(|wide| wide.line < line || wide.line == line && is_before(wide));
        self.0[..count].last().filter(|wide| wide.line == line).map_or(0, |wide| wide.units - wide.chars)
    }

    /// From a line and a column that count from 1.
    pub fn position(&self, (line, column): (usize, usize)) -> Position {
        let (line, chars) = (line.saturating_sub(1), column.saturating_sub(1));
        let units = chars + self.surplus(line, |wide| wide.chars <= chars);
        Position { line: line as u32, character: units as u32 }
    }

    pub fn line_and_column(&self, position: Position) -> (usize, usize) {
        let (line, units) = (position.line as usize, position.character as usize);
        let chars = units - self.surplus(line, |wide| wide.units <= units);
        (line.saturating_add(1), chars.saturating_add(1))
    }
}
