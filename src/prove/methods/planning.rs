//! Finds a win with the planner, and makes it fit the clocks and the move limit.

use super::{Method, Status};
use crate::base::budget::{Budget, Exhausted};
use crate::prove::inquiry::{Effort, Inquiry, Question};
use crate::prove::search::{Plan, Planner, Purpose, SHORTENING_A_WIN, Simulator, in_real_time, shorten};

/// Until `solve` has done this much work in all, it makes more plans, up to so many, and keeps the shortest.
const FOR_MORE_PLANS: u64 = 250_000;
const MOST_PLANS: usize = 4;

impl Method for Planner {
    fn run(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<Status, Exhausted> {
        while inquiry.verdict.winnable.is_none() && offer_a_plan(self, inquiry, budget)? {}
        if inquiry.question == Question::Win(Effort::Shortest) {
            let share = FOR_MORE_PLANS.saturating_sub(budget.spent());
            budget.at_most(share, |budget| {
                (1..MOST_PLANS).all(|_| offer_a_plan(self, inquiry, budget) == Ok(true))
            });
        }
        Ok(Status::Finished)
    }
}

/// `false` if the planner sees no win.
fn offer_a_plan(
    planner: &mut Planner,
    inquiry: &mut Inquiry,
    budget: &mut Budget,
) -> Result<bool, Exhausted> {
    let (world, start) = (inquiry.world, inquiry.start);
    let guide = inquiry.prover.guide(world, budget)?;
    let plan = planner.next(world, guide, budget);
    inquiry.best_attempt = planner.furthest();
    let Some(Plan { moves, stopped }) = plan? else { return Ok(false) };
    let simulator = Simulator::patient(world, &guide.tables, &stopped);
    // A plan is not thrown away because the share has run out, nor a win because there is no time to shorten it.
    let win = budget.beyond_share(|budget| {
        let as_found = in_real_time(&simulator, start, moves.clone(), budget).ok().flatten();
        let is_in_time = as_found.as_ref().is_some_and(|win| win.len() <= inquiry.moves_left);
        let share = match inquiry.question {
            Question::DeadEnds | Question::Win(Effort::Any) if is_in_time => return as_found,
            Question::Win(Effort::Tidy) => SHORTENING_A_WIN / 10,
            Question::DeadEnds | Question::Win(_) => SHORTENING_A_WIN,
        };
        let moves = budget.at_most(share, |budget| shorten(&simulator, start, moves, Purpose::Win, budget));
        let shortened = in_real_time(&simulator, start, moves, budget).ok().flatten();
        shortened.into_iter().chain(as_found).min_by_key(Vec::len)
    });
    if let Some(moves) = win {
        inquiry.offer_win(moves);
    }
    Ok(true)
}
