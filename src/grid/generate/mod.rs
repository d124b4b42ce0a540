//! Map makers. A seed gives the same map for ever, so the order of random draws here never changes.

mod lattice;
mod mazes;
mod noise;
mod plan;
mod rooms;

use self::lattice::Lattice;
pub use self::plan::{Algorithm, Plan};
pub use self::rooms::{MAX_ROOM_CELLS, Specials, as_rooms};
use crate::base::dice::Dice;
use crate::world::Grid;

/// `progress` hears roughly how many cells are done.
pub fn generate(plan: &Plan, progress: &mut dyn FnMut(u64)) -> Grid {
    let dice = &mut Dice::new(plan.seed);
    let carve = match plan.algorithm {
        Algorithm::Noise if plan.solvable => return noise::solvable_noise(plan, dice, progress),
        Algorithm::Noise => return noise::noise(plan, dice, progress),
        Algorithm::Backtracker => mazes::backtracker,
        Algorithm::Prim => mazes::prim,
        Algorithm::Wilson => mazes::wilson,
    };
    let mut lattice = Lattice::new(plan, progress);
    carve(&mut lattice, dice);
    mazes::braid(&mut lattice, plan.braid, dice);
    lattice.finish()
}
