//! A maze as a graph of rooms, explored through the game's own step.

use crate::engine::{Action, State, Store, step};
use crate::world::{Direction, RoomId, World};

pub struct Walker<'w> {
    pub world: &'w World,
    state: State,
}

/// What a walking solver does, for those who draw or animate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Entered(RoomId),
    Abandoned(RoomId),
    Numbered(RoomId, u32),
}

impl<'w> Walker<'w> {
    pub fn new(world: &'w World) -> Self {
        Walker { world, state: State::start(world) }
    }

    /// Where typing this direction leads.
    pub fn go(&mut self, from: RoomId, typed: Direction) -> Option<RoomId> {
        self.state.set(self.world.player, from.0);
        step(self.world, &mut self.state, Action::Go(typed), &mut ()).ok()?;
        Some(RoomId(self.state.get(self.world.player)))
    }
}
