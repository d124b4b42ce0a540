//! Events: guarded writes to levels. Equal events are one.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cache::Cache;
use super::forest::{Forest, Level, Support, support_of};
use super::row::{Set, Values, classes};
use crate::base::budget::{Budget, Exhausted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(pub(super) u32);

impl EventId {
    /// Always possible, and changes nothing.
    pub const IDENTITY: EventId = EventId(0);
}

/// Where `when` holds before the event, the level's value `v` becomes `table[v]`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Write {
    pub level: Level,
    pub table: Rc<[u8]>,
    pub when: Set,
}

impl Write {
    pub(super) fn moved_values(&self) -> Values {
        self.table.iter().zip(0..).filter(|&(&new, old)| new != old).fold(0, |all, (_, old)| all | 1 << old)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Definition {
    /// Writes to one level exclude one another.
    Simple { guard: Set, writes: Rc<[Write]> },
    /// Any one of these simple events.
    Choice(Rc<[EventId]>),
    /// An event for each of some labels, such as dropping a thing in each room. They are fired together, and the
    /// results kept apart, so that labels with equal results share the work.
    Family(Rc<[(Values, EventId)]>),
}

/// What an event does at one level: from any of these values it goes to that one, or stays, and `rest` happens below.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub from: Values,
    pub to: Option<u8>,
    pub rest: EventId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Arc {
    /// The values that it leads to from these.
    #[inline]
    pub fn targets(self, sources: Values, direction: Direction) -> Values {
        match (self.to, direction) {
            (None, _) => sources & self.from,
            (Some(to), Direction::Forward) => Values::from(sources & self.from != 0) << to,
            (Some(to), Direction::Backward) => (sources >> to & 1) * self.from,
        }
    }
}

pub(super) struct Event {
    definition: Definition,
    /// The highest level that it reads or writes.
    pub top: Level,
    /// These are worked out when they are first needed.
    pub arcs: Option<Rc<[Arc]>>,
    pub loosened: Option<EventId>,
}

/// About what one event takes, with its arcs.
const EVENT_BYTES: usize = 400;

/// Sets, and the events between them.
pub struct Diagrams {
    pub sets: Forest,
    pub(super) events: Vec<Event>,
    numbers: FxHashMap<Definition, EventId>,
    /// What [`Diagrams::adds`] has answered, for each direction.
    pub(super) additions: [Cache<4>; 2],
}

impl Diagrams {
    pub fn new(sizes: impl Iterator<Item = usize>) -> Diagrams {
        let mut diagrams = Diagrams {
            sets: Forest::new(sizes),
            events: Vec::new(),
            numbers: FxHashMap::default(),
            additions: Default::default(),
        };
        diagrams.intern(Definition::Simple { guard: Set::ALL, writes: [].into() }, 0);
        diagrams
    }

    fn intern(&mut self, definition: Definition, top: Level) -> EventId {
        *self.numbers.entry(definition).or_insert_with_key(|definition| {
            self.sets.side_tables += EVENT_BYTES;
            self.events.push(Event { definition: definition.clone(), top, arcs: None, loosened: None });
            EventId(self.events.len() as u32 - 1)
        })
    }

    #[inline]
    pub(super) fn definition(&self, event: EventId) -> &Definition {
        &self.events[event.0 as usize].definition
    }

    #[inline]
    pub fn top(&self, event: EventId) -> Level {
        self.events[event.0 as usize].top
    }

    /// `None` if it can never happen.
    pub fn event(
        &mut self,
        guard: Set,
        given: Vec<Write>,
        budget: &mut Budget,
    ) -> Result<Option<EventId>, Exhausted> {
        if guard == Set::EMPTY {
            return Ok(None);
        }
        let mut writes = Vec::new();
        for mut write in given {
            self.sets.step(budget)?;
            let both = self.sets.and(guard, write.when, budget)?;
            if both == guard {
                write.when = Set::ALL;
            }
            if both != Set::EMPTY {
                writes.push(write);
            }
        }
        writes.sort_unstable();
        Ok(Some(self.simple(guard, writes.into())))
    }

    fn simple(&mut self, guard: Set, writes: Rc<[Write]>) -> EventId {
        let tops = writes.iter().map(|write| write.level.max(self.sets.level(write.when)));
        let top = tops.fold(self.sets.level(guard), Level::max);
        self.intern(Definition::Simple { guard, writes }, top)
    }

    /// Any one of the events, of which there must be some. Families lose their labels, and events that write the same
    /// are merged.
    pub(super) fn choice(
        &mut self,
        events: impl IntoIterator<Item = EventId>,
        budget: &mut Budget,
    ) -> Result<EventId, Exhausted> {
        let mut pending = Vec::from_iter(events);
        if let [only] = pending[..]
            && !matches!(self.definition(only), Definition::Family(_))
        {
            return Ok(only);
        }
        let mut guards = BTreeMap::new();
        while let Some(event) = pending.pop() {
            self.sets.step(budget)?;
            match self.definition(event).clone() {
                Definition::Simple { guard, writes } => {
                    let known = guards.entry(writes).or_insert(Set::EMPTY);
                    *known = self.sets.or(*known, guard, budget)?;
                }
                Definition::Choice(members) => pending.extend(members.iter()),
                Definition::Family(members) => pending.extend(members.iter().map(|&(_, member)| member)),
            }
        }
        let simple: Vec<EventId> =
            guards.into_iter().map(|(writes, guard)| self.simple(guard, writes)).collect();
        Ok(match simple[..] {
            [only] => only,
            _ => {
                let top = simple.iter().map(|&event| self.top(event)).max().unwrap_or(0);
                self.intern(Definition::Choice(simple.into()), top)
            }
        })
    }

    /// Members that share a label become a choice.
    pub(super) fn family(
        &mut self,
        members: &[(Values, EventId)],
        budget: &mut Budget,
    ) -> Result<EventId, Exhausted> {
        let mut merged = BTreeMap::<EventId, Values>::new();
        for labels in classes(members.iter().map(|&(labels, _)| labels)) {
            let events = members.iter().filter(|&&(own, _)| own & labels != 0).map(|&(_, event)| event);
            *merged.entry(self.choice(events, budget)?).or_default() |= labels;
        }
        let top = merged.keys().map(|&event| self.top(event)).max().unwrap_or(0);
        Ok(self.intern(
            Definition::Family(merged.into_iter().map(|(event, labels)| (labels, event)).collect()),
            top,
        ))
    }

    /// Those of a family, with their labels.
    pub(super) fn members(&self, family: EventId) -> Vec<(Values, EventId)> {
        if let Definition::Family(members) = self.definition(family) { members.to_vec() } else { Vec::new() }
    }

    /// Holds every level that a simple event reads or writes.
    pub(super) fn support(&mut self, event: EventId) -> Support {
        let Definition::Simple { guard, writes } = self.definition(event).clone() else {
            return Support::MAX;
        };
        let own = self.sets.support(guard);
        writes.iter().fold(own, |all, write| all | support_of(write.level) | self.sets.support(write.when))
    }

    /// The levels that a simple event always writes.
    pub(super) fn written(&self, event: EventId) -> Support {
        let Definition::Simple { writes, .. } = self.definition(event) else { return Support::MAX };
        writes
            .iter()
            .filter(|write| write.when == Set::ALL)
            .fold(0, |all, write| all | support_of(write.level))
    }

    /// For each level, whether it can make a difference: to these sets, to whether one of the simple events can happen,
    /// or to what that writes to such a level.
    pub fn levels_read(&self, mut pending: Vec<Set>, events: &[EventId]) -> Vec<bool> {
        let mut conditions = vec![Vec::new(); self.sets.top() + 1];
        for &event in events {
            if let Definition::Simple { guard, writes } = self.definition(event) {
                pending.push(*guard);
                writes.iter().for_each(|write| conditions[write.level].push(write.when));
            }
        }
        let (mut seen, mut is_read) = (FxHashSet::default(), vec![false; conditions.len()]);
        while let Some(set) = pending.pop() {
            let level = self.sets.level(set);
            if level > 0 && seen.insert(set) {
                is_read[level] = true;
                pending.append(&mut conditions[level]);
                pending.extend(self.sets.row(set, level).0.iter().map(|edge| edge.child));
            }
        }
        is_read
    }

    /// The part of a simple event that starts from this set.
    pub fn restricted(
        &mut self,
        event: EventId,
        set: Set,
        budget: &mut Budget,
    ) -> Result<Option<EventId>, Exhausted> {
        let Definition::Simple { guard, writes } = self.definition(event).clone() else { return Ok(None) };
        let guard = self.sets.and(guard, set, budget)?;
        self.event(guard, writes.to_vec(), budget)
    }

    pub(super) fn changes_nothing(&self, event: EventId) -> bool {
        matches!(self.definition(event), Definition::Simple { writes, .. } if writes.is_empty())
    }

    /// Cuts a simple event into pieces that together do the same. What it does alike for all values of its top level is
    /// a piece with a lower top, and so on down.
    pub fn split(&mut self, event: EventId, budget: &mut Budget) -> Result<Vec<EventId>, Exhausted> {
        let (mut pending, mut pieces) = (vec![event], Vec::new());
        while let Some(event) = pending.pop() {
            let Definition::Simple { guard, writes } = self.definition(event).clone() else { continue };
            if writes.is_empty() {
                continue;
            }
            let level = self.top(event);
            let ([mut alike, _], mut lower) = (self.sets.for_all_and_some(guard, level, budget)?, Vec::new());
            for write in writes.iter() {
                let [always, sometimes] = self.sets.for_all_and_some(write.when, level, budget)?;
                let differs = if write.level == level {
                    let moved = self.sets.literal(level, write.moved_values(), Set::ALL);
                    let moves = self.sets.and(write.when, moved, budget)?;
                    self.sets.for_all_and_some(moves, level, budget)?[1]
                } else {
                    lower.push(Write { when: always, ..write.clone() });
                    self.sets.minus(sometimes, always, budget)?
                };
                alike = self.sets.minus(alike, differs, budget)?;
            }
            pending.extend(self.event(alike, lower, budget)?);
            let others = self.sets.minus(guard, alike, budget)?;
            if let Some(piece) = self.event(others, writes.to_vec(), budget)? {
                if self.top(piece) < level { pending.push(piece) } else { pieces.push(piece) }
            }
        }
        Ok(pieces)
    }
}
