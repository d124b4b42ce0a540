//! The successor generator: the commands that are worth trying, filed by where they can work.

use rustc_hash::FxHashSet;

use crate::engine::{Action, Scene, Store, typed_for};
use crate::prove::task::Task;
use crate::world::{Id, ItemId, OperatorId, RoomId, Verb, World};

#[derive(Clone)]
pub struct Successors {
    /// By the person ordered or else the first item, so that all of its commands can be skipped when it is out of reach.
    anywhere: Vec<(Option<ItemId>, Vec<Action>)>,
    /// The commands of room n are `local[starts[n]..starts[n + 1]]`, with walks last.
    local: Vec<Action>,
    starts: Vec<u32>,
}

impl Successors {
    pub fn new(world: &World, task: &Task, is_wanted: impl Fn(OperatorId) -> bool) -> Successors {
        let wanted =
            || task.operators.entries().filter(|&(id, _)| is_wanted(id)).map(|(_, operator)| operator);
        let needed = |action: &Action| world.actor(action.phrase().verb).or(action.phrase().item);
        // `wait` sorts first, so it is what a route uses to pass time.
        let order = |action: &Action| {
            (matches!(action, Action::Go(_)), needed(action), action.phrase().verb != Verb::Wait, *action)
        };
        let mut general: Vec<Action> =
            wanted().filter(|one| one.room.is_none()).map(|one| one.action).collect();
        general.dedup();
        general.sort_by_cached_key(order);
        general.dedup();
        let is_general: FxHashSet<Action> = general.iter().copied().collect();
        let mut local: Vec<(RoomId, Action)> = wanted()
            .filter_map(|one| Some((one.room?, one.action)))
            .filter(|(_, action)| !is_general.contains(action))
            .collect();
        local.sort_by_cached_key(|(room, action)| (*room, order(action)));
        local.dedup();
        let starts =
            (0..=world.rooms().len()).map(|room| local.partition_point(|(own, _)| own.index() < room) as u32);
        let groups = general.chunk_by(|a, b| needed(a) == needed(b));
        Successors {
            anywhere: groups.map(|group| (needed(&group[0]), group.to_vec())).collect(),
            starts: starts.collect(),
            local: local.into_iter().map(|(_, action)| action).collect(),
        }
    }

    /// Every exit, in a world where there is nothing else to do.
    pub fn of_maze(world: &World) -> Successors {
        let (mut local, mut starts) = (Vec::new(), vec![0]);
        for room in world.rooms().iter() {
            let first = local.len();
            local.extend(room.exits.iter().map(|exit| Action::Go(typed_for(room.behaviour, exit.direction))));
            local[first..].sort_unstable();
            starts.push(local.len() as u32);
        }
        Successors { anywhere: Vec::new(), local, starts }
    }

    pub fn anywhere(&self) -> &[(Option<ItemId>, Vec<Action>)] {
        &self.anywhere
    }

    #[inline]
    pub fn only_in(&self, room: RoomId) -> &[Action] {
        &self.local[self.starts[room.index()] as usize..self.starts[room.index() + 1] as usize]
    }

    pub fn bytes(&self) -> usize {
        let general: usize = self.anywhere.iter().map(|(_, actions)| 1 + actions.len()).sum();
        (general + self.local.len()) * size_of::<Action>() + self.starts.len() * 4
    }

    /// Calls `visit` with each command that might work here.
    #[inline]
    pub fn each(&self, scene: Scene<impl Store>, mut visit: impl FnMut(Action)) {
        for (item, actions) in &self.anywhere {
            if item.is_none_or(|item| scene.reaches(item)) {
                actions.iter().copied().for_each(&mut visit);
            }
        }
        self.only_in(scene.here()).iter().copied().for_each(visit);
    }
}
