//! Solvers for mazes: grids, and worlds of rooms in which there is nothing to do but walk.

mod clockwise;
mod fast;
mod fill;
mod walker;

use self::clockwise::clockwise;
#[cfg(test)]
pub use self::fast::Strategy;
pub use self::fast::fast;
use self::fill::fill;
pub use self::walker::Visit;
use crate::base::budget::Budget;
use crate::engine::{Route, Solution, Steps};
use crate::world::{Cell, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Clockwise,
    Fill,
    Fast,
}

/// Solves a maze: a world with no items and no rules. Only `clockwise` may go over the move limit.
pub fn walk<'w>(
    world: &'w World,
    method: Method,
    budget: &mut Budget,
    watch: &mut dyn FnMut(Visit),
) -> Solution<'w> {
    let found = match method {
        Method::Clockwise => clockwise(world, budget, watch),
        Method::Fill => fill(world, budget, watch),
        Method::Fast => match world.grid() {
            Some(grid) => fast(grid, Cell::of(world.start()), world.goal_cell(), budget),
            None => fill(world, budget, watch),
        },
    };
    match found.map(|found| found.map(|directions| Route::verified(world, Steps::Walk(directions)))) {
        Ok(Some(Some(route))) if method == Method::Clockwise => Solution::Found(route),
        Ok(Some(Some(route))) if route.exceeded_limit().is_none() => Solution::Shortest(route),
        Ok(None | Some(Some(_))) => Solution::NoRoute,
        Ok(Some(None)) | Err(_) => Solution::Undecided,
    }
}
