//! A state with its tally: moves, score and ending.

use super::action::Action;
use super::event::{Ending, Event, Observer, Refusal};
use super::scene::Scene;
use super::state::{State, Store};
use super::step::step;
use crate::world::{RoomId, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<S = State> {
    pub state: S,
    pub moves: usize,
    pub score: i64,
    pub ending: Option<Ending>,
}

impl Game {
    pub fn new(world: &World) -> Game {
        let ending = (world.goal == Some(world.start())).then_some(Ending::Won);
        Game { state: State::start(world), moves: 0, score: world.opening_score, ending }
    }
}

impl<S: Store> Game<S> {
    /// The same tally beside another form of the state.
    pub fn with_state<T>(&self, state: T) -> Game<T> {
        Game { state, moves: self.moves, score: self.score, ending: self.ending }
    }

    #[inline]
    pub fn play<'w>(
        &mut self,
        world: &'w World,
        action: Action,
        observer: &mut impl Observer<'w, S>,
    ) -> Result<(), Refusal<'w>> {
        if self.ending.is_some() {
            return Err(Refusal::GameOver);
        }
        let moved = step(world, &mut self.state, action, observer)?;
        self.moves += 1;
        self.score = self.score.saturating_add(moved.points);
        self.ending = moved.ending;
        if self.ending.is_none() && self.moves_left(world) == Some(0) {
            self.ending = Some(Ending::Lost);
            observer.notice(Event::RanOutOfMoves, &self.state);
        }
        Ok(())
    }

    /// Plays silently, up to the first refusal.
    pub fn play_all<'w>(&mut self, world: &'w World, actions: &[Action]) -> Result<(), Refusal<'w>> {
        actions.iter().try_for_each(|&action| self.play(world, action, &mut ()))
    }

    pub fn moves_left(&self, world: &World) -> Option<usize> {
        world.move_limit.map(|limit| (limit as usize).saturating_sub(self.moves))
    }
}

/// What `look` makes of the position after each move, for moves that are known to work from the start.
pub fn after_each<T>(
    world: &World,
    moves: impl Iterator<Item = Action>,
    look: impl Fn(Scene<State>) -> T,
) -> impl Iterator<Item = T> {
    let mut state = State::start(world);
    moves.map(move |action| {
        let _ = step(world, &mut state, action, &mut ());
        look(Scene::new(world, &state))
    })
}

/// The start, then the room after each move.
pub fn trail(world: &World, moves: impl Iterator<Item = Action>) -> impl Iterator<Item = RoomId> {
    std::iter::once(world.start()).chain(after_each(world, moves, |scene| scene.here()))
}

/// Whether every one of the moves works and the last wins, whatever the move limit.
pub fn wins(world: &World, mut moves: impl Iterator<Item = Action>) -> bool {
    let Game { state, ending, .. } = Game::new(world);
    if ending.is_some() { moves.next().is_none() } else { ends_in_a_win(world, state, moves) }
}

/// The same, from a state in which the game goes on.
pub fn wins_from(world: &World, state: &State, moves: &[Action]) -> bool {
    ends_in_a_win(world, state.clone(), moves.iter().copied())
}

fn ends_in_a_win(world: &World, mut state: State, mut moves: impl Iterator<Item = Action>) -> bool {
    let play = |ending: Option<Ending>, action| {
        step(world, &mut state, action, &mut ()).ok().filter(|_| ending.is_none()).map(|moved| moved.ending)
    };
    moves.try_fold(None, play) == Some(Some(Ending::Won))
}
