//! Ways from one room to another by the map alone. They are only guesses at what can be walked.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::engine::{can_leave, typed_for};
use crate::world::{Direction, Exit, RoomId, World};

type Found = Rc<[Vec<Direction>]>;

pub struct Walks<'w> {
    world: &'w World,
    walks: RefCell<FxHashMap<(RoomId, RoomId), Found>>,
}

impl<'w> Walks<'w> {
    pub fn new(world: &'w World) -> Self {
        Walks { world, walks: RefCell::default() }
    }

    /// The shortest, and the shortest with nothing in the way.
    pub fn between(&self, from: RoomId, to: RoomId) -> Found {
        let find = || {
            let is_clear = |exit: &Exit| {
                let link = &self.world.links()[exit.link];
                link.door.is_none() && link.when.is_empty() && link.hidden.is_none()
            };
            let direct = self.steps(from).filter(|(_, exit)| exit.to == to).map(|(typed, _)| vec![typed]);
            let mut walks: Vec<_> = direct
                .chain(
                    [self.shortest_walk(from, to, is_clear), self.shortest_walk(from, to, |_| true)]
                        .into_iter()
                        .flatten(),
                )
                .collect();
            walks.sort_by_key(|walk| (walk.len(), walk.clone()));
            walks.dedup();
            walks.into()
        };
        Rc::clone(self.walks.borrow_mut().entry((from, to)).or_insert_with(find))
    }

    /// For a room that puts itself in order when it is left.
    pub fn out_and_back(&self, room: RoomId) -> Option<Vec<Direction>> {
        let (typed, exit) = self.steps(room).find(|(_, exit)| exit.to != room)?;
        Some([&[typed][..], self.between(exit.to, room).first()?].concat())
    }

    fn steps(&self, room: RoomId) -> impl Iterator<Item = (Direction, &'w Exit)> + use<'w> {
        let behaviour = self.world.behaviour(room);
        let exits = self.world.exits(room).iter().filter(move |exit| can_leave(behaviour, exit.direction));
        exits.map(move |exit| (typed_for(behaviour, exit.direction), exit))
    }

    fn shortest_walk(
        &self,
        from: RoomId,
        to: RoomId,
        usable: impl Fn(&Exit) -> bool,
    ) -> Option<Vec<Direction>> {
        const MOST_ROOMS: usize = 256;
        let mut found = vec![(from, Vec::new())];
        let mut at = 0;
        while let Some((room, walk)) = found.get(at).filter(|_| at < MOST_ROOMS).cloned() {
            if room == to {
                return Some(walk);
            }
            for (typed, exit) in self.steps(room).filter(|(_, exit)| usable(exit)) {
                if found.iter().all(|&(seen, _)| seen != exit.to) {
                    found.push((exit.to, [&walk[..], &[typed]].concat()));
                }
            }
            at += 1;
        }
        None
    }
}
