//! Finds the rooms that words could name.

use super::nouns::ItemWords;
use super::tokens::{Phrase, spell};
use crate::engine::{IndexedState, Scene};
use crate::world::{ItemId, RoomId};

/// What followed `go to`.
#[derive(Clone, Debug)]
pub struct Destination {
    pub(super) words: Phrase,
    /// Something here that the words name, in case they name no room.
    pub item: Option<ItemId>,
}

impl Destination {
    pub fn typed(&self) -> String {
        spell(&self.words)
    }

    /// Those of the rooms whose names fit best.
    pub fn best_of(&self, scene: Scene<IndexedState>, rooms: Vec<RoomId>) -> Vec<RoomId> {
        let fit = |id| {
            let mut words = ItemWords::default();
            words.add_name(scene.variant_name(&scene.world.room(id)?.description));
            Some((words.fit(&self.words)?, id))
        };
        let fits: Vec<_> = rooms.into_iter().filter_map(fit).collect();
        let best = fits.iter().map(|&(fit, _)| fit).max();
        fits.into_iter().filter(|&(fit, _)| Some(fit) == best).map(|(_, room)| room).collect()
    }
}
