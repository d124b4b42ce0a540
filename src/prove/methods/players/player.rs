//! One simulated player's game: the route that was joined, and the moves made since.

use std::rc::Rc;
use std::sync::Arc;

use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, State};
use crate::prove::search::{Errand, Simulator, Stage};
use crate::prove::task::WAIT;

/// Moves from the start: a win, or an attempt at one.
pub struct Route {
    pub moves: Arc<[Action]>,
    pub stages: Vec<Stage>,
    pub errands: Vec<Errand>,
}

impl Route {
    pub fn new(simulator: &Simulator, moves: Arc<[Action]>, budget: &mut Budget) -> Result<Route, Exhausted> {
        // Even a route with no moves has its start.
        let played = if moves.is_empty() { &[WAIT] } else { &moves[..] };
        let stages = simulator.stages(&State::start(simulator.world), played, budget)?;
        Ok(Route { moves, errands: stages.iter().map(|stage| stage.errand).collect(), stages })
    }
}

#[derive(Clone)]
pub struct Player {
    pub route: Rc<Route>,
    /// The stage at which the player joined the route, and the one whose errand comes next.
    joined: usize,
    pub next: usize,
    /// Those made since joining.
    pub moves: Vec<Action>,
    pub state: State,
}

impl Player {
    pub fn joining(route: &Rc<Route>, stage: usize) -> Player {
        let state = route.stages[stage].state.clone();
        Player { route: Rc::clone(route), joined: stage, next: stage, moves: Vec::new(), state }
    }

    pub fn after(&self, moves: Vec<Action>, state: &State) -> Player {
        let moves = [&self.moves[..], &moves].concat();
        Player { route: Rc::clone(&self.route), moves, state: state.clone(), ..*self }
    }

    /// The moves of the route up to where the player joined it, and the state there.
    pub fn origin(&self) -> (&[Action], &State) {
        let stage = &self.route.stages[self.joined];
        (&self.route.moves[..stage.moves], &stage.state)
    }
}
