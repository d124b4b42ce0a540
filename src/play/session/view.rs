//! What the player can see, as data, for front ends that draw more than prose.

use serde::Serialize;

use super::core::Session;
use crate::engine::direction_name;
use crate::grid::draw::{SIGHT, Tile, tiles};
use crate::play::chart::Chart;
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

/// The rooms that the player has seen, laid out so that north is up where a plane allows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Map {
    /// In the order of first visits, and then those beyond exits that have not been taken.
    pub rooms: Vec<MapRoom>,
    /// A grid has none, since its neighbours are joined.
    pub links: Vec<MapLink>,
}

/// A room on a [`Map`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MapRoom {
    /// Its id, as [`Session::room`] gives it; `go to #ID` walks there. `None` if the player has only seen a way to it.
    pub id: Option<String>,
    /// Its name, or `?`.
    pub name: String,
    /// Its column, from 0 in the west.
    pub x: u32,
    /// Its row, from 0 in the north.
    pub y: u32,
}

/// A passage on a [`Map`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MapLink {
    /// The position in [`Map::rooms`] of one end.
    pub from: usize,
    /// That of the other.
    pub to: usize,
    /// The letters of the direction in which it leaves `from`.
    pub out: &'static str,
    /// Those of the way back, unless it is known to be one way.
    pub back: Option<&'static str>,
    /// The name of its door.
    pub door: Option<String>,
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
            command: typed.letters(),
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

    /// The map so far. `None` if it has too many rooms to lay out, or the world has `map: false`.
    pub fn map(&self) -> Option<Map> {
        if self.world.is_grid() {
            let room = |cell: Cell| MapRoom {
                id: Some(cell.to_string()),
                name: cell.to_string(),
                x: cell.x - 1,
                y: cell.y - 1,
            };
            return Some(Map { rooms: self.history.footprints.all().map(room).collect(), links: Vec::new() });
        }
        self.chart().filter(|_| self.world.presentation.options.map).map(|chart| self.laid_out(&chart))
    }

    /// The map so far, or if it has more than `most` rooms the nearest of them, so that its cost does not grow. `None`
    /// in a grid, which has [`Session::tiles`], or if the world has `map: false`.
    pub fn map_nearby(&self, most: u8) -> Option<Map> {
        if self.world.is_grid() || !self.world.presentation.options.map {
            return None;
        }
        let is_known = |room, exit: &crate::world::Exit| self.is_mapped_way(room, exit.direction, exit.to);
        let (most, mut rooms) = (usize::from(most), self.mapped_rooms());
        if rooms.len() > most {
            let here = self.scene().here();
            rooms = vec![if self.world.is_mapped(here) { here } else { rooms.pop()? }];
            let mut searched = 0;
            while let Some(&room) = rooms.get(searched) {
                for exit in self.world.exits(room).iter().filter(|exit| is_known(room, exit)) {
                    if rooms.len() < most && !rooms.contains(&exit.to) {
                        rooms.push(exit.to);
                    }
                }
                searched += 1;
            }
        }
        Chart::of_game(&self.narrator(), rooms, is_known).map(|chart| self.laid_out(&chart))
    }

    fn laid_out(&self, chart: &Chart) -> Map {
        let rooms = chart.nodes.iter().zip(chart.positions()).map(|(node, (x, y))| MapRoom {
            id: node.room.map(|room| self.world.room_id(room).into_owned()),
            name: node.name.clone(),
            x: x.unsigned_abs(),
            y: y.unsigned_abs(),
        });
        let links = chart.edges.iter().map(|edge| MapLink {
            from: edge.from,
            to: edge.to,
            out: edge.out.letters(),
            back: edge.back.map(Direction::letters),
            door: edge.door.clone(),
        });
        Map { rooms: rooms.collect(), links: links.collect() }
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
