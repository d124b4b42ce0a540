//! A maze as a graph of rooms, explored through the game's own step.

use crate::engine::{Action, State, Store, step};
use crate::world::{Cell, Direction, Id, RoomId, World};

pub struct Walker<'w> {
    world: &'w World,
    state: State,
}

/// What a walking solver does, for those who draw or animate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Visit {
    Entered(RoomId),
    Abandoned(RoomId),
    Numbered(RoomId, u32),
}

impl<'w> Walker<'w> {
    pub fn new(world: &'w World) -> Self {
        Walker { world, state: State::start(world) }
    }

    /// In clockwise order.
    pub fn directions(&self) -> &'static [Direction] {
        &Direction::CLOCKWISE[..if self.world.grid.is_some() { 8 } else { 12 }]
    }

    pub fn room_count(&self) -> usize {
        self.world
            .grid
            .as_ref()
            .map_or(self.world.rooms.len(), |grid| grid.width() as usize * grid.height() as usize)
    }

    /// A number below `room_count` that only this room has.
    pub fn index(&self, room: RoomId) -> usize {
        self.world.grid.as_ref().map_or(room.index(), |grid| grid.index(Cell::of(room)))
    }

    /// Where typing this direction leads.
    pub fn go(&mut self, from: RoomId, typed: Direction) -> Option<RoomId> {
        self.state.set(self.world.player, from.0);
        step(self.world, &mut self.state, Action::Go(typed), &mut ()).ok()?;
        Some(RoomId(self.state.get(self.world.player)))
    }
}
