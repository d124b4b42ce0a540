//! What a map file cannot say for itself.

use crate::world::{Cell, Moves};

/// How to read a map. Whatever is `None` comes from the file, or has its default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GridOptions {
    /// Which steps are allowed.
    pub moves: Option<Moves>,
    /// Where the player starts.
    pub start: Option<Cell>,
    /// Where the game is won.
    pub goal: Option<Cell>,
    /// These characters are walls, and all others floor.
    pub walls: Option<String>,
}

impl GridOptions {
    /// These options, with the gaps filled from the others.
    #[must_use]
    pub fn or(self, fallback: GridOptions) -> GridOptions {
        GridOptions {
            moves: self.moves.or(fallback.moves),
            start: self.start.or(fallback.start),
            goal: self.goal.or(fallback.goal),
            walls: self.walls.or(fallback.walls),
        }
    }
}
