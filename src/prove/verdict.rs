//! What the prover has settled, and what kept it from the rest.

use super::witnesses::Witnesses;
use crate::base::budget::Exhausted;
use crate::engine::Action;
use crate::world::{CounterId, RoomId, Table, VarId};

/// Whether a game can be won from some state, in the moves that are left.
#[derive(Clone, Debug)]
pub enum PlanResult {
    Shortest(Vec<Action>),
    Winnable(Vec<Action>),
    Unwinnable,
    Unknown,
}

impl PlanResult {
    pub fn can_win(&self) -> Option<bool> {
        match self {
            PlanResult::Shortest(_) | PlanResult::Winnable(_) => Some(true),
            PlanResult::Unwinnable => Some(false),
            PlanResult::Unknown => None,
        }
    }

    /// The way to win, if one was found.
    pub fn moves(&self) -> Option<&[Action]> {
        if let PlanResult::Shortest(moves) | PlanResult::Winnable(moves) = self { Some(moves) } else { None }
    }
}

#[derive(Default)]
pub struct Verdict {
    /// Within the move limit. `None` is undecided.
    pub winnable: Option<bool>,
    /// The shortest win that is known. It may be over the move limit.
    pub win: Option<Vec<Action>>,
    pub is_shortest: bool,
    /// Every win is known to take at least this many moves.
    pub fewest_moves: usize,
    /// No win is possible, whatever the move limit.
    pub is_lost: bool,
    pub witnesses: Witnesses,
    /// Every cause of a dead end has its witness. With no witnesses, it is the proof that there are none.
    pub is_complete: bool,
    /// A clock that keeps the proof by components from being tried.
    pub clock: Option<CounterId>,
    /// How many simulated players have tried to get stuck.
    pub players: usize,
    /// The variables that make an exact proof hard, worst first.
    pub obstacles: Vec<VarId>,
    /// What ended the last method that could have settled more. `None` if each did all that it can.
    pub stopped_by: Option<Exhausted>,
    /// How many states the exhaustive search had visited when it ended.
    pub states: usize,
    /// The rooms that any move ends in, if every state was visited.
    pub entered: Option<Table<RoomId, bool>>,
}

impl Verdict {
    pub fn has_dead_ends(&self) -> Option<bool> {
        let is_found = self.is_lost || !self.witnesses.list.is_empty();
        (is_found || self.is_complete).then_some(is_found)
    }

    /// `moves` must win. `most` is the move limit.
    pub(super) fn note_win(&mut self, moves: Vec<Action>, most: usize) {
        if moves.len() <= most {
            self.winnable = Some(true);
        }
        if self.win.as_ref().is_none_or(|known| moves.len() < known.len()) {
            self.win = Some(moves);
        }
    }

    pub(super) fn note_no_win(&mut self) -> Result<(), Exhausted> {
        self.allows_no_win_in(usize::MAX)?;
        (self.winnable, self.is_lost, self.is_complete) = (Some(false), true, true);
        self.witnesses = Witnesses::default();
        Ok(())
    }

    /// Fails if a win of at most this many moves has been played.
    pub(super) fn allows_no_win_in(&self, moves: usize) -> Result<(), Exhausted> {
        if self.win.as_ref().is_some_and(|win| win.len() <= moves) {
            Err(Exhausted::Contradicted)
        } else {
            Ok(())
        }
    }

    /// A method has ended before it had its answer. Lack of memory is the reason most worth telling.
    pub(super) fn note_stop(&mut self, reason: Exhausted) {
        debug_assert_ne!(reason, Exhausted::Contradicted, "a method denied a win that has been played");
        if self.stopped_by != Some(Exhausted::Memory) {
            self.stopped_by = Some(reason);
        }
    }

    pub(super) fn into_plan(self) -> PlanResult {
        match (self.winnable, self.win) {
            (Some(true), Some(moves)) if self.is_shortest => PlanResult::Shortest(moves),
            (Some(true), Some(moves)) => PlanResult::Winnable(moves),
            (Some(false), _) => PlanResult::Unwinnable,
            _ => PlanResult::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Direction;

    fn won_in_one_move() -> Verdict {
        let mut verdict = Verdict::default();
        verdict.note_win(vec![Action::Go(Direction::North)], usize::MAX);
        verdict
    }

    #[test]
    fn a_played_win_outlasts_a_method_that_denies_it() {
        let mut verdict = won_in_one_move();
        assert_eq!(verdict.allows_no_win_in(0), Ok(()));
        assert_eq!(verdict.note_no_win(), Err(Exhausted::Contradicted));
        assert_eq!((verdict.winnable, verdict.has_dead_ends()), (Some(true), None));
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic(expected = "denied a win")]
    fn a_contradiction_fails_any_test_that_meets_it() {
        won_in_one_move().note_stop(Exhausted::Contradicted);
    }
}
