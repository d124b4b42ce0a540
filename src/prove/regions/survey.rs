//! Finds a set of states that holds a whole region, and every way in which a move can act on it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::cases::{CaseBook, Cases};
use super::harmless::Undoer;
use super::symbolic::{Change, Symbolic};
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State};
use crate::prove::model::Model;
use crate::prove::values::Values;
use crate::world::{ItemId, Place, RoomId, VarId};

pub struct Survey<'a> {
    pub model: &'a Model<'a>,
    pub undoer: &'a Undoer<'a>,
    /// Closed under harmless moves. It may hold states that are not in the region.
    pub values: Values,
    /// The items that matter and can hold things.
    pub holders: Vec<ItemId>,
    pub moves: Vec<Rc<Cases>>,
    is_settled: bool,
}

impl<'a> Survey<'a> {
    /// `rooms` are some that are known to be in the region; knowing them saves rounds.
    pub fn new(
        model: &'a Model<'a>,
        undoer: &'a Undoer<'a>,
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
        let holders = world.items.ids().filter(|&item| {
            world.items[item].traits.can_hold_things() && model.relevance.matters(world, item)
        });
        let is_settled = !undoer.is_unsettled(&Symbolic::of_state(world, &model.relevance, home));
        let mut survey =
            Survey { is_settled, model, undoer, values, holders: holders.collect(), moves: Vec::new() };
        let places: FxHashSet<VarId> = world.items.iter().map(|item| item.place.id).collect();
        loop {
            survey.moves = survey.try_everything(book, &places, budget)?;
            // Rounds are cheap until things are strewn about, so places are added last.
            if !survey.grow(|var| !places.contains(&var)) && !survey.grow(|_| true) {
                return Ok(survey);
            }
        }
    }

    /// Adds what harmless moves do to some variables. Returns whether any of it was new.
    fn grow(&mut self, includes: impl Fn(VarId) -> bool) -> bool {
        let changes = self.moves.iter().flat_map(|cases| &cases.growth);
        changes
            .filter(|(var, _)| includes(var.id))
            .fold(false, |has_grown, &(var, value)| self.values.insert(var.id, value) | has_grown)
    }

    /// The region's states, with some changes made to all of them.
    pub fn store(&self, changes: &[Change]) -> Symbolic<'_> {
        Symbolic::of_set(self.model.world, &self.model.relevance, &self.values, &self.holders, changes)
    }

    /// For each fact, a stamp for all about it that a move's cases can depend on.
    fn stamps(&self, store: &Symbolic, book: &mut CaseBook, places: &FxHashSet<VarId>) -> Vec<u64> {
        let (world, relevance) = (self.model.world, &self.model.relevance);
        let vars = world.vars.all.iter().map(|&var| {
            let flags = u64::from(relevance.keeps(var)) << 1;
            let several = match self.values.get(var.id) {
                &[only] => return u64::from(only) << 2 | flags,
                several => several,
            };
            let is_holder = |code: &u32| {
                places.contains(&var.id)
                    && self.holders.iter().any(|&holder| Place::Item(holder).code() == *code)
            };
            book.stamp(
                several
                    .iter()
                    .chain(&[u32::MAX])
                    .copied()
                    .chain(several.iter().copied().filter(is_holder))
                    .collect(),
            ) << 2
                | flags
                | 1
        });
        vars.chain(store.switches().map(u64::from)).collect()
    }

    fn try_everything(
        &self,
        book: &mut CaseBook,
        places: &FxHashSet<VarId>,
        budget: &mut Budget,
    ) -> Result<Vec<Rc<Cases>>, Exhausted> {
        let (model, world) = (self.model, self.model.world);
        let mut store = self.store(&[]);
        let stamps = self.stamps(&store, book, places);
        let mut moves = Vec::new();
        for room in self.values.get(world.player.id).iter().map(|&room| RoomId(room)) {
            store.stand_in(room);
            let mut may_reach = |item| {
                store
                    .each_case(
                        &[],
                        |store| if Scene::new(world, store).reaches(item) { Err(()) } else { Ok(()) },
                    )
                    .is_err()
            };
            let out_of_reach: Vec<ItemId> =
                self.holders.iter().copied().filter(|&holder| !may_reach(holder)).collect();
            let deeds = model
                .repertoire
                .groups()
                .iter()
                .filter(|(item, _)| item.is_none_or(&mut may_reach))
                .flat_map(|(_, deeds)| deeds);
            let deeds: Vec<Action> = deeds
                .copied()
                .filter(|action| action.deed().second.is_none_or(|second| !out_of_reach.contains(&second)))
                .collect();
            budget.spend(model.cost() + deeds.len() / 16)?;
            for action in deeds.into_iter().chain(model.repertoire.directions(world, room).map(Action::Go)) {
                let cases =
                    book.cases(&mut store, self.undoer, (room, action, self.is_settled), &stamps, budget)?;
                moves
                    .extend(Some(cases).filter(|cases| {
                        cases.harmless.len() + cases.lasting.len() + cases.winning.len() > 0
                    }));
            }
        }
        Ok(moves)
    }

    /// Whether an item could be inside something, somewhere in the region.
    pub fn may_be_nested(&self, item: ItemId) -> bool {
        self.values
            .get(self.model.world.items[item].place.id)
            .iter()
            .any(|&code| matches!(Place::from_code(code), Place::Item(_)))
    }
}
