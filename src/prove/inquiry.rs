//! One question about one position, and what has been settled of it so far.

use super::analysis::Relevance;
use super::prover::Prover;
use super::search::{Model, Purpose, SHORTENING_A_WIN, Simulator, shorten};
use super::verdict::Verdict;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, State, wins_from};
use crate::world::World;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Any win will do, however long.
    Any,
    /// A win that has been shortened a little, as for a hint.
    Tidy,
    Shortest,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Win(Effort),
    DeadEnds,
}

pub struct Inquiry<'a> {
    pub prover: &'a mut Prover,
    pub world: &'a World,
    pub start: &'a State,
    /// `usize::MAX` if there is no move limit.
    pub moves_left: usize,
    pub question: Question,
    pub verdict: Verdict,
    /// The moves of the planner's best try, for players to follow while no win is known.
    pub best_attempt: Vec<Action>,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        prover: &'a mut Prover,
        world: &'a World,
        start: &'a State,
        moves_left: Option<usize>,
        question: Question,
    ) -> Self {
        let moves_left = moves_left.unwrap_or(usize::MAX);
        Inquiry {
            prover,
            world,
            start,
            moves_left,
            question,
            verdict: Verdict::default(),
            best_attempt: Vec::new(),
        }
    }

    pub fn is_answered(&self) -> bool {
        self.verdict.winnable.is_some() && (self.question != Question::DeadEnds || self.verdict.is_complete)
    }

    /// A maze is quicker to search than to analyse.
    pub fn only_searches(&self) -> bool {
        self.world.is_maze() && self.prover.methods.search
    }

    /// What matters from the start on. Also notes it if the relaxation rules a win out.
    pub fn model(&mut self, budget: &mut Budget) -> Result<Model<'a>, Exhausted> {
        let (world, has_reductions) = (self.world, self.prover.methods.reductions);
        if self.only_searches() {
            return Ok(Model::of_maze(world));
        }
        let analysis = self.prover.analysis(world, budget)?;
        let is_ruled_out = has_reductions
            && self.verdict.win.is_none()
            && analysis.rules_out_a_win(world, self.start, budget)?;
        let allows_a_win = analysis.explore(world, self.start, budget)?;
        let relevance = if has_reductions {
            analysis.relevance(world, budget)?
        } else {
            Relevance::everything(world, &analysis.task)
        };
        let model = Model::new(world, &analysis.task, relevance);
        if is_ruled_out || has_reductions && !allows_a_win {
            self.verdict.note_no_win()?;
        }
        Ok(model)
    }

    /// Offers a win that may be far longer than it need be. It is shortened first if its route is asked for, or it is
    /// over the move limit.
    pub fn offer_rough_win(&mut self, mut moves: Vec<Action>, budget: &mut Budget) -> bool {
        let is_wanted = moves.len() > self.moves_left
            || matches!(self.question, Question::Win(Effort::Tidy | Effort::Shortest));
        if is_wanted && let Ok(guide) = self.prover.guide(self.world, budget) {
            let simulator = Simulator::new(self.world, &guide.tables, &[]);
            moves = budget.at_most(SHORTENING_A_WIN, |budget| {
                shorten(&simulator, self.start, moves, Purpose::Win, budget)
            });
        }
        self.offer_win(moves)
    }

    /// Plays the moves, and keeps them if they win. Tells whether they do.
    pub fn offer_win(&mut self, moves: Vec<Action>) -> bool {
        let wins = wins_from(self.world, self.start, &moves);
        if wins {
            if *self.start == State::start(self.world) {
                self.prover.remember(self.world, &moves);
            }
            // With a win in hand, unconfirmed witnesses can be found again and confirmed.
            self.verdict.witnesses.list.retain(|witness| witness.is_confirmed);
            self.verdict.note_win(moves, self.moves_left);
        }
        wins
    }
}
