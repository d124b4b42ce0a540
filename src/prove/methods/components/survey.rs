//! Finds a set of states that holds a whole component, and every way in which a move can act on it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::cases::{CaseBook, Cases};
use super::safety::Safety;
use super::symbolic::{Change, StateSet, Symbolic, View};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State};
use crate::prove::analysis::Values;
use crate::prove::search::Model;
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
    is_settled: bool,
}

impl<'a> Survey<'a> {
    /// `rooms` are some that are known to be in the component; knowing them saves passes.
    pub fn new(
        model: &'a Model<'a>,
        safety: &'a Safety<'a>,
        book: &mut CaseBook,
        home: &State,
        rooms: &[RoomId],
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let world = model.world;
        let mut values = Values::of(world, home);
        for room in rooms {
            values.insert(world.player.id, room.0);
        }
        let holders = world.items.ids().filter(|&item| world.items[item].traits.can_hold_things());
        let view = View { world, relevance: &model.relevance, periodic: &safety.periodic };
        let is_settled = !safety.has_overdue_rule(&mut Symbolic::of_state(view, home, 0));
        let limit = world.carry_limit.filter(|_| model.relevance.hands_can_fill);
        let loads = limit.into_iter().flat_map(|limit| 0..=limit.max(view.load_in(home))).collect();
        let mut survey = Survey {
            is_settled,
            model,
            safety,
            values,
            loads,
            holders: holders.collect(),
            moves: Vec::new(),
        };
        let places: FxHashSet<VarId> = world.items.iter().map(|item| item.place.id).collect();
        loop {
            survey.moves = survey.try_everything(book, budget)?;
            if survey.loads.len() <= world.items.len() && survey.moves.iter().any(|cases| cases.overloads) {
                survey.loads = (0..=world.items.len() as u32).collect();
                continue;
            }
            // Passes are cheap until things are strewn about, so places are added last.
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
        let view = View {
            world: self.model.world,
            relevance: &self.model.relevance,
            periodic: &self.safety.periodic,
        };
        Symbolic::of_set(
            view,
            StateSet { values: &self.values, loads: &self.loads, holders: &self.holders },
            changes,
        )
    }

    /// For each fact, a stamp for all about it that a move's cases can depend on.
    fn stamps(&self, store: &Symbolic, book: &mut CaseBook) -> Vec<u64> {
        let (world, relevance) = (self.model.world, &self.model.relevance);
        let vars = world.vars.all.iter().map(|&var| {
            let flags = u64::from(relevance.keeps(var)) << 1;
            match self.values.get(var.id) {
                &[only] => u64::from(only) << 2 | flags,
                several => book.stamp(several) << 2 | flags | 1,
            }
        });
        vars.chain(store.switches()).collect()
    }

    fn try_everything(&self, book: &mut CaseBook, budget: &mut Budget) -> Result<Vec<Rc<Cases>>, Exhausted> {
        let (model, world) = (self.model, self.model.world);
        let mut store = self.store(&[]);
        let stamps = self.stamps(&store, book);
        let mut moves = Vec::new();
        for room in self.values.get(world.player.id).iter().map(|&room| RoomId(room)) {
            store.stand_in(room);
            let mut is_out_of_reach =
                |item| store.each_case(&[], budget, |store, _| Ok(!Scene::new(world, store).reaches(item)));
            let (mut actions, mut out_of_reach) = (Vec::new(), FxHashSet::default());
            for &holder in &self.holders {
                out_of_reach.extend(is_out_of_reach(holder)?.then_some(holder));
            }
            for (item, deeds) in model.successors.anywhere() {
                if !item.map_or(Ok(false), &mut is_out_of_reach)? {
                    actions.extend(deeds);
                }
            }
            actions.extend(model.successors.only_in(room));
            actions.retain(|action: &Action| {
                action.deed().second.is_none_or(|second| !out_of_reach.contains(&second))
            });
            budget.spend(1 + actions.len() / 8)?;
            for action in actions {
                let cases =
                    book.cases(&mut store, self.safety, (room, action, self.is_settled), &stamps, budget)?;
                moves.extend(
                    Some(cases)
                        .filter(|cases| cases.safe.len() + cases.not_safe.len() + cases.winning.len() > 0),
                );
            }
        }
        Ok(moves)
    }

    /// Whether an item could be inside something, somewhere in the component.
    pub fn may_be_nested(&self, item: ItemId) -> bool {
        self.values
            .get(self.model.world.items[item].place.id)
            .iter()
            .any(|&code| matches!(Place::from_code(code), Place::Item(_)))
    }
}
