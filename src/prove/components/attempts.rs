//! Tries the proof with dominance, and then without it. Dominance leaves far fewer components, but each holds more
//! states that no player can reach, and a move from one of those may be left in doubt.

use std::sync::Arc;

use super::cases::UnprovedMove;
use super::graph::ComponentGraph;
use super::proof::Proof;
use super::safety::Safety;
use crate::budget::{Budget, Exhausted};
use crate::engine::State;
use crate::prove::analysis::{Dominance, Relevance, Rounds};
use crate::prove::prover::Prover;
use crate::prove::task::Task;
use crate::world::World;

/// It can be stopped, and goes on from where it was.
pub struct Components<'w> {
    start: &'w State,
    /// With dominance, and without.
    graphs: [ComponentGraph<'w>; 2],
    /// What the first left in doubt, and whether a win was known then.
    doubts: Option<(Vec<UnprovedMove>, bool)>,
    /// Nothing more can be done until another method finds a win.
    pub awaits_a_win: bool,
}

impl<'w> Components<'w> {
    pub fn new(world: &'w World, task: &Arc<Task>, start: &'w State) -> Self {
        let relevance = Relevance::anywhere(world, task);
        let graph = |dominance| {
            let rounds = Rounds::new(world, task, |var| relevance.keeps_id(var), start);
            ComponentGraph::new(world, Safety::new(world, rounds, dominance))
        };
        let graphs = [graph(Some(Dominance::new(Arc::clone(task), relevance.clone()))), graph(None)];
        Components { start, graphs, doubts: None, awaits_a_win: false }
    }

    pub fn bytes(&self) -> usize {
        self.graphs.iter().map(ComponentGraph::bytes).sum()
    }

    /// The moves that are not known to be safe so far.
    pub fn unproved(&self) -> &[UnprovedMove] {
        self.doubts.as_ref().map_or(&self.graphs[0].book.suspects, |(doubts, _)| doubts)
    }

    /// `has_win` says that some win from the start is known.
    pub fn prove(
        &mut self,
        prover: &mut Prover,
        has_win: bool,
        budget: &mut Budget,
    ) -> Result<Proof, Exhausted> {
        let [first, second] = &mut self.graphs;
        let mut proof = Proof::default();
        if self.doubts.as_ref().is_none_or(|&(_, had_win)| had_win != has_win) {
            proof = first.prove(prover, self.start, has_win, budget)?;
            budget
                .spend(0)
                .or_else(|exhausted| if proof.fatal_lines.is_empty() { Err(exhausted) } else { Ok(()) })?;
            self.doubts = Some((proof.unproved.clone(), has_win));
        }
        let is_settled =
            proof.is_winnable == Some(false) || proof.rules_out_dead_ends() || !proof.fatal_lines.is_empty();
        if !is_settled && first.safety.has_used_dominance() {
            proof =
                budget.beside(first.bytes(), |budget| second.prove(prover, self.start, has_win, budget))?;
            self.doubts = Some((proof.unproved.clone(), has_win));
        }
        self.awaits_a_win = !has_win && proof.is_winnable.is_none();
        Ok(proof)
    }
}
