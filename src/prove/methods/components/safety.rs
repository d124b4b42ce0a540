//! Decides whether a move is safe: if the game could be won before it, it still can be.
//!
//! The move is made, and then real moves try to take it back. Nothing is assumed about any verb: the guesses only
//! choose what to try.

use std::cell::RefCell;

use super::state_set::{Change, View};
use super::symbolic::Symbolic;
use super::undoing::{Undoing, Undone, from_outside, inverse};
use crate::engine::{Action, Ending, Scene, Store};
use crate::prove::analysis::{Dominance, Gain, Move, PeriodicVars};
use crate::prove::search::{MapRoutes, Model};
use crate::prove::task::WAIT;
use crate::prove::task::{Task, Value};
use crate::world::{Condition, OperatorId, Place, RoomId, Table, VarId, Verb, World};

/// How often a move is made again, in the hope that it goes round like a dial.
const MOST_REPEATS: usize = 7;

pub enum Judgement {
    /// Refused, or nothing that matters changed.
    Nothing,
    Ends(Ending),
    /// Safe, and these moves take it back.
    Reversible(Vec<Move>),
    /// Safe: it can be followed by a win, or by a state that is at least as good as the one before it.
    Progress,
    Unsafe,
}

impl Judgement {
    pub fn is_safe(&self) -> bool {
        matches!(self, Judgement::Reversible(_) | Judgement::Progress)
    }
}

/// How the state must compare with the one before the move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Comparison {
    Same,
    Better,
}

pub struct Safety<'w> {
    world: &'w World,
    pub periodic: PeriodicVars,
    pub routes: MapRoutes<'w>,
    /// Variables that are only ever set to one value. No change to one can be taken back, so that is not tried.
    is_one_way: Table<VarId, bool>,
    dominance: Option<RefCell<Dominance>>,
}

impl<'w> Safety<'w> {
    pub fn new(world: &'w World, task: &Task, periodic: PeriodicVars, dominance: Option<Dominance>) -> Self {
        let is_one_way = |writers: &Vec<(OperatorId, usize)>| {
            let mut values = writers.iter().map(|&(id, position)| task.operators[id].writes[position].value);
            values
                .next()
                .is_none_or(|first| matches!(first, Value::Constant(_)) && values.all(|value| value == first))
        };
        let is_one_way = task.writers.iter().map(is_one_way).collect();
        let dominance = dominance.map(RefCell::new);
        Safety { world, periodic, is_one_way, routes: MapRoutes::new(world), dominance }
    }

    pub fn view<'a>(&'a self, model: &'a Model) -> View<'a> {
        View { world: self.world, relevance: &model.relevance, periodic: &self.periodic }
    }

    /// Whether doing without dominance would have changed nothing.
    pub fn dominance_was_unused(&self) -> bool {
        self.dominance.as_ref().is_some_and(|dominance| !dominance.borrow().has_held())
    }

    /// Leaves the store as the move left it, and what the move changed in `changes`.
    pub fn judge(&self, store: &mut Symbolic, action: Action, changes: &mut Vec<Change>) -> Judgement {
        changes.clear();
        let origin = RoomId(store.get(self.world.player));
        let Ok(moved) = store.play(action) else { return Judgement::Nothing };
        if let Some(ending) = moved.ending {
            return Judgement::Ends(ending);
        }
        changes.extend(store.changes());
        if changes.is_empty() {
            return Judgement::Nothing;
        }
        let (phase, has_read_phase) = (store.phase, store.has_read_phase.get());
        let judgement = if self.has_overdue_rule(store) {
            Judgement::Unsafe
        } else {
            let is_for_good = changes.iter().any(|&(var, _)| self.is_one_way[var.id]);
            let undone =
                if is_for_good { None } else { self.take_back(store, origin, action, Comparison::Same) };
            match undone {
                Some(Undone::By(moves)) => Judgement::Reversible(moves),
                Some(Undone::ByWinning) => Judgement::Progress,
                None if self.dominance.is_some()
                    && (self.is_better(store)
                        || self.take_back(store, origin, action, Comparison::Better).is_some()) =>
                {
                    Judgement::Progress
                }
                None => Judgement::Unsafe,
            }
        };
        store.phase = phase;
        store.has_read_phase.set(has_read_phase);
        judgement
    }

    /// Whether a `once` rule is due to fire on the next move, whatever that is. No safe move ends in such a
    /// state, so the only one that a component can hold is its home. That argument needs the answer to depend on the
    /// kept variables alone. It leaves the store as it was.
    pub fn has_overdue_rule(&self, store: &mut Symbolic) -> bool {
        let (world, scene) = (self.world, Scene::new(self.world, &*store));
        let due = world.after_rules.candidates(scene.here(), Verb::Wait, [None; 2]).find_map(|id| {
            let rule = &world.rules[id];
            let is_timer = rule.is_after_every_move() && !rule.when.iter().any(Condition::is_about_the_move);
            rule.spent.filter(|&spent| {
                is_timer
                    && !store.is_dormant(id)
                    && store.is(spent, 0)
                    && store.keeps(spent)
                    && scene.all(&rule.when)
            })
        });
        // The conditions may read a flag that an earlier rule sets anew on each move, so only a wait can tell.
        due.is_some_and(|spent| {
            let mark = store.writes.len();
            let fires = store.play(WAIT).is_ok() && store.is(spent, 1);
            store.writes.truncate(mark);
            fires
        })
    }

    /// Moves that lead to a state that compares as wanted, or to a win. It leaves the store as it was.
    fn take_back(
        &self,
        store: &mut Symbolic,
        origin: RoomId,
        action: Action,
        wanted: Comparison,
    ) -> Option<Undone> {
        let here = RoomId(store.get(self.world.player));
        let will_do = |store: &Symbolic| match wanted {
            Comparison::Same => store.changes().next().is_none(),
            Comparison::Better => self.is_better(store),
        };
        let follow = |store: &mut Symbolic, plan: &mut dyn Iterator<Item = Action>| {
            Undoing::new(store, &self.periodic).follow(plan, &will_do)
        };
        let follow_route = |store: &mut Symbolic, route: &[_]| {
            follow(store, &mut route.iter().map(|&(typed, _)| Action::Go(typed)))
        };
        if here == origin {
            let inverted = inverse(store, action.deed()).and_then(|inverse| {
                follow(store, &mut [inverse].into_iter())
                    .or_else(|| follow(store, &mut from_outside(store, inverse)?.into_iter()))
            });
            if inverted.is_some() || wanted == Comparison::Better {
                return inverted;
            }
            follow(store, &mut [action; MOST_REPEATS].into_iter())
                .or_else(|| follow_route(store, &self.routes.out_and_back(here)?))
        } else {
            self.routes.between(here, origin).iter().find_map(|route| follow_route(store, route))
        }
    }

    /// Whether all that has changed can only help.
    fn is_better(&self, store: &Symbolic) -> bool {
        let (world, Some(dominance)) = (self.world, &self.dominance) else { return false };
        let mut changes: Vec<Change> = store.changes().collect();
        if changes.iter().any(|&(var, _)| var == world.player) {
            return false;
        }
        // Adding to a full counter changes nothing, but that it is full may be why the rest does no harm.
        for counter in world.counters.iter() {
            let full = (counter.var, counter.max);
            let last_write = store.writes.iter().rfind(|(var, _)| *var == counter.var);
            if last_write == Some(&full) && !changes.contains(&full) {
                changes.push(full);
            }
        }
        let lead = |(var, value): Change| {
            let is_below_its_top =
                world.counters.iter().any(|counter| counter.var == var && value < counter.max);
            is_below_its_top.then(|| value.checked_sub(store.former(var))).flatten().map(Gain::Ahead)
        };
        let early = |(var, value): Change| match store.keeps_place(var) {
            true => (value != Place::OffStage.code() && store.was(var, var.start))
                .then_some(Gain::Early(var.start, value)),
            false => Some(Gain::Early(store.former(var), value)),
        };
        // Any of these is a true account of the changes. They differ in what they can be used to prove.
        let accounts: [&dyn Fn(Change) -> Option<Gain>; 3] =
            [&lead, &|change| lead(change).or_else(|| early(change)), &early];
        let mut dominance = dominance.borrow_mut();
        let holds = accounts.into_iter().any(|account| {
            let gain =
                |&(var, value): &Change| (var.id, account((var, value)).unwrap_or(Gain::Pinned(value)));
            dominance.holds(changes.iter().map(gain).collect())
        });
        store.count(16 + 8 * std::mem::take(&mut dominance.work));
        holds
    }
}
