//! One question being answered: what each method's findings add to the verdict.

use std::ops::ControlFlow;

use super::analysis::Relevance;
use super::components::{Aim, Components};
use super::hunt::Hunt;
use super::prover::{Effort, Prover};
use super::search::{Model, Plan, Player, Purpose, Restarts, Search, in_real_time, shorten};
use super::verdict::Verdict;
use super::witnesses::Witnesses;
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, State, wins_from};
use crate::world::World;

/// Shares of the budget, in positions.
const REJOINING: u64 = 300_000;
const SHORTENING: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Win(Effort),
    DeadEnds,
}

pub struct Run<'a> {
    pub prover: &'a mut Prover,
    pub world: &'a World,
    pub start: &'a State,
    pub most: usize,
    pub question: Question,
    pub verdict: Verdict,
}

impl<'a> Run<'a> {
    pub fn is_answered(&self) -> bool {
        self.verdict.winnable.is_some() && (self.question != Question::DeadEnds || self.verdict.is_complete)
    }

    pub fn follow_known_wins(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let (world, start) = (self.world, self.start);
        let mut win = self.prover.rest_of_a_win(world, start);
        if win.is_none() && !self.prover.wins.is_empty() {
            // The guide is kept, so making it does not come out of the share.
            let _ = self.prover.guide(world, budget);
            win =
                budget.attempt(REJOINING, |budget| self.prover.rejoin_a_win(world, start, budget))?.flatten();
        }
        win.into_iter().for_each(|moves| self.note_win(moves));
        Ok(())
    }

    pub fn only_searches(&self) -> bool {
        self.world.is_maze() && self.prover.methods.search
    }

    /// Also notes it if the relaxation rules a win out.
    pub fn model(&mut self, budget: &mut Budget) -> Result<Model<'a>, Exhausted> {
        let (world, has_reductions) = (self.world, self.prover.methods.reductions);
        if self.only_searches() {
            return Ok(Model::of_maze(world));
        }
        let analysis = self.prover.analysis(world, budget)?;
        let is_ruled_out = has_reductions
            && self.verdict.win.is_none()
            && analysis.rules_out_a_win(world, self.start, budget)?;
        let is_lost = !analysis.explore(world, self.start, budget)? && has_reductions || is_ruled_out;
        let relevance = if has_reductions {
            analysis.relevance(world, budget)?
        } else {
            Relevance::everything(world, &analysis.task)
        };
        let model = Model::new(world, &analysis.task, relevance);
        if is_lost {
            self.verdict.note_no_win()?;
        }
        Ok(model)
    }

    /// A clock makes every move irreversible, and "with the clocks put back" is no state of any component.
    pub fn suits_components(&mut self, model: &Model) -> bool {
        let matters = |&id: &_| model.clocks().any(|clock| clock.var == self.world.counters[id].var);
        self.verdict.clock = self.world.counters.ids().find(matters);
        self.verdict.clock.is_none()
    }

    fn note_win(&mut self, moves: Vec<Action>) {
        if wins_from(self.world, self.start, &moves) {
            if *self.start == State::start(self.world) {
                self.prover.remember(self.world, &moves);
            }
            self.verdict.witnesses.drop_unconfirmed();
            self.verdict.note_win(moves, self.most);
        }
    }

    pub fn plan(&mut self, planner: &mut Restarts, budget: &mut Budget) -> Result<(), Exhausted> {
        let (world, start) = (self.world, self.start);
        while self.verdict.winnable.is_none() {
            let guide = self.prover.guide(world, budget)?;
            let Some(Plan { moves, stopped }) = planner.next(world, guide, start, budget)? else { break };
            let player = Player::new(world, &guide.lore, &stopped);
            let is_good_enough = matches!(self.question, Question::DeadEnds | Question::Win(Effort::Any))
                && moves.len() <= self.most
                && wins_from(world, start, &moves);
            let share =
                if self.question == Question::Win(Effort::Tidy) { SHORTENING / 10 } else { SHORTENING };
            // A plan that has been found is not thrown away for want of a share.
            let win = budget.beyond_share(|budget| {
                let moves = if is_good_enough {
                    moves
                } else {
                    budget.at_most(share, |budget| shorten(&player, start, moves, Purpose::Win, budget))
                };
                in_real_time(&player, start, moves, budget)
            })?;
            win.into_iter().for_each(|moves| self.note_win(moves));
        }
        Ok(())
    }

    pub fn list_components(
        &mut self,
        components: &mut Components,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let aim =
            Aim { has_win: self.verdict.win.is_some(), wants_witnesses: self.question == Question::DeadEnds };
        let (world, proof) = (self.world, components.prove(self.prover, aim, budget));
        self.verdict.unproved = components.unproved().to_vec();
        let proof = proof?;
        self.verdict.is_complete |= proof.rules_out_dead_ends();
        if let Some(moves) = proof.win {
            let moves = budget.beyond_share(|budget| self.shortened(moves, budget));
            self.note_win(moves);
        }
        for witness in proof.witnesses {
            if self.verdict.witnesses.wants(witness.cause) {
                let witness =
                    budget.beyond_share(|budget| self.prover.finish_witness(world, witness, budget));
                self.verdict.witnesses.add(world, witness);
            }
        }
        budget.spend(0)
    }

    /// `None` if there is nothing new to follow.
    pub fn hunt(
        &mut self,
        hunt: &mut Hunt,
        planner: Option<&Restarts>,
        budget: &mut Budget,
    ) -> Option<Result<(), Exhausted>> {
        let spines = if self.prover.wins.is_empty() {
            vec![planner.map_or(&[][..], Restarts::furthest).into()]
        } else {
            self.prover.wins.clone()
        };
        hunt.follow(spines, !self.prover.wins.is_empty())
            .then(|| hunt.run(self.world, self.prover, &mut self.verdict.witnesses, budget))
    }

    pub fn search(&mut self, search: &mut Search, budget: &mut Budget) -> Result<(), Exhausted> {
        let (world, outcome) = (self.world, search.run(budget));
        self.verdict.states = search.states();
        // Breadth first, the first win that is met is a shortest one.
        match search.win() {
            _ if self.verdict.is_shortest => {}
            Some(moves) => {
                self.verdict.allows_no_win_in(moves.len() - 1)?;
                if !wins_from(world, self.start, &moves) {
                    return Err(Exhausted::Contradicted);
                }
                self.verdict.is_shortest = true;
                self.note_win(moves);
            }
            None if search.has_visited_all() => self.verdict.note_no_win()?,
            None => self.verdict.allows_no_win_in(search.horizon() - 1)?,
        }
        if self.verdict.is_shortest || search.horizon() > self.most {
            self.verdict.winnable.get_or_insert(false);
        }
        outcome?;
        if self.question != Question::DeadEnds {
            return Ok(());
        }
        self.verdict.entered.get_or_insert_with(|| search.entered.clone());
        if self.verdict.is_lost {
            return Ok(());
        }
        budget.beyond_share(|budget| {
            let mut witnesses = Witnesses::default();
            let listed = search.each_fatal_move(budget, |search, number, fatal| {
                witnesses.add_exact(world, &search.state(number), fatal, || search.path_to(number));
                if witnesses.has_overflowed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            if witnesses.iter().any(|witness| self.prover.rest_of_a_win(world, &witness.after).is_some()) {
                return Err(Exhausted::Contradicted);
            }
            witnesses.iter_mut().for_each(|witness| self.prover.explain_witness(world, witness, budget));
            if listed.is_ok() || self.verdict.witnesses.is_empty() {
                self.verdict.is_complete = listed.is_ok() && !witnesses.has_overflowed();
                self.verdict.witnesses = witnesses;
            }
            listed
        })
    }

    /// Only when a route is wanted, or this one is over the limit.
    fn shortened(&mut self, moves: Vec<Action>, budget: &mut Budget) -> Vec<Action> {
        let is_wanted = moves.len() > self.most
            || matches!(self.question, Question::Win(Effort::Tidy | Effort::Shortest));
        match is_wanted.then(|| self.prover.guide(self.world, budget)) {
            Some(Ok(guide)) => {
                let player = Player::new(self.world, &guide.lore, &[]);
                budget.at_most(SHORTENING, |budget| shorten(&player, self.start, moves, Purpose::Win, budget))
            }
            Some(Err(_)) | None => moves,
        }
    }
}
