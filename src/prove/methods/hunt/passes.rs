//! Chooses which suspects are worth staging, and when. Staging (making the move for real) is costly, so each is
//! first only *imagined*: its writes are imposed on the state.

use rustc_hash::FxHashSet;

use super::hunter::{Hunter, MOST_TRIES, Mistake};
use super::line::Line;
use super::suspects::{Suspect, imagine};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Scene, State, Store};
use crate::prove::task::Formula;
use crate::world::{ItemId, OperatorId, Place, Var};

/// A suspect is near if the relaxation can get to it at this cost.
const NEAR: u32 = 30;

/// What is known of one suspect.
#[derive(Clone, Default)]
pub struct Record {
    is_found: bool,
    /// The stages at which it was much nearer than before, and its cost at each.
    approaches: Vec<(usize, u32)>,
    /// By [`Mistake`].
    trials: [Trials; 2],
    /// The player can get back after it even with empty hands, so it does not matter what is carried.
    has_way_back: bool,
    /// The items that it has been imagined with.
    carried: FxHashSet<ItemId>,
}

#[derive(Clone, Copy, Default)]
struct Trials {
    /// How often it has been imagined.
    count: u32,
    /// How many irreversible changes there had been when it was last imagined.
    changes: usize,
    /// How often it has been staged.
    tries: u8,
    /// The cost at which it was last staged. It is staged again only from much nearer.
    cost: Option<u32>,
}

impl Hunter<'_> {
    fn suits(&self, mistake: Mistake, suspect: &Suspect, record: &Record) -> bool {
        let is_of_the_kind = match mistake {
            Mistake::Effect => suspect.var != self.simulator.world.player.id,
            Mistake::Parting => suspect.may_separate,
        };
        is_of_the_kind && !record.is_found && suspect.cause.is_none_or(|cause| self.witnesses.wants(cause))
    }

    pub fn try_near(
        &mut self,
        mistake: Mistake,
        stage: usize,
        line: &Line,
        records: &mut [Record],
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let (simulator, world, suspects) = (self.simulator, self.simulator.world, self.suspects);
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
            let (relaxation, trials) = (&self.guide.relaxation, record.trials[mistake as usize]);
            let cost = relaxation.cost(relaxation.goal(position));
            if cost < record.approaches.last().map_or(u32::MAX, |&(_, last)| last - last / 4) {
                record.approaches.push((stage, cost));
            }
            let is_news = match mistake {
                // One that is always at hand is looked at less and less often.
                Mistake::Effect => {
                    changes.abs_diff(trials.changes) >= 1 << trials.count.saturating_sub(3).min(16)
                }
                Mistake::Parting => {
                    !record.has_way_back && belongings.iter().any(|item| !record.carried.contains(item))
                }
            };
            let is_due =
                trials.cost.map_or(cost < NEAR && (trials.count == 0 || is_news), |last| cost < last / 2);
            let matters = mistake == Mistake::Parting || relied_on.binary_search(&suspect.var).is_ok();
            if is_due && matters && trials.tries < MOST_TRIES {
                due.push((position, cost, suspect.nearest_use(relaxation)));
            }
        }
        self.verdicts.clear();
        for (position, cost, nearest) in due {
            let record = &mut records[position];
            if !self.suits(mistake, &suspects[position], record) {
                continue;
            }
            let from = task.operators[nearest.0].room.unwrap_or(simulator.room(&line.state));
            let imagined = self.imagined(mistake, &line.state, nearest);
            let is_new = !self.verdicts.contains_key(&imagined);
            let is_promising = self.looks_dead(mistake, &imagined, budget)?;
            let has_way_back = is_new && !is_promising && self.guide.relaxation.can_stand_in(from);
            record.is_found = is_promising && self.stage(mistake, line, position, budget)?;
            let Trials { count, tries, .. } = record.trials[mistake as usize];
            record.trials[mistake as usize] = Trials {
                count: count + 1,
                changes,
                tries: tries + u8::from(is_promising),
                cost: is_promising.then_some(cost),
            };
            if mistake == Mistake::Parting {
                record.has_way_back = has_way_back;
                record.carried.extend(&belongings);
            }
        }
        Ok(())
    }

    /// Stages the suspect from the nearest point at which it would still do harm.
    pub fn try_far(
        &mut self,
        mistake: Mistake,
        position: usize,
        record: &mut Record,
        line: impl Fn(usize) -> Line,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let (suspect, player) = (&self.suspects[position], self.simulator.world.player);
        let trials = record.trials[mistake as usize];
        if !self.suits(mistake, suspect, record)
            || trials.tries > 0
            || mistake == Mistake::Parting && trials.count > 0
        {
            return Ok(());
        }
        let mut does_harm = |stage: usize| {
            let state = line(stage).state;
            let mut imagined = self.imagined(mistake, &state, suspect.uses[0]);
            if mistake == Mistake::Effect {
                // The player is not yet equipped for being there.
                imagined.set(player, state.get(player));
            }
            self.looks_dead(mistake, &imagined, budget)
        };
        let mut harmful = None;
        let skipped = if mistake == Mistake::Parting { record.approaches.len().saturating_sub(1) } else { 0 };
        for &(stage, _) in &record.approaches[skipped..] {
            if !does_harm(stage)? {
                break;
            }
            harmful = Some(stage);
        }
        if let Some(stage) = harmful {
            record.is_found = self.stage(mistake, &line(stage), position, budget)?;
        }
        Ok(())
    }

    fn imagined(&self, mistake: Mistake, state: &State, usage: (OperatorId, Formula)) -> State {
        let (world, task) = (self.simulator.world, &self.simulator.tables.task);
        let mut imagined = imagine(world, task, state, usage);
        let from = task.operators[usage.0].room.unwrap_or(self.simulator.room(state));
        for item in self.simulator.belongings(state).filter(|_| mistake == Mistake::Parting) {
            if Scene::new(world, &imagined).is_held_or_worn(item) {
                imagined.put(world, item, Place::Room(from));
            }
        }
        imagined
    }
}
