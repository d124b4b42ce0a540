//! What a room's behaviour does to a direction.

use crate::world::{Behaviour, Direction};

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
