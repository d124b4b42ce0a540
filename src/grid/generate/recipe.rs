//! What to generate.

use crate::world::Moves;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Algorithm {
    /// Each cell is a wall by chance: the classic map
    Noise,
    /// A perfect maze with long, winding corridors
    Backtracker,
    /// A perfect maze with many short dead ends
    Prim,
    /// A perfect maze, chosen evenly from all that there are
    Wilson,
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub algorithm: Algorithm,
    pub width: u32,
    pub height: u32,
    pub seed: u64,
    /// The chance that a cell of noise is a wall.
    pub density: f64,
    /// The chance that a dead end of a maze is opened into a loop.
    pub braid: f64,
    pub solvable: bool,
    /// The steps with which it must be solvable.
    pub moves: Moves,
}
