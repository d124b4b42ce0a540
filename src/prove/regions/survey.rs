//! Finds a set of states that holds a whole region, and every way in which a move can act on it.

use std::ops::Range;

use super::harmless::{Effect, Undoer};
use super::symbolic::{Answer, Base, Change, Symbolic};
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, Scene, State};
use crate::prove::model::Model;
use crate::prove::values::Values;
use crate::world::{ItemId, Place, RoomId};

/// A region with more cases than this is given up on.
const MOST_CASES: usize = 3_000_000;

/// One move, made from any of the states that some answers pick out.
#[derive(Clone)]
pub struct Case {
    pub room: RoomId,
    pub action: Action,
    answers: Range<usize>,
    changes: Range<usize>,
    pub reads: u128,
}

pub struct Survey<'a> {
    pub model: &'a Model<'a>,
    pub undoer: &'a Undoer<'a>,
    /// Closed under harmless moves. It may hold states that are not in the region.
    pub values: Values,
    pub holders: Vec<ItemId>,
    pub harmless: Vec<Case>,
    pub lasting: Vec<Case>,
    pub winning: Vec<Case>,
    answers: Vec<Answer>,
    changes: Vec<Change>,
}

impl<'a> Survey<'a> {
    /// `rooms` are some that are known to be in the region; knowing them saves rounds.
    pub fn new(
        model: &'a Model<'a>,
        undoer: &'a Undoer<'a>,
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
        let (harmless, lasting, winning, answers, changes) = Default::default();
        let mut survey = Survey {
            model,
            undoer,
            values,
            holders: holders.collect(),
            harmless,
            lasting,
            winning,
            answers,
            changes,
        };
        loop {
            survey.try_everything(budget)?;
            let mut has_grown = false;
            for case in &survey.harmless {
                survey.changes[case.changes.clone()]
                    .iter()
                    .for_each(|&(var, value)| has_grown |= survey.values.insert(var.id, value));
            }
            if !has_grown {
                return Ok(survey);
            }
        }
    }

    pub fn answers(&self, case: &Case) -> &[Answer] {
        &self.answers[case.answers.clone()]
    }

    pub fn changes(&self, case: &Case) -> &[Change] {
        &self.changes[case.changes.clone()]
    }

    pub fn store(&self) -> Symbolic<'_> {
        Symbolic::new(self.model.world, &self.model.relevance, Base::Many(&self.values), &self.holders)
    }

    fn try_everything(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let (model, world) = (self.model, self.model.world);
        [&mut self.harmless, &mut self.lasting, &mut self.winning].into_iter().for_each(Vec::clear);
        self.answers.clear();
        self.changes.clear();
        let mut store = Symbolic::new(world, &model.relevance, Base::Many(&self.values), &self.holders);
        let mut changes = Vec::new();
        for room in self.values.get(world.player.id).iter().map(|&room| RoomId(room)) {
            store.assumed = vec![(world.player, room.0)];
            let mut actions: Vec<Action> = Vec::new();
            let may_reach = |store: &mut Symbolic, item| {
                store
                    .each_case(
                        &[],
                        |store| if Scene::new(world, store).reaches(item) { Err(()) } else { Ok(()) },
                    )
                    .is_err()
            };
            let out_of_reach: Vec<ItemId> =
                self.holders.iter().copied().filter(|&holder| !may_reach(&mut store, holder)).collect();
            for (item, group) in model.repertoire.groups() {
                if item.is_none_or(|item| may_reach(&mut store, item)) {
                    actions.extend(group.iter().filter(|action| {
                        action.deed().second.is_none_or(|second| !out_of_reach.contains(&second))
                    }));
                }
            }
            budget.spend(model.cost())?;
            for action in actions.into_iter().chain(model.repertoire.directions(world, room).map(Action::Go))
            {
                store.each_case(&[], |store| {
                    budget.spend(1)?;
                    let cases = match self.undoer.judge(store, action, &mut changes) {
                        _ if store.is_impossible.get() => return Ok(()),
                        Effect::Nothing | Effect::Ends(Ending::Lost) => return Ok(()),
                        Effect::Ends(Ending::Won) => &mut self.winning,
                        Effect::Harmless(_) => &mut self.harmless,
                        Effect::Lasting => &mut self.lasting,
                    };
                    let (answers, changed) = (self.answers.len(), self.changes.len());
                    self.answers.extend(store.answers.get_mut().iter());
                    self.changes.extend(&changes);
                    cases.push(Case {
                        room,
                        action,
                        answers: answers..self.answers.len(),
                        changes: changed..self.changes.len(),
                        reads: store.reads.get(),
                    });
                    if cases.len() > MOST_CASES
                        || self.answers.len() * size_of::<Answer>() > budget.memory / 2
                    {
                        Err(Exhausted::Memory)
                    } else {
                        Ok(())
                    }
                })?;
            }
        }
        Ok(())
    }

    /// Whether an item could be inside something, somewhere in the region.
    pub fn may_be_nested(&self, item: ItemId) -> bool {
        self.values
            .get(self.model.world.items[item].place.id)
            .iter()
            .any(|&code| matches!(Place::from_code(code), Place::Item(_)))
    }
}
