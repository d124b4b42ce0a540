//! What to generate.

use crate::world::Moves;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Noise,
    Backtracker,
    Prim,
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
