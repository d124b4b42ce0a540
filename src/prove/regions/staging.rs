//! Real moves within a region: tidying up to its one home state, and setting the scene for a departure.

use super::harmless::{Judgement, Undoer};
use super::symbolic::{Answer, Symbolic};
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State, Store};
use crate::prove::model::Model;
use crate::prove::polish::walk_until;
use crate::world::{ItemId, Place, RoomId, Setting, Var, Verb};

pub struct Stagehand<'a> {
    model: &'a Model<'a>,
    undoer: &'a Undoer<'a>,
    pub state: State,
    pub moves: Vec<Action>,
}

impl<'a> Stagehand<'a> {
    pub fn new(model: &'a Model<'a>, undoer: &'a Undoer<'a>, state: State) -> Self {
        Stagehand { model, undoer, state, moves: Vec::new() }
    }

    fn undoing(&self, state: &State, action: Action) -> Option<Vec<Action>> {
        let mut store = Symbolic::of_state(self.model.world, &self.model.relevance, state);
        match self.undoer.judge(&mut store, action, &mut Vec::new()) {
            Judgement::Harmless(moves) => Some(moves),
            _ => None,
        }
    }

    /// Harmless, and so is each move that takes it back. Then the states before and after have the same region.
    fn is_two_way(&self, state: &State, action: Action) -> bool {
        let Some(back) = self.undoing(state, action) else { return false };
        let (mut state, mut next) = (state.clone(), state.clone());
        [action].into_iter().chain(back).enumerate().all(|(position, action)| {
            let is_harmless = position == 0 || self.undoing(&state, action).is_some();
            self.model.play(&state, action, &mut next);
            std::mem::swap(&mut state, &mut next);
            is_harmless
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
        let world = self.model.world;
        loop {
            let chores = self.chores();
            let mut rooms = Vec::new();
            let is_two_way = |state: &State, action| self.is_two_way(state, action);
            let found = walk_until(self.model, &self.state, is_two_way, |state| {
                let scene = Scene::new(world, state);
                rooms.push(scene.here());
                chores
                    .iter()
                    .find(|&&(item, action)| scene.reaches(item) && is_two_way(state, action))
                    .map(|&(_, action)| action)
            });
            budget.spend(rooms.len() * (2 + chores.len() / 32))?;
            if let Some((chore, walk, _)) = found {
                self.perform(walk.into_iter().chain([chore]));
                // With rules about, one chore can undo another for ever.
                if self.moves.len() < 64 * (world.rooms.len() + world.items.len()) {
                    continue;
                }
                return Ok(Vec::new());
            }
            let first = rooms.iter().min().copied();
            let walk = walk_until(self.model, &self.state, is_two_way, |state| {
                (Some(Scene::new(world, state).here()) == first).then_some(())
            });
            self.perform(walk.into_iter().flat_map(|((), walk, _)| walk));
            return Ok(rooms);
        }
    }

    fn chores(&self) -> Vec<(ItemId, Action)> {
        let scene = Scene::new(self.model.world, &self.state);
        let is_chore = |action: &&Action| {
            let (deed, Some(item)) = (action.deed(), action.deed().item) else { return false };
            match deed.verb {
                Verb::Take => scene.world.items[item].is_portable() && !scene.is_held_or_worn(item),
                Verb::Wear => scene.is_at(item, Place::Held),
                Verb::Open => scene.is_set(item, Setting::Closed),
                Verb::Unlock => {
                    scene.is_set(item, Setting::Locked)
                        && deed.second.is_some_and(|key| scene.is_held_or_worn(key))
                }
                Verb::Light => scene.is_set(item, Setting::Off),
                _ => false,
            }
        };
        let groups = self
            .model
            .repertoire
            .groups()
            .iter()
            .filter_map(|(item, actions)| Some((item.as_ref()?, actions)));
        groups
            .flat_map(|(&item, actions)| actions.iter().filter(is_chore).map(move |&action| (item, action)))
            .collect()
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
        let walk = self.walk_to(&self.state, room);
        Ok(walk.map(|walk| self.perform(walk)).is_some())
    }

    fn walk_to(&self, from: &State, room: RoomId) -> Option<Vec<Action>> {
        walk_until(
            self.model,
            from,
            |state, step| self.undoing(state, step).is_some(),
            |state| state.is(self.model.world.player, room.0).then_some(()),
        )
        .map(|((), walk, _)| walk)
    }

    /// Looks for one or two harmless deeds, in any room, after which the player can still get to `room`.
    fn achieve(
        &mut self,
        item: Option<ItemId>,
        room: RoomId,
        is_done: impl Fn(&State) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let groups =
            self.model.repertoire.groups().iter().filter(|(first, _)| item.is_none() || *first == item);
        let deeds: Vec<Action> = groups.flat_map(|(_, actions)| actions).copied().collect();
        let after = |state: &State, action| {
            let mut next = state.clone();
            (self.model.play(state, action, &mut next) == Some(None) && self.undoing(state, action).is_some())
                .then_some(next)
        };
        let serves = |state: &State| is_done(state) && self.walk_to(state, room).is_some();
        let mut tried = 0;
        let found = walk_until(
            self.model,
            &self.state,
            |state, step| self.undoing(state, step).is_some(),
            |state| {
                tried += deeds.len();
                let firsts: Vec<(Action, State)> =
                    deeds.iter().filter_map(|&deed| Some((deed, after(state, deed)?))).collect();
                let single = firsts.iter().find(|(_, next)| serves(next)).map(|&(deed, _)| vec![deed]);
                single.or_else(|| {
                    let follows = |first: Action, second: Action| item.is_some() || first == second;
                    firsts.iter().find_map(|(first, next)| {
                        let second = deeds.iter().find(|&&second| {
                            follows(*first, second) && after(next, second).is_some_and(|last| serves(&last))
                        })?;
                        Some(vec![*first, *second])
                    })
                })
            },
        );
        self.perform(found.into_iter().flat_map(|(deeds, walk, _)| [walk, deeds].concat()));
        budget.spend(tried)
    }
}
