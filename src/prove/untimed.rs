//! Judges dead ends with the clocks held, and holds each one that is found against the real game.

use super::analysis::Reach;
use super::inquiry::{Effort, Question};
use super::prover::Prover;
use super::verdict::{PlanResult, Verdict};
use super::witnesses::{Cause, Witness};
use crate::base::budget::Budget;
use crate::engine::{Ending, State, step};
use crate::world::World;

/// Shares of the budget, in positions: the first try at one witness, and the least and most for all of them.
const FIRST_TRY: u64 = 4_000;
const LEAST_REVIEW: u64 = 300_000;
const MOST_REVIEW: u64 = 1_000_000;
/// The share for a complete search of the held game, from a position that the real one has lost.
const CONFIRMING: u64 = 50_000;

pub struct Untimed {
    /// Whether the real game can be won.
    pub timed: Verdict,
    /// The dead ends of the held game, less those from which the real one may be won.
    pub held: Verdict,
    /// What a player may meet with the clocks held.
    pub reach: Option<Reach>,
    /// The causes in `held` after which no win of the real game was found, and none was ruled out.
    pub proved_only_if_held: Vec<Cause>,
    /// Moves that are fatal in the held game, and are not known to be either fatal or always safe in the real one.
    pub doubts: Vec<Witness>,
}

impl Prover {
    /// `held` is the world with its clocks held.
    pub fn examine_untimed(&mut self, world: &World, held: &World, budget: &mut Budget) -> Untimed {
        let timed = self.answer_from_the_start(world, Question::Win(Effort::Any), budget);
        let mut other = self.for_variant(held);
        let (reach, verdict) = budget.with_reserved_memory(budget.cached, |budget| {
            (other.survey(held, budget), other.examine(held, budget))
        });
        let mut untimed =
            Untimed { timed, held: verdict, reach, proved_only_if_held: Vec::new(), doubts: Vec::new() };
        if untimed.timed.is_lost || untimed.held.witnesses.list.is_empty() {
            return untimed;
        }
        // The search for dead ends often ends at the deadline, and what it found may not be shown unreviewed. So the
        // review has a budget of its own, which is small.
        let allowance = (budget.spent() / 10).clamp(LEAST_REVIEW, MOST_REVIEW);
        let review = &mut Budget::new(|_| true).with_memory(budget.memory);
        let _ = self.guide(world, review);
        let witnesses = std::mem::take(&mut untimed.held.witnesses.list);
        let answers = review.at_most(allowance, |budget| self.can_win_after(world, &witnesses, budget));
        for (witness, can_win) in witnesses.into_iter().zip(answers) {
            if can_win.unwrap_or_else(|| self.time_opens_a_way(world, &mut other, held, &witness, review)) {
                untimed.doubts.push(witness);
            } else {
                untimed.proved_only_if_held.extend(can_win.is_none().then_some(witness.cause));
                untimed.held.witnesses.list.push(witness);
            }
        }
        if !untimed.doubts.is_empty() {
            let unforgiving = world.without_clocks();
            let real = budget.with_reserved_memory(budget.cached, |budget| {
                self.for_variant(&unforgiving).examine(&unforgiving, budget)
            });
            untimed.settle_doubts(world, real, |state| {
                other.proves_dead(held, &state.clone().with_clocks_put_back(held), CONFIRMING, review)
                    == Ok(true)
            });
        }
        untimed
    }

    /// A prover for a changed copy of the world, which knows those of the wins that work there too.
    fn for_variant(&self, variant: &World) -> Prover {
        let mut prover = Prover::new(variant, self.methods);
        self.wins.iter().for_each(|win| prover.remember(variant, win));
        prover
    }

    /// For each witness, whether the real game can be won after its moves, whatever the move limit.
    fn can_win_after(
        &mut self,
        world: &World,
        witnesses: &[Witness],
        budget: &mut Budget,
    ) -> Vec<Option<bool>> {
        let mut answers = vec![None; witnesses.len()];
        let mut share = FIRST_TRY;
        while share <= MOST_REVIEW && budget.spend(0).is_ok() {
            for (witness, answer) in witnesses.iter().zip(&mut answers).filter(|(_, answer)| answer.is_none())
            {
                *answer = match played(world, witness) {
                    Ok(state) => {
                        let plan =
                            |budget: &mut Budget| self.find_plan(world, &state, None, Effort::Any, budget);
                        PlanResult::can_win(&budget.at_most(share, plan))
                    }
                    Err(ending) => Some(ending == Ending::Won),
                };
            }
            share *= 3;
        }
        answers
    }

    /// Whether the relaxation lets the real game reach a win or a room that the held game cannot. If it cannot be
    /// asked, the answer is yes.
    fn time_opens_a_way(
        &mut self,
        world: &World,
        other: &mut Prover,
        held: &World,
        witness: &Witness,
        budget: &mut Budget,
    ) -> bool {
        let real = played(world, witness).ok().and_then(|state| self.reach_from(world, &state, budget));
        real.zip(other.reach_from(held, &witness.after, budget)).is_none_or(|(real, held)| {
            real.can_win && !held.can_win
                || world.rooms().ids().any(|room| real.rooms[room] && !held.rooms[room])
        })
    }
}

impl Untimed {
    /// One witness that the clocks save does not show that they save every move with its cause. `real` lists the moves
    /// that lose the real game, and only that can tell.
    fn settle_doubts(
        &mut self,
        world: &World,
        real: Verdict,
        mut is_dead_if_held: impl FnMut(&State) -> bool,
    ) {
        let mut is_settled = real.is_complete && !real.is_lost;
        for witness in real.witnesses.list {
            let doubt = self.doubts.iter().position(|doubt| doubt.cause == witness.cause);
            if let Some(position) = doubt.filter(|_| is_dead_if_held(&witness.after)) {
                self.doubts.remove(position);
                self.held.witnesses.add(world, witness);
            } else {
                // The real game may blame another cause for the same move.
                is_settled &= self.held.witnesses.list.iter().any(|known| known.cause == witness.cause);
            }
        }
        if is_settled {
            self.doubts.clear();
        }
        self.held.is_complete &= self.doubts.is_empty();
        self.held.stopped_by = self.held.stopped_by.or(real.stopped_by);
    }
}

/// Where the witness leads in the real game, or how that ends. As for a player, a refused move changes nothing.
fn played(world: &World, witness: &Witness) -> Result<State, Ending> {
    let mut state = State::start(world);
    let ending =
        witness.moves().into_iter().find_map(|action| step(world, &mut state, action, &mut ()).ok()?.ending);
    ending.map_or(Ok(state), Err)
}
