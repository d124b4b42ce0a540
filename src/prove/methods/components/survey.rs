//! Finds a set of states that holds a whole component, and every way in which a move can act on it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::cases::{Case, CaseCache, Cases};
use super::safety::Safety;
use super::state_set::{Change, StateSet};
use super::symbolic::Symbolic;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State, VerbPhrase};
use crate::prove::analysis::Values;
use crate::prove::search::Model;
use crate::prove::task::holders;
use crate::world::{ItemId, Place, RoomId, VarId};

pub struct Survey<'a> {
    pub model: &'a Model<'a>,
    pub safety: &'a Safety<'a>,
    /// Closed under safe moves. It may hold states that are not in the component.
    pub values: Values,
    /// From 0 to the most that can be held, or none if hands cannot fill.
    pub loads: Vec<u32>,
    /// The items that can hold things.
    pub holders: Vec<ItemId>,
    pub moves: Vec<Rc<Cases>>,
    /// No `once` rule is overdue at the home.
    is_settled: bool,
}

impl<'a> Survey<'a> {
    /// `rooms` are some that are known to be in the component; knowing them saves passes.
    pub fn new(
        model: &'a Model<'a>,
        safety: &'a Safety<'a>,
        cache: &mut CaseCache,
        home: &State,
        rooms: &[RoomId],
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let world = model.world;
        let mut values = Values::of(world, home);
        for room in rooms {
            values.insert(world.player.id, room.0);
        }
        let holders = holders(world).collect();
        let view = safety.view(model);
        let is_settled = !safety.has_overdue_rule(&mut Symbolic::of_state(view, home, 0));
        let limit = world.carry_limit.filter(|_| model.relevance.hands_can_fill);
        let loads = limit.into_iter().flat_map(|limit| 0..=limit.max(view.load_in(home))).collect();
        let mut survey = Survey { is_settled, model, safety, values, loads, holders, moves: Vec::new() };
        let places: FxHashSet<VarId> = world.items.iter().map(|item| item.place.id).collect();
        loop {
            survey.moves = survey.try_everything(cache, budget)?;
            if survey.loads.len() <= world.items.len() && survey.moves.iter().any(|cases| cases.overloads) {
                survey.loads = (0..=world.items.len() as u32).collect();
                continue;
            }
            // Passes are cheap until things can lie anywhere, so places are added last.
            if !survey.grow(|var| !places.contains(&var)) && !survey.grow(|_| true) {
                return Ok(survey);
            }
        }
    }

    /// Adds what safe moves do to some variables. Returns whether any of it was new.
    fn grow(&mut self, includes: impl Fn(VarId) -> bool) -> bool {
        let changes = self.moves.iter().flat_map(|cases| &cases.growth);
        changes
            .filter(|(var, _)| includes(var.id))
            .fold(false, |has_grown, &(var, value)| self.values.insert(var.id, value) | has_grown)
    }

    /// The component's states, with some changes made to all of them.
    pub fn store(&self, changes: &[Change]) -> Symbolic<'_> {
        let set = StateSet { values: &self.values, loads: &self.loads, holders: &self.holders };
        Symbolic::of_set(self.safety.view(self.model), set, changes)
    }

    pub fn safe_cases(&self) -> impl Iterator<Item = &Case> {
        self.moves.iter().flat_map(|cases| &cases.safe)
    }

    /// For each input, a number that changes whenever a move that reads the input might have other cases.
    fn stamps(&self, store: &Symbolic, cache: &mut CaseCache) -> Vec<u64> {
        let (world, relevance) = (self.model.world, &self.model.relevance);
        let vars = world.vars.all.iter().map(|&var| {
            let flags = u64::from(relevance.keeps(var)) << 1;
            match self.values.get(var.id) {
                &[only] => u64::from(only) << 2 | flags,
                several => cache.stamp(several) << 2 | flags | 1,
            }
        });
        vars.chain(store.other_inputs()).collect()
    }

    fn try_everything(
        &self,
        cache: &mut CaseCache,
        budget: &mut Budget,
    ) -> Result<Vec<Rc<Cases>>, Exhausted> {
        let (model, world) = (self.model, self.model.world);
        let mut store = self.store(&[]);
        let stamps = self.stamps(&store, cache);
        let mut moves = Vec::new();
        for room in self.values.get(world.player.id).iter().map(|&room| RoomId(room)) {
            store.stand_in(room);
            let mut is_out_of_reach =
                |item| store.each_case(&[], budget, |store, _| Ok(!Scene::new(world, store).reaches(item)));
            let (mut actions, mut out_of_reach) = (Vec::new(), FxHashSet::default());
            for &holder in &self.holders {
                if is_out_of_reach(holder)? {
                    out_of_reach.insert(holder);
                }
            }
            for (item, phrases) in model.successors.anywhere() {
                if !item.map_or(Ok(false), &mut is_out_of_reach)? {
                    actions.extend(phrases);
                }
            }
            actions.extend(model.successors.only_in(room));
            // An order can name what the person holds, which is out of the player's reach.
            actions.retain(|action: &Action| {
                let VerbPhrase { verb, second, .. } = action.phrase();
                world.actor(verb).is_some() || second.is_none_or(|second| !out_of_reach.contains(&second))
            });
            budget.spend(1 + actions.len() / 8)?;
            for action in actions {
                let cases =
                    cache.cases(&mut store, self.safety, (room, action, self.is_settled), &stamps, budget)?;
                if cases.safe.len() + cases.not_safe.len() + cases.winning.len() > 0 {
                    moves.push(cases);
                }
            }
        }
        Ok(moves)
    }

    /// Whether an item could be inside something, somewhere in the component.
    pub fn may_be_nested(&self, item: ItemId) -> bool {
        let places = self.values.get(self.model.world.items[item].place.id);
        places.iter().any(|&code| matches!(Place::from_code(code), Place::Item(_)))
    }
}
