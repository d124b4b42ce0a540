//! Works out which regions a lasting move can lead to, from wherever in its own region it is made.

use rustc_hash::FxHashMap;

use super::harmless::Effect;
use super::survey::{Case, Survey};
use super::symbolic::{Answer, Change, Symbolic, footprint};
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, State, Store, typed_for};
use crate::prove::outlook::Outlook;
use crate::prove::relevance::Relevance;
use crate::prove::values::Values;
use crate::world::{Place, RoomId, Var, VarId, World};

/// A move that can leave things in more arrangements than this is given up on.
const MOST_ARRANGEMENTS: usize = 20_000;

pub enum Arrivals {
    /// However things were arranged, the move leads into the region of this state.
    One(State),
    /// It leads to a state that plays like one of these. Each comes with the further answers that lead to it.
    Several(Relevance, Vec<(State, Vec<Answer>)>),
    TooMany,
}

pub struct Departures<'a> {
    survey: &'a Survey<'a>,
    home: &'a State,
    commuting: FxHashMap<Vec<(VarId, u32)>, bool>,
}

fn sets(changes: &[Change], var: Var) -> bool {
    changes.iter().any(|(changed, _)| changed.id == var.id)
}

fn same(a: &[Change], b: &[Change]) -> bool {
    a.len() == b.len() && a.iter().all(|change| b.contains(change))
}

impl<'a> Departures<'a> {
    pub fn new(survey: &'a Survey<'a>, home: &'a State) -> Self {
        Departures { survey, home, commuting: FxHashMap::default() }
    }

    /// `answers` narrows the case's own.
    pub fn arrivals(
        &mut self,
        case: &Case,
        answers: &[Answer],
        budget: &mut Budget,
    ) -> Result<Arrivals, Exhausted> {
        let (world, changes) = (self.survey.model.world, self.survey.changes(case));
        // A move that sets off a rule may have an ordinary part too, such as the step or the taking itself.
        let item = case.action.deed().item.map(|item| &world.items[item]);
        let own: Vec<Var> = item
            .into_iter()
            .flat_map(|item| [Some(item.place), item.lid, item.switch])
            .flatten()
            .chain([world.player])
            .collect();
        let (ordinary, by_rule): (Vec<Change>, Vec<Change>) =
            changes.iter().partition(|(var, _)| own.contains(var));
        let (walked, in_place): (Vec<Change>, Vec<Change>) =
            changes.iter().partition(|(var, _)| *var == world.player);
        for (lasting, rest) in [(by_rule, ordinary), (in_place, walked)] {
            if !lasting.is_empty()
                && self.is_harmless_after(case, answers, &lasting, &rest)
                && self.commutes(&lasting, budget)?
            {
                let mut state = self.home.clone();
                lasting.iter().for_each(|&(var, value)| state.set(var, value));
                return Ok(Arrivals::One(state));
            }
        }
        self.arrangements(case, answers, budget)
    }

    /// Runs `check` on every state of the case, as it would be with `lasting` already done.
    fn always(
        &self,
        room: RoomId,
        answers: &[Answer],
        lasting: &[Change],
        mut check: impl FnMut(&mut Symbolic) -> bool,
    ) -> bool {
        let mut store = self.survey.store();
        store.assumed = lasting.iter().copied().chain([(self.survey.model.world.player, room.0)]).collect();
        store
            .each_case(
                answers,
                |store| if check(store) || store.is_impossible.get() { Ok(()) } else { Err(()) },
            )
            .is_ok()
    }

    fn makes_harmlessly(&self, store: &mut Symbolic, action: Action, wanted: &[Change]) -> bool {
        let mut changes = Vec::new();
        matches!(self.survey.undoer.judge(store, action, &mut changes), Effect::Harmless(_))
            && same(&changes, wanted)
    }

    /// Whether, once the lasting part is done, harmless moves can do the rest.
    fn is_harmless_after(
        &self,
        case: &Case,
        answers: &[Answer],
        lasting: &[Change],
        rest: &[Change],
    ) -> bool {
        let world = self.survey.model.world;
        if rest.is_empty()
            || self
                .always(case.room, answers, lasting, |store| self.makes_harmlessly(store, case.action, rest))
        {
            return true;
        }
        let &[(var, destination)] = rest else { return false };
        let walks = if var == world.player {
            self.survey.undoer.walks(case.room, RoomId(destination))
        } else {
            return false;
        };
        walks.iter().any(|walk| {
            let mut room = case.room;
            let is_harmless = walk.iter().all(|&typed| {
                let way = typed_for(world.behaviour(room), typed);
                let Some(exit) = world.exits(room).iter().find(|exit| exit.direction == way) else {
                    return false;
                };
                let from = std::mem::replace(&mut room, exit.to);
                self.always(from, answers, lasting, |store| {
                    self.makes_harmlessly(store, Action::Go(typed), &[(world.player, exit.to.0)])
                })
            });
            is_harmless && room.0 == destination
        })
    }

    /// Whether every harmless move of the region still is one, to the same effect, after these changes. Then the
    /// changes carry the whole region into a single other one.
    fn commutes(&mut self, lasting: &[Change], budget: &mut Budget) -> Result<bool, Exhausted> {
        let mut key: Vec<(VarId, u32)> = lasting.iter().map(|&(var, value)| (var.id, value)).collect();
        key.sort_unstable();
        if let Some(&known) = self.commuting.get(&key) {
            return Ok(known);
        }
        let touched = lasting.iter().fold(0, |touched, &(var, _)| touched | footprint(var));
        let mut commutes = !self.might_nest(lasting);
        for case in self.survey.harmless.iter().filter(|case| case.reads & touched != 0) {
            let others: Vec<Change> =
                self.survey.changes(case).iter().copied().filter(|&(var, _)| !sets(lasting, var)).collect();
            budget.spend(1)?;
            commutes = commutes
                && (others.is_empty()
                    || self.always(case.room, self.survey.answers(case), lasting, |store| {
                        self.makes_harmlessly(store, case.action, &others)
                    }));
            if !commutes {
                break;
            }
        }
        self.commuting.insert(key, commutes);
        Ok(commutes)
    }

    /// Whether the changes could put an item inside itself in some state of the region.
    fn might_nest(&self, lasting: &[Change]) -> bool {
        let world = self.survey.model.world;
        let moved_holders = self
            .survey
            .holders
            .iter()
            .filter_map(|&holder| lasting.iter().find(|(var, _)| *var == world.items[holder].place));
        moved_holders.into_iter().any(|&(_, code)| {
            matches!(Place::from_code(code), Place::Item(outer) if self.survey.may_be_nested(outer) || sets(lasting, world.items[outer].place))
        })
    }

    /// Lists the results of the move outright. Beyond a point of no return few things still matter, and all the
    /// places left behind count as one, so the list is short.
    fn arrangements(
        &self,
        case: &Case,
        answers: &[Answer],
        budget: &mut Budget,
    ) -> Result<Arrivals, Exhausted> {
        let world = self.survey.model.world;
        let mut values = self.survey.values.clone();
        answers
            .iter()
            .for_each(|answer| values.retain(answer.var.id, |value| (value == answer.value) == answer.holds));
        values.fix(world.player, case.room.0);
        self.survey.changes(case).iter().for_each(|&(var, value)| values.fix(var, value));
        let relevance = Relevance::of(world, &Outlook::of(world, &values, budget)?, budget)?;

        let mut base = self.home.clone();
        let mut open: Vec<(Var, Vec<u32>)> = Vec::new();
        let mut count = 1usize;
        for (var, choices) in choices(world, &values, &relevance, self.home, case.room) {
            base.set(var, choices[0]);
            if choices.len() > 1 {
                count = count.saturating_mul(choices.len());
                open.push((var, choices));
            }
        }
        if count > MOST_ARRANGEMENTS {
            return Ok(Arrivals::TooMany);
        }
        budget.spend(count)?;
        let arrangement = |mut number: usize| {
            let (mut state, mut further) = (base.clone(), Vec::new());
            for (var, choices) in &open {
                let value = choices[number % choices.len()];
                number /= choices.len();
                state.set(*var, value);
                further.push(Answer { var: *var, value, holds: true });
            }
            (!self.has_cycle(&state)).then_some((state, further))
        };
        Ok(Arrivals::Several(relevance, (0..count).filter_map(arrangement).collect()))
    }

    fn has_cycle(&self, state: &State) -> bool {
        let world = self.survey.model.world;
        let outwards =
            |item| std::iter::successors(Some(item), |&item| state.holder(world.items[item].place));
        self.survey.holders.iter().any(|&holder| outwards(holder).nth(world.items.len()).is_some())
    }
}

/// For each variable, one value of each kind that matters. The likeliest to be easy to stage come first.
fn choices(
    world: &World,
    values: &Values,
    relevance: &Relevance,
    home: &State,
    room: RoomId,
) -> Vec<(Var, Vec<u32>)> {
    let mut is_place = vec![false; world.vars.all.len()];
    world.items.iter().for_each(|item| is_place[item.place.id.0 as usize] = true);
    let of_var = |(&var, is_place): (&Var, bool)| {
        let mut choices = values.get(var.id).to_vec();
        let is_nested = |code| is_place && matches!(Place::from_code(code), Place::Item(_));
        choices.sort_by_key(|&value| {
            (is_nested(value), value != home.get(var), is_place && value != Place::Room(room).code())
        });
        if !relevance.keeps(var) {
            choices.truncate(1);
        } else if is_place {
            let mut has_lost = false;
            choices.retain(|&code| {
                relevance.merged_place(code) != Place::OffStage.code()
                    || !std::mem::replace(&mut has_lost, true)
            });
        }
        (var, choices)
    };
    world.vars.all.iter().zip(is_place).map(of_var).collect()
}
