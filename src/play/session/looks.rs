//! What a world's `options`, `unmapped` rooms and `status` change in a session.

use super::core::Session;
use crate::base::lang::say;
use crate::play::prose::{Reply, Style};
use crate::world::{Direction, RoomId};

impl Session {
    /// Whether the player knows this way from one room to another, and maps, exit labels and `go to` may use it.
    pub(super) fn is_mapped_way(&self, from: RoomId, direction: Direction, to: RoomId) -> bool {
        self.history.knows((from, direction, to)) && self.world.is_mapped(from) && self.world.is_mapped(to)
    }

    /// The visited rooms that maps and `go to` may tell of, in the order of first visits.
    pub(super) fn mapped_rooms(&self) -> Vec<RoomId> {
        let mut rooms = self.history.visited_rooms();
        rooms.retain(|&room| self.world.is_mapped(room));
        rooms
    }

    /// Why there is no map to show, if there is none.
    pub(super) fn reason_for_no_map(&self) -> Option<String> {
        if !self.world.presentation.options.map {
            Some(say!(self.lang, GameHasNoMap))
        } else if !self.world.is_mapped(self.scene().here()) {
            Some(say!(self.lang, OffTheMap))
        } else {
            None
        }
    }

    /// Gives whether the world has a `status` to show.
    pub(super) fn show_status(&self, reply: &mut Reply) -> bool {
        let status = self.world.looks.status.as_ref();
        status.inspect(|text| self.narrator().tell(Style::Text, text, reply)).is_some()
    }
}
