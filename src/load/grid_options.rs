//! What a map file cannot say for itself.

use crate::world::{Cell, Moves};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct GridOptions {
    pub moves: Option<Moves>,
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// These characters are walls, and all others floor.
    pub walls: Option<String>,
}

impl GridOptions {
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
