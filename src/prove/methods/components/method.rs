//! What the proof by components adds to a verdict.

use super::graph::ComponentGraph;
use super::safety::Safety;
use crate::base::budget::{Budget, Exhausted};
use crate::prove::analysis::{PeriodicVars, Relevance};
use crate::prove::inquiry::{Inquiry, Question};
use crate::prove::methods::{Method, Players, Status};
use crate::prove::search::Model;

/// The most work that a small graph takes, in positions.
const SMALL: u64 = 1_500_000;
/// The share of the players who try to refute a proof.
const REFUTING: u64 = 10_000;

pub struct Components<'w> {
    model: &'w Model<'w>,
    graph: ComponentGraph<'w>,
    has_begun: bool,
}

impl<'w> Components<'w> {
    /// `None` where a clock matters. It makes every move irreversible, and "with the clocks put back" is no state of
    /// any component.
    pub fn if_suited(
        inquiry: &mut Inquiry,
        model: &'w Model<'w>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let world = model.world;
        let matters = |&id: &_| model.clocks().any(|clock| clock.var == world.counters[id].var);
        inquiry.verdict.clock = world.counters.ids().find(matters);
        if inquiry.only_searches() || inquiry.verdict.clock.is_some() {
            return Ok(None);
        }
        let task = &inquiry.prover.analysis(world, budget)?.task;
        let relevance = Relevance::anywhere(world, task);
        let periodic = PeriodicVars::new(world, task, |var| relevance.keeps_id(var), inquiry.start);
        // Beyond an allowed dead end, a doubt does no harm.
        let stops_at_a_doubt = inquiry.question == Question::DeadEnds && world.allowed_dead_ends.is_empty();
        let graph = ComponentGraph::new(world, Safety::new(world, task, periodic), stops_at_a_doubt);
        Ok(Some(Components { model, graph, has_begun: false }))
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
        let (graph, start, has_win) = (&mut self.graph, inquiry.start, inquiry.verdict.win.is_some());
        let analysis = inquiry.prover.analysis(graph.world, budget)?;
        let mut is_small =
            |budget: &mut Budget| budget.attempt(SMALL, |budget| graph.is_small(analysis, start, budget));
        let is_small = !std::mem::replace(&mut self.has_begun, true)
            && budget.beyond_share(&mut is_small)? == Some(true);
        let mut prove = |budget: &mut Budget| graph.prove(inquiry.prover, start, has_win, budget);
        // A small graph is finished in one turn, since no other method is likely to be quicker.
        let proof = if is_small {
            budget.beyond_share(|budget| budget.at_most(SMALL, prove))?
        } else {
            prove(budget)?
        };
        if let Some(moves) = proof.win {
            budget.beyond_share(|budget| inquiry.offer_rough_win(moves, budget));
        }
        if inquiry.question == Question::DeadEnds && proof.rules_out_dead_ends {
            self.let_players_refute(inquiry, budget)?;
            inquiry.verdict.is_complete = true;
        }
        Ok(if has_win || proof.is_alive || self.graph.has_failed {
            Status::Finished
        } else {
            Status::AwaitsWin
        })
    }

    fn bytes(&self) -> usize {
        self.graph.bytes()
    }
}
