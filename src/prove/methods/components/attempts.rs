//! Tries the proof with dominance and without it. Dominance leaves far fewer components, but each costs more, and holds
//! more states that no player can reach, so a move from one of those may be left in doubt.

use std::sync::Arc;

use super::graph::ComponentGraph;
use super::proof::Proof;
use super::safety::Safety;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::State;
use crate::prove::analysis::{Dominance, PeriodicVars, Relevance};
use crate::prove::inquiry::{Inquiry, Question};
use crate::prove::methods::{Method, Players, Status};
use crate::prove::prover::Prover;
use crate::prove::search::Model;
use crate::prove::task::Task;

/// The most work that a small graph takes, in positions.
const SMALL: u64 = 2_000_000;
/// The share of the players who try to refute a proof.
const REFUTING: u64 = 10_000;

pub struct Components<'w> {
    model: &'w Model<'w>,
    start: &'w State,
    /// In the order that they are tried, once `is_ordered`. Until then the one without dominance is first.
    attempts: [ProofAttempt<'w>; 2],
    is_ordered: bool,
}

struct ProofAttempt<'w> {
    graph: ComponentGraph<'w>,
    /// Whether a win was known when it last finished.
    had_win: Option<bool>,
}

impl<'w> Components<'w> {
    /// `None` where a clock matters. It makes every move irreversible, and "with the clocks put back" is no state of
    /// any component.
    pub fn if_suited<'i: 'w>(
        inquiry: &mut Inquiry<'i>,
        model: &'w Model<'w>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Exhausted> {
        if inquiry.only_searches() {
            return Ok(None);
        }
        let world = inquiry.world;
        let matters = |&id: &_| model.clocks().any(|clock| clock.var == world.counters[id].var);
        inquiry.verdict.clock = world.counters.ids().find(matters);
        let task = &inquiry.prover.analysis(world, budget)?.task;
        Ok(inquiry.verdict.clock.is_none().then(|| Components::new(model, task, inquiry.start)))
    }

    fn new(model: &'w Model<'w>, task: &Arc<Task>, start: &'w State) -> Self {
        let world = model.world;
        let relevance = Relevance::anywhere(world, task);
        let attempt = |dominance| {
            let periodic = PeriodicVars::new(world, task, |var| relevance.keeps_id(var), start);
            let graph = ComponentGraph::new(world, Safety::new(world, task, periodic, dominance));
            ProofAttempt { graph, had_win: None }
        };
        let attempts = [attempt(None), attempt(Some(Dominance::new(Arc::clone(task), relevance.clone())))];
        Components { model, start, attempts, is_ordered: false }
    }

    /// On the first turn, tells whether the graph without dominance is small, and if not puts it last. With a dead end
    /// known there is no proof to be had, so it is not worth finding out.
    fn is_small(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<bool, Exhausted> {
        if std::mem::replace(&mut self.is_ordered, true) {
            return Ok(false);
        }
        let wants_a_proof = inquiry.question == Question::DeadEnds;
        let is_wanted = inquiry.prover.methods.small_graphs && inquiry.verdict.witnesses.list.is_empty();
        let (graph, most) = (&mut self.attempts[0].graph, if is_wanted { SMALL } else { 0 });
        let analysis = inquiry.prover.analysis(graph.world, budget)?;
        let is_small = budget.beyond_share(|budget| {
            budget.attempt(most, |budget| graph.is_small(analysis, self.start, wants_a_proof, budget))
        })?;
        if is_small != Some(true) {
            self.attempts.reverse();
        }
        Ok(is_small == Some(true))
    }

    fn prove(
        &mut self,
        prover: &mut Prover,
        has_win: bool,
        wants_a_proof: bool,
        budget: &mut Budget,
    ) -> Result<Proof, Exhausted> {
        let mut proof = Proof::default();
        for position in 0..2 {
            let other = self.attempts[1 - position].graph.bytes();
            let ProofAttempt { graph, had_win } = &mut self.attempts[position];
            if *had_win != Some(has_win) {
                proof = budget
                    .with_reserved_memory(other, |budget| graph.prove(prover, self.start, has_win, budget))?;
                *had_win = Some(has_win);
            }
            let is_settled = proof.rules_out_dead_ends() || proof.win.is_some() && !wants_a_proof;
            if is_settled || graph.safety.dominance_was_unused() {
                break;
            }
        }
        Ok(proof)
    }

    /// The proof has many side conditions, so it is not believed until a short round of players has failed to refute
    /// it.
    fn let_players_refute(&self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<(), Exhausted> {
        if inquiry.prover.methods.players {
            let round = |budget: &mut Budget| Players::new(self.model).run(inquiry, budget);
            budget.beyond_share(|budget| budget.attempt(REFUTING, round))?;
        }
        if inquiry.verdict.witnesses.list.is_empty() { Ok(()) } else { Err(Exhausted::Contradicted) }
    }
}

impl Method for Components<'_> {
    fn run(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<Status, Exhausted> {
        let (has_win, wants_a_proof) =
            (inquiry.verdict.win.is_some(), inquiry.question == Question::DeadEnds);
        let proof = if self.is_small(inquiry, budget)? {
            // A small graph is finished in one turn, since no other method is likely to be quicker.
            budget.beyond_share(|budget| {
                budget.at_most(SMALL, |budget| self.prove(inquiry.prover, has_win, wants_a_proof, budget))
            })
        } else {
            self.prove(inquiry.prover, has_win, wants_a_proof, budget)
        };
        let mut proof = proof?;
        if let Some(moves) = proof.win.take() {
            budget.beyond_share(|budget| inquiry.offer_rough_win(moves, budget));
        }
        if wants_a_proof && proof.rules_out_dead_ends() {
            self.let_players_refute(inquiry, budget)?;
            inquiry.verdict.is_complete = true;
        }
        Ok(if has_win || proof.is_alive { Status::Finished } else { Status::AwaitsWin })
    }

    fn bytes(&self) -> usize {
        self.attempts.iter().map(|attempt| attempt.graph.bytes()).sum()
    }
}
