//! The `.map` format of the Moving AI pathfinding benchmarks.

use super::lines::Line;
use super::notation::{Alphabet, Notation, Spacing};
use super::reader::MapReader;
use crate::base::lang::say;
use crate::base::problem::Problem;
use crate::world::{Grid, Moves};

pub fn is_header(lines: &[Line]) -> bool {
    let first = lines.iter().find(|line| !line.is_blank());
    first.is_some_and(|line| line.text.split_whitespace().eq(["type", "octile"]))
}

impl MapReader<'_> {
    pub fn moving_ai(&mut self, lines: &[Line]) -> Result<Grid, Problem> {
        let lang = self.lang;
        let lines: Vec<Line> = lines.iter().copied().filter(|line| !line.is_blank()).collect();
        let (header, rows) =
            lines.split_at(lines.iter().position(|line| line.trimmed() == "map").map_or(0, |at| at + 1));
        let stated = |name| {
            header.iter().find_map(|line| line.trimmed().strip_prefix(name)?.trim().parse::<u32>().ok())
        };
        let Some(size) = stated("width").zip(stated("height")).filter(|_| !rows.is_empty()) else {
            return Err(self.problem(lines[0], lines[0].text, say!(lang, MovingAiHeader)));
        };
        let mut grid =
            self.cells(rows, Notation { spacing: Spacing::Packed, alphabet: Alphabet::MovingAi })?;
        if (grid.width(), grid.height()) != size {
            let message = say!(lang, SizeMismatch, width = grid.width(), height = grid.height());
            return Err(self.problem(lines[1], lines[1].text, message));
        }
        grid.moves = Moves::EightStrict;
        self.assumed.push(say!(lang, MovingAiMap, moves = self.options.moves.unwrap_or(grid.moves)));
        Ok(grid)
    }
}
