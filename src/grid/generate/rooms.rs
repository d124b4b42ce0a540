//! Writes a map as a `Rooms(…)` world for an author to build on.

use std::fmt::Write;

use crate::base::dice::Dice;
use crate::engine::can_leave;
use crate::world::{Behaviour, Cell, Direction, Grid};

/// A map with more cells than this could make a file that is too large to load.
pub const MAX_ROOM_CELLS: u64 = 250_000;

/// The chance that a room is a mirror room, and that one which safely can be is a dizzy room.
#[derive(Clone, Copy, Debug)]
pub struct BehaviourChances {
    pub mirror: f64,
    pub dizzy: f64,
}

/// For each cell that can be reached, the way that leads back towards `root`. The walk stops at `end`.
fn ways_back(grid: &Grid, root: Cell, end: Option<Cell>) -> Vec<Option<Direction>> {
    let mut ways = vec![None; grid.width() as usize * grid.height() as usize];
    let mut queue = std::collections::VecDeque::from([root]);
    while let Some(cell) = queue.pop_front() {
        for way in Direction::CLOCKWISE.into_iter().filter(|_| Some(cell) != end) {
            let is_new = |&next: &Cell| next != root && ways[grid.index(next)].is_none();
            if let Some(next) = grid.neighbour(cell, way).filter(is_new) {
                ways[grid.index(next)] = Some(way.opposite());
                queue.push_back(next);
            }
        }
    }
    ways
}

/// The map must be solvable. Each floor cell that can be reached becomes a room.
pub fn as_rooms(grid: &Grid, chances: BehaviourChances, seed: u64) -> String {
    let (start, goal) = (Cell { x: 1, y: 1 }, Cell { x: grid.width(), y: grid.height() });
    let (to_start, to_goal) = (ways_back(grid, start, Some(goal)), ways_back(grid, goal, None));
    let is_room = |cell: &Cell| *cell == start || to_start[grid.index(*cell)].is_some();
    let id = |cell: Cell| format!("\"x{}y{}\"", cell.x, cell.y);
    // Neither the way to the goal nor the way to any room may need an exit that a dizzy room bars.
    let may_be_dizzy = |cell: Cell| {
        let is_needed = |way: Direction| {
            let is_reached_from_here = |next| to_start[grid.index(next)] == Some(way.opposite());
            to_goal[grid.index(cell)] == Some(way)
                || grid.neighbour(cell, way).is_some_and(is_reached_from_here)
        };
        Direction::CLOCKWISE.into_iter().all(|way| can_leave(Behaviour::Dizzy, way) || !is_needed(way))
    };

    let mut dice = Dice::new(!seed);
    let (mut rooms, mut links) = (String::new(), String::new());
    for cell in (1..=goal.y).flat_map(|y| (1..=goal.x).map(move |x| Cell { x, y })).filter(is_room) {
        let behaviour = match (dice.chance(chances.dizzy), dice.chance(chances.mirror)) {
            _ if cell == start || cell == goal => "",
            (true, _) if may_be_dizzy(cell) => "behaviour: Dizzy",
            (_, true) => "behaviour: Mirror",
            _ => "",
        };
        let _ = writeln!(rooms, "        {}: ({behaviour}),", id(cell));
        for way in [Direction::East, Direction::SouthEast, Direction::South, Direction::SouthWest] {
            if let Some(next) = grid.neighbour(cell, way).filter(is_room) {
                let _ = writeln!(links, "        (from: {}, dir: {way:?}, to: {}),", id(cell), id(next));
            }
        }
    }
    let (start, goal) = (id(start), id(goal));
    format!(
        "Rooms(\n    version: 1,\n    title: \"Maze {seed}\",\n    start: {start},\n    goal: {goal},\n    rooms: {{\n{rooms}    }},\n    links: [\n{links}    ],\n)\n"
    )
}
