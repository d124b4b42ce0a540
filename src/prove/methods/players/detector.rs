//! Judges a player's game: whether it is lost, by which move, and whether that can be proved.

use rustc_hash::FxHashMap;

use super::experience::MoveKind;
use super::player::Player;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, State};
use crate::prove::inquiry::Inquiry;
use crate::prove::prover::Prover;
use crate::prove::search::{Simulator, is_allowed};
use crate::prove::witnesses::{Cause, Witness, Witnesses};
use crate::world::World;

/// Shares of the budget, in positions: for a complete search from a player's last state, for leaving out the moves
/// that have no part in a loss, and at first for finding a win from just before the fatal one.
const SEARCHING: u64 = 500;
const TRIMMING: u64 = 20_000;
const CONFIRMING: u64 = 30_000;
/// That last share is doubled after each failure, up to this many times.
const MOST_DOUBLINGS: u32 = 4;
/// A witness of more moves than this is costly to shorten, so that is put off.
const LONG: usize = 80;
/// Each test but the cheapest gets one part in this many of the work.
const PARTS: u64 = 6;

/// The ways to tell that a state is lost, cheapest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LossTest {
    /// By the guide's relaxation.
    Relaxed,
    /// The same, without the moves that ruin the game.
    WithBans,
    /// By all that can prove it dead, with a very small search.
    Proof,
}

impl LossTest {
    fn sees_no_win(
        self,
        prover: &mut Prover,
        world: &World,
        state: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let rewound = &state.clone().with_clocks_put_back(world);
        match self {
            LossTest::Relaxed => Ok(!prover.guide(world, budget)?.sees_a_win(world, rewound, budget)?),
            LossTest::WithBans => prover.guide(world, budget)?.seems_lost(world, rewound, budget),
            LossTest::Proof => prover.proves_dead(world, state, SEARCHING, budget),
        }
    }
}

/// A cause that could not be confirmed is left alone for a while, and for longer each time.
#[derive(Clone, Copy, Default)]
struct Backoff {
    failures: u32,
    /// In the players' work.
    until: u64,
}

#[derive(Default)]
pub struct DeadEndDetector {
    /// The work that has gone on each test.
    work: [u64; 3],
    backoffs: FxHashMap<Cause, Backoff>,
    /// The causes whose witnesses are yet to be shortened.
    unshortened: Vec<Cause>,
}

impl DeadEndDetector {
    /// Adds a witness to the verdict if the game shows a new cause. Gives the kind of the fatal move, if that is
    /// allowed or has a witness. The `due` test is made whatever it costs. `work` is all that the players have done.
    pub fn judge(
        &mut self,
        inquiry: &mut Inquiry,
        simulator: &Simulator,
        player: &Player,
        due: LossTest,
        work: u64,
        budget: &mut Budget,
    ) -> Result<Option<MoveKind>, Exhausted> {
        let mut finder = LossFinder { prover: inquiry.prover, simulator, player, test: LossTest::Relaxed };
        let mut moves = None;
        for test in [LossTest::Relaxed, LossTest::WithBans, LossTest::Proof] {
            let is_due = test == LossTest::Relaxed || test == due;
            if moves.is_none() && (is_due || self.work[test as usize] * PARTS <= work) {
                let began = budget.spent();
                finder.test = test;
                moves = finder.up_to_the_loss(budget)?;
                self.work[test as usize] += budget.spent() - began;
            }
        }
        let (world, witnesses) = (inquiry.world, &mut inquiry.verdict.witnesses);
        let Some(moves) = moves else { return Ok(None) };
        let Some((before, fatal, after)) = finder.last_move(&moves) else { return Ok(None) };
        let (cause, kind) = (Cause::of(world, &before, fatal), MoveKind::of(simulator, &before, fatal));
        let length = player.origin().0.len() + moves.len();
        let is_wanted = |witnesses: &Witnesses, cause| {
            witnesses
                .of(cause)
                .map_or(witnesses.wants(cause), |known| known.approach.len() > LONG.max(2 * length))
        };
        if is_allowed(world, &after) || !is_wanted(witnesses, cause) {
            return Ok(kind);
        }
        let backoff = self.backoffs.entry(cause).or_default();
        // Most players who run out of time were lost long before. They must not keep out the one who was only just too late.
        if work < backoff.until
            && !(finder.test == LossTest::Proof
                && finder.prover.proves_alive(world, &before, SEARCHING, budget))
        {
            return Ok(None);
        }
        let (began, share) = (budget.spent(), CONFIRMING << backoff.failures.min(MOST_DOUBLINGS));
        budget.beyond_share(|budget| {
            let witness =
                finder.witness(moves, budget)?.filter(|witness| is_wanted(witnesses, witness.cause));
            let Some(witness) = witness else { return Ok(()) };
            let Some(mut witness) = finder.prover.confirm(world, witness, share, budget)? else {
                return Ok(());
            };
            self.unshortened.retain(|&other| other != witness.cause);
            if witness.approach.len() > LONG && world.move_limit.is_none() {
                finder.prover.explain_witness(world, &mut witness, budget);
                self.unshortened.push(witness.cause);
            } else {
                witness = finder.prover.finish_witness(world, witness, budget);
            }
            witnesses.add(world, witness);
            Ok(())
        })?;
        backoff.failures += 1;
        backoff.until = work + ((budget.spent() - began) << (1 + backoff.failures).min(16));
        Ok(kind.filter(|_| !witnesses.wants(cause)))
    }

    /// Tells whether any was left to do.
    pub fn shorten_a_witness(
        &mut self,
        inquiry: &mut Inquiry,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let (Inquiry { world, prover, verdict, .. }, cause) = (inquiry, self.unshortened.pop());
        if let Some(long) = cause.and_then(|cause| verdict.witnesses.of(cause)).cloned() {
            verdict
                .witnesses
                .add(world, budget.beyond_share(|budget| prover.finish_witness(world, long, budget)));
        }
        budget.spend(0).map(|()| cause.is_some())
    }
}

/// Goes over a player's game again, to find the move that lost it.
struct LossFinder<'a> {
    prover: &'a mut Prover,
    simulator: &'a Simulator<'a>,
    player: &'a Player,
    test: LossTest,
}

impl LossFinder<'_> {
    fn is_lost(&mut self, state: &State, budget: &mut Budget) -> Result<bool, Exhausted> {
        self.test.sees_no_win(self.prover, self.simulator.world, state, budget)
    }

    /// If the game looks lost, its moves up to the one after which it first does.
    fn up_to_the_loss(&mut self, budget: &mut Budget) -> Result<Option<Vec<Action>>, Exhausted> {
        if !self.is_lost(&self.player.state, budget)? {
            return Ok(None);
        }
        let states = self.simulator.states_before(self.player.origin().1, &self.player.moves);
        let (mut alive, mut lost) = (0, states.len());
        while alive + 1 < lost {
            let middle = alive.midpoint(lost);
            if self.is_lost(&states[middle], budget)? { lost = middle } else { alive = middle }
        }
        Ok(Some(self.player.moves[..lost].to_vec()))
    }

    /// The last of the moves, with the states before and after it. `None` unless they all play.
    fn last_move(&self, moves: &[Action]) -> Option<(State, Action, State)> {
        let ((&last, earlier), origin) = (moves.split_last()?, self.player.origin().1.clone());
        let before =
            earlier.iter().try_fold(origin, |state, &action| self.simulator.after(&state, action))?;
        self.simulator.after(&before, last).map(|after| (before, last, after))
    }

    /// Leaves out the verb phrases that have no part in the loss, many at a time and then fewer. A win is far easier to find
    /// from a state that is nearly on the route.
    fn trim(&mut self, moves: &mut Vec<Action>, budget: &mut Budget) -> Result<(), Exhausted> {
        let mut size = moves.len();
        while size > 0 {
            let mut end = moves.len() - 1;
            while end > 0 {
                let first = end.saturating_sub(size);
                let walks = moves[first..end].iter().filter(|action| matches!(action, Action::Go(_)));
                let fewer: Vec<Action> =
                    moves[..first].iter().chain(walks).chain(&moves[end..]).copied().collect();
                if fewer.len() < moves.len()
                    && let Some((before, _, after)) = self.last_move(&fewer)
                    && self.is_lost(&after, budget)?
                    && !self.is_lost(&before, budget)?
                {
                    *moves = fewer;
                }
                self.simulator.pay(budget)?;
                end = first;
            }
            size /= 2;
        }
        Ok(())
    }

    /// It has yet to be confirmed.
    fn witness(&mut self, mut moves: Vec<Action>, budget: &mut Budget) -> Result<Option<Witness>, Exhausted> {
        let world = self.simulator.world;
        budget.attempt(TRIMMING, |budget| self.trim(&mut moves, budget))?;
        let Some(witness) = Witness::of(world, [self.player.origin().0, &moves].concat()) else {
            return Ok(None);
        };
        // Where waiting is fatal, it is time that does the harm.
        Ok(Some(match witness.waiting(world) {
            Some(waited) if self.is_lost(&waited.after, budget)? => waited,
            _ => witness,
        }))
    }
}
