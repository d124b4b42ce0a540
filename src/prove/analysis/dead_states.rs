//! Proves, without searching, that no win follows a state.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::graph::Roots;
use super::relaxation::{Relaxation, Start};
use super::relevance::Relevance;
use super::zones::Zones;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::State;
use crate::prove::task::{Scope, Task};
use crate::world::{OperatorId, World};

/// The whole task and its relaxation: what proofs rest on.
pub struct Analysis {
    pub task: Arc<Task>,
    pub relaxation: Relaxation,
    fatal_writes: FatalWrites,
}

impl Analysis {
    pub fn new(world: &World, budget: &mut Budget) -> Result<Analysis, Exhausted> {
        let task = Task::new(world, Scope::Whole, budget)?;
        let relaxation = budget.with_reserved_memory(task.bytes, |budget| {
            Relaxation::new(world, &task, Zones::by_light(&task), Roots::Everything, budget)
        })?;
        Ok(Analysis { fatal_writes: FatalWrites::default(), task: Arc::new(task), relaxation })
    }

    pub fn bytes(&self) -> usize {
        self.task.bytes + self.relaxation.bytes()
    }

    /// Whether the relaxation allows a win. It can then be asked what else it allows.
    pub fn explore(&mut self, world: &World, state: &State, budget: &mut Budget) -> Result<bool, Exhausted> {
        self.relaxation.explore(world, Start::State(state), budget)
    }

    /// From what was last explored.
    pub fn relevance(&self, world: &World, budget: &mut Budget) -> Result<Relevance, Exhausted> {
        Relevance::of(world, &self.task, &self.relaxation, budget)
    }

    /// True only if no win follows the state, with the clocks as they stand.
    pub fn rules_out_a_win(
        &mut self,
        world: &World,
        state: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        self.relaxation.rules_out_a_win(world, &self.task, &mut self.fatal_writes, state, budget)
    }
}

/// Whether each set of writes, made at the start of the game, would leave no relaxed win.
#[derive(Default)]
pub struct FatalWrites(FxHashMap<State, bool>);

impl Relaxation {
    /// It proves nothing unless the task is whole.
    pub fn rules_out_a_win(
        &mut self,
        world: &World,
        task: &Task,
        fatal_writes: &mut FatalWrites,
        state: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let mut test = TwoPhases {
            world,
            task,
            relaxation: self,
            fatal_writes,
            banned: Vec::new(),
            excused: Vec::new(),
        };
        let answer = test.run(state, budget);
        test.set_bans(Some(0));
        answer
    }
}

/// Any win either uses none of a set of operators, or uses one of them first. That holds for any set; the one that is
/// tried is of operators that relaxed plans rely on although they ruin the game.
struct TwoPhases<'a> {
    world: &'a World,
    task: &'a Task,
    relaxation: &'a mut Relaxation,
    fatal_writes: &'a mut FatalWrites,
    banned: Vec<OperatorId>,
    /// They would ruin the game at its start, but not here.
    excused: Vec<OperatorId>,
}

impl TwoPhases<'_> {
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

    /// Whether it got there.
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
        let (reached, mut usable) = (self.relaxation.snapshot(), self.banned.clone());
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
        let writes = || task.operators[id].certain_writes().filter(|&(var, _)| var != world.player.id);
        let lasts = |(var, value)| task.may_last(var, value) && value != world.vars.all[var].start;
        if id == Task::IDLE || !writes().any(lasts) {
            return Ok(false);
        }
        let mut state = State::start(world);
        writes().for_each(|(var, value)| task.impose(world, &mut state, var, value));
        if let Some(&known) = self.fatal_writes.0.get(&state) {
            return Ok(known);
        }
        self.set_bans(Some(0));
        let is_fatal_at_the_start = !self.relaxation.allows_a_win(world, &state, budget)?;
        self.fatal_writes.0.insert(state, is_fatal_at_the_start);
        Ok(is_fatal_at_the_start)
    }
}
