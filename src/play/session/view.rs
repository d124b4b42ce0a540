//! What the player can see, as data, for front ends that draw more than prose.

use serde::Serialize;

use super::core::Session;
use crate::engine::direction_name;
use crate::grid::draw::{SIGHT, Tile, tiles};
use crate::world::{Cell, Direction, ItemId, Place, Trait};

/// What a status line shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Status {
    /// The name of the player's room.
    pub room: String,
    /// The world's own `status`, if it has one.
    pub text: Option<String>,
    /// The number of moves that stand.
    pub moves: usize,
    /// How many more are allowed, if there is a limit.
    pub moves_left: Option<usize>,
    /// The points so far, if the game has any.
    pub score: Option<i64>,
    /// The most that can be had, if that is known.
    pub best_score: Option<i64>,
    /// Whether the game waits for `yes` or `no`.
    pub is_asking: bool,
}

/// A way out of the room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exit {
    /// What to type to try it, such as `ne`.
    pub command: &'static str,
    /// The same in words.
    pub direction: &'static str,
    /// The name of the room beyond, if the player knows it.
    pub destination: Option<String>,
    /// The door that stands on it.
    pub door: Option<Thing>,
}

/// An item, as the player knows it now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Thing {
    /// Its id, by which a command can name it.
    pub id: String,
    /// Its name, with no article.
    pub name: String,
    /// The id of what it is in or on.
    pub holder: Option<String>,
    /// Whether the player wears it.
    pub is_worn: bool,
    /// Whether it is closed or locked.
    pub is_shut: bool,
    /// Whether lists of what is here leave it out.
    pub is_scenery: bool,
}

impl Session {
    /// What a status line shows.
    pub fn status(&self) -> Status {
        Status {
            room: self.narrator().room_label(self.scene().here()),
            text: self.narrator().status(),
            moves: self.moves(),
            moves_left: self.history.game.moves_left(&self.world),
            score: (self.best_score != Some(0) || self.score() != 0).then(|| self.score()),
            best_score: self.best_score.filter(|&best| best > 0),
            is_asking: self.pending.offer.is_some(),
        }
    }

    /// The rows of a grid around the player, up to so many cells away. `None` if the world is no grid.
    pub fn tiles(&self, across: u8, down: u8) -> Option<Vec<Vec<Tile>>> {
        let (world, grid) = (&*self.world, self.world.grid()?);
        let (here, reach) = (Cell::of(self.scene().here()), (u32::from(across), u32::from(down)));
        let within_sight = self.history.footprints.near(here, (reach.0 + SIGHT.0, reach.1 + SIGHT.1));
        Some(tiles(grid, &within_sight.chain([here]).collect::<Vec<_>>(), world.goal_cell(), reach))
    }

    /// The ways out, in the order of the prompt. None if the world has `list_exits: false`.
    pub fn exits(&self) -> Vec<Exit> {
        let exits = self.scene().choices().map(|(typed, to, link)| Exit {
            command: self.command_to_walk(typed),
            direction: direction_name(typed, self.lang),
            destination: self.names_exit(typed, to).then(|| self.narrator().room_label(to)),
            door: link.and_then(|link| link.door).map(|door| self.thing(door)),
        });
        exits.filter(|_| self.world.presentation.options.list_exits).collect()
    }

    /// What the player holds, and then what they wear. What is inside these is [within reach](Session::within_reach).
    pub fn inventory(&self) -> Vec<Thing> {
        let carried =
            [Place::Held, Place::Worn].into_iter().flat_map(|place| self.scene().state.contents(place));
        carried.map(|&item| self.thing(item)).collect()
    }

    /// Every item that a command could name now, in file order.
    pub fn within_reach(&self) -> Vec<Thing> {
        self.scene().within_reach().into_iter().map(|item| self.thing(item)).collect()
    }

    /// While a question waits, `n` would decline it, so north is spelt out.
    pub(super) fn command_to_walk(&self, way: Direction) -> &'static str {
        if way == Direction::North && self.pending.offer.is_some() { "north" } else { way.letters() }
    }

    fn thing(&self, id: ItemId) -> Thing {
        let (scene, items) = (self.scene(), &self.world.items);
        Thing {
            id: items[id].id.to_string(),
            name: self.narrator().name(id).into_owned(),
            holder: scene.outwards(id).nth(1).map(|holder| items[holder].id.to_string()),
            is_worn: scene.is_at(id, Place::Worn),
            is_shut: scene.is_shut(id),
            is_scenery: items[id].traits.has(Trait::Scenery),
        }
    }
}
