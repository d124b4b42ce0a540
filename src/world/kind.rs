//! The two kinds of world, and all that they do differently as graphs of rooms.

use super::direction::Direction;
use super::grid::{Cell, Grid};
use super::ids::{Id, LinkId, RoomId, Table};
use super::room::{Link, Room};

#[derive(Clone, Debug)]
pub enum Kind {
    Rooms(Rooms),
    /// A map whose floor cells are the rooms. A grid has no items or rules.
    Grid(Grid),
}

/// Rooms and links, as they are written.
#[derive(Clone, Debug, Default)]
pub struct Rooms {
    pub rooms: Table<RoomId, Room>,
    pub links: Table<LinkId, Link>,
}

static NONE_WRITTEN: Rooms = Rooms { rooms: Table::EMPTY, links: Table::EMPTY };

impl Kind {
    #[inline]
    pub fn written(&self) -> &Rooms {
        match self {
            Kind::Rooms(rooms) => rooms,
            Kind::Grid(_) => &NONE_WRITTEN,
        }
    }

    /// The directions that an exit can have, clockwise.
    pub fn directions(&self) -> &'static [Direction] {
        match self {
            Kind::Rooms(_) => &Direction::CLOCKWISE,
            Kind::Grid(_) => &Direction::CLOCKWISE[..8],
        }
    }

    /// In a grid, walls count too.
    pub fn room_count(&self) -> usize {
        match self {
            Kind::Rooms(written) => written.rooms.len(),
            Kind::Grid(grid) => grid.width() as usize * grid.height() as usize,
        }
    }

    /// A number below `room_count` that only this room has.
    pub fn room_index(&self, room: RoomId) -> usize {
        match self {
            Kind::Rooms(_) => room.index(),
            Kind::Grid(grid) => grid.index(Cell::of(room)),
        }
    }
}
