//! Finds a route with the solver that suits the world, and holds it against the real game.

use super::endings::plan_for;
use super::inquiry::Effort;
use super::prover::{Methods, Prover};
use super::verdict::PlanResult;
use crate::base::budget::Budget;
use crate::base::lang::words::fold;
use crate::engine::{Action, Game, Route, Scene, Solution, Steps};
use crate::grid::solve::{Method, fast, walk};
use crate::world::{Cell, EndingId, World};

/// Finds a route that wins within the move limit: a shortest one, if the budget allows.
pub fn solve<'w>(world: &'w World, budget: &mut Budget) -> Solution<'w> {
    solve_by(world, Methods::ALL, budget)
}

pub fn solve_by<'w>(world: &'w World, methods: Methods, budget: &mut Budget) -> Solution<'w> {
    if world.is_maze() || Game::new(world).ending.is_some() {
        return walk(world, Method::Fast, budget, &mut |_| {});
    }
    let (game, mut prover) = (Game::new(world), Prover::new(world, methods));
    let plan = prover.find_plan(world, &game.state, game.moves_left(world), Effort::Shortest, budget);
    solution(plan, |actions| Route::verified(world, Steps::Actions(actions)))
}

/// As [`solve`], but to the named ending with this id, whether that wins or loses. `None` if the world has no such ending.
pub fn solve_ending<'w>(world: &'w World, id: &str, budget: &mut Budget) -> Option<Solution<'w>> {
    let ending: EndingId =
        world.endings.ids().find(|&ending| fold(world.endings[ending].id()) == fold(id))?;
    let plan = plan_for(world, ending, Methods::ALL, Effort::Shortest, budget);
    Some(solution(plan, |actions| Some(Route::played(world, actions))))
}

fn solution<'w>(plan: PlanResult, verified: impl Fn(Vec<Action>) -> Option<Route<'w>>) -> Solution<'w> {
    match plan {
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
    let Some(grid) = world.grid() else {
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
