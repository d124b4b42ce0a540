//! What the prover has settled, and what kept it from the rest.

use super::components::UnprovedMove;
use super::witnesses::Witnesses;
use crate::budget::Exhausted;
use crate::engine::Action;
use crate::world::{CounterId, RoomId, Table};

/// Whether a game can be won from some state, in the moves that are left.
#[derive(Clone, Debug)]
pub enum PlanResult {
    Shortest(Vec<Action>),
    Winnable(Vec<Action>),
    Unwinnable,
    Unknown,
}

#[derive(Default)]
pub struct Verdict {
    /// Within the move limit. `None` is undecided.
    pub winnable: Option<bool>,
    /// The shortest that is known. It may be over the move limit.
    pub win: Option<Vec<Action>>,
    pub is_shortest: bool,
    /// No win is possible, whatever the move limit.
    pub is_lost: bool,
    pub witnesses: Witnesses,
    /// Every cause of a dead end has its witness. With no witnesses, it is the proof that there are none.
    pub is_complete: bool,
    /// A clock that keeps the proof by components from being tried.
    pub clock: Option<CounterId>,
    /// The moves that the proof by components had not cleared when it ended.
    pub unproved: Vec<UnprovedMove>,
    /// What ended the last method that could have settled more. `None` if each did all that it can.
    pub stopped_by: Option<Exhausted>,
    /// How many the exhaustive search had visited when it ended.
    pub states: usize,
    /// The rooms that any move ends in, if every state was visited.
    pub entered: Option<Table<RoomId, bool>>,
}

impl Verdict {
    pub fn has_dead_ends(&self) -> Option<bool> {
        let is_found = self.is_lost || !self.witnesses.is_empty();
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

    pub(super) fn note_no_win(&mut self) {
        (self.winnable, self.is_lost, self.is_complete) = (Some(false), true, true);
        self.witnesses = Witnesses::default();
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
