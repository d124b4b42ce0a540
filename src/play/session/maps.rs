//! The map of what the player has seen, as data and as a drawing.

use serde::Serialize;

use super::core::Session;
use crate::base::lang::say;
use crate::engine::trail;
use crate::grid::draw;
use crate::play::chart::layout::Layout;
use crate::play::chart::{Chart, MAX_CHART_ROOMS};
use crate::play::prose::{Detail, Reply, Style};
use crate::world::{Cell, Direction, RoomId};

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
        self.chart(self.mapped_rooms())
            .filter(|_| self.world.presentation.options.map)
            .map(|chart| self.laid_out(&chart))
    }

    /// The map so far, or if it has more than `most` rooms the nearest of them, so that its cost does not grow. `None`
    /// in a grid, which has [`Session::tiles`], or if the world has `map: false`.
    pub fn map_nearby(&self, most: u8) -> Option<Map> {
        if self.world.is_grid() || !self.world.presentation.options.map {
            return None;
        }
        let (most, mut rooms) = (usize::from(most), self.mapped_rooms());
        if rooms.len() > most {
            let here = self.scene().here();
            rooms = vec![if self.world.is_mapped(here) { here } else { rooms.pop()? }];
            let mut searched = 0;
            while let Some(&room) = rooms.get(searched) {
                for exit in self.world.exits(room) {
                    let is_known = self.is_mapped_way(room, exit.direction, exit.to);
                    if is_known && rooms.len() < most && !rooms.contains(&exit.to) {
                        rooms.push(exit.to);
                    }
                }
                searched += 1;
            }
        }
        self.chart(rooms).map(|chart| self.laid_out(&chart))
    }

    fn laid_out(&self, chart: &Chart) -> Map {
        let rooms = chart.nodes.iter().zip(Layout::of(chart).cells).map(|(node, (x, y))| MapRoom {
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

    /// Only what the player has seen.
    pub(super) fn show_map(&self, columns: usize, reply: &mut Reply) {
        let world = &*self.world;
        let drawing = match world.grid() {
            _ if !world.presentation.options.map => {
                return reply.add(Style::Note, say!(self.lang, GameHasNoMap));
            }
            _ if !world.is_mapped(self.scene().here()) => {
                return reply.add(Style::Note, say!(self.lang, OffTheMap));
            }
            Some(_) if self.is_plain => return self.describe(Detail::Brief, reply),
            Some(grid) => {
                let walked: Vec<Cell> = trail(world, self.history.actions_from(0)).map(Cell::of).collect();
                draw::explored(grid, &walked, world.goal_cell(), columns)
            }
            None => match self.chart(self.mapped_rooms()) {
                Some(chart) if self.is_plain => chart.in_words(),
                Some(chart) => chart.text(columns),
                None => say!(self.lang, TooManyRoomsToDraw, limit = MAX_CHART_ROOMS),
            },
        };
        reply.add(if self.is_plain { Style::Text } else { Style::Art }, drawing.trim_end());
    }

    fn chart(&self, rooms: Vec<RoomId>) -> Option<Chart<'_>> {
        Chart::of_game(&self.narrator(), rooms, |room, exit| {
            self.is_mapped_way(room, exit.direction, exit.to)
        })
    }

    /// Whether the player knows this way from one room to another, and maps, exit labels and `go to` may use it.
    pub(super) fn is_mapped_way(&self, from: RoomId, direction: Direction, to: RoomId) -> bool {
        self.history.knows((from, direction, to)) && self.world.is_mapped(from) && self.world.is_mapped(to)
    }

    /// The visited rooms that maps and `go to` may tell of, in the order of first visits.
    pub(super) fn mapped_rooms(&self) -> Vec<RoomId> {
        self.history.visited_rooms().filter(|&room| self.world.is_mapped(room)).collect()
    }
}
