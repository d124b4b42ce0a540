//! A list of moves that is known to work.

use std::fmt;

use super::action::Action;
use super::game::{trail, wins};
use crate::world::{Direction, RoomId, World};

/// Walks can be millions of steps long, so they are kept at a byte a step.
#[derive(Clone, Debug)]
pub enum Steps {
    Walk(Vec<Direction>),
    Actions(Vec<Action>),
}

/// Moves that win or reach a chosen ending, from the start. Its `Display` form has one canonical command a line.
#[derive(Clone, Debug)]
pub struct Route<'w> {
    world: &'w World,
    steps: Steps,
}

impl<'w> Route<'w> {
    /// The route, if it wins when played through the game's own step, whatever the move limit.
    pub(crate) fn verified(world: &'w World, steps: Steps) -> Option<Route<'w>> {
        let route = Route { world, steps };
        wins(world, route.actions()).then_some(route)
    }

    /// Moves that the caller has played to the ending that it was asked for.
    pub(crate) fn played(world: &'w World, actions: Vec<Action>) -> Route<'w> {
        Route { world, steps: Steps::Actions(actions) }
    }

    /// The number of moves.
    pub fn moves(&self) -> usize {
        match &self.steps {
            Steps::Walk(directions) => directions.len(),
            Steps::Actions(actions) => actions.len(),
        }
    }

    /// What to type, as canonical commands.
    pub fn commands(&self) -> impl Iterator<Item = impl fmt::Display> {
        self.actions().map(|action| action.spelled(self.world))
    }

    /// The world's move limit, if the route is longer.
    pub(crate) fn exceeded_limit(&self) -> Option<u32> {
        self.world.move_limit.filter(|_| !self.world.allows_moves(self.moves()))
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> {
        (0..self.moves()).map(|at| match &self.steps {
            Steps::Walk(directions) => Action::Go(directions[at]),
            Steps::Actions(actions) => actions[at],
        })
    }

    /// The start, then the room after each move.
    pub(crate) fn rooms(&self) -> impl Iterator<Item = RoomId> {
        trail(self.world, self.actions())
    }
}

impl fmt::Display for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.commands().try_for_each(|command| writeln!(f, "{command}"))
    }
}

/// What [`solve`](crate::solve) found.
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
