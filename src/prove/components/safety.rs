//! Decides whether a move is safe: if the game could be won before it, it still can be.
//!
//! The move is made, and then real moves try to take it back. Nothing is assumed about any verb: the guesses only
//! choose what to try.

use std::cell::RefCell;

use super::symbolic::{Change, Symbolic};
use super::undoing::{Undoing, inverse};
use super::walks::Walks;
use crate::engine::{Action, Ending, Scene, Store};
use crate::prove::analysis::{Dominance, Gain, Move, Rounds};
use crate::world::{Condition, RoomId, Verb, World};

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

pub struct Safety<'w> {
    world: &'w World,
    pub rounds: Rounds,
    pub walks: Walks<'w>,
    dominance: Option<RefCell<Dominance>>,
}

impl<'w> Safety<'w> {
    pub fn new(world: &'w World, rounds: Rounds, dominance: Option<Dominance>) -> Self {
        Safety { world, rounds, walks: Walks::new(world), dominance: dominance.map(RefCell::new) }
    }

    pub fn has_used_dominance(&self) -> bool {
        self.dominance.as_ref().is_some_and(|dominance| dominance.borrow().has_held())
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
        let (phase, has_met_rounds) = (store.phase, store.has_met_rounds.get());
        let judgement = if self.is_unsettled(store) {
            Judgement::Unsafe
        } else {
            self.take_back(store, origin, action, |store| store.changes().next().is_none())
                .map(|moves| moves.map_or(Judgement::Progress, Judgement::Reversible))
                .or_else(|| {
                    self.dominance.as_ref()?;
                    let is_better = self.is_better(store)
                        || self.take_back(store, origin, action, |store| self.is_better(store)).is_some();
                    is_better.then_some(Judgement::Progress)
                })
                .unwrap_or(Judgement::Unsafe)
        };
        store.phase = phase;
        store.has_met_rounds.set(has_met_rounds);
        judgement
    }

    /// Whether a `once` rule is due to fire on the next move, whatever that is. No safe move ends in such a
    /// state, so the only one that a component can hold is its home.
    pub fn is_unsettled(&self, store: &Symbolic) -> bool {
        let scene = Scene::new(self.world, store);
        let rules = self
            .world
            .after_rules
            .candidates(scene.here(), Verb::Wait, [None; 2])
            .map(|id| (id, &self.world.rules[id]));
        rules
            .filter(|(_, rule)| {
                rule.is_after_every_move() && !rule.when.iter().any(Condition::is_about_the_move)
            })
            .any(|(id, rule)| {
                rule.spent.is_some_and(|spent| !store.is_dormant(id) && store.is_kept_and(spent, 0))
                    && scene.all(&rule.when)
            })
    }

    /// Moves that lead to a state that will do, or `Some(None)` if some win. It leaves the store as it was.
    fn take_back(
        &self,
        store: &mut Symbolic,
        origin: RoomId,
        action: Action,
        will_do: impl Fn(&Symbolic) -> bool,
    ) -> Option<Option<Vec<Move>>> {
        let here = RoomId(store.get(self.world.player));
        let follow = |store: &mut Symbolic, plan: &mut dyn Iterator<Item = Action>| {
            Undoing::new(store, &self.rounds).follow(plan, &will_do)
        };
        if here == origin {
            inverse(store, action.deed())
                .and_then(|inverse| follow(store, &mut [inverse].into_iter()))
                .or_else(|| follow(store, &mut [action; MOST_REPEATS].into_iter()))
        } else {
            let walks = self.walks.between(here, origin);
            walks.iter().find_map(|walk| follow(store, &mut walk.iter().copied().map(Action::Go)))
        }
    }

    /// Whether all that has changed can only help.
    fn is_better(&self, store: &Symbolic) -> bool {
        let (world, Some(dominance)) = (self.world, &self.dominance) else { return false };
        let mut gains = Vec::new();
        for (var, value) in store.changes() {
            let is_below_its_top =
                world.counters.iter().any(|counter| counter.var == var && value < counter.max);
            let lead = is_below_its_top.then(|| value.checked_sub(store.former(var))).flatten();
            gains.push((var.id, lead.map_or(Gain::Pinned(value), Gain::Ahead)));
        }
        let mut dominance = dominance.borrow_mut();
        let holds = gains.iter().all(|&(var, _)| var != world.player.id) && dominance.holds(gains);
        store.count(16 + 8 * std::mem::take(&mut dominance.work));
        holds
    }
}
