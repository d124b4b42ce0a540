//! What a room's behaviour does to a direction.

use super::action::Action;
use crate::world::{Behaviour, Direction, Exit, RoomId, World};

/// The way that the player really goes, or `None` if the room spins them on the spot.
#[inline]
pub fn travel(behaviour: Behaviour, typed: Direction) -> Option<Direction> {
    match behaviour {
        Behaviour::Normal => Some(typed),
        Behaviour::Mirror if typed.offset().is_some() => Some(typed.opposite()),
        Behaviour::Mirror => Some(typed),
        Behaviour::Dizzy if matches!(typed, Direction::East | Direction::West) => None,
        Behaviour::Dizzy => Some(typed),
    }
}

/// What to type in order to try the exit that lies this way.
#[inline]
pub fn typed_for(behaviour: Behaviour, way: Direction) -> Direction {
    if travel(behaviour, way.opposite()) == Some(way) { way.opposite() } else { way }
}

/// Whether the room lets anyone through an exit that lies this way.
#[inline]
pub fn can_leave(behaviour: Behaviour, way: Direction) -> bool {
    travel(behaviour, typed_for(behaviour, way)).is_some()
}

/// The first exit that lies the way that the action goes, whether or not it is open.
pub fn exit_for(world: &World, room: RoomId, action: Action) -> Option<Exit> {
    let Action::Go(typed) = action else { return None };
    let way = travel(world.behaviour(room), typed)?;
    world.exits(room).iter().find(|exit| exit.direction == way).copied()
}
