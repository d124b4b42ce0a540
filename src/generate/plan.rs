//! What to generate.

use crate::world::Moves;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub width: u32,
    pub height: u32,
    pub seed: u64,
    /// The chance that a cell of noise is a wall.
    pub density: f64,
    pub solvable: bool,
    /// The steps with which it must be solvable.
    pub moves: Moves,
}
