//! Picks a solver, and holds its route against the real game.

use super::clockwise::clockwise;
use super::fill::fill;
use super::route::{Moves, Route};
use super::walker::Visit;
use crate::budget::{Budget, Exhausted};
use crate::engine::Game;
use crate::prove::{Effort, Prospect, prospect};
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[doc(hidden)]
pub enum Method {
    /// Depth-first, turning clockwise from north-east; the route need not be shortest
    Clockwise,
    /// Number filling (Lee's algorithm); a shortest route
    Fill,
    /// The quickest way to a shortest route, and the only one for worlds with items or rules
    Fast,
}

/// What [`solve`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Solution<'w> {
    /// A route that wins, with a proof that none is shorter.
    Shortest(Route<'w>),
    /// A route that wins. There may be a shorter one.
    Found(Route<'w>),
    /// A proof that the world cannot be won.
    NoRoute,
    /// The budget ran out first.
    Undecided,
}

impl<'w> Solution<'w> {
    /// The route, if there is one.
    pub fn route(&self) -> Option<&Route<'w>> {
        match self {
            Solution::Shortest(route) | Solution::Found(route) => Some(route),
            Solution::NoRoute | Solution::Undecided => None,
        }
    }
}

/// Finds a route that wins within the move limit: a shortest one, if the budget allows.
pub fn solve<'w>(world: &'w World, budget: &mut Budget) -> Solution<'w> {
    if world.is_maze() || Game::new(world).ending.is_some() {
        return walk(world, Method::Fast, budget, &mut |_| {});
    }
    let game = Game::new(world);
    let verified = |actions| Route::verified(world, Moves::Actions(actions));
    match prospect(world, &game.state, game.moves_left(world), Effort::Shortest, budget) {
        Prospect::Shortest(actions) => verified(actions).map_or(Solution::Undecided, Solution::Shortest),
        Prospect::Winnable(actions) => verified(actions).map_or(Solution::Undecided, Solution::Found),
        Prospect::Unwinnable => Solution::NoRoute,
        Prospect::Unknown => Solution::Undecided,
    }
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
        Method::Fill | Method::Fast => fill(world, budget, watch),
    };
    match found.map(|found| found.map(|directions| Route::verified(world, Moves::Walk(directions)))) {
        Ok(Some(Some(route))) if method == Method::Clockwise => Solution::Found(route),
        Ok(Some(Some(route))) if !route.is_over_limit() => Solution::Shortest(route),
        Ok(None | Some(Some(_))) => Solution::NoRoute,
        Ok(Some(None)) | Err(Exhausted::Time | Exhausted::Memory) => Solution::Undecided,
    }
}
