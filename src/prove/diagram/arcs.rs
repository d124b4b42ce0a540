//! Takes an event apart, one level at a time and only as far as it is needed. No transition relation is built.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::events::{Arc, Definition, Diagrams, Event, EventId, Write};
use super::forest::Level;
use super::row::{Row, Set, Values, classes, each_value};
use crate::base::budget::{Budget, Exhausted};

/// Makes one event of several labelled ones.
type Combine = fn(&mut Diagrams, &[(Values, EventId)], &mut Budget) -> Result<EventId, Exhausted>;

pub(super) enum Arcs {
    /// The event has nothing to do at this level.
    Passes([Arc; 1]),
    Listed(Rc<[Arc]>),
}

impl Arcs {
    #[inline]
    pub fn iter(&self) -> std::slice::Iter<'_, Arc> {
        match self {
            Arcs::Passes(only) => only.iter(),
            Arcs::Listed(arcs) => arcs.iter(),
        }
    }
}

impl Diagrams {
    /// Its arcs at a level that is not below its top.
    #[inline]
    pub(super) fn arcs(
        &mut self,
        event: EventId,
        level: Level,
        budget: &mut Budget,
    ) -> Result<Arcs, Exhausted> {
        let Event { top, ref arcs, .. } = self.events[event.0 as usize];
        match arcs {
            _ if top < level => {
                Ok(Arcs::Passes([Arc { from: self.sets.domain(level), to: None, rest: event }]))
            }
            Some(arcs) => Ok(Arcs::Listed(Rc::clone(arcs))),
            None => self.list_arcs(event, level, budget).map(Arcs::Listed),
        }
    }

    fn list_arcs(
        &mut self,
        event: EventId,
        level: Level,
        budget: &mut Budget,
    ) -> Result<Rc<[Arc]>, Exhausted> {
        let found = match self.definition(event).clone() {
            Definition::Simple { guard, writes } => self.simple_arcs(guard, &writes, level, budget)?,
            Definition::Choice(members) => {
                let members: Vec<_> = members.iter().map(|&member| (1, member)).collect();
                self.joint_arcs(
                    &members,
                    level,
                    |own, rests, budget| own.choice(rests.iter().map(|rest| rest.1), budget),
                    budget,
                )?
            }
            Definition::Family(members) => self.joint_arcs(&members, level, Diagrams::family, budget)?,
        };
        let mut merged = BTreeMap::<_, Values>::new();
        found.iter().for_each(|arc| *merged.entry((arc.to, arc.rest)).or_default() |= arc.from);
        let arcs: Rc<[Arc]> = merged.into_iter().map(|((to, rest), from)| Arc { from, to, rest }).collect();
        self.events[event.0 as usize].arcs = Some(Rc::clone(&arcs));
        Ok(arcs)
    }

    fn simple_arcs(
        &mut self,
        guard: Set,
        writes: &[Write],
        level: Level,
        budget: &mut Budget,
    ) -> Result<Vec<Arc>, Exhausted> {
        let guard = self.sets.row(guard, level);
        let conditions: Vec<Row> = writes.iter().map(|write| self.sets.row(write.when, level)).collect();
        let moved = writes.iter().filter(|write| write.level == level).map(|write| write.moved_values());
        let edges = conditions.iter().chain([&guard]).flat_map(|row| &row.0).map(|edge| edge.values);
        let mut arcs = Vec::new();
        for class in classes(edges.chain(moved)).into_iter().filter(|class| class & guard.values() != 0) {
            let value = class.trailing_zeros() as u8;
            let cofactors = writes
                .iter()
                .zip(&conditions)
                .map(|(write, row)| Write { when: row.child(value), ..write.clone() });
            let (own, lower): (Vec<Write>, Vec<Write>) = cofactors.partition(|write| write.level == level);
            let mut stays = guard.child(value);
            for write in own.iter().filter(|write| write.table[usize::from(value)] != value) {
                let moves = self.sets.and(stays, write.when, budget)?;
                stays = self.sets.minus(stays, moves, budget)?;
                if let Some(rest) = self.event(moves, lower.clone(), budget)? {
                    let arc =
                        |from: u8| Arc { from: 1 << from, to: Some(write.table[usize::from(from)]), rest };
                    arcs.extend(each_value(class).map(arc));
                }
            }
            arcs.extend(self.event(stays, lower, budget)?.map(|rest| Arc { from: class, to: None, rest }));
        }
        Ok(arcs)
    }

    /// The arcs of labelled events, with those that go the same way combined.
    fn joint_arcs(
        &mut self,
        members: &[(Values, EventId)],
        level: Level,
        combine: Combine,
        budget: &mut Budget,
    ) -> Result<Vec<Arc>, Exhausted> {
        let mut by_target = BTreeMap::<_, Vec<(Values, Arc)>>::new();
        for &(labels, member) in members {
            for &arc in self.arcs(member, level, budget)?.iter() {
                by_target.entry(arc.to).or_default().push((labels, arc));
            }
        }
        let mut arcs = Vec::new();
        for (to, alike) in by_target {
            for from in classes(alike.iter().map(|(_, arc)| arc.from)) {
                let taken = alike.iter().filter(|(_, arc)| arc.from & from != 0);
                let rests: Vec<_> = taken.map(|&(labels, arc)| (labels, arc.rest)).collect();
                self.sets.step(budget)?;
                arcs.push(Arc { from, to, rest: combine(self, &rests, budget)? });
            }
        }
        Ok(arcs)
    }
}
