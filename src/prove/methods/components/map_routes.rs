//! Routes from one room to another by the map alone. They are only guesses at what can be walked.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::engine::{can_leave, typed_for};
use crate::prove::search::{Terrain, Walk};
use crate::world::{Direction, RoomId, World};

/// The direction to type for each step, and the room that it leads to.
type Route = Vec<(Direction, RoomId)>;

pub struct MapRoutes<'w> {
    world: &'w World,
    known: RefCell<FxHashMap<[RoomId; 2], Rc<[Route]>>>,
}

impl<'w> MapRoutes<'w> {
    pub fn new(world: &'w World) -> Self {
        MapRoutes { world, known: RefCell::default() }
    }

    /// Each single step, the shortest route, and the shortest with nothing in the way; shortest first.
    pub fn between(&self, from: RoomId, to: RoomId) -> Rc<[Route]> {
        const MOST_ROOMS: usize = 256;
        let map = |avoids_obstacles| Map { world: self.world, avoids_obstacles };
        let shortest = |avoids_obstacles| {
            let mut walk = Walk::new(map(avoids_obstacles), from, None);
            let end = (0..MOST_ROOMS).find_map(|n| walk.nth_nearest(n).filter(|&end| *walk.at(end) == to))?;
            Some(walk.moves_to(end))
        };
        let find = || {
            let direct = map(false).steps(from).filter(|step| step.1 == to).map(|step| vec![step]);
            let mut routes: Vec<Route> = direct.chain(shortest(true)).chain(shortest(false)).collect();
            routes.sort_by_key(|route| (route.len(), route.clone()));
            routes.dedup();
            routes.into()
        };
        Rc::clone(self.known.borrow_mut().entry([from, to]).or_insert_with(find))
    }

    /// For a room that puts itself in order when it is left.
    pub fn out_and_back(&self, room: RoomId) -> Option<Route> {
        let out =
            Map { world: self.world, avoids_obstacles: false }.steps(room).find(|step| step.1 != room)?;
        Some([&[out][..], self.between(out.1, room).first()?].concat())
    }
}

#[derive(Clone, Copy)]
struct Map<'w> {
    world: &'w World,
    /// Whether to leave out the links that have a door or a condition.
    avoids_obstacles: bool,
}

impl Map<'_> {
    fn steps(self, room: RoomId) -> impl Iterator<Item = (Direction, RoomId)> {
        let behaviour = self.world.behaviour(room);
        let exits = self.world.exits(room).iter().filter(move |exit| {
            let link = &self.world.links()[exit.link];
            let is_clear = link.door.is_none() && link.when.is_empty() && link.hidden.is_none();
            can_leave(behaviour, exit.direction) && (is_clear || !self.avoids_obstacles)
        });
        exits.map(move |exit| (typed_for(behaviour, exit.direction), exit.to))
    }
}

impl Terrain for Map<'_> {
    type Position = RoomId;
    type Move = (Direction, RoomId);

    fn room(&self, room: &RoomId) -> RoomId {
        *room
    }

    fn ways_out(&self, room: &RoomId) -> impl Iterator<Item = Option<RoomId>> {
        self.steps(*room).map(|(_, to)| Some(to))
    }

    fn go(&self, room: &RoomId, way: usize) -> Option<(RoomId, Vec<Self::Move>, u32)> {
        self.steps(*room).nth(way).map(|step| (step.1, vec![step], 0))
    }
}
