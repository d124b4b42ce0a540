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
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Method {
    /// Depth-first, turning clockwise from north-east; the route need not be shortest
    Clockwise,
    /// Number filling (Lee's algorithm); a shortest route
    Fill,
    /// The quickest way to a shortest route, and the only one for worlds with items or rules
    Fast,
}

/// Solves a maze: a world with no items and no rules. Only `clockwise` may go over the move limit.
pub fn walk<'w>(
    world: &'w World,
    method: Method,
    budget: &mut Budget,
    watch: &mut dyn FnMut(Visit),
) -> Solution<'w> {
    let found = match (method, world.grid()) {
        (Method::Clockwise, _) => clockwise(world, budget, watch),
        (Method::Fast, Some(grid)) => fast(grid, Cell::of(world.start()), world.goal_cell(), budget),
        (Method::Fill | Method::Fast, _) => fill(world, budget, watch),
    };
    let Ok(found) = found else { return Solution::Undecided };
    let Some(directions) = found else { return Solution::NoRoute };
    match Route::verified(world, Steps::Walk(directions)) {
        Some(route) if method == Method::Clockwise => Solution::Found(route),
        Some(route) if route.exceeded_limit().is_none() => Solution::Shortest(route),
        Some(_) => Solution::NoRoute,
        None => Solution::Undecided,
    }
}
