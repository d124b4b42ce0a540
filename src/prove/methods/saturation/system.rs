//! The game as a transition system over the diagrams.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::encoding::Encoding;
use crate::base::budget::{Budget, Exhausted};
use crate::prove::diagram::{EventId, Probe, Set};
use crate::prove::task::{Event, Formula, Task, WAIT};
use crate::world::{Effect, OperatorId, RoomId, RuleId, Var, World};

/// An operator, in one room or in any, where it leaves the game going on.
#[derive(Clone, Copy)]
pub struct Transition {
    pub operator: OperatorId,
    pub room: Option<RoomId>,
    pub guard: Set,
    pub event: EventId,
}

pub struct System<'w> {
    pub encoding: Encoding<'w>,
    pub transitions: Vec<Transition>,
    /// Together, the states from which one move wins.
    winning: BTreeSet<Set>,
    /// Where a dead end is allowed.
    pub allowed: Set,
    /// The operators, each for one room or for any, and how many have been encoded.
    cases: Vec<(OperatorId, Option<RoomId>)>,
    encoded: usize,
    /// Those of the idle move's endings that hold in no state where the game goes on, such as a win that is tested after
    /// every move. A guard need not rule them out, which would tie every move to all that they read.
    never: Vec<Formula>,
    is_reduced: bool,
}

impl Encoding<'_> {
    /// Whether the formulas ask of many items if they lie in the player's room. Each such item multiplies the nodes of
    /// a set by the number of rooms, unless the room is known.
    pub fn looks_for_many_items(&mut self, formulas: impl Iterator<Item = Formula>) -> bool {
        const MANY: usize = 4;
        let reads: Vec<_> = formulas.map(|formula| self.projection.reads(self.world, formula)).collect();
        BTreeSet::from_iter(reads.iter().flat_map(|reads| &reads.nearby)).len() >= MANY
    }
}

impl Transition {
    /// The conditions that decide which rules change something in this move, each with its rule.
    pub fn rule_conditions(self, world: &World, task: &Task) -> Vec<(RuleId, Formula)> {
        let operator = &task.operators[self.operator];
        let routine = task.operators[Task::IDLE].events.iter().filter(|_| operator.action == WAIT);
        let of_rule = |&(event, when): &(Event, Formula)| match event {
            Event::Fires(rule) | Event::Writes(rule) => {
                world.rules[rule].changes_state().then_some((rule, when))
            }
            Event::Enters(_) => None,
        };
        operator.events.iter().chain(routine).filter_map(of_rule).collect()
    }
}

impl<'w> System<'w> {
    pub fn new(mut encoding: Encoding<'w>) -> Self {
        let (task, mut cases) = (Arc::clone(&encoding.projection.task), Vec::new());
        let rooms = encoding.projection.values(encoding.world.player);
        for id in encoding.projection.operators.clone() {
            let operator = &task.operators[id];
            let conditions = encoding.projection.writes(operator).into_iter().map(|write| write.when);
            if operator.room.is_none()
                && encoding.looks_for_many_items(conditions.chain([
                    operator.guard,
                    operator.won,
                    operator.lost,
                ]))
            {
                cases.extend(rooms.iter().map(|&room| (id, Some(RoomId(room)))));
            } else {
                cases.push((id, operator.room));
            }
        }
        System {
            encoding,
            transitions: Vec::new(),
            winning: BTreeSet::new(),
            allowed: Set::EMPTY,
            cases,
            encoded: 0,
            never: Vec::new(),
            is_reduced: false,
        }
    }

    /// Goes on from where it last stopped.
    pub fn complete(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        while let Some(&(operator, room)) = self.cases.get(self.encoded) {
            self.add(operator, room, budget)?;
            self.encoded += 1;
        }
        self.allowed = self.encoding.set(self.encoding.projection.task.allowed, None, budget)?;
        if self.is_reduced {
            return Ok(());
        }
        let (idle, mut never) = (&self.encoding.projection.task.operators[Task::IDLE], Vec::new());
        for ending in [idle.won, idle.lost] {
            if ending != Formula::FALSE && self.never_holds(ending, budget)? {
                never.push(ending);
            }
        }
        let unread = self.unread_variables(budget)?;
        (self.never, self.is_reduced) = (never, true);
        if !unread.is_empty() || !self.never.is_empty() {
            self.encoding.forget(&unread);
            (self.transitions, self.winning, self.encoded) = (Vec::new(), BTreeSet::new(), 0);
        }
        self.complete(budget)
    }

    /// Whether the formula is false at the start, and neither a move nor putting the clocks back can make it true.
    fn never_holds(&mut self, formula: Formula, budget: &mut Budget) -> Result<bool, Exhausted> {
        let (world, encoding) = (self.encoding.world, &mut self.encoding);
        let reads = encoding.projection.reads(world, formula);
        let mut clocks = world.counters.iter().filter(|counter| counter.is_clock);
        if clocks.any(|clock| {
            encoding.projection.positions[clock.var.id]
                .is_some_and(|position| reads.variables.contains(&position))
        }) || encoding.looks_for_many_items([formula].into_iter())
        {
            return Ok(false);
        }
        let (holds, fails) = (encoding.set(formula, None, budget)?, encoding.set(!formula, None, budget)?);
        for transition in &self.transitions {
            if encoding.diagrams.adds(Probe::between(fails, transition.event, holds), budget)? {
                return Ok(false);
            }
        }
        Ok(encoding.contains(fails, &encoding.projection.start))
    }

    fn add(&mut self, id: OperatorId, room: Option<RoomId>, budget: &mut Budget) -> Result<(), Exhausted> {
        let (task, encoding) = (Arc::clone(&self.encoding.projection.task), &mut self.encoding);
        let operator = &task.operators[id];
        let is_there =
            encoding.test(encoding.world.player, |own| room.is_none_or(|room| room.0 == own), budget)?;
        let guard = encoding.set(operator.guard, room, budget)?;
        let guard = encoding.diagrams.sets.and(is_there, guard, budget)?;
        if guard == Set::EMPTY {
            return Ok(());
        }
        let (won, lost) =
            (encoding.set(operator.won, room, budget)?, encoding.set(operator.lost, room, budget)?);
        self.winning.insert(encoding.diagrams.sets.and(guard, won, budget)?);
        let mut possible = guard;
        for &never in &self.never {
            let never = encoding.set(never, room, budget)?;
            possible = encoding.diagrams.sets.minus(possible, never, budget)?;
        }
        let (sets, mut guard) = (&mut encoding.diagrams.sets, guard);
        for ending in [won, lost] {
            if sets.and(possible, ending, budget)? != Set::EMPTY {
                guard = sets.minus(guard, ending, budget)?;
            }
        }
        if let Some(event) = encoding.event(guard, &encoding.projection.writes(operator), room, budget)? {
            self.transitions.push(Transition { operator: id, room, guard, event });
        }
        Ok(())
    }

    /// Those that formulas name, but that make no difference once the formulas are sets, which are fully simplified.
    /// One that only decides which rule does something still decides which is to blame.
    fn unread_variables(&mut self, budget: &mut Budget) -> Result<Vec<Var>, Exhausted> {
        let (world, task) = (self.encoding.world, Arc::clone(&self.encoding.projection.task));
        let mut roots: Vec<Set> = self.winning.iter().copied().chain([self.allowed]).collect();
        let unread = self.variables_unread_by(&roots);
        let positions = self.encoding.projection.positions.clone();
        let matters = |var: Var| positions[var.id].is_some() && !unread.contains(&var);
        let writes_what_matters =
            |effect: &Effect| effect.writes().filter_map(|written| world.var_of(written)).any(matters);
        for transition in self.transitions.iter().filter(|_| !unread.is_empty()) {
            for (rule, when) in transition.rule_conditions(world, &task) {
                if world.rules[rule].has_effect(writes_what_matters) {
                    roots.push(self.encoding.set(when, transition.room, budget)?);
                }
            }
        }
        Ok(self.variables_unread_by(&roots))
    }

    /// Those that make no difference to these sets, nor to any transition.
    fn variables_unread_by(&self, roots: &[Set]) -> Vec<Var> {
        let (encoding, variables) = (&self.encoding, &self.encoding.projection.variables);
        let events: Vec<EventId> = self.transitions.iter().map(|transition| transition.event).collect();
        let is_read = encoding.diagrams.levels_read(roots.to_vec(), &events);
        let unread = (0..variables.len())
            .filter(|&position| encoding.levels(position).iter().all(|&(level, _)| !is_read[level]));
        let is_uncounted =
            |&var: &Var| var != encoding.world.player && !variables.iter().any(|tally| tally.counts(var));
        unread.filter_map(|position| variables[position].var()).filter(is_uncounted).collect()
    }

    /// The states of the set from which one move wins.
    pub fn goal_in(&mut self, set: Set, budget: &mut Budget) -> Result<Set, Exhausted> {
        let sets = &mut self.encoding.diagrams.sets;
        self.winning.iter().try_fold(Set::EMPTY, |goal, &winning| {
            let own = sets.and(set, winning, budget)?;
            sets.or(goal, own, budget)
        })
    }
}
