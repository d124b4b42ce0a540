//! A list of moves that is known to work.

use std::fmt;

use crate::engine::{Action, Scene, State, step, wins};
use crate::world::{Direction, RoomId, World};

/// Walks can be millions of steps long, so they are kept at a byte a step.
#[derive(Clone, Debug)]
pub enum Moves {
    Walk(Vec<Direction>),
    Actions(Vec<Action>),
}

/// Moves that win, from the start. Its `Display` form has one canonical command a line.
#[derive(Clone, Debug)]
pub struct Route<'w> {
    world: &'w World,
    moves: Moves,
}

impl<'w> Route<'w> {
    /// The route, if it wins when played through the game's own step, whatever the move limit.
    pub(crate) fn verified(world: &'w World, moves: Moves) -> Option<Route<'w>> {
        let route = Route { world, moves };
        wins(world, route.actions()).then_some(route)
    }

    /// The number of moves.
    pub fn moves(&self) -> usize {
        match &self.moves {
            Moves::Walk(directions) => directions.len(),
            Moves::Actions(actions) => actions.len(),
        }
    }

    /// What to type, as canonical commands.
    pub fn commands(&self) -> impl Iterator<Item = impl fmt::Display> {
        self.actions().map(|action| action.spelled(self.world))
    }

    pub(crate) fn is_over_limit(&self) -> bool {
        self.world.move_limit.is_some_and(|limit| self.moves() > limit as usize)
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> {
        (0..self.moves()).map(|at| match &self.moves {
            Moves::Walk(directions) => Action::Go(directions[at]),
            Moves::Actions(actions) => actions[at],
        })
    }

    /// The start, then the room after each move.
    pub(crate) fn rooms(&self) -> impl Iterator<Item = RoomId> {
        let mut state = State::start(self.world);
        let after = self.actions().map(move |action| {
            let _ = step(self.world, &mut state, action, &mut ());
            Scene::new(self.world, &state).here()
        });
        [self.world.start()].into_iter().chain(after)
    }
}

impl fmt::Display for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.commands().try_for_each(|command| writeln!(f, "{command}"))
    }
}
