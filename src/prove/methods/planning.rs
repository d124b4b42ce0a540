//! Finds a win with the planner, and makes it fit the clocks and the move limit.

use super::{Method, Status};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::wins_from;
use crate::prove::inquiry::{Effort, Inquiry, Question};
use crate::prove::search::{Plan, Purpose, Restarts, SHORTENING_A_WIN, Simulator, in_real_time, shorten};

impl Method for Restarts {
    fn run(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<Status, Exhausted> {
        let (world, start) = (inquiry.world, inquiry.start);
        while inquiry.verdict.winnable.is_none() {
            let guide = inquiry.prover.guide(world, budget)?;
            let plan = self.next(world, guide, start, budget);
            inquiry.best_attempt = self.furthest().to_vec();
            let Some(Plan { mut moves, stopped }) = plan? else { break };
            let simulator = Simulator::new(world, &guide.tables, &stopped);
            let is_good_enough = matches!(inquiry.question, Question::DeadEnds | Question::Win(Effort::Any))
                && moves.len() <= inquiry.moves_left
                && wins_from(world, start, &moves);
            let is_tidy = inquiry.question == Question::Win(Effort::Tidy);
            let share = if is_tidy { SHORTENING_A_WIN / 10 } else { SHORTENING_A_WIN };
            // A plan that has been found is not thrown away because the method's share has run out.
            let win = budget.beyond_share(|budget| {
                if !is_good_enough {
                    moves = budget
                        .at_most(share, |budget| shorten(&simulator, start, moves, Purpose::Win, budget));
                }
                in_real_time(&simulator, start, moves, budget)
            })?;
            if let Some(moves) = win {
                inquiry.offer_win(moves);
            }
        }
        Ok(Status::Finished)
    }
}
