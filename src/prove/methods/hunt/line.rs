//! A line of play.

use crate::engine::{Action, State};
use crate::prove::search::Simulator;
use crate::world::{ItemId, Verb};

/// Real moves from the start, and where they lead.
#[derive(Clone)]
pub struct Line {
    pub moves: Vec<Action>,
    pub state: State,
}

impl Line {
    /// `None` if the move is refused, or ends the game.
    pub fn then(&self, simulator: &Simulator, action: Action) -> Option<Line> {
        simulator
            .after(&self.state, action)
            .map(|state| Line { moves: [&self.moves[..], &[action]].concat(), state })
    }

    /// Does the verb to each of the items for which that works.
    pub fn then_try_each(&self, simulator: &Simulator, verb: Verb, items: &[ItemId]) -> Line {
        items
            .iter()
            .fold(self.clone(), |line, &item| line.then(simulator, Action::on(verb, item)).unwrap_or(line))
    }
}
