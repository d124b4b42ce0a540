//! Picks a solver, and holds its route against the real game.

use super::clockwise::clockwise;
use super::fast::fast;
use super::fill::fill;
use super::route::{Route, Steps};
use super::walker::Visit;
use crate::budget::Budget;
use crate::engine::{Action, Game, Scene};
use crate::prove::{Effort, Methods, PlanResult, Prover};
use crate::world::{Cell, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Method {
    Clockwise,
    Fill,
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
    solve_by(world, Methods::ALL, budget)
}

#[doc(hidden)]
pub fn solve_by<'w>(world: &'w World, methods: Methods, budget: &mut Budget) -> Solution<'w> {
    if world.is_maze() || Game::new(world).ending.is_some() {
        return walk(world, Method::Fast, budget, &mut |_| {});
    }
    let game = Game::new(world);
    let verified = |actions| Route::verified(world, Steps::Actions(actions));
    match Prover::new(world, methods).find_plan(
        world,
        &game.state,
        game.moves_left(world),
        Effort::Shortest,
        budget,
    ) {
        PlanResult::Shortest(actions) => verified(actions).map_or(Solution::Undecided, Solution::Shortest),
        PlanResult::Winnable(actions) => verified(actions).map_or(Solution::Undecided, Solution::Found),
        PlanResult::Unwinnable => Solution::NoRoute,
        PlanResult::Unknown => Solution::Undecided,
    }
}

/// A way to win from the middle of a game, found quickly rather than proved shortest.
pub fn find_plan(
    world: &World,
    prover: &mut Prover,
    game: &Game,
    effort: Effort,
    budget: &mut Budget,
) -> PlanResult {
    let moves_left = game.moves_left(world);
    let Some(grid) = &world.grid else {
        return prover.find_plan(world, &game.state, moves_left, effort, budget);
    };
    match fast(grid, Cell::of(Scene::new(world, &game.state).here()), world.goal_cell(), budget) {
        Ok(Some(steps)) if moves_left.is_none_or(|left| steps.len() <= left) => {
            PlanResult::Shortest(steps.into_iter().map(Action::Go).collect())
        }
        Ok(_) => PlanResult::Unwinnable,
        Err(_) => PlanResult::Unknown,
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
        Method::Fill => fill(world, budget, watch),
        Method::Fast => match &world.grid {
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
