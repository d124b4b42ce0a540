//! A maze as a graph of rooms, explored through the game's own step.

use crate::base::budget::Exhausted;
use crate::engine::{Action, State, Store, step};
use crate::world::{Direction, RoomId, World};

/// What to type to reach the goal, or `None` if it cannot be reached.
pub type WalkResult = Result<Option<Vec<Direction>>, Exhausted>;

pub struct Walker<'w> {
    pub world: &'w World,
    state: State,
    visited: Vec<bool>,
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
        let mut visited = vec![false; world.kind.room_count()];
        visited[world.kind.room_index(world.start())] = true;
        Walker { world, state: State::start(world), visited }
    }

    /// Where typing this direction leads.
    pub fn go(&mut self, from: RoomId, typed: Direction) -> Option<RoomId> {
        self.state.set(self.world.player, from.0);
        step(self.world, &mut self.state, Action::Go(typed), &mut ()).ok()?;
        Some(RoomId(self.state.get(self.world.player)))
    }

    /// The same, but only the first time that a room is reached.
    pub fn discover(&mut self, from: RoomId, typed: Direction) -> Option<RoomId> {
        let room = self.go(from, typed)?;
        let was_visited = std::mem::replace(&mut self.visited[self.world.kind.room_index(room)], true);
        (!was_visited).then_some(room)
    }
}
