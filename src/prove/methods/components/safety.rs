//! Decides whether a move is safe: if the game could be won before it, it still can be.
//!
//! The move is made, and then real moves try to take it back. Nothing is assumed about any verb: the guesses only
//! choose what to try.

use super::map_routes::MapRoutes;
use super::state_set::{Change, ReducedWorld};
use super::symbolic::Symbolic;
use super::undoing::{Undoing, Undone, from_outside, inverse};
use crate::engine::{Action, Ending, Scene, Store};
use crate::prove::analysis::{Move, PeriodicVars};
use crate::prove::search::Model;
use crate::prove::task::WAIT;
use crate::prove::task::{Task, Value};
use crate::world::{Condition, OperatorId, RoomId, Table, VarId, Verb, World};

pub enum Judgement {
    /// Refused, or nothing that matters changed.
    Nothing,
    Ends(Ending),
    /// Safe, and these moves take it back.
    Reversible(Vec<Move>),
    /// Safe: the moves that were meant to take it back win.
    LeadsToAWin,
    Unsafe,
}

impl Judgement {
    pub fn is_safe(&self) -> bool {
        matches!(self, Judgement::Reversible(_) | Judgement::LeadsToAWin)
    }
}

pub struct Safety<'w> {
    world: &'w World,
    pub periodic: PeriodicVars,
    pub routes: MapRoutes<'w>,
    /// Variables that are only ever set to one value. No change to one can be taken back, so that is not tried.
    is_one_way: Table<VarId, bool>,
}

impl<'w> Safety<'w> {
    pub fn new(world: &'w World, task: &Task, periodic: PeriodicVars) -> Self {
        let is_one_way = |writers: &Vec<(OperatorId, usize)>| {
            let mut values = writers.iter().map(|&(id, position)| task.operators[id].writes[position].value);
            values
                .next()
                .is_none_or(|first| matches!(first, Value::Constant(_)) && values.all(|value| value == first))
        };
        let is_one_way = task.writers.iter().map(is_one_way).collect();
        Safety { world, periodic, is_one_way, routes: MapRoutes::new(world) }
    }

    pub fn view<'a>(&'a self, model: &'a Model) -> ReducedWorld<'a> {
        ReducedWorld { world: self.world, relevance: &model.relevance, periodic: &self.periodic }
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
            match if is_for_good { None } else { self.take_back(store, origin, action) } {
                Some(Undone::By(moves)) => Judgement::Reversible(moves),
                Some(Undone::ByWinning) => Judgement::LeadsToAWin,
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

    /// Moves that restore every kept variable, or win. It leaves the store as it was.
    fn take_back(&self, store: &mut Symbolic, origin: RoomId, action: Action) -> Option<Undone> {
        let here = RoomId(store.get(self.world.player));
        let follow = |store: &mut Symbolic, plan: &mut dyn Iterator<Item = Action>| {
            Undoing::new(store, &self.periodic).follow(plan)
        };
        let follow_route = |store: &mut Symbolic, route: &[_]| {
            follow(store, &mut route.iter().map(|&(typed, _)| Action::Go(typed)))
        };
        if here != origin {
            return self.routes.between(here, origin).iter().find_map(|route| follow_route(store, route));
        }
        let inverted = inverse(store, action.phrase()).and_then(|inverse| {
            follow(store, &mut [inverse].into_iter())
                .or_else(|| follow(store, &mut from_outside(store, inverse)?.into_iter()))
        });
        inverted.or_else(|| follow_route(store, &self.routes.out_and_back(here)?))
    }
}
