//! Safe moves within a component: *tidying* a state up to its home, and *staging* the state that a departure needs.

use rustc_hash::FxHashSet;

use super::answers::{Answer, admits};
use super::safety::{Judgement, Safety};
use super::state_set::{Change, ReducedWorld, changed, owner};
use super::symbolic::Symbolic;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State, Store, travel};
use crate::prove::analysis::{Move, Phase};
use crate::prove::search::{Model, Terrain, Walk};
use crate::world::{Direction, ItemId, Place, RoomId, Setting, Var, Verb};

pub struct Stager<'a> {
    model: &'a Model<'a>,
    safety: &'a Safety<'a>,
    pub state: State,
    pub moves: Vec<Move>,
}

#[derive(Clone)]
struct SafeStep {
    made: Move,
    changes: Vec<Change>,
    /// The moves that take it back, if it is reversible.
    back: Option<Vec<Move>>,
}

impl<'a> Stager<'a> {
    pub fn new(model: &'a Model<'a>, safety: &'a Safety<'a>, state: State) -> Self {
        Stager { model, safety, state, moves: Vec::new() }
    }

    fn view(&self) -> ReducedWorld<'a> {
        self.safety.view(self.model)
    }

    /// The move, in the first of the phases in which it is safe.
    fn step_in(&self, state: &State, action: Action, phases: &[Phase]) -> Option<SafeStep> {
        for &phase in phases {
            let (mut store, mut changes) = (Symbolic::of_state(self.view(), state, phase), Vec::new());
            let judgement = self.safety.judge(&mut store, action, &mut changes);
            let made = Move { action, phase: store.has_read_phase.get().then_some(phase) };
            match judgement {
                Judgement::Reversible(back) => return Some(SafeStep { made, changes, back: Some(back) }),
                Judgement::LeadsToAWin => return Some(SafeStep { made, changes, back: None }),
                _ => made.phase?,
            };
        }
        None
    }

    fn step(&self, state: &State, action: Action) -> Option<SafeStep> {
        self.step_in(state, action, self.safety.periodic.cycle())
    }

    /// Reversible, and so is each move that takes it back. Then the states before and after have the same component.
    fn two_way_step(&self, state: &State, action: Action) -> Option<SafeStep> {
        let step = self.step(state, action)?;
        let mut state = changed(state, &step.changes);
        for back in step.back.as_ref()? {
            let phase = back.phase.unwrap_or(self.safety.periodic.cycle()[0]);
            let undoing = self.step_in(&state, back.action, &[phase]).filter(|step| step.back.is_some())?;
            state = changed(&state, &undoing.changes);
        }
        Some(step)
    }

    fn perform(&mut self, steps: Vec<SafeStep>) {
        for SafeStep { made, changes, .. } in steps {
            changes.into_iter().for_each(|(var, value)| self.state.set(var, value));
            self.moves.push(made);
        }
    }

    /// Puts junk down, does every *chore* (picking up, opening, lighting) and goes to the first room. Gives the rooms
    /// that can be walked to.
    pub fn tidy(&mut self, budget: &mut Budget) -> Result<Vec<RoomId>, Exhausted> {
        let (world, mut seen) = (self.model.world, FxHashSet::default());
        for &junk in &self.model.relevance.junk {
            let scene = Scene::new(world, &self.state);
            if scene.is_at(junk, Place::Held) {
                self.state.put(world, junk, Place::Room(scene.here()));
                self.moves.push(Move { action: Action::on(Verb::Drop, junk), phase: None });
            }
        }
        loop {
            let mut rooms = Vec::new();
            let chores = self.walk_and_act(&self.state, StepKind::TwoWay, budget, |state, _| {
                let scene = Scene::new(world, state);
                rooms.push(scene.here());
                let mut chores = self.commands(state).into_iter().filter(|&action| is_chore(scene, action));
                Ok(chores.find_map(|action| self.two_way_step(state, action)).map(|chore| vec![chore]))
            })?;
            if let Some(chores) = chores {
                self.perform(chores);
                // Where rules react to them, one chore can undo another for ever.
                if seen.insert(self.state.clone()) && seen.len() < 8 * world.vars.all.len() {
                    continue;
                }
                return Ok(Vec::new());
            }
            if let Some(&first) = rooms.iter().min() {
                let walk = self.walk_to(&self.state, first, StepKind::TwoWay, budget)?;
                self.perform(walk.unwrap_or_default());
            }
            return Ok(rooms);
        }
    }

    fn commands(&self, state: &State) -> Vec<Action> {
        let mut actions = Vec::new();
        self.model.successors.each(Scene::new(self.model.world, state), |action| actions.push(action));
        actions
    }

    /// Walks to the nearest room in which `act` finds something to do. Gives the walk, and then those steps.
    fn walk_and_act(
        &self,
        start: &State,
        steps: StepKind,
        budget: &mut Budget,
        mut act: impl FnMut(&State, &mut Budget) -> Result<Option<Vec<SafeStep>>, Exhausted>,
    ) -> Result<Option<Vec<SafeStep>>, Exhausted> {
        let terrain = SafeMoves { stager: self, start, steps };
        let (mut walk, mut visited) =
            (Walk::new(terrain, Scene::new(self.model.world, start).here(), None), 0);
        while let Some(waypoint) = walk.nth_nearest(visited) {
            budget.spend(2 + self.model.expansion_cost())?;
            if let Some(phrases) = act(&terrain.state_in(*walk.at(waypoint)), budget)? {
                return Ok(Some([walk.moves_to(waypoint), phrases].concat()));
            }
            visited += 1;
        }
        Ok(None)
    }

    fn walk_to(
        &self,
        from: &State,
        room: RoomId,
        steps: StepKind,
        budget: &mut Budget,
    ) -> Result<Option<Vec<SafeStep>>, Exhausted> {
        let player = self.model.world.player;
        self.walk_and_act(from, steps, budget, |state, _| Ok(state.is(player, room.0).then(Vec::new)))
    }

    /// Tries to make the answers true and to stand in the room. It may fall short: what counts is where the moves
    /// that it made really lead.
    pub fn stage(
        &mut self,
        answers: &[Answer],
        room: RoomId,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let world = self.model.world;
        let mut vars: Vec<Var> =
            answers.iter().map(|answer| answer.var).filter(|&var| world.vars.stores(var)).collect();
        vars.sort_by_key(|var| var.id);
        vars.dedup();
        let fits = |state: &State, var: Var| admits(answers, var, state.get(var));
        vars.retain(|&var| !fits(&self.state, var));
        for var in vars {
            if !fits(&self.state, var) {
                self.achieve(owner(world, var), room, |state| fits(state, var), budget)?;
            }
        }
        let walk = self.walk_to(&self.state, room, StepKind::Any, budget)?;
        Ok(walk.map(|walk| self.perform(walk)).is_some())
    }

    /// Looks for a safe verb phrase, in any room, after which the player can still get to `room`.
    fn achieve(
        &mut self,
        item: Option<ItemId>,
        room: RoomId,
        is_done: impl Fn(&State) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let is_wanted =
            |action: &Action| matches!(action, Action::Do(phrase) if item.is_none() || phrase.item == item);
        let found = self.walk_and_act(&self.state, StepKind::Any, budget, |state, budget| {
            for phrase in self
                .commands(state)
                .into_iter()
                .filter(is_wanted)
                .filter_map(|action| self.step(state, action))
            {
                budget.spend(2)?;
                let after = changed(state, &phrase.changes);
                if is_done(&after) && self.walk_to(&after, room, StepKind::Any, budget)?.is_some() {
                    return Ok(Some(vec![phrase]));
                }
            }
            Ok(None)
        })?;
        self.perform(found.unwrap_or_default());
        Ok(())
    }
}

/// Which safe steps a walk may take.
#[derive(Clone, Copy)]
enum StepKind {
    Any,
    TwoWay,
}

/// Walks by safe steps that change nothing but the room, so a room is all that a waypoint needs to keep.
#[derive(Clone, Copy)]
struct SafeMoves<'a> {
    stager: &'a Stager<'a>,
    start: &'a State,
    steps: StepKind,
}

impl SafeMoves<'_> {
    fn state_in(&self, room: RoomId) -> State {
        changed(self.start, &[(self.stager.model.world.player, room.0)])
    }

    fn directions(&self, room: RoomId) -> impl Iterator<Item = Direction> {
        let actions = self.stager.model.successors.only_in(room).iter();
        actions.filter_map(|&action| if let Action::Go(typed) = action { Some(typed) } else { None })
    }
}

impl Terrain for SafeMoves<'_> {
    type Position = RoomId;
    type Move = SafeStep;

    fn room(&self, room: &RoomId) -> RoomId {
        *room
    }

    fn ways_out(&self, &room: &RoomId) -> impl Iterator<Item = Option<RoomId>> {
        let (world, state) = (self.stager.model.world, self.state_in(room));
        self.directions(room).map(move |typed| {
            Some(Scene::new(world, &state).way_out(travel(world.behaviour(room), typed)?)?.0)
        })
    }

    fn go(&self, &room: &RoomId, way: usize) -> Option<(RoomId, Vec<SafeStep>, u32)> {
        let (state, action) = (&self.state_in(room), Action::Go(self.directions(room).nth(way)?));
        let step = match self.steps {
            StepKind::Any => self.stager.step(state, action),
            StepKind::TwoWay => self.stager.two_way_step(state, action),
        }?;
        let [(var, to)] = step.changes[..] else { return None };
        (var == self.stager.model.world.player).then(|| (RoomId(to), vec![step], 0))
    }
}

/// Whether tidying makes this move.
fn is_chore(scene: Scene<State>, action: Action) -> bool {
    let (phrase, Some(item)) = (action.phrase(), action.phrase().item) else { return false };
    match phrase.verb {
        Verb::Take => scene.world.items[item].is_portable() && !scene.is_held_or_worn(item),
        Verb::Wear => scene.is_at(item, Place::Held),
        Verb::Open => scene.is_set(item, Setting::Closed),
        Verb::Unlock => {
            scene.is_set(item, Setting::Locked) && phrase.second.is_some_and(|key| scene.is_held_or_worn(key))
        }
        Verb::Light => scene.is_set(item, Setting::Off),
        _ => false,
    }
}
