//! Tries the proof with dominance and without it. Dominance leaves far fewer components, but each costs more, and holds
//! more states that no player can reach, so a move from one of those may be left in doubt.

use std::sync::Arc;

use super::graph::ComponentGraph;
use super::proof::{Proof, Request};
use super::safety::Safety;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, State};
use crate::prove::analysis::{Dominance, PeriodicVars, Relevance};
use crate::prove::inquiry::{Effort, Inquiry, Question};
use crate::prove::methods::{Method, Status};
use crate::prove::prover::Prover;
use crate::prove::search::{Model, Purpose, SHORTENING_A_WIN, Simulator, shorten};
use crate::prove::task::Task;
use crate::world::World;

/// The most work that a small graph takes, in positions.
const SMALL: u64 = 2_000_000;

pub struct Components<'w> {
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
    pub fn if_suited(
        inquiry: &mut Inquiry<'w>,
        model: &Model,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Exhausted> {
        if inquiry.only_searches() {
            return Ok(None);
        }
        let world = inquiry.world;
        let matters = |&id: &_| model.clocks().any(|clock| clock.var == world.counters[id].var);
        inquiry.verdict.clock = world.counters.ids().find(matters);
        let task = &inquiry.prover.analysis(world, budget)?.task;
        Ok(inquiry.verdict.clock.is_none().then(|| Components::new(world, task, inquiry.start)))
    }

    fn new(world: &'w World, task: &Arc<Task>, start: &'w State) -> Self {
        let relevance = Relevance::anywhere(world, task);
        let attempt = |dominance| {
            let periodic = PeriodicVars::new(world, task, |var| relevance.keeps_id(var), start);
            let graph = ComponentGraph::new(world, Safety::new(world, task, periodic, dominance));
            ProofAttempt { graph, had_win: None }
        };
        let attempts = [attempt(None), attempt(Some(Dominance::new(Arc::clone(task), relevance.clone())))];
        Components { start, attempts, is_ordered: false }
    }

    fn prove(
        &mut self,
        prover: &mut Prover,
        request: Request,
        budget: &mut Budget,
    ) -> Result<Proof, Exhausted> {
        if !std::mem::replace(&mut self.is_ordered, true) {
            // A small graph is finished in one turn, since no other method is likely to be quicker.
            let (graph, most) =
                (&mut self.attempts[0].graph, if prover.methods.small_graphs { SMALL } else { 0 });
            let analysis = prover.analysis(graph.world, budget)?;
            let is_small = budget.beyond_share(|budget| {
                budget.attempt(most, |budget| graph.is_small(analysis, self.start, budget))
            })?;
            if is_small == Some(true) {
                return budget.beyond_share(|budget| {
                    budget.at_most(SMALL, |budget| self.prove(prover, request, budget))
                });
            }
            self.attempts.reverse();
        }
        let mut proof = Proof::default();
        for position in 0..2 {
            let other = self.attempts[1 - position].graph.bytes();
            let ProofAttempt { graph, had_win } = &mut self.attempts[position];
            if *had_win != Some(request.has_win) {
                proof = budget
                    .with_reserved_memory(other, |budget| graph.prove(prover, self.start, request, budget))?;
                if proof.witnesses.is_empty() && !proof.rules_out_dead_ends() {
                    // Suspects may be left that there was no time to try.
                    budget.spend(0)?;
                }
                *had_win = Some(request.has_win);
            }
            let is_settled = proof.rules_out_dead_ends()
                || !proof.witnesses.is_empty()
                || proof.win.is_some() && !request.wants_witnesses;
            if is_settled || graph.safety.dominance_was_unused() {
                break;
            }
        }
        Ok(proof)
    }
}

impl Method for Components<'_> {
    fn run(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<Status, Exhausted> {
        let (world, has_win) = (inquiry.world, inquiry.verdict.win.is_some());
        let request = Request { has_win, wants_witnesses: inquiry.question == Question::DeadEnds };
        let proof = self.prove(inquiry.prover, request, budget)?;
        inquiry.verdict.is_complete |= proof.rules_out_dead_ends();
        budget.beyond_share(|budget| {
            if let Some(moves) = proof.win {
                let moves = shortened_if_wanted(inquiry, moves, budget);
                inquiry.offer_win(moves);
            }
            for witness in proof.witnesses {
                if inquiry.verdict.witnesses.wants(witness.cause) {
                    let witness = inquiry.prover.finish_witness(world, witness, budget);
                    inquiry.verdict.witnesses.add(world, witness);
                }
            }
        });
        Ok(if has_win || proof.is_alive { Status::Finished } else { Status::AwaitsWin })
    }

    fn bytes(&self) -> usize {
        self.attempts.iter().map(|attempt| attempt.graph.bytes()).sum()
    }
}

/// A win is shortened only when its route is asked for, or it is over the move limit.
fn shortened_if_wanted(inquiry: &mut Inquiry, moves: Vec<Action>, budget: &mut Budget) -> Vec<Action> {
    let is_wanted = moves.len() > inquiry.moves_left
        || matches!(inquiry.question, Question::Win(Effort::Tidy | Effort::Shortest));
    let Some(Ok(guide)) = is_wanted.then(|| inquiry.prover.guide(inquiry.world, budget)) else {
        return moves;
    };
    let simulator = Simulator::new(inquiry.world, &guide.tables, &[]);
    budget.at_most(SHORTENING_A_WIN, |budget| shorten(&simulator, inquiry.start, moves, Purpose::Win, budget))
}
