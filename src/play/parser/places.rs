//! Finds the rooms that words could name.

use super::item_words::{Fit, ItemWords};
use super::tokens::{Phrase, spell, tokenise};
use crate::base::lang::words::{fold, is_in_id};
use crate::engine::{IndexedState, Scene};
use crate::world::{ItemId, RoomId};

/// What came after `go to` or `follow`.
#[derive(Clone, Debug, Default)]
pub struct Destination {
    pub(super) words: Phrase,
    /// The room's id, if that was given in place of a name.
    pub(super) id: Option<String>,
    /// Something here that the words name, in case they name no room.
    pub item: Option<ItemId>,
    /// The words name someone who has left. There are none for a pronoun.
    pub is_followed: bool,
}

impl Destination {
    pub(super) fn named(words: &[String]) -> Destination {
        Destination { words: words.to_vec(), ..Destination::default() }
    }

    /// Reads `go to #ID`, which a map sends, since a name may be shared or mean something else to the parser.
    pub(super) fn by_id(line: &str) -> Option<Destination> {
        let id = line.strip_prefix("go to #").filter(|id| !id.is_empty() && id.chars().all(is_in_id))?;
        Some(Destination { id: Some(fold(id).into_owned()), ..Destination::named(&tokenise(id)) })
    }

    pub fn typed(&self) -> String {
        spell(&self.words)
    }

    pub(super) fn fit(&self, scene: Scene<IndexedState>, room: RoomId) -> Option<Fit> {
        let mut words = ItemWords::default();
        words.add_name(scene.variant_name(&scene.world.room(room)?.description));
        words.fit(&self.words)
    }

    /// Those of the rooms whose names fit best.
    pub fn best_of(&self, scene: Scene<IndexedState>, rooms: Vec<RoomId>) -> Vec<RoomId> {
        if let Some(id) = &self.id {
            return rooms.into_iter().filter(|&room| fold(&scene.world.room_id(room)) == **id).collect();
        }
        let fits: Vec<_> =
            rooms.into_iter().filter_map(|room| Some((self.fit(scene, room)?, room))).collect();
        let best = fits.iter().map(|&(fit, _)| fit).max();
        fits.into_iter().filter(|&(fit, _)| Some(fit) == best).map(|(_, room)| room).collect()
    }
}
