//! Map makers. A seed gives the same map for ever, so the order of random draws here never changes.

mod dice;
mod noise;

mod plan;

use self::dice::Dice;
pub use self::plan::Plan;
use crate::world::Grid;

/// `progress` hears how many cells are done.
pub fn generate(plan: &Plan, progress: &mut dyn FnMut(u64)) -> Grid {
    let mut dice = Dice::new(plan.seed);
    if plan.solvable {
        noise::solvable_noise(plan, &mut dice, progress)
    } else {
        noise::noise(plan, &mut dice, progress)
    }
}
