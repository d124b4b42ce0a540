//! Dead ends, by the move that enters them.

use crate::engine::Action;
use crate::world::RoomId;

/// An author has enough to be going on with after this many.
const MOST: usize = 40;

#[derive(Clone, Debug)]
pub struct Trap {
    pub room: RoomId,
    pub fatal: Action,
    /// From the start to just before the fatal move.
    pub approach: Vec<Action>,
}

/// One for each fatal move.
#[derive(Clone, Debug, Default)]
pub struct Traps(pub Vec<Trap>);

impl Traps {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST
    }

    pub fn has(&self, room: RoomId, fatal: Action) -> bool {
        self.0.iter().any(|trap| (trap.room, trap.fatal) == (room, fatal))
    }

    pub fn add(&mut self, room: RoomId, fatal: Action, approach: impl FnOnce() -> Vec<Action>) {
        if !self.is_full() && !self.has(room, fatal) {
            self.0.push(Trap { room, fatal, approach: approach() });
        }
    }
}
