//! Real moves within a component: tidying up to its one home state, and setting the scene for a departure.

use rustc_hash::FxHashSet;

use super::reversibility::{Judgement, Undoer};
use super::symbolic::{Answer, Symbolic};
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State, Store};
use crate::prove::search::Model;
use crate::world::{ItemId, Place, RoomId, Setting, Var, Verb};

pub struct WitnessBuilder<'a> {
    model: &'a Model<'a>,
    undoer: &'a Undoer<'a>,
    pub state: State,
    pub moves: Vec<Action>,
}

impl<'a> WitnessBuilder<'a> {
    pub fn new(model: &'a Model<'a>, undoer: &'a Undoer<'a>, state: State) -> Self {
        WitnessBuilder { model, undoer, state, moves: Vec::new() }
    }

    fn undoing(&self, state: &State, action: Action) -> Option<Vec<Action>> {
        let mut store = Symbolic::of_state(self.model.world, &self.model.relevance, state);
        match self.undoer.judge(&mut store, action, &mut Vec::new()) {
            Judgement::Reversible(moves) => Some(moves),
            _ => None,
        }
    }

    /// Reversible, and so is each move that takes it back. Then the states before and after have the same component.
    fn is_two_way(&self, state: &State, action: Action) -> bool {
        let Some(back) = self.undoing(state, action) else { return false };
        let (mut state, mut next) = (state.clone(), state.clone());
        [action].into_iter().chain(back).enumerate().all(|(position, action)| {
            let is_reversible = position == 0 || self.undoing(&state, action).is_some();
            self.model.play(&state, action, &mut next);
            std::mem::swap(&mut state, &mut next);
            is_reversible
        })
    }

    fn perform(&mut self, moves: impl IntoIterator<Item = Action>) {
        for action in moves {
            self.model.play(&self.state.clone(), action, &mut self.state);
            self.moves.push(action);
        }
    }

    /// Picks everything up, opens and lights everything, and goes to the first room. Gives the rooms in reach.
    pub fn tidy(&mut self, budget: &mut Budget) -> Result<Vec<RoomId>, Exhausted> {
        let (world, mut seen) = (self.model.world, FxHashSet::default());
        loop {
            let mut rooms = Vec::new();
            let is_two_way = |state: &State, action| self.is_two_way(state, action);
            let found = self.walk_until(&self.state, is_two_way, budget, |state, _| {
                let scene = Scene::new(world, state);
                rooms.push(scene.here());
                Ok(self
                    .commands(state)
                    .into_iter()
                    .find(|&action| is_chore(scene, action) && is_two_way(state, action)))
            })?;
            if let Some((chore, walk)) = found {
                self.perform(walk.into_iter().chain([chore]));
                // With rules about, one chore can undo another for ever.
                if seen.insert(self.state.clone()) && seen.len() < 8 * world.vars.all.len() {
                    continue;
                }
                return Ok(Vec::new());
            }
            let first = rooms.iter().min().copied();
            let walk = self.walk_until(&self.state, is_two_way, budget, |state, _| {
                Ok((Some(Scene::new(world, state).here()) == first).then_some(()))
            })?;
            self.perform(walk.into_iter().flat_map(|((), walk)| walk));
            return Ok(rooms);
        }
    }

    fn commands(&self, state: &State) -> Vec<Action> {
        let mut actions = Vec::new();
        self.model.successors.each(Scene::new(self.model.world, state), |action| actions.push(action));
        actions
    }

    /// Searches outwards by steps that change only the room, and that `passes` allows. Gives the first thing that
    /// `look` finds, and the walk to where it found it.
    fn walk_until<T>(
        &self,
        start: &State,
        passes: impl Fn(&State, Action) -> bool,
        budget: &mut Budget,
        mut look: impl FnMut(&State, &mut Budget) -> Result<Option<T>, Exhausted>,
    ) -> Result<Option<(T, Vec<Action>)>, Exhausted> {
        let (model, player) = (self.model, self.model.world.player);
        let mut visited = vec![(start.get(player), None::<(usize, Action)>)];
        let mut seen = FxHashSet::from_iter([start.get(player)]);
        let (mut state, mut next, mut at) = (start.clone(), start.clone(), 0);
        while let Some(&(room, came_by)) = visited.get(at) {
            budget.spend(2 + model.expansion_cost())?;
            state.set(player, room);
            if let Some(found) = look(&state, budget)? {
                let steps = std::iter::successors(came_by, |&(earlier, _)| visited[earlier].1);
                let mut walk: Vec<Action> = steps.map(|(_, step)| step).collect();
                walk.reverse();
                return Ok(Some((found, walk)));
            }
            for &action in
                model.successors.only_in(RoomId(room)).iter().filter(|action| matches!(action, Action::Go(_)))
            {
                if model.play(&state, action, &mut next) == Some(None) {
                    let to = next.get(player);
                    next.set(player, room);
                    if next == state && !seen.contains(&to) && passes(&state, action) {
                        seen.insert(to);
                        visited.push((to, Some((at, action))));
                    }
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
        let mut vars: Vec<Var> = answers.iter().map(|answer| answer.var).collect();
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
                self.achieve(item, room, |state| fits(state, var), budget)?;
            }
        }
        let walk = self.walk_to(&self.state, room, budget)?;
        Ok(walk.map(|walk| self.perform(walk)).is_some())
    }

    fn walk_to(
        &self,
        from: &State,
        room: RoomId,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let is_reversible = |state: &State, step| self.undoing(state, step).is_some();
        let is_there =
            |state: &State, _: &mut Budget| Ok(state.is(self.model.world.player, room.0).then_some(()));
        Ok(self.walk_until(from, is_reversible, budget, is_there)?.map(|((), walk)| walk))
    }

    /// Looks for one or two reversible deeds, in any room, after which the player can still get to `room`.
    fn achieve(
        &mut self,
        item: Option<ItemId>,
        room: RoomId,
        is_done: impl Fn(&State) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let is_reversible = |state: &State, action| self.undoing(state, action).is_some();
        let results = |state: &State, only: Option<Action>| {
            let is_wanted = |&action: &Action| match action {
                Action::Go(_) => false,
                Action::Do(deed) if item.is_some() => deed.item == item,
                Action::Do(_) => only.is_none_or(|only| only == action),
            };
            let after = |action| {
                let mut next = state.clone();
                (self.model.play(state, action, &mut next) == Some(None) && is_reversible(state, action))
                    .then_some((action, next))
            };
            self.commands(state).into_iter().filter(is_wanted).filter_map(after).collect::<Vec<_>>()
        };
        let found = self.walk_until(&self.state, is_reversible, budget, |state, budget| {
            let firsts = results(state, None);
            let singles = firsts.iter().map(|(first, next)| (vec![*first], next.clone()));
            let pairs = firsts.iter().flat_map(|(first, next)| {
                results(next, Some(*first)).into_iter().map(|(second, last)| (vec![*first, second], last))
            });
            for (deeds, last) in singles.chain(pairs) {
                budget.spend(2)?;
                if is_done(&last) && self.walk_to(&last, room, budget)?.is_some() {
                    return Ok(Some(deeds));
                }
            }
            Ok(None)
        })?;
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
