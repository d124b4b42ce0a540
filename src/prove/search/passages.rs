//! The map as the task's operators draw it: every command that can take the player to another room.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::walking::NO_WAY;
use crate::engine::{Action, State};
use crate::prove::analysis::ForbiddenItems;
use crate::prove::task::{Kind, Task, Value};
use crate::world::{ItemId, RoomId, Table, Var, World};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Passage {
    pub to: RoomId,
    /// What must be put down first.
    pub forbidden: Vec<ItemId>,
    pub action: Action,
}

pub struct Passages {
    from: Table<RoomId, Vec<Passage>>,
    from_anywhere: Vec<Passage>,
    sources: Table<RoomId, Vec<RoomId>>,
    /// A mask of the *steady* variables: all but the room, and what comes and goes by itself as the player walks.
    steady: State,
}

impl Passages {
    pub fn new(world: &World, task: &Task, forbidden: &mut ForbiddenItems) -> Passages {
        let (mut from, mut from_anywhere) = (Table::filled(Vec::new(), world.rooms().len()), Vec::new());
        let mut sources = Table::filled(Vec::new(), world.rooms().len());
        let mut written_in_passing = FxHashMap::<_, Vec<Value>>::default();
        for (id, operator) in task.operators.entries() {
            let drifts = task.destinations(Task::IDLE).map(|(room, _)| room);
            let is_own = |&(to, _): &(RoomId, _)| {
                matches!(operator.action, Action::Go(_)) || drifts.clone().all(|room| room != to)
            };
            for (to, when) in
                task.destinations(id).filter(is_own).filter(|&(to, _)| operator.room != Some(to))
            {
                let passage =
                    Passage { to, forbidden: forbidden.of(task, id, when), action: operator.action };
                operator.room.map_or(&mut from_anywhere, |room| &mut from[room]).push(passage);
                sources[to].extend(operator.room);
            }
            if id == Task::IDLE || task.destinations(id).next().is_some() {
                for write in operator.writes.iter().filter(|write| !write.is_routine) {
                    let values = written_in_passing.entry(write.var).or_default();
                    if values.len() < 2 && !values.contains(&write.value) {
                        values.push(write.value);
                    }
                }
            }
        }
        for passages in from.iter_mut().chain([&mut from_anywhere]) {
            passages.sort_unstable();
            passages.dedup();
        }
        let comes_and_goes = |var: &Var| {
            written_in_passing.get(&var.id).is_some_and(|values| match task.kind(var.id) {
                Kind::Player => true,
                Kind::Counter { .. } => {
                    task.operators[Task::IDLE].writes.iter().any(|write| write.var == var.id)
                        || values.len() > 1
                }
                Kind::Bit | Kind::Lid => values.len() > 1,
                Kind::Place(item) => values.len() > 1 && !world.items[item].is_portable(),
            })
        };
        let steady = State::mask(world, world.vars.all.iter().copied().filter(|var| !comes_and_goes(var)));
        Passages { from, from_anywhere, sources, steady }
    }

    pub fn out_of(&self, room: RoomId) -> impl Iterator<Item = &Passage> {
        self.from[room].iter().chain(&self.from_anywhere)
    }

    /// Whether no steady variable differs.
    pub fn is_plain(&self, before: &State, after: &State) -> bool {
        let words = before.words().iter().zip(after.words()).zip(self.steady.words());
        words.into_iter().all(|((before, after), steady)| (before ^ after) & steady == 0)
    }

    /// The state with all but its steady variables cleared.
    pub fn steady_part(&self, state: &State) -> State {
        let mut part = state.clone();
        part.words_mut().iter_mut().zip(self.steady.words()).for_each(|(word, steady)| *word &= steady);
        part
    }

    /// How far each room is from this one, if every passage were open.
    pub fn distances_to(&self, goal: RoomId) -> Table<RoomId, u32> {
        let mut distances = Table::filled(NO_WAY, self.from.len());
        let (mut pending, mut from_anywhere) = (VecDeque::from([(goal, 0)]), NO_WAY);
        distances[goal] = 0;
        while let Some((room, distance)) = pending.pop_front() {
            if self.from_anywhere.iter().any(|passage| passage.to == room) {
                from_anywhere = from_anywhere.min(distance + 1);
            }
            for &source in &self.sources[room] {
                if distances[source] == NO_WAY {
                    distances[source] = distance + 1;
                    pending.push_back((source, distance + 1));
                }
            }
        }
        distances.iter().map(|&distance| distance.min(from_anywhere)).collect()
    }
}
