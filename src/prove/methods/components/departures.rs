//! A *departure* is a move that is not safe. This works out which components one can lead to, from wherever in its own
//! component it is made.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::answers::{Answer, admitted};
use super::by_room::ByRoom;
use super::cases::Case;
use super::state_set::{Change, changed};
use super::survey::Survey;
use super::symbolic::Symbolic;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, State, Store};
use crate::prove::analysis::{Analysis, Relevance, Start};
use crate::prove::task::Task;
use crate::world::{Id, Item, ItemId, Place, RoomId, Var, VarId, World};

/// A move that can leave things in more arrangements than this is given up on.
const MOST_ARRANGEMENTS: usize = 20_000;
/// More than this are worth a closer look at which can really arise.
pub const FEW_ARRANGEMENTS: usize = 16;

pub enum Arrivals {
    /// However things were arranged, the move leads into the component of this state.
    One(State),
    /// The move leads to a state that plays like one of these. Each comes with the further answers that lead to it.
    Several(Rc<Relevance>, Vec<(State, Vec<Answer>)>),
    TooMany,
    /// The component has no such state.
    Impossible,
}

pub struct Departures<'a> {
    survey: &'a Survey<'a>,
    home: &'a State,
    by_room: Option<ByRoom<'a>>,
    commuting: FxHashMap<Vec<(VarId, u32)>, bool>,
    relevances: FxHashMap<Vec<(VarId, u32)>, Rc<Relevance>>,
}

fn key(changes: &[Change]) -> Vec<(VarId, u32)> {
    changes.iter().map(|&(var, value)| (var.id, value)).collect()
}

fn sets(changes: &[Change], var: Var) -> bool {
    changes.iter().any(|(changed, _)| changed.id == var.id)
}

fn same(a: &[Change], b: &[Change]) -> bool {
    a.len() == b.len() && a.iter().all(|change| b.contains(change))
}

impl<'a> Departures<'a> {
    pub fn new(survey: &'a Survey<'a>, home: &'a State) -> Self {
        Departures {
            survey,
            home,
            by_room: None,
            commuting: FxHashMap::default(),
            relevances: FxHashMap::default(),
        }
    }

    /// `answers` narrows the case's own.
    pub fn arrivals(
        &mut self,
        analysis: &mut Analysis,
        case: &Case,
        answers: &[Answer],
        budget: &mut Budget,
    ) -> Result<Arrivals, Exhausted> {
        if !self.may_arise(case) {
            return Ok(Arrivals::Impossible);
        }
        if let Some(state) = self.sole_arrival(case, answers, budget)? {
            return Ok(Arrivals::One(state));
        }
        let arrivals = self.arrangements(analysis, case, answers, budget)?;
        if self.by_room.is_some() || !matches!(arrivals, Arrivals::TooMany) {
            return Ok(arrivals);
        }
        // Try again with the closer fit, which is too costly to work out for every component.
        self.commuting.clear();
        self.by_room = Some(ByRoom::new(self.survey, self.home, budget)?);
        self.arrivals(analysis, case, answers, budget)
    }

    fn may_arise(&self, case: &Case) -> bool {
        self.by_room.as_ref().is_none_or(|by_room| by_room.admits(case))
    }

    /// If the move leads into one component however things are arranged, a state of that component.
    fn sole_arrival(
        &mut self,
        case: &Case,
        answers: &[Answer],
        budget: &mut Budget,
    ) -> Result<Option<State>, Exhausted> {
        let (world, changes) = (self.survey.model.world, &case.changes);
        // A move that sets off a rule may have an ordinary part too, such as the step or the taking itself.
        let item = case.action.phrase().item.map(|item| &world.items[item]);
        let own: Vec<Var> = item.into_iter().flat_map(Item::vars).chain([world.player]).collect();
        let (ordinary, by_rule): (Vec<Change>, Vec<Change>) =
            changes.iter().partition(|(var, _)| own.contains(var));
        let (walked, in_place): (Vec<Change>, Vec<Change>) =
            changes.iter().partition(|(var, _)| *var == world.player);
        for (irreversible, rest) in [(by_rule, ordinary), (in_place, walked)] {
            if !irreversible.is_empty()
                && self.is_safe_after(case, answers, &irreversible, &rest, budget)?
                && self.commutes(&irreversible, budget)?
            {
                return Ok(Some(changed(self.home, &irreversible)));
            }
        }
        Ok(None)
    }

    /// Whether the move is safe and makes just these changes, from every state that the answers pick out.
    fn is_always_safe(
        &self,
        store: &mut Symbolic,
        (room, action): (RoomId, Action),
        answers: &[Answer],
        wanted: &[Change],
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let mut changes = Vec::new();
        store.stand_in(room);
        store.each_case(answers, budget, |store, _| {
            let is_safe = self.survey.safety.judge(store, action, &mut changes).is_safe();
            Ok(is_safe && same(&changes, wanted) || store.is_impossible.get())
        })
    }

    /// Whether, once the irreversible part is done, safe moves can do the rest.
    fn is_safe_after(
        &self,
        case: &Case,
        answers: &[Answer],
        irreversible: &[Change],
        rest: &[Change],
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let world = self.survey.model.world;
        if rest.is_empty() {
            return Ok(true);
        }
        let store = &mut self.survey.store(irreversible);
        if self.is_always_safe(store, (case.room, case.action), answers, rest, budget)? {
            return Ok(true);
        }
        let destination = match *rest {
            [(var, room)] if var == world.player => RoomId(room),
            _ => return Ok(false),
        };
        'routes: for route in self.survey.safety.routes.between(case.room, destination).iter() {
            let mut room = case.room;
            for &(typed, to) in route {
                let (step, arrival) = ((room, Action::Go(typed)), [(world.player, to.0)]);
                if !self.is_always_safe(store, step, answers, &arrival, budget)? {
                    continue 'routes;
                }
                room = to;
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Whether every safe move of the component still is one, to the same effect, after these changes. Then the
    /// changes carry the whole component into a single other one.
    fn commutes(&mut self, irreversible: &[Change], budget: &mut Budget) -> Result<bool, Exhausted> {
        let key = key(irreversible);
        if let Some(&known) = self.commuting.get(&key) {
            return Ok(known);
        }
        let (before, mut store) = (self.survey.store(&[]), self.survey.store(irreversible));
        let mut is_touched = vec![false; self.survey.model.world.vars.all.len()];
        for (var, _) in irreversible {
            is_touched[var.id.index()] = true;
        }
        is_touched
            .extend(before.other_inputs().zip(store.other_inputs()).map(|(before, after)| before != after));
        is_touched[store.load_input().0] |=
            irreversible.iter().any(|&(var, _)| self.survey.model.relevance.keeps_place(var));
        let affected =
            self.survey.moves.iter().filter(|cases| cases.reads.iter().any(|(input, _)| is_touched[input.0]));
        let mut commutes = !self.might_nest(irreversible);
        budget.spend(self.survey.moves.len() / 32)?;
        for case in affected.flat_map(|cases| &cases.safe).filter(|case| self.may_arise(case)) {
            let others: Vec<Change> =
                case.changes.iter().copied().filter(|&(var, _)| !sets(irreversible, var)).collect();
            let made = (case.room, case.action);
            if !commutes
                || !others.is_empty()
                    && !self.is_always_safe(&mut store, made, &case.answers, &others, budget)?
            {
                commutes = false;
                break;
            }
        }
        self.commuting.insert(key, commutes);
        Ok(commutes)
    }

    /// Whether the changes could put an item inside itself in some state of the component.
    fn might_nest(&self, irreversible: &[Change]) -> bool {
        let world = self.survey.model.world;
        let may_be_inside =
            |outer: ItemId| self.survey.may_be_nested(outer) || sets(irreversible, world.items[outer].place);
        self.survey.holders.iter().any(|&holder| {
            let moved = irreversible.iter().find(|(var, _)| *var == world.items[holder].place);
            moved.is_some_and(
                |&(_, code)| matches!(Place::from_code(code), Place::Item(outer) if may_be_inside(outer)),
            )
        })
    }

    /// Lists the results of the move outright. Beyond a point of no return few things still matter, and all the
    /// places left behind count as one, so the list is short.
    fn arrangements(
        &mut self,
        analysis: &mut Analysis,
        case: &Case,
        answers: &[Answer],
        budget: &mut Budget,
    ) -> Result<Arrivals, Exhausted> {
        let (world, survey) = (self.survey.model.world, self.survey);
        let changes: Vec<Change> =
            [(world.player, case.room.0)].iter().chain(&case.changes).copied().collect();
        // One relevance serves all the cases that make the same changes.
        let relevance = match self.relevances.entry(key(&changes)) {
            Entry::Occupied(known) => Rc::clone(known.get()),
            Entry::Vacant(unknown) => {
                let mut values = survey.values.clone();
                for &(var, value) in &changes {
                    values.fix(var, value);
                }
                analysis.relaxation.explore(world, Start::Values(&values), budget)?;
                let relevance = analysis.relevance_for_components(world, &survey.safety.periodic, budget)?;
                Rc::clone(unknown.insert(Rc::new(relevance)))
            }
        };
        let fits =
            |var, value| self.by_room.as_ref().is_none_or(|by_room| by_room.allows(case.room, var, value));
        let possible = |var: Var| match changes.iter().rfind(|(changed, _)| *changed == var) {
            Some(&(_, value)) => vec![value],
            None => admitted(&survey.values, var, answers).filter(|&value| fits(var, value)).collect(),
        };

        let mut base = self.home.clone();
        let mut open: Vec<(Var, Vec<u32>)> = Vec::new();
        let mut count = 1usize;
        for (var, choices) in choices(world, &analysis.task, &possible, &relevance, self.home, case.room) {
            let Some(&first) = choices.first() else { return Ok(Arrivals::Impossible) };
            base.set(var, first);
            let needs_staging = relevance.keeps(var) && first != self.home.get(var) && !sets(&changes, var);
            if choices.len() > 1 || needs_staging {
                count = count.saturating_mul(choices.len());
                open.push((var, choices));
            }
        }
        let most = if self.by_room.is_some() { MOST_ARRANGEMENTS } else { FEW_ARRANGEMENTS };
        if count > most {
            return Ok(Arrivals::TooMany);
        }
        budget.hold(count * (size_of_val(base.words()) + 64 + open.len() * size_of::<Answer>()))?;
        budget.spend(count + world.vars.all.len() / 16)?;
        let arrangement = |mut number: usize| {
            let (mut state, mut further) = (base.clone(), Vec::new());
            for (var, choices) in &open {
                let value = choices[number % choices.len()];
                number /= choices.len();
                state.set(*var, value);
                further.push(Answer { var: *var, value, holds: true });
            }
            (state, further)
        };
        let mut arrangements: Vec<_> = (0..count).map(arrangement).collect();
        // A holder that does not matter stands for itself in every place, so a cycle through it rules nothing out.
        let is_ignored = |holder| !relevance.matters(world, holder);
        if arrangements.iter().any(|(state, _)| self.holders_in_cycles(state).any(is_ignored)) {
            return Ok(Arrivals::TooMany);
        }
        arrangements.retain(|(state, _)| self.holders_in_cycles(state).next().is_none());
        let stays_held = |state: &State, item: &Item| {
            relevance.keeps(item.place)
                && !sets(&changes, item.place)
                && state.is(item.place, Place::Held.code())
        };
        let load = |state: &State| world.items.iter().filter(|item| stays_held(state, item)).count();
        arrangements.retain(|(state, _)| survey.loads.is_empty() || load(state) < survey.loads.len());
        Ok(Arrivals::Several(relevance, arrangements))
    }

    /// The holders that are inside themselves in this state.
    fn holders_in_cycles(&self, state: &State) -> impl Iterator<Item = ItemId> {
        let (world, holders) = (self.survey.model.world, &self.survey.holders);
        let outwards =
            move |item| std::iter::successors(Some(item), move |&item| state.holder(world.items[item].place));
        holders
            .iter()
            .copied()
            .filter(move |&holder| outwards(holder).skip(1).take(holders.len()).any(|outer| outer == holder))
    }
}

/// For each variable, one value of each kind that matters. The likeliest to be easy to stage come first.
fn choices(
    world: &World,
    task: &Task,
    possible: &dyn Fn(Var) -> Vec<u32>,
    relevance: &Relevance,
    home: &State,
    room: RoomId,
) -> Vec<(Var, Vec<u32>)> {
    let of_var = |&var: &Var| {
        let item = task.item_placed_by(var.id).map(|item| &world.items[item]);
        let (mut choices, is_place) = (possible(var), item.is_some());
        let is_nested = |code| is_place && matches!(Place::from_code(code), Place::Item(_));
        choices.sort_by_key(|&value| {
            (is_nested(value), value != home.get(var), is_place && value != Place::Room(room).code())
        });
        if !relevance.keeps(var) {
            choices.truncate(1);
        } else if let Some(item) = item {
            // A place that could close a cycle cannot stand for the others.
            let mut has_lost = false;
            choices.retain(|&code| {
                !relevance.is_lost(var, code)
                    || !has_lost && {
                        has_lost = !(is_nested(code) && item.traits.can_hold_things());
                        true
                    }
            });
        }
        (var, choices)
    };
    world.vars.all.iter().map(of_var).collect()
}
