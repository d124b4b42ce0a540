//! A rectangle of floor and wall cells, one bit each.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use super::direction::Direction;
use super::ids::RoomId;

/// The most cells that a map may have along one side.
pub const MAX_SIDE: u32 = 16_384;

/// Which steps a grid allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Moves {
    /// No diagonals.
    Four,
    /// Diagonals too, even between two walls that touch at a corner.
    #[default]
    Eight,
    /// A diagonal needs both side cells open.
    EightStrict,
}

impl Moves {
    /// Every kind.
    pub const ALL: [Moves; 3] = [Moves::Four, Moves::Eight, Moves::EightStrict];
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Moves::Four => "4",
            Moves::Eight => "8",
            Moves::EightStrict => "8-strict",
        })
    }
}

impl FromStr for Moves {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Moves, Self::Err> {
        let named = |moves: &Moves| moves.to_string().eq_ignore_ascii_case(text);
        Moves::ALL.into_iter().find(named).ok_or("expected 4, 8 or 8-strict")
    }
}

/// Coordinates as people write them: from (1, 1) at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "(u32, u32)")]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl From<(u32, u32)> for Cell {
    fn from((x, y): (u32, u32)) -> Cell {
        Cell { x, y }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Cell {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Cell, Self::Err> {
        let number = |part: &str| part.trim_matches([' ', '(', ')']).parse().ok();
        let cell = text.split_once(',').and_then(|(x, y)| Some(Cell { x: number(x)?, y: number(y)? }));
        cell.ok_or("expected X,Y such as 1,1")
    }
}

impl Cell {
    /// The room that this cell is.
    pub(crate) fn room(self) -> RoomId {
        RoomId(self.y << 16 | self.x)
    }

    pub(crate) fn of(room: RoomId) -> Cell {
        Cell { x: room.0 & 0xFFFF, y: room.0 >> 16 }
    }

    pub(crate) fn shifted(self, dx: i32, dy: i32) -> Cell {
        Cell { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: u32,
    height: u32,
    /// Rows of whole words; the lowest bit is the leftmost cell, and a set bit is floor.
    floor: Vec<u64>,
    pub moves: Moves,
}

impl Grid {
    pub fn solid(width: u32, height: u32) -> Grid {
        Grid::from_words(width, vec![0; width.div_ceil(64) as usize * height as usize])
    }

    pub fn from_words(width: u32, floor: Vec<u64>) -> Grid {
        let height = (floor.len() / width.div_ceil(64) as usize) as u32;
        Grid { width, height, floor, moves: Moves::default() }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.floor.chunks(self.width.div_ceil(64) as usize)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (1..=self.width).contains(&cell.x) && (1..=self.height).contains(&cell.y)
    }

    /// The cell's position when rows are laid end to end.
    pub fn index(&self, cell: Cell) -> usize {
        (cell.y - 1) as usize * self.width as usize + (cell.x - 1) as usize
    }

    fn bit(&self, cell: Cell) -> (usize, u64) {
        let row = (cell.y - 1) as usize * self.width.div_ceil(64) as usize;
        (row + (cell.x - 1) as usize / 64, 1 << ((cell.x - 1) % 64))
    }

    /// Everything outside the map is wall.
    #[inline]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.contains(cell) && {
            let (word, bit) = self.bit(cell);
            self.floor[word] & bit != 0
        }
    }

    pub fn dig(&mut self, cell: Cell) {
        let (word, bit) = self.bit(cell);
        self.floor[word] |= bit;
    }

    /// The floor cell that one step leads to.
    #[inline]
    pub fn neighbour(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let (dx, dy) = direction.offset()?;
        let allowed = match self.moves {
            _ if direction.is_cardinal() => true,
            Moves::Four => false,
            Moves::Eight => true,
            Moves::EightStrict => self.is_floor(from.shifted(dx, 0)) && self.is_floor(from.shifted(0, dy)),
        };
        Some(from.shifted(dx, dy)).filter(|&to| allowed && self.is_floor(to))
    }
}

/// The map as a file: `0` is floor and `1` is wall.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 1..=self.height {
            let digit = |x| if self.is_floor(Cell { x, y }) { '0' } else { '1' };
            writeln!(f, "{}", (1..=self.width).map(digit).collect::<String>())?;
        }
        Ok(())
    }
}
