//! Who has been seen to leave the room. It is worked out from the last moves, so that play need not keep track.

use super::history::History;
use crate::engine::{Event, IndexedState, Observer, Scene};
use crate::world::{ItemId, Place, RoomId, World};

/// After this many moves the trail is cold.
const MOST_MOVES: usize = 32;

struct DepartureTracker<'w> {
    world: &'w World,
    in_sight: Vec<ItemId>,
    departures: Vec<(ItemId, RoomId)>,
}

impl<'w> Observer<'w, IndexedState> for DepartureTracker<'w> {
    fn notice(&mut self, event: Event<'w>, state: &IndexedState) {
        if matches!(event, Event::Walked { .. } | Event::Transported) {
            self.in_sight = Scene::new(self.world, state).within_reach();
            self.departures.clear();
        }
    }
}

impl History {
    /// Those who have left since the player came in and are still away, in order, with the room that each went to.
    pub fn departures(&self, world: &World) -> Vec<(ItemId, RoomId)> {
        let start = self.len().saturating_sub(MOST_MOVES);
        let game = self.game_after(world, start);
        let mut game = game.with_state(IndexedState::new(world, game.state.clone()));
        let mut tracker = DepartureTracker { world, in_sight: Vec::new(), departures: Vec::new() };
        for action in self.actions_from(start) {
            tracker.in_sight = Scene::new(world, &game.state).within_reach();
            // These moves have been played before, so none is refused.
            let _ = game.play(world, action, &mut tracker);
            let scene = Scene::new(world, &game.state);
            tracker.departures.retain(|&(item, _)| !scene.reaches(item));
            for &item in &tracker.in_sight {
                if let Place::Room(room) = scene.place(item)
                    && !scene.lies_in(item, scene.here())
                {
                    tracker.departures.push((item, room));
                }
            }
        }
        tracker.departures
    }
}
