//! Map makers. A seed gives the same map for ever, so the order of random draws here never changes.

mod lattice;
mod mazes;
mod noise;
mod recipe;
mod rooms;

use self::lattice::Lattice;
pub use self::recipe::{Algorithm, Recipe};
pub use self::rooms::{BehaviourChances, MAX_ROOM_CELLS, as_rooms};
use crate::base::dice::Dice;
use crate::world::Grid;

/// `progress` hears roughly how many cells are done.
pub fn generate(recipe: &Recipe, progress: &mut dyn FnMut(u64)) -> Grid {
    let dice = &mut Dice::new(recipe.seed);
    let carve = match recipe.algorithm {
        Algorithm::Noise if recipe.solvable => return noise::solvable_noise(recipe, dice, progress),
        Algorithm::Noise => return noise::noise(recipe, dice, progress),
        Algorithm::Backtracker => mazes::backtracker,
        Algorithm::Prim => mazes::prim,
        Algorithm::Wilson => mazes::wilson,
    };
    let mut lattice = Lattice::new(recipe, progress);
    carve(&mut lattice, dice);
    mazes::braid(&mut lattice, recipe.braid, dice);
    lattice.finish()
}
