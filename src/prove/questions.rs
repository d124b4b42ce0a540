//! What the prover can be asked.

use super::analysis::Reach;
use super::inquiry::{Effort, Inquiry, Question};
use super::prover::Prover;
use super::schedule::settle;
use super::verdict::{PlanResult, Verdict};
use super::witnesses::reword;
use crate::base::budget::Budget;
use crate::engine::{Game, State};
use crate::world::World;

impl Prover {
    /// Can the game be won from here in at most `moves_left` moves?
    pub fn find_plan(
        &mut self,
        world: &World,
        state: &State,
        moves_left: Option<usize>,
        effort: Effort,
        budget: &mut Budget,
    ) -> PlanResult {
        self.answer(world, state, moves_left, Question::Win(effort), budget).into_plan()
    }

    /// Can the world be won, and can it always still be?
    pub fn examine(&mut self, world: &World, budget: &mut Budget) -> Verdict {
        self.answer_from_the_start(world, Question::DeadEnds, budget)
    }

    pub(super) fn answer_from_the_start(
        &mut self,
        world: &World,
        question: Question,
        budget: &mut Budget,
    ) -> Verdict {
        let game = Game::new(world);
        if game.ending.is_some() {
            let mut verdict = Verdict { is_complete: true, ..Verdict::default() };
            verdict.note_win(Vec::new(), 0);
            return verdict;
        }
        self.answer(world, &game.state, game.moves_left(world), question, budget)
    }

    /// What a player may ever meet.
    pub fn survey(&mut self, world: &World, budget: &mut Budget) -> Option<Reach> {
        self.reach_from(world, &State::start(world), budget)
            .filter(|reach| reach.can_win || self.wins.is_empty())
    }

    pub(super) fn reach_from(&mut self, world: &World, state: &State, budget: &mut Budget) -> Option<Reach> {
        let analysis = self.analysis(world, budget).ok()?;
        analysis.explore(world, state, budget).ok()?;
        Some(analysis.reach(world))
    }

    pub(super) fn answer(
        &mut self,
        world: &World,
        start: &State,
        moves_left: Option<usize>,
        question: Question,
        budget: &mut Budget,
    ) -> Verdict {
        let mut inquiry = Inquiry::new(self, world, start, moves_left, question);
        if let Err(exhausted) = settle(&mut inquiry, budget) {
            inquiry.verdict.stopped_by = Some(exhausted);
        }
        reword(world, start, inquiry.verdict.win.iter_mut().flatten());
        inquiry.verdict
    }
}
