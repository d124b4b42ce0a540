//! Finds a way to win from a state, trying the cheap methods first.

use super::exhaustive::{Aim, Search};
use super::greedy::greedy;
use super::model::Model;
use super::outlook::Outlook;
use super::polish::Polisher;
use super::regions::Atlas;
use super::thrift::thrifty;
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, State};
use crate::world::World;

/// Shares of the budget, in positions. A million take about a second.
pub(super) const QUICK_SEARCH: u64 = 20_000;
const GREEDY: u64 = 3_000_000;
const POLISH: u64 = 300_000;
const REGIONS: u64 = 5_000_000;

#[derive(Clone, Debug)]
pub enum Prospect {
    Shortest(Vec<Action>),
    Winnable(Vec<Action>),
    Unwinnable,
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Any win will do, however long.
    Verdict,
    Tidy,
    Shortest,
}

/// Can the game be won from here in at most `moves_left` moves?
pub fn prospect(
    world: &World,
    state: &State,
    moves_left: Option<usize>,
    effort: Effort,
    budget: &mut Budget,
) -> Prospect {
    search(world, state, moves_left.unwrap_or(usize::MAX), effort, budget).unwrap_or(Prospect::Unknown)
}

fn search(
    world: &World,
    state: &State,
    most: usize,
    effort: Effort,
    budget: &mut Budget,
) -> Result<Prospect, Exhausted> {
    let outlook = Outlook::of_state(world, state, budget)?;
    if !outlook.can_win {
        return Ok(Prospect::Unwinnable);
    }
    let model = Model::reduced(world, &outlook, budget)?;
    let frugal = thrifty(&model);
    // When any win will do, pressing on usually finds one long before a breadth-first search would.
    if effort == Effort::Verdict
        && let Ok(Some(moves)) = budget.at_most(QUICK_SEARCH, |budget| greedy(&frugal, state, budget))
        && moves.len() <= most
    {
        return Ok(Prospect::Winnable(moves));
    }
    let mut search = Search::new(&frugal, state, Aim::ShortestWin(most));
    let settled = |search: &Search| search.win().map_or(Prospect::Unwinnable, Prospect::Shortest);
    if budget.at_most(QUICK_SEARCH + world.rooms.len() as u64, |budget| search.run(budget)).is_ok() {
        return Ok(settled(&search));
    }
    let mut found = budget.at_most(GREEDY, |budget| greedy(&frugal, state, budget)).unwrap_or_default();
    if found.is_none() && model.clocks().next().is_none() {
        let proof =
            budget.at_most(REGIONS, |budget| Atlas::new(world).prove(state, budget)).unwrap_or_default();
        if proof.is_unwinnable {
            return Ok(Prospect::Unwinnable);
        }
        found = proof.win;
    }
    let polisher =
        Polisher { model: &model, start: state, serves: &|_, ending, _| ending == Some(Ending::Won) };
    let needs_polish = |moves: &Vec<Action>| effort != Effort::Verdict || moves.len() > most;
    let share = if effort == Effort::Shortest { POLISH * 10 } else { POLISH };
    let found = found.map(|moves| {
        if needs_polish(&moves) {
            budget.at_most(share, |budget| polisher.polish(moves, budget))
        } else {
            moves
        }
    });
    match found.filter(|moves| moves.len() <= most) {
        Some(moves) if effort != Effort::Shortest => Ok(Prospect::Winnable(moves)),
        Some(moves) => Ok(budget
            .at_most(budget.perfectionism, |budget| search.run(budget))
            .ok()
            .and_then(|()| search.win())
            .map_or(Prospect::Winnable(moves), Prospect::Shortest)),
        None => search.run(budget).map(|()| settled(&search)),
    }
}

/// Whether no win is possible, even with the move limit lifted and the clocks put back. `None` is undecided.
pub fn is_dead_end(world: &World, state: &State, budget: &mut Budget) -> Option<bool> {
    let rewound = state.clone().with_clocks_put_back(world);
    let mut is_dead = Some(true);
    for state in [&rewound].into_iter().chain((rewound != *state).then_some(state)) {
        match prospect(world, state, None, Effort::Verdict, budget) {
            Prospect::Shortest(_) | Prospect::Winnable(_) => return Some(false),
            Prospect::Unknown => is_dead = None,
            Prospect::Unwinnable => {}
        }
    }
    is_dead
}
