//! Tries the proof with dominance and without it. Dominance leaves far fewer components, but each is dearer, and holds
//! more states that no player can reach, so a move from one of those may be left in doubt.

use std::sync::Arc;

use super::cases::UnprovedMove;
use super::graph::ComponentGraph;
use super::proof::{Aim, Proof};
use super::safety::Safety;
use crate::budget::{Budget, Exhausted};
use crate::engine::State;
use crate::prove::analysis::{Dominance, Relevance, Rounds};
use crate::prove::prover::Prover;
use crate::prove::task::Task;
use crate::world::World;

/// The most work that a small graph takes, in positions.
const SMALL: u64 = 2_000_000;

/// It can be stopped, and goes on from where it was.
pub struct Components<'w> {
    start: &'w State,
    /// In the order that they are tried, once `is_ordered`. Until then the one without dominance is first.
    attempts: [Attempt<'w>; 2],
    is_ordered: bool,
    /// Nothing more can be done until another method finds a win.
    pub awaits_a_win: bool,
}

struct Attempt<'w> {
    graph: ComponentGraph<'w>,
    /// What it left in doubt when it last finished, and whether a win was known then.
    doubts: Option<(Vec<UnprovedMove>, bool)>,
}

impl<'w> Components<'w> {
    pub fn new(world: &'w World, task: &Arc<Task>, start: &'w State) -> Self {
        let relevance = Relevance::anywhere(world, task);
        let attempt = |dominance| {
            let rounds = Rounds::new(world, task, |var| relevance.keeps_id(var), start);
            Attempt {
                graph: ComponentGraph::new(world, Safety::new(world, task, rounds, dominance)),
                doubts: None,
            }
        };
        let attempts = [attempt(None), attempt(Some(Dominance::new(Arc::clone(task), relevance.clone())))];
        Components { start, attempts, is_ordered: false, awaits_a_win: false }
    }

    pub fn bytes(&self) -> usize {
        self.attempts.iter().map(|attempt| attempt.graph.bytes()).sum()
    }

    /// The moves that are not known to be safe so far.
    pub fn unproved(&self) -> &[UnprovedMove] {
        let finished = self.attempts.iter().filter_map(|attempt| attempt.doubts.as_ref());
        let fewest = finished.map(|(doubts, _)| doubts).min_by_key(|doubts| doubts.len());
        fewest.unwrap_or(&self.attempts[0].graph.book.suspects)
    }

    pub fn prove(&mut self, prover: &mut Prover, aim: Aim, budget: &mut Budget) -> Result<Proof, Exhausted> {
        if !std::mem::replace(&mut self.is_ordered, true) {
            // A small graph is seen through in one turn, since no other method is likely to be quicker.
            let (graph, most) =
                (&mut self.attempts[0].graph, if prover.methods.small_graphs { SMALL } else { 0 });
            let analysis = prover.analysis(graph.world, budget)?;
            let is_small = budget.beyond_share(|budget| {
                budget.attempt(most, |budget| graph.is_small(analysis, self.start, budget))
            })?;
            if is_small == Some(true) {
                return budget
                    .beyond_share(|budget| budget.at_most(SMALL, |budget| self.prove(prover, aim, budget)));
            }
            self.attempts.reverse();
        }
        let mut proof = Proof::default();
        for position in 0..2 {
            let other = self.attempts[1 - position].graph.bytes();
            let Attempt { graph, doubts } = &mut self.attempts[position];
            if doubts.as_ref().is_none_or(|&(_, had_win)| had_win != aim.has_win) {
                proof = budget.beside(other, |budget| graph.prove(prover, self.start, aim, budget))?;
                if proof.witnesses.is_empty() && !proof.rules_out_dead_ends() {
                    // Suspects may be left that there was no time to try.
                    budget.spend(0)?;
                }
                *doubts = Some((proof.unproved.clone(), aim.has_win));
            }
            let is_settled = proof.rules_out_dead_ends()
                || !proof.witnesses.is_empty()
                || proof.win.is_some() && !aim.wants_witnesses;
            if is_settled || graph.safety.has_dominance_in_vain() {
                break;
            }
        }
        self.awaits_a_win = !aim.has_win && !proof.is_alive;
        Ok(proof)
    }
}
