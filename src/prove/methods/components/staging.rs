//! Real moves within a component: tidying up to its home, and setting the scene for a departure.

use rustc_hash::FxHashSet;

use super::answers::Answer;
use super::safety::{Judgement, Safety};
use super::symbolic::{Change, Symbolic, View, load};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State, Store, travel};
use crate::prove::analysis::{Move, Phase};
use crate::prove::search::Model;
use crate::world::{ItemId, Place, RoomId, Setting, Var, Verb};

pub struct WitnessBuilder<'a> {
    model: &'a Model<'a>,
    safety: &'a Safety<'a>,
    pub state: State,
    pub moves: Vec<Move>,
}

/// A safe move.
#[derive(Clone)]
struct Step {
    made: Move,
    changes: Vec<Change>,
    /// If it is reversible.
    back: Option<Vec<Move>>,
}

impl Step {
    fn applied_to(&self, state: &State) -> State {
        let mut after = state.clone();
        self.changes.iter().for_each(|&(var, value)| after.set(var, value));
        after
    }
}

impl<'a> WitnessBuilder<'a> {
    pub fn new(model: &'a Model<'a>, safety: &'a Safety<'a>, state: State) -> Self {
        WitnessBuilder { model, safety, state, moves: Vec::new() }
    }

    pub fn view(&self) -> View<'a> {
        View { world: self.model.world, relevance: &self.model.relevance, periodic: &self.safety.periodic }
    }

    /// The move, in the first of the phases in which it is safe.
    fn step_in(&self, state: &State, action: Action, phases: &[Phase]) -> Option<Step> {
        for &phase in phases {
            let (mut store, mut changes) = (Symbolic::of_state(self.view(), state, phase), Vec::new());
            let judgement = self.safety.judge(&mut store, action, &mut changes);
            let made = Move { action, phase: store.has_read_phase.get().then_some(phase) };
            match judgement {
                Judgement::Reversible(back) => return Some(Step { made, changes, back: Some(back) }),
                Judgement::Progress => return Some(Step { made, changes, back: None }),
                _ => made.phase?,
            };
        }
        None
    }

    fn step(&self, state: &State, action: Action) -> Option<Step> {
        self.step_in(state, action, self.safety.periodic.cycle())
    }

    /// Reversible, and so is each move that takes it back. Then the states before and after have the same component.
    fn two_way_step(&self, state: &State, action: Action) -> Option<Step> {
        let step = self.step(state, action)?;
        let mut state = step.applied_to(state);
        for back in step.back.as_ref()? {
            let phase = back.phase.unwrap_or(self.safety.periodic.cycle()[0]);
            state = self
                .step_in(&state, back.action, &[phase])
                .filter(|step| step.back.is_some())?
                .applied_to(&state);
        }
        Some(step)
    }

    fn perform(&mut self, steps: impl IntoIterator<Item = Step>) {
        for Step { made, changes, .. } in steps {
            changes.into_iter().for_each(|(var, value)| self.state.set(var, value));
            self.moves.push(made);
        }
    }

    /// Puts junk down, picks all else up, opens and lights everything, and goes to the first room. Gives the rooms in reach.
    pub fn tidy(&mut self, budget: &mut Budget) -> Result<Vec<RoomId>, Exhausted> {
        let (world, mut seen) = (self.model.world, FxHashSet::default());
        for &junk in &self.model.relevance.junk {
            let scene = Scene::new(world, &self.state);
            if scene.is_at(junk, Place::Held) {
                let changes = vec![(world.items[junk].place, Place::Room(scene.here()).code())];
                self.perform([Step {
                    made: Move { action: Action::on(Verb::Drop, junk), phase: None },
                    changes,
                    back: None,
                }]);
            }
        }
        loop {
            let mut rooms = Vec::new();
            let two_way = |state: &State, action| self.two_way_step(state, action);
            let found = self.walk_until(&self.state, two_way, budget, |state, _| {
                let scene = Scene::new(world, state);
                rooms.push(scene.here());
                let mut chores = self.commands(state).into_iter().filter(|&action| is_chore(scene, action));
                Ok(chores
                    .find_map(|action| two_way(state, action))
                    .map(|chore| vec![chore])
                    .or_else(|| self.swap_for_a_key(state)))
            })?;
            if let Some((chores, walk)) = found {
                self.perform([walk, chores].concat());
                // With rules about, one chore can undo another for ever.
                if seen.insert(self.state.clone()) && seen.len() < 8 * world.vars.all.len() {
                    continue;
                }
                return Ok(Vec::new());
            }
            let first = rooms.iter().min().copied();
            let walk = self.walk_until(&self.state, two_way, budget, |state, _| {
                Ok((Some(Scene::new(world, state).here()) == first).then_some(()))
            })?;
            self.perform(walk.into_iter().flat_map(|((), walk)| walk));
            return Ok(rooms);
        }
    }

    /// With full hands, puts something down in order to take the key of a lock that is yet to be opened.
    fn swap_for_a_key(&self, state: &State) -> Option<Vec<Step>> {
        let (world, scene) = (self.model.world, Scene::new(self.model.world, state));
        if !self.model.relevance.hands_can_fill {
            return None;
        }
        let locked = world.items.ids().filter(|&lock| scene.is_set(lock, Setting::Locked));
        let keys: Vec<ItemId> = locked.filter_map(|lock| world.items[lock].key).collect();
        let key = keys.iter().copied().find(|&key| !scene.is_held_or_worn(key) && scene.reaches(key))?;
        let is_spare = |&item: &ItemId| {
            scene.is_at(item, Place::Held) && world.items[item].shines.is_none() && !keys.contains(&item)
        };
        let drop = self.two_way_step(state, Action::on(Verb::Drop, world.items.ids().find(is_spare)?))?;
        let take = self.two_way_step(&drop.applied_to(state), Action::on(Verb::Take, key))?;
        Some(vec![drop, take])
    }

    fn commands(&self, state: &State) -> Vec<Action> {
        let mut actions = Vec::new();
        self.model.successors.each(Scene::new(self.model.world, state), |action| actions.push(action));
        actions
    }

    /// Searches outwards by the steps of `try_step` that change only the room. Gives the first thing that `look` finds,
    /// and the walk to where it found it.
    fn walk_until<T>(
        &self,
        start: &State,
        try_step: impl Fn(&State, Action) -> Option<Step>,
        budget: &mut Budget,
        mut look: impl FnMut(&State, &mut Budget) -> Result<Option<T>, Exhausted>,
    ) -> Result<Option<(T, Vec<Step>)>, Exhausted> {
        let (model, world) = (self.model, self.model.world);
        let mut visited = vec![(start.get(world.player), None::<(usize, Step)>)];
        let mut seen = FxHashSet::from_iter([start.get(world.player)]);
        let (mut state, mut at) = (start.clone(), 0);
        while let Some(room) = visited.get(at).map(|&(room, _)| RoomId(room)) {
            budget.spend(2 + model.expansion_cost())?;
            state.set(world.player, room.0);
            if let Some(found) = look(&state, budget)? {
                let steps = std::iter::successors(visited[at].1.as_ref(), |(earlier, _)| {
                    visited[*earlier].1.as_ref()
                });
                let mut walk: Vec<Step> = steps.map(|(_, step)| step.clone()).collect();
                walk.reverse();
                return Ok(Some((found, walk)));
            }
            for &action in model.successors.only_in(room) {
                let Action::Go(typed) = action else { continue };
                let exit = travel(world.behaviour(room), typed)
                    .and_then(|way| Scene::new(world, &state).way_out(way));
                if exit.is_none_or(|(to, _)| !seen.contains(&to.0))
                    && let Some(step) = try_step(&state, action)
                    && let [(var, to)] = step.changes[..]
                    && var == world.player
                    && seen.insert(to)
                {
                    visited.push((to, Some((at, step))));
                }
            }
            at += 1;
        }
        Ok(None)
    }

    /// Tries to make the answers true and to stand in the room. It may fall short: what counts is where the moves
    /// that it made really lead.
    pub fn set_scene(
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
        let owner = |var: Var| world.items.ids().find(|&id| world.items[id].vars().any(|own| own == var));
        let fits = |state: &State, var: Var| answers.iter().all(|answer| answer.admits(var, state.get(var)));
        let mut wanted: Vec<(Var, Option<ItemId>)> =
            vars.into_iter().filter(|&var| !fits(&self.state, var)).map(|var| (var, owner(var))).collect();
        // Stow things, then shut them in, and part with keys, bags and lights last.
        wanted.sort_by_key(|&(var, item)| {
            let is_stowing = answers.iter().any(|answer| {
                answer.var == var && answer.holds && matches!(Place::from_code(answer.value), Place::Item(_))
            });
            item.map(|item| &world.items[item]).map(|item| {
                if item.place == var && is_stowing {
                    0
                } else if item.lid == Some(var) {
                    1
                } else {
                    2 + u8::from(item.traits.can_hold_things()) + 2 * u8::from(item.shines.is_some())
                }
            })
        });
        for (var, item) in wanted {
            if !fits(&self.state, var) {
                self.change_load(answers, room, |load| Some(load) < world.carry_limit, budget)?;
                self.achieve(item, room, |state| fits(state, var), budget)?;
            }
        }
        self.change_load(
            answers,
            room,
            |held| answers.iter().all(|answer| answer.admits(load(world), held)),
            budget,
        )?;
        let walk = self.walk_to(&self.state, room, budget)?;
        Ok(walk.map(|walk| self.perform(walk)).is_some())
    }

    /// Takes or parts with things that the answers leave free, until the load is one that is wanted.
    fn change_load(
        &mut self,
        answers: &[Answer],
        room: RoomId,
        is_wanted: impl Fn(u32) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let (view, world) = (self.view(), self.model.world);
        let Some(limit) = world.carry_limit.filter(|_| view.relevance.hands_can_fill) else { return Ok(()) };
        for (id, item) in
            world.items.entries().filter(|(_, item)| view.relevance.keeps(item.place) && item.is_portable())
        {
            let (load, held) = (view.load_in(&self.state), Place::Held.code());
            if is_wanted(load) {
                break;
            }
            let is_to_hold = (load..=limit).any(&is_wanted);
            let is_done = |state: &State| {
                state.is(item.place, held) == is_to_hold
                    && answers.iter().all(|answer| answer.admits(item.place, state.get(item.place)))
            };
            if self.state.is(item.place, held) != is_to_hold && (is_to_hold || item.shines.is_none()) {
                self.achieve(Some(id), room, is_done, budget)?;
            }
        }
        Ok(())
    }

    fn walk_to(
        &self,
        from: &State,
        room: RoomId,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        let is_there =
            |state: &State, _: &mut Budget| Ok(state.is(self.model.world.player, room.0).then_some(()));
        Ok(self
            .walk_until(from, |state, action| self.step(state, action), budget, is_there)?
            .map(|((), walk)| walk))
    }

    /// Looks for one or two safe deeds, in any room, after which the player can still get to `room`.
    fn achieve(
        &mut self,
        item: Option<ItemId>,
        room: RoomId,
        is_done: impl Fn(&State) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let results = |state: &State, only: Option<Action>| {
            let is_wanted = |&action: &Action| match action {
                Action::Go(_) => false,
                Action::Do(deed) if item.is_some() => deed.item == item,
                Action::Do(_) => only.is_none_or(|only| only == action),
            };
            let steps = self
                .commands(state)
                .into_iter()
                .filter(is_wanted)
                .filter_map(|action| self.step(state, action));
            steps.map(|step| (step.applied_to(state), step)).collect::<Vec<_>>()
        };
        let found = self.walk_until(
            &self.state,
            |state, action| self.step(state, action),
            budget,
            |state, budget| {
                let firsts = results(state, None);
                let singles = firsts.iter().map(|(next, first)| (vec![first.clone()], next.clone()));
                let pairs = firsts.iter().flat_map(|(next, first)| {
                    results(next, Some(first.made.action))
                        .into_iter()
                        .map(|(last, second)| (vec![first.clone(), second], last))
                });
                for (deeds, last) in singles.chain(pairs) {
                    budget.spend(2)?;
                    if is_done(&last) && self.walk_to(&last, room, budget)?.is_some() {
                        return Ok(Some(deeds));
                    }
                }
                Ok(None)
            },
        )?;
        self.perform(found.into_iter().flat_map(|(deeds, walk)| [walk, deeds].concat()));
        Ok(())
    }
}

fn is_chore(scene: Scene<State>, action: Action) -> bool {
    let (deed, Some(item)) = (action.deed(), action.deed().item) else { return false };
    match deed.verb {
        Verb::Take => scene.world.items[item].is_portable() && !scene.is_held_or_worn(item),
        Verb::Wear => scene.is_at(item, Place::Held),
        Verb::Open => scene.is_set(item, Setting::Closed),
        Verb::Unlock => {
            scene.is_set(item, Setting::Locked) && deed.second.is_some_and(|key| scene.is_held_or_worn(key))
        }
        Verb::Light => scene.is_set(item, Setting::Off),
        _ => false,
    }
}
