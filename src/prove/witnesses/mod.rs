//! Dead-end witnesses: real moves that end in a fatal one, with what is to blame and what is lost.

mod cause;
mod loss;
mod shortening;

pub use self::cause::Cause;
pub use self::loss::Loss;
use crate::engine::{Action, Deed, Game, State};
use crate::world::{Verb, World};

/// An author has enough to be going on with after this many.
const MOST: usize = 100;

const WAIT: Action = Action::Do(Deed::bare(Verb::Wait));

#[derive(Clone, Debug)]
pub struct Witness {
    /// From the start to just before the fatal move.
    pub approach: Vec<Action>,
    pub fatal: Action,
    pub before: State,
    pub after: State,
    pub cause: Cause,
    pub loss: Loss,
    /// A win is known from just before the fatal move. If not, the game may have been lost earlier.
    pub is_confirmed: bool,
}

impl Witness {
    /// `None` unless the moves play and leave the game going on, whatever the move limit. The last is the fatal one.
    pub(super) fn of(world: &World, mut moves: Vec<Action>) -> Option<Witness> {
        let (fatal, mut state) = (moves.pop()?, State::start(world));
        let play = |state: &mut State, action| {
            crate::engine::step(world, state, action, &mut ())
                .ok()
                .filter(|moved| moved.ending.is_none())
                .map(drop)
        };
        moves.iter().try_for_each(|&action| play(&mut state, action))?;
        let before = state.clone();
        play(&mut state, fatal)?;
        let cause = Cause::of(world, &before, fatal);
        Some(Witness {
            approach: moves,
            fatal,
            before,
            after: state,
            cause,
            loss: Loss::Unexplained,
            is_confirmed: true,
        })
    }

    pub fn moves(&self) -> Vec<Action> {
        [&self.approach[..], &[self.fatal]].concat()
    }

    fn is_in_time(&self, world: &World) -> bool {
        let mut game = Game::new(world);
        game.play_all(world, &self.moves()).is_ok() && game.ending.is_none()
    }
}

/// One for each cause.
#[derive(Default)]
pub struct Witnesses {
    list: Vec<Witness>,
    has_overflowed: bool,
}

impl Witnesses {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Witness> {
        self.list.iter()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Witness> {
        self.list.iter_mut()
    }

    pub(super) fn is_full(&self) -> bool {
        self.list.len() == MOST
    }

    /// Whether a cause has been left out for want of room.
    pub(super) fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    fn has(&self, cause: Cause) -> bool {
        self.list.iter().any(|witness| witness.cause == cause)
    }

    pub(super) fn wants(&self, cause: Cause) -> bool {
        !self.is_full() && !self.has(cause)
    }

    pub(super) fn add(&mut self, world: &World, witness: Witness) {
        if self.wants(witness.cause) && witness.is_in_time(world) {
            self.list.push(witness);
        }
    }

    /// Takes all the fatal moves of one state. Where waiting is fatal, it is time that does the harm, whatever the move.
    pub(super) fn add_exact(
        &mut self,
        world: &World,
        before: &State,
        fatal: &[Action],
        approach: impl Fn() -> Vec<Action>,
    ) {
        for &action in if fatal.contains(&WAIT) { &[WAIT] } else { fatal } {
            if !self.has(Cause::of(world, before, action)) {
                self.has_overflowed |= self.is_full();
                Witness::of(world, [approach(), vec![action]].concat())
                    .into_iter()
                    .for_each(|witness| self.add(world, witness));
            }
        }
    }

    /// With a win in hand they can be found again, and confirmed.
    pub(super) fn drop_unconfirmed(&mut self) {
        self.list.retain(|witness| witness.is_confirmed);
    }
}
