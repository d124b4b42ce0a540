//! Proves, without searching, that no win follows a state.

use std::sync::Arc;

use super::graph::Roots;
use super::relaxation::{Relaxation, Start};
use super::zones::Zones;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::State;
use crate::prove::task::{Scope, Task};
use crate::world::{OperatorId, World};

/// The whole task and its relaxation: what proofs rest on.
pub struct Analysis {
    pub task: Arc<Task>,
    pub relaxation: Relaxation,
}

impl Analysis {
    pub fn new(world: &World, scope: Scope, budget: &mut Budget) -> Result<Analysis, Exhausted> {
        let task = Task::new(world, scope, budget)?;
        let relaxation = budget.with_reserved_memory(task.bytes, |budget| {
            Relaxation::new(world, &task, Zones::by_light(&task), Roots::Everything, budget)
        })?;
        Ok(Analysis { task: Arc::new(task), relaxation })
    }

    pub fn bytes(&self) -> usize {
        self.task.bytes + self.relaxation.bytes()
    }

    /// Whether the relaxation allows a win. It can then be asked what else it allows.
    pub fn explore(&mut self, world: &World, state: &State, budget: &mut Budget) -> Result<bool, Exhausted> {
        self.relaxation.explore(world, Start::State(state), budget)
    }

    /// True only if no win follows the state, with the clocks as they stand.
    pub fn rules_out_a_win(
        &mut self,
        world: &World,
        state: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        self.relaxation.rules_out_a_win(world, &self.task, state, budget)
    }
}

impl Relaxation {
    /// It proves nothing unless the task is whole.
    pub fn rules_out_a_win(
        &mut self,
        world: &World,
        task: &Task,
        state: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let mut test = BanTest { world, task, relaxation: self, banned: Vec::new(), excused: Vec::new() };
        let answer = test.run(state, budget);
        test.set_bans(Some(0));
        answer
    }
}

/// Any win either uses none of a set of operators, or uses one of them first. That holds for any set; the one that is
/// tried is of operators that relaxed plans rely on although they ruin the game.
struct BanTest<'a> {
    world: &'a World,
    task: &'a Task,
    relaxation: &'a mut Relaxation,
    banned: Vec<OperatorId>,
    /// They would ruin the game at its start, but not here.
    excused: Vec<OperatorId>,
}

impl BanTest<'_> {
    fn set_bans(&mut self, surcharge: Option<u32>) {
        self.banned.iter().for_each(|&operator| self.relaxation.surcharge(operator, surcharge));
    }

    fn run(&mut self, state: &State, budget: &mut Budget) -> Result<bool, Exhausted> {
        const MOST_EXCUSED: usize = 2;
        while self.excused.len() <= MOST_EXCUSED && self.ban_until_no_win(state, budget)? {
            let Some(operator) = self.first_that_may_win(state, budget)? else { return Ok(true) };
            self.set_bans(Some(0));
            self.banned.retain(|&other| other != operator);
            self.excused.push(operator);
            self.set_bans(None);
        }
        Ok(false)
    }

    /// Bans ruinous operators of relaxed plans. Tells whether that left no relaxed win.
    fn ban_until_no_win(&mut self, state: &State, budget: &mut Budget) -> Result<bool, Exhausted> {
        const MOST_BANNED: usize = 24;
        let (world, task) = (self.world, self.task);
        while self.relaxation.estimate(world, state, budget)? {
            let before = self.banned.len();
            for step in self.relaxation.plan(task, &[self.relaxation.win()]).steps {
                let is_known = self.banned.contains(&step.operator) || self.excused.contains(&step.operator);
                if !is_known && self.is_fatal_at_the_start(step.operator, budget)? {
                    self.banned.push(step.operator);
                }
            }
            self.set_bans(None);
            if self.banned.len() == before || self.banned.len() > MOST_BANNED {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// One of the banned operators with which a win may begin, from what was last explored without them.
    fn first_that_may_win(
        &mut self,
        state: &State,
        budget: &mut Budget,
    ) -> Result<Option<OperatorId>, Exhausted> {
        let (world, task) = (self.world, self.task);
        if self.banned.is_empty() {
            return Ok(None);
        }
        let (reached, mut usable) = (self.relaxation.progress.clone(), self.banned.clone());
        let mut possible = self.relaxation.possibilities(task);
        usable.retain(|&id| {
            let operator = &task.operators[id];
            operator.room.is_none_or(|room| self.relaxation.can_stand_in(room))
                && possible.may_hold(operator.guard)
        });
        if let Some(&winning) = usable.iter().find(|&&id| possible.may_hold(task.operators[id].won)) {
            return Ok(Some(winning));
        }
        drop(possible);
        self.set_bans(Some(0));
        for operator in usable {
            if self.relaxation.explore_after(world, task, &reached, operator, state, budget)? {
                return Ok(Some(operator));
            }
        }
        Ok(None)
    }

    fn is_fatal_at_the_start(&mut self, id: OperatorId, budget: &mut Budget) -> Result<bool, Exhausted> {
        let (world, task) = (self.world, self.task);
        let lasts = |(var, value)| task.may_last(var, value) && value != world.vars.all[var].start;
        if id == Task::IDLE || !task.certain_writes_in_place(id).any(lasts) {
            return Ok(false);
        }
        let mut state = State::start(world);
        task.impose_writes_of(world, &mut state, id);
        if let Some(&known) = self.relaxation.fatal_writes.get(&state) {
            return Ok(known);
        }
        self.set_bans(Some(0));
        let is_fatal_at_the_start = !self.relaxation.allows_a_win(world, &state, budget)?;
        self.relaxation.fatal_writes.insert(state, is_fatal_at_the_start);
        Ok(is_fatal_at_the_start)
    }
}
