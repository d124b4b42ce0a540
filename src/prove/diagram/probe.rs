//! Asks what an event would do to a set, without building any. Most of the work of saturation is seeing that an event
//! adds nothing.

use super::events::{Definition, Diagrams, Direction, EventId};
use super::forest::{Level, Point};
use super::row::{Edge, Set};
use crate::base::budget::{Budget, Exhausted};

/// Does the event lead from `source` to a state that is in `within` but not in `known`?
#[derive(Clone, Copy)]
pub struct Probe {
    pub event: EventId,
    pub direction: Direction,
    pub source: Set,
    pub within: Set,
    pub known: Set,
}

impl Probe {
    /// Does the event lead forward from one set into the other?
    pub fn between(source: Set, event: EventId, within: Set) -> Probe {
        Probe { event, direction: Direction::Forward, source, within, known: Set::EMPTY }
    }
}

impl Diagrams {
    #[inline(always)]
    pub fn adds(&mut self, probe: Probe, budget: &mut Budget) -> Result<bool, Exhausted> {
        if probe.within == probe.known || probe.known == Set::ALL {
            return Ok(false);
        }
        // Many events loosen to the same one, so its answer is most often in the cache.
        let event = match self.events[probe.event.0 as usize].loosened {
            Some(known) => known,
            None => self.loosen(probe.event, budget)?,
        };
        Ok(!(event == EventId::IDENTITY && probe.source == probe.known)
            && (event == probe.event || self.adds_cached(Probe { event, ..probe }, budget)?)
            && self.adds_cached(probe, budget)?)
    }

    #[inline(always)]
    fn adds_cached(&mut self, probe: Probe, budget: &mut Budget) -> Result<bool, Exhausted> {
        let (cache, key) =
            (probe.direction as usize, [probe.event.0, probe.source.0, probe.known.0, probe.within.0]);
        if let Some(answer) = self.additions[cache].get(key) {
            return Ok(answer == 1);
        }
        let adds = self.adds_below(probe, budget)?;
        self.additions[cache].put(key, u32::from(adds), &mut self.sets.side_tables);
        Ok(adds)
    }

    fn level_of(&self, Probe { event, source, within, known, .. }: Probe) -> Level {
        self.top(event).max(self.sets.level(source)).max(self.sets.level(within)).max(self.sets.level(known))
    }

    #[inline(never)]
    fn adds_below(&mut self, probe: Probe, budget: &mut Budget) -> Result<bool, Exhausted> {
        let level = self.level_of(probe);
        if level == 0 {
            return Ok(probe.source == Set::ALL && probe.within == Set::ALL);
        }
        self.sets.step(budget)?;
        let sources = self.sets.view(probe.source, level);
        let (limits, olds) = (self.sets.view(probe.within, level), self.sets.view(probe.known, level));
        for &arc in self.arcs(probe.event, level, budget)?.iter() {
            for number in 0..sources.edges {
                let source = self.sets.edge(sources, number);
                let targets = arc.targets(source.values, probe.direction);
                for number in (0..limits.edges).filter(|_| targets != 0) {
                    let limit = self.sets.edge(limits, number);
                    let (mut left, mut number) = (targets & limit.values, 0);
                    while left != 0 {
                        let unknown = Edge { values: left, child: Set::EMPTY };
                        let old = if number < olds.edges { self.sets.edge(olds, number) } else { unknown };
                        let below = Probe {
                            event: arc.rest,
                            source: source.child,
                            within: limit.child,
                            known: old.child,
                            ..probe
                        };
                        if old.values & left != 0 && self.adds(below, budget)? {
                            return Ok(true);
                        }
                        (left, number) = (left & !old.values, number + 1);
                    }
                }
            }
        }
        Ok(false)
    }

    /// An event that does all that this one does, and whose guard asks only about the levels that it writes.
    fn loosen(&mut self, event: EventId, budget: &mut Budget) -> Result<EventId, Exhausted> {
        let loosened = match self.definition(event).clone() {
            Definition::Simple { guard, writes } => {
                let mut loose = Set::ALL;
                for write in writes.iter() {
                    let literal =
                        self.sets.literal(write.level, self.sets.values_at(guard, write.level), Set::ALL);
                    loose = self.sets.and(loose, literal, budget)?;
                }
                self.event(loose, writes.to_vec(), budget)?.unwrap_or(event)
            }
            Definition::Choice(members) => {
                let members: Vec<_> =
                    members.iter().map(|&member| self.loosen(member, budget)).collect::<Result<_, _>>()?;
                self.choice(members, budget)?
            }
            Definition::Family(_) => {
                let choice = self.choice([event], budget)?;
                self.loosen(choice, budget)?
            }
        };
        self.events[loosened.0 as usize].loosened = Some(loosened);
        Ok(*self.events[event.0 as usize].loosened.insert(loosened))
    }

    /// A state of one set from which the event leads into the other. From the top down, it is as like `usual` as it can be.
    pub fn example(
        &mut self,
        source: Set,
        event: EventId,
        within: Set,
        usual: &Point,
        budget: &mut Budget,
    ) -> Result<Option<Point>, Exhausted> {
        let (mut probe, mut point) = (Probe::between(source, event, within), usual.clone());
        if !self.adds(probe, budget)? {
            return Ok(None);
        }
        'levels: while let level @ 1.. = self.level_of(probe) {
            let mut branches = Vec::new();
            for &arc in self.arcs(probe.event, level, budget)?.iter() {
                for source in &self.sets.row(probe.source, level).0 {
                    for limit in &self.sets.row(probe.within, level).0 {
                        let values = source.values & arc.targets(limit.values, Direction::Backward);
                        branches.push((values, Probe::between(source.child, arc.rest, limit.child)));
                    }
                }
            }
            let is_usual = |values| values >> usual[level] & 1 == 1;
            branches.sort_by_key(|&(values, _)| !is_usual(values));
            for (values, below) in branches {
                if values != 0 && self.adds(below, budget)? {
                    point[level] =
                        if is_usual(values) { usual[level] } else { values.trailing_zeros() as u8 };
                    probe = below;
                    continue 'levels;
                }
            }
            return Err(Exhausted::Contradicted);
        }
        Ok(Some(point))
    }
}
