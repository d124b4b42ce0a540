//! Gets the player from room to room with real moves, by whatever commands do that in this world.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use super::guide::PlannerTables;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, Refusal, Scene, State, Store, step};
use crate::prove::analysis::Burdens;
use crate::prove::task::{Kind, Task, Value};
use crate::world::{ItemId, RoomId, Table, Var, Verb, World};

/// What a walk will do to avoid a step that changes something else, or one for which something must be put down.
const DETOUR: u32 = 12;
pub const NO_WAY: u32 = 1 << 20;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Passage {
    pub to: RoomId,
    burdens: Vec<ItemId>,
    pub action: Action,
}

/// The map as the operators draw it.
pub struct Passages {
    from: Table<RoomId, Vec<Passage>>,
    from_anywhere: Vec<Passage>,
    sources: Table<RoomId, Vec<RoomId>>,
    /// The bits that a plain step leaves alone: all but the room, and what comes and goes by itself.
    steady: State,
}

impl Passages {
    pub fn new(world: &World, task: &Task, burdens: &mut Burdens) -> Passages {
        let (mut from, mut from_anywhere) = (Table::filled(Vec::new(), world.rooms().len()), Vec::new());
        let mut sources = Table::filled(Vec::new(), world.rooms().len());
        let mut passing = FxHashMap::<_, Vec<Value>>::default();
        for (id, operator) in task.operators.entries() {
            let drifts = task.destinations(Task::IDLE).map(|(room, _)| room);
            let is_own = |&(to, _): &(RoomId, _)| {
                matches!(operator.action, Action::Go(_)) || drifts.clone().all(|room| room != to)
            };
            for (to, when) in
                task.destinations(id).filter(is_own).filter(|&(to, _)| operator.room != Some(to))
            {
                let passage = Passage { to, burdens: burdens.of(task, id, when), action: operator.action };
                operator.room.map_or(&mut from_anywhere, |room| &mut from[room]).push(passage);
                sources[to].extend(operator.room);
            }
            if id == Task::IDLE || task.destinations(id).next().is_some() {
                for write in operator.writes.iter().filter(|write| !write.is_routine) {
                    let values = passing.entry(write.var).or_default();
                    values
                        .extend((values.len() < 2 && !values.contains(&write.value)).then_some(write.value));
                }
            }
        }
        for passages in world.rooms().ids().map(Some).chain([None]) {
            let passages: &mut Vec<Passage> = passages.map_or(&mut from_anywhere, |room| &mut from[room]);
            passages.sort_unstable();
            passages.dedup();
        }
        let comes_and_goes = |var: &Var| {
            passing.get(&var.id).is_some_and(|values| match task.kind(var.id) {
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

    /// Whether nothing differs but the room, and what comes and goes by itself.
    pub fn is_plain(&self, before: &State, after: &State) -> bool {
        let words = before.words().iter().zip(after.words()).zip(self.steady.words());
        words.into_iter().all(|((before, after), steady)| (before ^ after) & steady == 0)
    }

    pub fn steady_vars(&self, world: &World) -> impl Iterator<Item = Var> {
        world.vars.all.iter().copied().filter(|&var| self.steady.get(var) != var.start)
    }

    /// Without the bits that a plain step may change.
    pub fn steady_part(&self, state: &State) -> State {
        let mut part = state.clone();
        part.words_mut().iter_mut().zip(self.steady.words()).for_each(|(word, steady)| *word &= steady);
        part
    }

    /// How far each room is from this one, if every passage were open.
    pub fn distances_to(&self, goal: RoomId) -> Table<RoomId, u32> {
        let mut distances = Table::filled(NO_WAY, self.from.len());
        let (mut pending, mut by_magic) = (VecDeque::from([(goal, 0)]), NO_WAY);
        distances[goal] = 0;
        while let Some((room, distance)) = pending.pop_front() {
            if self.from_anywhere.iter().any(|passage| passage.to == room) {
                by_magic = by_magic.min(distance + 1);
            }
            for &source in &self.sources[room] {
                if distances[source] == NO_WAY {
                    distances[source] = distance + 1;
                    pending.push_back((source, distance + 1));
                }
            }
        }
        distances.iter().map(|&distance| distance.min(by_magic)).collect()
    }
}

/// Makes real moves, perhaps with some clocks stopped, and counts the work.
pub struct Simulator<'a> {
    pub world: &'a World,
    pub tables: &'a PlannerTables,
    pub stopped: &'a [Var],
    moves: Cell<usize>,
}

impl<'a> Simulator<'a> {
    pub fn new(world: &'a World, tables: &'a PlannerTables, stopped: &'a [Var]) -> Self {
        Simulator { world, tables, stopped, moves: Cell::new(0) }
    }

    pub fn play(&self, state: &mut State, action: Action) -> Result<Option<Ending>, Refusal<'a>> {
        self.count(1);
        let mut held = [0; 4];
        held.iter_mut().zip(self.stopped).for_each(|(value, &clock)| *value = state.get(clock));
        let moved = step(self.world, state, action, &mut ())?;
        held.into_iter().zip(self.stopped).for_each(|(value, &clock)| state.set(clock, value));
        Ok(moved.ending)
    }

    /// The state after a move that works and leaves the game going on.
    pub fn after(&self, state: &State, action: Action) -> Option<State> {
        let mut next = state.clone();
        matches!(self.play(&mut next, action), Ok(None)).then_some(next)
    }

    /// Counts other work as so many moves.
    pub fn count(&self, moves: usize) {
        self.moves.set(self.moves.get() + moves);
    }

    /// Charges the budget for the moves made so far.
    pub fn pay(&self, budget: &mut Budget) -> Result<(), Exhausted> {
        let cost = 12 + self.tables.task.step_cost + self.world.vars.words() / 4;
        budget.spend(1 + self.moves.take() * cost / 64)
    }

    pub fn room(&self, state: &State) -> RoomId {
        RoomId(state.get(self.world.player))
    }

    pub fn belongings<'s>(&'s self, state: &'s State) -> impl Iterator<Item = ItemId> {
        self.world.items.ids().filter(move |&item| Scene::new(self.world, state).is_held_or_worn(item))
    }
}

struct Stop {
    state: State,
    cost: u32,
    /// The stop before, what was put down there, and the step.
    came_by: Option<(usize, Vec<ItemId>, Action)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    /// A stop that has been played but not yet accepted.
    Stop(usize),
    /// A stop, and the position of one of its passages.
    Passage(usize, usize),
}

/// Searches outwards by walking, only as far as it is asked to. It keeps the best way into each room.
pub struct Walk<'a> {
    simulator: &'a Simulator<'a>,
    stops: Vec<Stop>,
    rooms: FxHashMap<RoomId, usize>,
    leads: BinaryHeap<Reverse<(u32, u32, Lead)>>,
    /// If it has one room to get to, the distances to that. Such a walk puts nothing down.
    distances: Option<&'a Table<RoomId, u32>>,
}

impl<'a> Walk<'a> {
    pub fn new(
        simulator: &'a Simulator<'a>,
        start: &State,
        distances: Option<&'a Table<RoomId, u32>>,
    ) -> Self {
        let stops = vec![Stop { state: start.clone(), cost: 0, came_by: None }];
        Walk {
            simulator,
            stops,
            rooms: FxHashMap::default(),
            leads: [Reverse((0, 0, Lead::Stop(0)))].into(),
            distances,
        }
    }

    /// The stop in this room, if the player can get there.
    pub fn reach(&mut self, room: RoomId) -> Option<usize> {
        while !self.rooms.contains_key(&room) {
            self.advance()?;
        }
        self.rooms.get(&room).copied()
    }

    /// The first stop whose state passes the test.
    pub fn nearest(&mut self, test: impl Fn(&State) -> bool) -> Option<usize> {
        let mut next = 0;
        loop {
            if let Some(found) = (next..self.stops.len()).find(|&stop| test(&self.stops[stop].state)) {
                return Some(found);
            }
            next = self.stops.len();
            self.advance()?;
        }
    }

    /// A stop in each room that the player can get to, nearest first.
    pub fn everywhere(&mut self) -> Vec<usize> {
        while self.advance().is_some() {}
        let mut stops: Vec<usize> = self.rooms.values().copied().collect();
        stops.sort_unstable_by_key(|&stop| (self.stops[stop].cost, stop));
        stops
    }

    pub fn state(&self, stop: usize) -> &State {
        &self.stops[stop].state
    }

    pub fn moves_to(&self, mut stop: usize) -> Vec<Action> {
        let mut moves = Vec::new();
        while let Some((earlier, dropped, action)) = &self.stops[stop].came_by {
            moves.push(*action);
            moves.extend(dropped.iter().rev().map(|&item| Action::on(Verb::Drop, item)));
            stop = *earlier;
        }
        moves.reverse();
        moves
    }

    fn offer(&mut self, cost: u32, room: RoomId, lead: Lead) {
        let left = self.distances.map_or(0, |distances| distances[room]);
        self.leads.extend((left < NO_WAY).then_some(Reverse((cost + left, left, lead))));
    }

    fn advance(&mut self) -> Option<()> {
        let (simulator, passages) = (self.simulator, &self.simulator.tables.passages);
        match self.leads.pop()?.0.2 {
            Lead::Stop(stop) => self.accept(stop),
            Lead::Passage(stop, position) => {
                let from = &self.stops[stop];
                let passage = passages.out_of(simulator.room(&from.state)).nth(position)?;
                if self.rooms.contains_key(&passage.to) {
                    return Some(());
                }
                let scene = Scene::new(simulator.world, &from.state);
                let dropped: Vec<ItemId> = passage
                    .burdens
                    .iter()
                    .copied()
                    .filter(|&item| self.distances.is_none() && scene.is_held_or_worn(item))
                    .collect();
                let mut state = from.state.clone();
                let mut moves =
                    dropped.iter().map(|&item| Action::on(Verb::Drop, item)).chain([passage.action]);
                if moves.all(|action| matches!(simulator.play(&mut state, action), Ok(None)))
                    && simulator.room(&state) == passage.to
                {
                    let is_plain = passages.is_plain(&from.state, &state);
                    let cost = from.cost + 1 + if is_plain { 0 } else { DETOUR * (1 + dropped.len() as u32) };
                    self.stops.push(Stop { state, cost, came_by: Some((stop, dropped, passage.action)) });
                    if is_plain {
                        self.accept(self.stops.len() - 1);
                    } else {
                        self.offer(cost, passage.to, Lead::Stop(self.stops.len() - 1));
                    }
                }
            }
        }
        Some(())
    }

    fn accept(&mut self, stop: usize) {
        let (simulator, Stop { state, cost, .. }) = (self.simulator, &self.stops[stop]);
        let (room, cost) = (simulator.room(state), *cost);
        if *self.rooms.entry(room).or_insert(stop) == stop {
            for (position, passage) in simulator.tables.passages.out_of(room).enumerate() {
                if !self.rooms.contains_key(&passage.to) {
                    self.offer(cost + 1, passage.to, Lead::Passage(stop, position));
                }
            }
        }
    }
}
