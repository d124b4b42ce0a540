//! Makes real moves for the planner: single ones, walks, and the drops that free a hand.

use std::cell::Cell;

use super::guide::PlannerTables;
use super::passages::Passage;
use super::walking::{Terrain, Walk};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, Refusal, Scene, State, Store, step};
use crate::prove::task::WAIT;
use crate::world::{ItemId, Place, RoomId, Table, Var, Verb, World};

/// How many steps a walk will add to avoid one that changes a steady variable, or for which something must be put down.
const DETOUR: u32 = 12;

/// At how many different moments a walk may come to one room, while something changes by itself: if it has
/// no one goal, and if it has.
const MOST_VISITS: [usize; 2] = [3, 12];

/// Makes real moves, perhaps with some clocks stopped, and counts the work.
pub struct Simulator<'a> {
    pub world: &'a World,
    pub tables: &'a PlannerTables,
    pub stopped: &'a [Var],
    /// Whether its walks wait for a way to clear, which takes more work.
    is_patient: bool,
    moves: Cell<usize>,
}

impl<'a> Simulator<'a> {
    pub fn new(world: &'a World, tables: &'a PlannerTables, stopped: &'a [Var]) -> Self {
        Simulator { world, tables, stopped, is_patient: false, moves: Cell::new(0) }
    }

    pub fn patient(world: &'a World, tables: &'a PlannerTables, stopped: &'a Option<Var>) -> Self {
        Simulator { is_patient: true, ..Simulator::new(world, tables, stopped.as_slice()) }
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

    pub fn loses_by_waiting(&self, state: &State, moves: usize) -> bool {
        let mut state = state.clone();
        (0..moves).find_map(|_| self.play(&mut state, WAIT).ok().flatten()) == Some(Ending::Lost)
    }

    /// The waits that win from this state, if no more than so many do, and the state that they lead to.
    pub fn win_by_waiting(&self, state: &State, most: usize) -> Option<(Vec<Action>, State)> {
        let mut state = state.clone();
        for waits in 1..=most {
            let before = state.clone();
            match self.play(&mut state, WAIT).ok()? {
                Some(Ending::Won) => return Some((vec![WAIT; waits], state)),
                None if state != before => {}
                _ => break,
            }
        }
        None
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

    /// The state before each of the moves. A move that is refused changes nothing.
    pub fn states_before(&self, start: &State, moves: &[Action]) -> Vec<State> {
        let mut state = start.clone();
        let play = |&action: &Action| {
            let before = state.clone();
            let _ = self.play(&mut state, action);
            before
        };
        moves.iter().map(play).collect()
    }

    /// Makes the move, first putting down the things of least worth if the hands are too full for it. Adds all that it
    /// does to `moves`. `None` if the move is refused or loses.
    pub fn play_freeing_a_hand<W: Ord>(
        &self,
        state: &State,
        action: Action,
        worth: impl Fn(&ItemId) -> W,
        moves: &mut Vec<Action>,
    ) -> Option<(State, Option<Ending>)> {
        let mut state = state.clone();
        let played = self.play(&mut state, action);
        if !matches!(played, Err(Refusal::HandsFull)) {
            moves.push(action);
            return Some((state, played.ok().filter(|&ending| ending != Some(Ending::Lost))?));
        }
        let scene = Scene::new(self.world, &state);
        let mut held: Vec<_> =
            self.belongings(&state).filter(|&item| scene.is_at(item, Place::Held)).collect();
        held.sort_by_cached_key(worth);
        for item in held {
            let drop = Action::on(Verb::Drop, item);
            let is_retrievable = |lighter: &State| Scene::new(self.world, lighter).reaches(item);
            let Some(mut lighter) = self.after(&state, drop).filter(is_retrievable) else { continue };
            match self.play(&mut lighter, action) {
                Ok(None) => {
                    moves.extend([drop, action]);
                    return Some((lighter, None));
                }
                Err(Refusal::HandsFull) => {
                    moves.push(drop);
                    state = lighter;
                }
                Ok(Some(_)) | Err(_) => {}
            }
        }
        None
    }

    /// Puts down those of the items that the player has. `None` if a drop is refused or ends the game.
    pub fn put_down(&self, state: &mut State, items: &[ItemId]) -> Option<Vec<Action>> {
        let held = items.iter().filter(|&&item| Scene::new(self.world, state).is_held_or_worn(item));
        let drops: Vec<Action> = held.map(|&item| Action::on(Verb::Drop, item)).collect();
        drops.iter().all(|&drop| matches!(self.play(state, drop), Ok(None))).then_some(drops)
    }

    /// A walk that is given the distances to a goal puts nothing down on the way.
    pub fn walk(&'a self, start: &State, distances: Option<&'a Table<RoomId, u32>>) -> RealWalk<'a> {
        let is_timed = self.is_patient
            && self.after(start, WAIT).is_none_or(|later| !self.tables.are_alike(start, &later));
        let most_visits = if is_timed { MOST_VISITS[usize::from(distances.is_some())] } else { 1 };
        Walk::new(
            RealMoves { simulator: self, may_drop: distances.is_none(), most_visits },
            start.clone(),
            distances,
        )
    }
}

pub type RealWalk<'a> = Walk<'a, RealMoves<'a>>;

pub struct RealMoves<'a> {
    simulator: &'a Simulator<'a>,
    may_drop: bool,
    most_visits: usize,
}

impl Terrain for RealMoves<'_> {
    type Position = State;
    type Move = Action;

    fn room(&self, state: &State) -> RoomId {
        self.simulator.room(state)
    }

    fn ways_out(&self, state: &State) -> impl Iterator<Item = Option<RoomId>> {
        let passages = self.simulator.tables.passages.out_of(self.room(state));
        // The last way is to wait.
        passages.map(|passage| passage.to).chain([self.room(state)]).map(Some)
    }

    fn go(&self, from: &State, way: usize) -> Option<(State, Vec<Action>, u32)> {
        let (passages, mut state) = (&self.simulator.tables.passages, from.clone());
        let wait = Passage { to: self.room(from), forbidden: Vec::new(), action: WAIT };
        let passage = passages.out_of(wait.to).nth(way).unwrap_or(&wait);
        let mut moves =
            self.simulator.put_down(&mut state, if self.may_drop { &passage.forbidden } else { &[] })?;
        moves.push(passage.action);
        let arrives = matches!(self.simulator.play(&mut state, passage.action), Ok(None))
            && self.room(&state) == passage.to;
        let extra = if passages.is_plain(from, &state) { 0 } else { DETOUR * moves.len() as u32 };
        arrives.then_some((state, moves, extra))
    }

    fn most_visits(&self) -> usize {
        self.most_visits
    }

    fn are_alike(&self, one: &State, other: &State) -> bool {
        self.simulator.tables.are_alike(one, other)
    }
}
