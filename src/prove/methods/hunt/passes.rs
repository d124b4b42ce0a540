//! Chooses which suspects are worth staging, and when. Staging is dear, so each is first only imagined.

use rustc_hash::FxHashSet;

use super::hunter::{Hunter, Line, Test};
use super::suspects::{Suspect, imagine};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Scene, State, Store};
use crate::prove::task::Formula;
use crate::world::{ItemId, OperatorId, Place, Var};

/// A suspect is near if the relaxation can get to it at this cost.
const NEAR: u32 = 30;
/// How often a suspect is staged from near at hand before it is left alone.
pub const MOST_TRIES: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// What rules do.
    Effects,
    FarEffects,
    /// Parting from things for good.
    Partings,
    FarPartings,
}

impl Pass {
    fn test(self) -> Test {
        match self {
            Pass::Effects | Pass::FarEffects => Test::Effect,
            Pass::Partings | Pass::FarPartings => Test::Parting,
        }
    }
}

/// What is known of one suspect.
#[derive(Clone, Default)]
pub struct Record {
    is_found: bool,
    /// The stages at which it was much nearer than before, and its cost at each.
    approaches: Vec<(usize, u32)>,
    /// As an effect and as a parting.
    looks: [Looks; 2],
    /// Even with empty hands, so it does not matter what is carried.
    has_way_back: bool,
    carried: FxHashSet<ItemId>,
}

#[derive(Clone, Copy, Default)]
struct Looks {
    count: u32,
    /// How many irreversible changes there had been by the last.
    changes: usize,
    tries: u8,
    /// The cost at which it was last staged. It is staged again only from much nearer.
    cost: Option<u32>,
}

impl Hunter<'_> {
    fn suits(&self, pass: Pass, suspect: &Suspect, record: &Record) -> bool {
        let is_of_the_kind = match pass.test() {
            Test::Effect => suspect.var != self.simulator.world.player.id,
            Test::Parting => suspect.may_separate,
        };
        is_of_the_kind && !record.is_found && suspect.cause.is_none_or(|cause| self.witnesses.wants(cause))
    }

    pub fn try_near(
        &mut self,
        pass: Pass,
        stage: usize,
        line: &Line,
        records: &mut [Record],
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let (simulator, world, suspects, test) =
            (self.simulator, self.simulator.world, self.suspects, pass.test());
        if suspects.is_empty() || !self.guide.explore(world, &line.state, budget)? {
            return Ok(());
        }
        let (task, belongings) = (&simulator.tables.task, Vec::from_iter(simulator.belongings(&line.state)));
        let has_lasted =
            |&var: &Var| line.state.get(var) != var.start && task.may_last(var.id, line.state.get(var));
        let changes = simulator.tables.passages.steady_vars(world).filter(has_lasted).count();
        let win = self.guide.relaxation.win();
        let (relied_on, mut due) = (self.guide.relaxation.plan(task, &[win]).vars, Vec::new());
        budget.spend((suspects.len() + relied_on.len()) / 8)?;
        for (position, (suspect, record)) in suspects.iter().zip(&mut *records).enumerate() {
            let (relaxation, looks) = (&self.guide.relaxation, record.looks[test as usize]);
            let cost = relaxation.cost(relaxation.goal(position));
            if cost < record.approaches.last().map_or(u32::MAX, |&(_, last)| last - last / 4) {
                record.approaches.push((stage, cost));
            }
            let is_news = match test {
                // One that is always at hand is looked at less and less often.
                Test::Effect => changes.abs_diff(looks.changes) >= 1 << looks.count.saturating_sub(3).min(16),
                Test::Parting => {
                    !record.has_way_back && belongings.iter().any(|item| !record.carried.contains(item))
                }
            };
            let is_due =
                looks.cost.map_or(cost < NEAR && (looks.count == 0 || is_news), |last| cost < last / 2);
            let matters = test == Test::Parting || relied_on.binary_search(&suspect.var).is_ok();
            if is_due && matters && looks.tries < MOST_TRIES {
                due.push((position, cost, suspect.nearest_use(relaxation)));
            }
        }
        self.verdicts.clear();
        for (position, cost, nearest) in due {
            let record = &mut records[position];
            if !self.suits(pass, &suspects[position], record) {
                continue;
            }
            let from = task.operators[nearest.0].room.unwrap_or(simulator.room(&line.state));
            let imagined = self.imagined(test, &line.state, nearest);
            let is_new = !self.verdicts.contains_key(&imagined);
            let is_promising = self.looks_dead(test, &imagined, budget)?;
            let has_way_back = is_new && !is_promising && self.guide.relaxation.can_stand_in(from);
            record.is_found = is_promising && self.stage(test, line, position, budget)?;
            let Looks { count, tries, .. } = record.looks[test as usize];
            record.looks[test as usize] = Looks {
                count: count + 1,
                changes,
                tries: tries + u8::from(is_promising),
                cost: is_promising.then_some(cost),
            };
            if test == Test::Parting {
                record.has_way_back = has_way_back;
                record.carried.extend(&belongings);
            }
        }
        Ok(())
    }

    /// Stages the suspect from the nearest point at which it would still do harm.
    pub fn try_far(
        &mut self,
        pass: Pass,
        position: usize,
        record: &mut Record,
        line: impl Fn(usize) -> Line,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let (suspect, test, simulator) = (&self.suspects[position], pass.test(), self.simulator.world.player);
        let looks = record.looks[test as usize];
        if !self.suits(pass, suspect, record) || looks.tries > 0 || test == Test::Parting && looks.count > 0 {
            return Ok(());
        }
        let mut does_harm = |stage: usize| {
            let state = line(stage).state;
            let mut imagined = self.imagined(test, &state, suspect.uses[0]);
            if test == Test::Effect {
                // The player is not yet equipped for being there.
                imagined.set(simulator, state.get(simulator));
            }
            self.looks_dead(test, &imagined, budget)
        };
        let mut harmful = None;
        for &(stage, _) in record.approaches.iter().skip(if test == Test::Parting {
            record.approaches.len().max(1) - 1
        } else {
            0
        }) {
            if !does_harm(stage)? {
                break;
            }
            harmful = Some(stage);
        }
        if let Some(stage) = harmful {
            record.is_found = self.stage(test, &line(stage), position, budget)?;
        }
        Ok(())
    }

    fn imagined(&self, test: Test, state: &State, usage: (OperatorId, Formula)) -> State {
        let (world, task) = (self.simulator.world, &self.simulator.tables.task);
        let mut imagined = imagine(world, task, state, usage);
        let from = task.operators[usage.0].room.unwrap_or(self.simulator.room(state));
        for item in self.simulator.belongings(state).filter(|_| test == Test::Parting) {
            if Scene::new(world, &imagined).is_held_or_worn(item) {
                imagined.put(world, item, Place::Room(from));
            }
        }
        imagined
    }
}
