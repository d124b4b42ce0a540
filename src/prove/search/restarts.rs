//! Runs the planner again and again, differently each time. It can be stopped, and goes on from where it was.

use super::agenda::Planner;
use super::clocks::longest_clock;
use super::guide::Guide;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, State};
use crate::world::{Var, World};

pub struct Plan {
    pub moves: Vec<Action>,
    /// It wins with these clocks stopped.
    pub stopped: Vec<Var>,
}

#[derive(Default)]
pub struct Restarts {
    tries: u64,
    planner: Option<Planner>,
    /// The moves of the try that got through the most milestones, and how many those were.
    furthest: (usize, Vec<Action>),
}

impl Restarts {
    /// `None` if the guide sees no win.
    pub fn next(
        &mut self,
        world: &World,
        guide: &mut Guide,
        start: &State,
        budget: &mut Budget,
    ) -> Result<Option<Plan>, Exhausted> {
        while guide.explore(world, start, budget)? {
            // A win may need a clock to run, so every third try lets them all run.
            let stopped =
                Vec::from_iter(longest_clock(world, &guide.tables.task).filter(|_| self.tries % 3 != 2));
            let planner =
                self.planner.get_or_insert_with(|| Planner::new(guide, start, stopped.clone(), self.tries));
            let found = planner.run(world, guide, 2 + self.tries as usize, budget);
            self.furthest = planner.furthest.clone().max(std::mem::take(&mut self.furthest));
            let found = found?;
            (self.planner, self.tries) = (None, self.tries + 1);
            if let Some(moves) = found {
                return Ok(Some(Plan { moves, stopped }));
            }
        }
        Ok(None)
    }

    pub fn furthest(&self) -> &[Action] {
        &self.furthest.1
    }
}
