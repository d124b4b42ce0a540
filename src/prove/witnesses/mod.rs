//! Dead-end witnesses: real moves that end in a fatal one, with what is to blame and what is lost.

mod cause;
mod changes;
mod loss;
mod shortening;
mod wording;

pub use self::cause::{Cause, Mistake};
pub use self::loss::Loss;
pub(super) use self::wording::reword;
use crate::engine::{Action, Game, State, step};
use crate::prove::task::WAIT;
use crate::world::World;

/// An author has enough to be going on with after this many.
const MOST_WITNESSES: usize = 100;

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
        let goes_on = |state: &mut State, action| {
            step(world, state, action, &mut ()).is_ok_and(|moved| moved.ending.is_none())
        };
        let before = moves.iter().all(|&action| goes_on(&mut state, action)).then(|| state.clone())?;
        goes_on(&mut state, fatal).then(|| Witness {
            cause: Cause::of(world, &before, fatal),
            approach: moves,
            fatal,
            before,
            after: state,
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
    pub list: Vec<Witness>,
    /// Whether a cause has been left out because the list was full.
    pub(super) has_overflowed: bool,
}

impl Witnesses {
    pub(super) fn is_full(&self) -> bool {
        self.list.len() == MOST_WITNESSES
    }

    pub(super) fn of(&self, cause: Cause) -> Option<&Witness> {
        self.list.iter().find(|witness| witness.cause == cause)
    }

    pub(super) fn wants(&self, cause: Cause) -> bool {
        !self.is_full() && self.of(cause).is_none()
    }

    /// It takes the place of a longer witness of its cause.
    pub(super) fn add(&mut self, world: &World, mut witness: Witness) {
        let is_longer =
            |known: &Witness| known.cause == witness.cause && known.approach.len() > witness.approach.len();
        let longer = self.list.iter().position(is_longer);
        if (longer.is_some() || self.wants(witness.cause)) && witness.is_in_time(world) {
            reword(world, &State::start(world), witness.approach.iter_mut().chain([&mut witness.fatal]));
            match longer {
                Some(position) => self.list[position] = witness,
                None => self.list.push(witness),
            }
        }
    }

    /// Takes all the fatal moves of one state. Where waiting is fatal, it is time that does the harm, whatever the
    /// move.
    pub(super) fn add_exact(
        &mut self,
        world: &World,
        before: &State,
        fatal: &[Action],
        approach: impl Fn() -> Vec<Action>,
    ) {
        for &action in if fatal.contains(&WAIT) { &[WAIT] } else { fatal } {
            if self.of(Cause::of(world, before, action)).is_none() {
                self.has_overflowed |= self.is_full();
                if let Some(witness) = Witness::of(world, [approach(), vec![action]].concat()) {
                    self.add(world, witness);
                }
            }
        }
    }
}
