//! The `.map` format of the Moving AI pathfinding benchmarks.

use super::lines::Line;
use super::reader::Reader;
use crate::lang::words::quotable;
use crate::problem::Problem;
use crate::say;
use crate::world::{Cell, Grid, MAX_SIDE, Moves};

pub fn is_header(lines: &[Line]) -> bool {
    lines
        .iter()
        .find(|line| !line.is_blank())
        .is_some_and(|line| line.text.split_whitespace().eq(["type", "octile"]))
}

impl Reader<'_> {
    pub fn moving_ai(&mut self, lines: &[Line]) -> Result<Grid, Problem> {
        let lang = self.lang;
        let lines: Vec<Line> = lines.iter().copied().filter(|line| !line.is_blank()).collect();
        let (header, rows) =
            lines.split_at(lines.iter().position(|line| line.trimmed() == "map").map_or(0, |at| at + 1));
        let stated = |name| {
            header.iter().find_map(|line| line.trimmed().strip_prefix(name)?.trim().parse::<u32>().ok())
        };
        let Some((width, height)) =
            stated("width").zip(stated("height")).filter(|&(width, height)| width > 0 && height > 0)
        else {
            return Err(self.problem(lines[0], lines[0].text, say!(lang, MovingAiHeader)));
        };
        if width.max(height) > MAX_SIDE {
            return Err(self.too_large());
        }
        if rows.len() != height as usize {
            return Err(self.problem(
                lines[1],
                lines[1].text,
                say!(lang, SizeMismatch, width = width, height = rows.len()),
            ));
        }
        let mut grid = Grid::solid(width, height);
        for (&row, y) in rows.iter().zip(1..) {
            let found = row.trimmed().chars().count();
            if found != width as usize {
                return Err(self.problem(
                    row,
                    row.text,
                    say!(lang, WrongRowLength, line = row.number, found = found, width = width),
                ));
            }
            for (text, x) in row.trimmed().split_inclusive(|_| true).zip(1..) {
                let is_floor = match (self.options.walls.as_deref(), text) {
                    (Some(walls), _) => !walls.contains(text),
                    (None, "." | "G" | "S") => true,
                    (None, "@" | "O" | "T" | "W") => false,
                    _ => {
                        return Err(self.problem(row, text, say!(lang, UnknownCell, found = quotable(text))));
                    }
                };
                if is_floor {
                    grid.dig(Cell { x, y });
                }
            }
        }
        grid.moves = Moves::EightStrict;
        self.floor_character = '.';
        self.assumed.push(say!(lang, MovingAiMap, moves = self.options.moves.unwrap_or(grid.moves)));
        Ok(grid)
    }
}
