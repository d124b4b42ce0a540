//! A plan as a list of *errands*: each is an action and the room to do it in. The walks between them are left out and
//! worked out afresh, so the list still makes sense when it is reordered or begun from another state.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::simulator::Simulator;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, Scene, State};
use crate::prove::task::WAIT;
use crate::world::{ItemId, Place, RoomId, Table, Verb};

/// Tables of distances are forgotten once they have this many entries between them.
const MOST_DISTANCES: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errand {
    pub action: Action,
    /// `None` is wherever the player happens to be.
    pub room: Option<RoomId>,
}

impl Simulator<'_> {
    /// Cuts moves that work from the state into errands.
    pub fn stages(
        &self,
        start: &State,
        moves: &[Action],
        budget: &mut Budget,
    ) -> Result<Vec<Stage>, Exhausted> {
        let (mut state, mut stages) = (start.clone(), Vec::new());
        let mut first = (0, start.clone());
        for (position, &action) in moves.iter().enumerate() {
            let before = state.clone();
            let _ = self.play(&mut state, action);
            let (from, to) = (self.room(&before), self.room(&state));
            let passages = &self.tables.passages;
            let is_step = passages.is_plain(&before, &state)
                && passages.out_of(from).any(|passage| (passage.action, passage.to) == (action, to));
            if !is_step || position + 1 == moves.len() {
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
    /// How many moves come before it.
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
    /// The walk, any drops that free a hand, and last the errand's action.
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
        let taken = action.phrase().item.filter(|_| action.phrase().verb == Verb::Take);
        let fetched = taken.and_then(|item| scene.outwards(item).last());
        let room = match fetched.map(|item| scene.place(item)) {
            Some(Place::Room(room)) => room,
            _ => room.unwrap_or(scene.here()),
        };
        let next_use = |item: &ItemId| {
            later.iter().position(|errand| simulator.tables.tools(errand.action).contains(item))
        };
        let worth =
            |item: &ItemId| (next_use(item).map(Reverse), simulator.tables.travel_items.contains(item));
        let run_from = |there: &State, mut moves: Vec<Action>| {
            let (after, ending) = simulator.play_freeing_a_hand(there, action, worth, &mut moves)?;
            Some(Leg { moves, room, after, ending })
        };
        // A verb phrase during which the player is moved, as by a guard, is better made at another moment.
        let may_move = matches!(action, Action::Go(_) | WAIT)
            || simulator.tables.passages.out_of(room).any(|passage| passage.action == action);
        let is_clean = |leg: &Leg| may_move || leg.ending.is_some() || simulator.room(&leg.after) == room;
        if room == scene.here()
            && let Some(leg) = run_from(state, Vec::new()).filter(is_clean)
        {
            return Some(leg);
        }
        let (mut walk, mut fallback) = (simulator.walk(state, Some(self.distances_to(room))), None);
        for visit in 0.. {
            let Some(end) = walk.nth_visit(room, visit) else { break };
            match run_from(walk.at(end), walk.moves_to(end)) {
                Some(leg) if is_clean(&leg) => return Some(leg),
                leg => fallback = fallback.or(leg),
            }
        }
        fallback
    }
}
