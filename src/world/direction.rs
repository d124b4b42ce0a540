//! The twelve directions.

use std::fmt;

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Direction {
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    Up,
    Down,
    In,
    Out,
}

use Direction::*;

impl Direction {
    /// The order in which searches try them.
    pub const CLOCKWISE: [Direction; 12] =
        [NorthEast, East, SouthEast, South, SouthWest, West, NorthWest, North, Up, Down, In, Out];

    /// The order in which exits are listed.
    pub const LISTED: [Direction; 12] =
        [West, East, South, North, NorthEast, SouthEast, SouthWest, NorthWest, Up, Down, In, Out];

    pub fn opposite(self) -> Direction {
        match self {
            Up => Down,
            Down => Up,
            In => Out,
            Out => In,
            compass => Direction::CLOCKWISE[(compass as usize + 4) % 8],
        }
    }

    /// The step across a map, with y growing southwards. Only compass directions have one.
    pub fn offset(self) -> Option<(i32, i32)> {
        const OFFSETS: [(i32, i32); 8] =
            [(1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)];
        OFFSETS.get(self as usize).copied()
    }

    pub fn is_cardinal(self) -> bool {
        matches!(self, West | East | South | North)
    }

    /// The canonical spelling, as in move logs.
    pub fn letters(self) -> &'static str {
        ["ne", "e", "se", "s", "sw", "w", "nw", "n", "u", "d", "in", "out"][self as usize]
    }

    pub fn from_letters(letters: &str) -> Option<Direction> {
        Direction::CLOCKWISE.into_iter().find(|direction| direction.letters() == letters)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.letters())
    }
}
