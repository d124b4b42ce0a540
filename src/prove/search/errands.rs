//! A plan as errands: the moves that are more than walking. The walks between them are worked out afresh.

use rustc_hash::FxHashMap;

use super::walking::{Simulator, Walk};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, Refusal, Scene, State};
use crate::world::{ItemId, Place, RoomId, Table, Verb};

/// What counts as one errand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// A deed, with the walk that leads to it.
    Deeds,
    Moves,
}

/// Tables of distances are forgotten once they have this many entries between them.
const MOST_DISTANCES: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errand {
    pub action: Action,
    /// `None` is wherever the player happens to be.
    pub room: Option<RoomId>,
}

impl Simulator<'_> {
    /// Puts down the things of least worth until the action works, and does it. Gives the drops, and the state after it.
    pub fn free_a_hand<W: Ord>(
        &self,
        state: &State,
        action: Action,
        worth: impl Fn(&ItemId) -> W,
    ) -> Option<(Vec<Action>, State)> {
        let scene = Scene::new(self.world, state);
        let mut held: Vec<ItemId> =
            self.belongings(state).filter(|&item| scene.is_at(item, Place::Held)).collect();
        held.sort_by_cached_key(worth);
        let (mut drops, mut state) = (Vec::new(), state.clone());
        for item in held {
            let drop = Action::on(Verb::Drop, item);
            let Some(mut lighter) =
                self.after(&state, drop).filter(|lighter| Scene::new(self.world, lighter).reaches(item))
            else {
                continue;
            };
            drops.push(drop);
            match self.play(&mut lighter, action) {
                Ok(None) => return Some((drops, lighter)),
                Err(Refusal::HandsFull) => state = lighter,
                Ok(Some(_)) | Err(_) => _ = drops.pop(),
            }
        }
        None
    }

    /// Cuts moves that work from the state into errands.
    pub fn stages(
        &self,
        start: &State,
        moves: &[Action],
        grain: Grain,
        budget: &mut Budget,
    ) -> Result<Vec<Stage>, Exhausted> {
        let (mut state, mut stages) = (start.clone(), Vec::new());
        let mut first = (0, start.clone());
        for (position, &action) in moves.iter().enumerate() {
            let before = state.clone();
            let _ = self.play(&mut state, action);
            let (from, to) = (self.room(&before), self.room(&state));
            let is_step = self.tables.passages.is_plain(&before, &state)
                && self
                    .tables
                    .passages
                    .out_of(from)
                    .any(|passage| (passage.action, passage.to) == (action, to));
            if grain == Grain::Moves || !is_step || position + 1 == moves.len() {
                let (moves, state) = std::mem::replace(&mut first, (position + 1, state.clone()));
                stages.push(Stage { moves, state, errand: Errand { action, room: Some(from) } });
            }
            budget.hold(stages.len() * size_of_val(state.words()) * 2)?;
            self.pay(budget)?;
        }
        Ok(stages)
    }
}

/// A point in a plan at which an errand begins.
pub struct Stage {
    /// How many have been made.
    pub moves: usize,
    pub state: State,
    pub errand: Errand,
}

/// Runs errands.
pub struct Runner<'a> {
    pub simulator: &'a Simulator<'a>,
    distances: FxHashMap<RoomId, Table<RoomId, u32>>,
}

/// An errand that has been run.
pub struct Leg {
    /// The last is the errand's own.
    pub moves: Vec<Action>,
    pub room: RoomId,
    pub after: State,
    pub ending: Option<Ending>,
}

impl<'a> Runner<'a> {
    pub fn new(simulator: &'a Simulator<'a>) -> Self {
        Runner { simulator, distances: FxHashMap::default() }
    }

    pub fn distances_to(&mut self, room: RoomId) -> &Table<RoomId, u32> {
        let simulator = self.simulator;
        if self.distances.len() * simulator.world.rooms().len() > MOST_DISTANCES {
            self.distances.clear();
        }
        self.distances.entry(room).or_insert_with(|| {
            simulator.count(simulator.world.rooms().len() / 16);
            simulator.tables.passages.distances_to(room)
        })
    }

    /// Runs the first of the errands. The others say what must not be put down to make room.
    pub fn run(&mut self, state: &State, errands: &[Errand]) -> Option<Leg> {
        let (simulator, (&Errand { action, room }, later)) = (self.simulator, errands.split_first()?);
        let scene = Scene::new(simulator.world, state);
        // A thing is fetched from wherever it has got to.
        let fetched = action
            .deed()
            .item
            .filter(|_| action.deed().verb == Verb::Take)
            .and_then(|item| scene.outwards(item).last());
        let room = match fetched.map(|item| scene.place(item)) {
            Some(Place::Room(room)) => room,
            _ => room.unwrap_or(scene.here()),
        };
        let (mut moves, mut after) = (Vec::new(), state.clone());
        if room != scene.here() {
            let mut walk = Walk::new(simulator, state, Some(self.distances_to(room)));
            let stop = walk.reach(room)?;
            (moves, after) = (walk.moves_to(stop), walk.state(stop).clone());
        }
        let ending = match simulator.play(&mut after, action) {
            Err(Refusal::HandsFull) => {
                let next_use = |item: &ItemId| {
                    later.iter().position(|errand| simulator.tables.tools(errand.action).contains(item))
                };
                let worth = |item: &ItemId| {
                    (next_use(item).map(std::cmp::Reverse), simulator.tables.passes.contains(item))
                };
                let (drops, freed) = simulator.free_a_hand(&after, action, worth)?;
                moves.extend(drops);
                after = freed;
                None
            }
            played => played.ok().filter(|&ending| ending != Some(Ending::Lost))?,
        };
        moves.push(action);
        Some(Leg { moves, room, after, ending })
    }
}
