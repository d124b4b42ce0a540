//! The one search for a way from room to room. What counts as a way is up to a [`Terrain`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::world::{RoomId, Table};

pub const NO_WAY: u32 = 1 << 20;

pub trait Terrain {
    /// What is known of the game at one point of a walk.
    type Position;
    type Move: Clone;

    fn room(&self, at: &Self::Position) -> RoomId;

    /// For each way that is worth trying, the room that it should lead to, if that is known.
    fn ways_out(&self, at: &Self::Position) -> impl Iterator<Item = Option<RoomId>>;

    /// Tries one of the ways out. Gives where it leads, its moves, and what it costs beyond one step.
    fn go(&self, at: &Self::Position, way: usize) -> Option<(Self::Position, Vec<Self::Move>, u32)>;

    /// How often a walk may come to one room.
    fn most_visits(&self) -> usize {
        1
    }

    /// Whether two visits to a room differ in nothing that matters.
    fn are_alike(&self, _: &Self::Position, _: &Self::Position) -> bool {
        true
    }
}

struct Waypoint<T: Terrain> {
    position: T::Position,
    cost: u32,
    /// The waypoint before, and the moves from there.
    came_by: Option<(usize, Vec<T::Move>)>,
}

/// An entry of the open list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Open {
    /// A waypoint that cost extra, and so waits in case its room has a cheaper way in.
    Waypoint(usize),
    /// A way that has not been tried yet.
    Way { from: usize, way: usize, to: Option<RoomId> },
}

/// A* over rooms, run only as far as it is asked to. Waypoints are named by number, and the start is 0.
pub struct Walk<'a, T: Terrain> {
    terrain: T,
    waypoints: Vec<Waypoint<T>>,
    /// The waypoint of each visit to each room, numbered from 0.
    visits: FxHashMap<(RoomId, usize), usize>,
    /// The first visits.
    nearest_first: Vec<usize>,
    open: BinaryHeap<Reverse<(u32, u32, Open)>>,
    /// The heuristic, if the walk has one room to get to.
    distances: Option<&'a Table<RoomId, u32>>,
}

impl<'a, T: Terrain> Walk<'a, T> {
    pub fn new(terrain: T, start: T::Position, distances: Option<&'a Table<RoomId, u32>>) -> Self {
        let waypoints = vec![Waypoint { position: start, cost: 0, came_by: None }];
        let open = [Reverse((0, 0, Open::Waypoint(0)))].into();
        Walk { terrain, waypoints, visits: FxHashMap::default(), nearest_first: Vec::new(), open, distances }
    }

    /// The waypoint in this room, if the player can get there.
    pub fn reach(&mut self, room: RoomId) -> Option<usize> {
        self.nth_visit(room, 0)
    }

    /// Later visits are made at other moments, as when a guard has moved on.
    pub fn nth_visit(&mut self, room: RoomId, n: usize) -> Option<usize> {
        while !self.visits.contains_key(&(room, n)) {
            (n < self.terrain.most_visits()).then(|| self.advance())??;
        }
        self.visits.get(&(room, n)).copied()
    }

    /// The waypoint in the room that is the nth nearest, if the player can get to so many.
    pub fn nth_nearest(&mut self, n: usize) -> Option<usize> {
        while self.nearest_first.len() <= n {
            self.advance()?;
        }
        Some(self.nearest_first[n])
    }

    /// A waypoint in each room that the player can get to, nearest first.
    pub fn everywhere(&mut self) -> Vec<usize> {
        while self.advance().is_some() {}
        self.nearest_first.sort_unstable_by_key(|&waypoint| (self.waypoints[waypoint].cost, waypoint));
        self.nearest_first.clone()
    }

    pub fn at(&self, waypoint: usize) -> &T::Position {
        &self.waypoints[waypoint].position
    }

    pub fn moves_to(&self, waypoint: usize) -> Vec<T::Move> {
        let came_by = |waypoint: usize| self.waypoints[waypoint].came_by.as_ref();
        let legs: Vec<_> = std::iter::successors(came_by(waypoint), |leg| came_by(leg.0)).collect();
        legs.into_iter().rev().flat_map(|(_, moves)| moves).cloned().collect()
    }

    /// `None` if the open list is empty.
    fn advance(&mut self) -> Option<()> {
        match self.open.pop()?.0.2 {
            Open::Waypoint(waypoint) => self.expand(waypoint),
            Open::Way { to: Some(room), .. } if self.is_done_with(room) => {}
            Open::Way { from, way, .. } => {
                if let Some((position, moves, extra)) = self.terrain.go(self.at(from), way) {
                    let (new, room) = (self.waypoints.len(), self.terrain.room(&position));
                    let cost = self.waypoints[from].cost + 1 + extra;
                    self.waypoints.push(Waypoint { position, cost, came_by: Some((from, moves)) });
                    if extra == 0 {
                        self.expand(new);
                    } else {
                        self.open.extend(entry(self.distances, cost, Some(room), Open::Waypoint(new)));
                    }
                }
            }
        }
        Some(())
    }

    fn is_done_with(&self, room: RoomId) -> bool {
        self.visits.contains_key(&(room, self.terrain.most_visits() - 1))
    }

    fn expand(&mut self, from: usize) {
        let Waypoint { position, cost, .. } = &self.waypoints[from];
        let room = self.terrain.room(position);
        let earlier = (0..).map_while(|n| self.visits.get(&(room, n))).map(|&visit| self.at(visit));
        let visit = earlier.clone().count();
        if self.is_done_with(room) || earlier.into_iter().any(|other| self.terrain.are_alike(other, position))
        {
            return;
        }
        self.visits.insert((room, visit), from);
        self.nearest_first.extend((visit == 0).then_some(from));
        for (way, to) in self.terrain.ways_out(position).enumerate() {
            if to.is_none_or(|room| !self.is_done_with(room)) {
                self.open.extend(entry(self.distances, cost + 1, to, Open::Way { from, way, to }));
            }
        }
    }
}

/// `None` if the goal cannot be reached from the room.
fn entry(
    distances: Option<&Table<RoomId, u32>>,
    cost: u32,
    room: Option<RoomId>,
    open: Open,
) -> Option<Reverse<(u32, u32, Open)>> {
    let left = distances.zip(room).map_or(0, |(distances, room)| distances[room]);
    (left < NO_WAY).then_some(Reverse((cost + left, left, open)))
}
