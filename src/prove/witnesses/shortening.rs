//! Confirms a witness, and makes it short enough to read.

use std::sync::Arc;

use super::{Cause, Witness};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, State, Store, after_each};
use crate::prove::prover::Prover;
use crate::prove::search::{Guide, Purpose, Simulator, is_allowed, shorten};
use crate::prove::task::WAIT;
use crate::world::World;

/// Shares of the budget, in positions: for a complete search after a fatal move, for finding a win from just before
/// one once it has been shortened, and for the shortening.
const SEARCHING: u64 = 5_000;
const RECONFIRMING: u64 = 40_000;
const SHORTENING: u64 = 40_000;
/// A witness of more moves than this could not be shortened within that share.
const LONGEST: usize = 600;

impl Prover {
    /// Whether a win is found, with the clocks put back or as they stand.
    pub(in crate::prove) fn proves_alive(
        &mut self,
        world: &World,
        state: &State,
        share: u64,
        budget: &mut Budget,
    ) -> bool {
        let rewound = state.clone().with_clocks_put_back(world);
        self.finds_a_win(world, &rewound, share, budget)
            || rewound != *state && self.finds_a_win(world, state, share, budget)
    }

    /// The witness, if its last move is proved fatal. With no win known, it is enough that it ends in a dead end and
    /// passes no state in which one is allowed: then some move of it is fatal, or the world cannot be won at all.
    pub(in crate::prove) fn confirm(
        &mut self,
        world: &World,
        witness: Witness,
        planning_share: u64,
        budget: &mut Budget,
    ) -> Result<Option<Witness>, Exhausted> {
        if is_allowed(world, &witness.after) || !self.proves_dead(world, &witness.after, SEARCHING, budget)? {
            return Ok(None);
        }
        if self.wins.is_empty() {
            let passed =
                after_each(world, witness.approach.iter().copied(), |scene| is_allowed(world, scene.state));
            let is_sound = !passed.into_iter().any(|is_allowed| is_allowed)
                && self.analysis(world, budget)?.explore(world, &witness.before, budget)?;
            return Ok(is_sound.then_some(Witness { is_confirmed: false, ..witness }));
        }
        let is_alive = self.proves_alive(world, &witness.before, planning_share, budget);
        budget.spend(0).map(|()| is_alive.then_some(witness))
    }

    /// Shortens a witness and says what it loses. Out of budget, it stands as it is.
    pub(in crate::prove) fn finish_witness(
        &mut self,
        world: &World,
        witness: Witness,
        budget: &mut Budget,
    ) -> Witness {
        let mut witness = self.shorter(world, &witness, budget).ok().flatten().unwrap_or(witness);
        self.explain_witness(world, &mut witness, budget);
        witness
    }

    /// The same, for a method that can tell of any move whether it is fatal.
    pub(in crate::prove) fn finish_exact_witness(
        &mut self,
        world: &World,
        mut witness: Witness,
        is_fatal: &dyn Fn(&State, &State) -> bool,
        budget: &mut Budget,
    ) -> Witness {
        if let Ok(guide) = self.guide(world, budget) {
            let mut accepts = |before: &State, after: &State, _: &mut Budget| {
                Ok(is_fatal(before, after) && Cause::of(world, before, witness.fatal) == witness.cause)
            };
            let simulator = Simulator::new(world, &guide.tables, &[]);
            let short =
                budget.at_most(SHORTENING, |budget| shortened(&simulator, &witness, &mut accepts, budget));
            witness = short
                .filter(|short| short.cause == witness.cause && is_fatal(&short.before, &short.after))
                .unwrap_or(witness);
        }
        self.explain_witness(world, &mut witness, budget);
        witness
    }

    fn shorter(
        &mut self,
        world: &World,
        witness: &Witness,
        budget: &mut Budget,
    ) -> Result<Option<Witness>, Exhausted> {
        if witness.approach.len() > LONGEST {
            return Ok(None);
        }
        let tables = Arc::clone(&self.guide(world, budget)?.tables);
        let simulator = Simulator::new(world, &tables, &[]);
        let steady = [&witness.before, &witness.after].map(|state| tables.passages.steady_part(state));
        let changed: Vec<_> =
            world.vars.all.iter().copied().filter(|&var| steady[0].get(var) != steady[1].get(var)).collect();
        // Having the same effect is cheap to test, and most often enough.
        for is_careful in [false, true].into_iter().filter(|&is_careful| is_careful || !changed.is_empty()) {
            let guide = self.guide(world, budget)?;
            let mut accepts = |before: &State, after: &State, budget: &mut Budget| {
                let is_alike = changed.iter().all(|&var| {
                    after.get(var) == witness.after.get(var) && before.get(var) != after.get(var)
                });
                Ok(is_alike && (!is_careful || is_plainly_fatal(world, guide, before, after, budget)?))
            };
            let share = if is_careful { 3 * SHORTENING } else { SHORTENING };
            let Some(short) =
                budget.at_most(share, |budget| shortened(&simulator, witness, &mut accepts, budget))
            else {
                break;
            };
            let guide = self.guide(world, budget)?;
            let is_plainly_fatal = is_plainly_fatal(world, guide, &short.before, &short.after, budget)?;
            if short.cause == witness.cause
                && let Some(short) = self.confirm(world, short, RECONFIRMING, budget)?
            {
                return Ok(Some(short));
            } else if is_plainly_fatal {
                // More care would give the same moves.
                break;
            }
        }
        Ok(None)
    }
}

/// A witness with fewer moves, whose last passes the test. That is given the states before and after the move.
fn shortened(
    simulator: &Simulator,
    witness: &Witness,
    accepts: &mut impl FnMut(&State, &State, &mut Budget) -> Result<bool, Exhausted>,
    budget: &mut Budget,
) -> Option<Witness> {
    let (world, moves) = (simulator.world, made_sooner(simulator, witness.moves(), accepts, budget));
    let moves = shorten(simulator, &State::start(world), moves, Purpose::Reach(accepts), budget);
    Witness::of(world, made_sooner(simulator, moves, accepts, budget))
        .filter(|short| short.approach.len() < witness.approach.len())
}

/// Makes the last move at the first point where it passes the test.
fn made_sooner(
    simulator: &Simulator,
    mut moves: Vec<Action>,
    accepts: &mut impl FnMut(&State, &State, &mut Budget) -> Result<bool, Exhausted>,
    budget: &mut Budget,
) -> Vec<Action> {
    let (states, last) = (simulator.states_before(&State::start(simulator.world), &moves), moves.len() - 1);
    let will_do = |before: &State| {
        let after = simulator.after(before, moves[last]);
        after.is_some_and(|after| budget.spend(1).is_ok() && accepts(before, &after, budget) == Ok(true))
    };
    if let Some(first) = states[..last].iter().position(will_do) {
        moves.drain(first..last);
    }
    moves
}

fn is_plainly_fatal(
    world: &World,
    guide: &mut Guide,
    before: &State,
    after: &State,
    budget: &mut Budget,
) -> Result<bool, Exhausted> {
    Ok(!guide.sees_a_win(world, after, budget)? && guide.sees_a_win(world, before, budget)?)
}

impl Witness {
    /// The same moves, but for a wait in place of the last.
    pub(in crate::prove) fn waiting(&self, world: &World) -> Option<Witness> {
        let moves: Vec<Action> = [&self.approach[..], &[WAIT]].concat();
        Witness::of(world, moves).filter(|waited| self.fatal != WAIT && waited.after != waited.before)
    }
}
