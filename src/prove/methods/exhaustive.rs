//! What plain search adds to a verdict: a shortest win and, once it has visited every state, everything else.

use std::ops::ControlFlow;

use super::{Method, Status};
use crate::base::budget::{Budget, Exhausted};
use crate::prove::inquiry::{Inquiry, Question};
use crate::prove::search::Search;
use crate::prove::witnesses::Witnesses;

impl Method for Search<'_, '_> {
    fn run(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<Status, Exhausted> {
        let outcome = self.explore(budget);
        inquiry.verdict.states = self.states();
        inquiry.verdict.fewest_moves = self.horizon();
        if !inquiry.verdict.is_shortest {
            note_shortest_win(self, inquiry)?;
        }
        if inquiry.verdict.is_shortest || self.horizon() > inquiry.moves_left {
            inquiry.verdict.winnable.get_or_insert(false);
        }
        outcome?;
        if inquiry.question == Question::DeadEnds {
            inquiry.verdict.entered.get_or_insert_with(|| self.entered.clone());
            if !inquiry.verdict.is_lost {
                budget.beyond_share(|budget| list_dead_ends(self, inquiry, budget))?;
            }
        }
        Ok(Status::Finished)
    }

    fn bytes(&self) -> usize {
        Search::bytes(self)
    }
}

/// Breadth first, the first win that is met is a shortest one.
fn note_shortest_win(search: &Search, inquiry: &mut Inquiry) -> Result<(), Exhausted> {
    match search.win() {
        Some(moves) => {
            inquiry.verdict.allows_no_win_in(moves.len() - 1)?;
            inquiry.verdict.is_shortest = inquiry.offer_win(moves);
            if inquiry.verdict.is_shortest { Ok(()) } else { Err(Exhausted::Contradicted) }
        }
        None if search.has_visited_all() => inquiry.verdict.note_no_win(),
        None => inquiry.verdict.allows_no_win_in(search.horizon() - 1),
    }
}

fn list_dead_ends(search: &mut Search, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<(), Exhausted> {
    let Inquiry { world, prover, verdict, .. } = inquiry;
    let mut witnesses = Witnesses::default();
    let listed = search.each_fatal_move(budget, |search, number, fatal| {
        witnesses.add_exact(world, &search.state(number), fatal, || search.path_to(number));
        if witnesses.has_overflowed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if witnesses.list.iter().any(|witness| prover.rest_of_a_win(world, &witness.after).is_some()) {
        return Err(Exhausted::Contradicted);
    }
    witnesses.list.iter_mut().for_each(|witness| prover.explain_witness(world, witness, budget));
    if listed.is_ok() || verdict.witnesses.list.is_empty() {
        verdict.is_complete = listed.is_ok() && !witnesses.has_overflowed;
        verdict.witnesses = witnesses;
    }
    listed
}
