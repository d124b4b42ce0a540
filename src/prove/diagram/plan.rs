//! Which events are fired at which level, and how they are grouped.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::events::{Arc, Diagrams, Direction, EventId};
use super::forest::{Level, Support};
use super::row::{Values, classes, each_value};
use crate::base::budget::{Budget, Exhausted};

/// Each context of a level keeps its own results, so they multiply the work.
const MOST_CONTEXTS: usize = 256;

/// A level, and the events that have been handed down to it because they change nothing on the way there. The context
/// to which none has been handed has the level's own number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ContextId(u32);

impl ContextId {
    /// Whether it is below all the levels.
    pub fn is_terminal(self) -> bool {
        self.0 == 0
    }
}

/// What the labels of a firing's family stand for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fan {
    /// The value, which stays as it is.
    Loop,
    /// The value that it leads to from this one.
    From(u8),
    /// The value from which it leads to this one.
    To(u8),
}

#[derive(Clone, Copy)]
pub struct Firing {
    pub fan: Fan,
    pub family: EventId,
    pub labels: Values,
}

impl Firing {
    pub fn sources(self) -> Values {
        if let Fan::From(value) = self.fan { 1 << value } else { self.labels }
    }
}

/// How to saturate a node in one context.
pub struct Plan {
    pub level: Level,
    /// The context of the child for each value.
    pub children: Vec<(Values, ContextId)>,
    pub firings: Vec<Firing>,
    /// Whether anything has been handed down to it.
    pub has_inherited: bool,
    /// Whether anything can happen at this level or below.
    pub has_events: bool,
}

struct Context {
    level: Level,
    inherited: Rc<[EventId]>,
    plan: Option<Rc<Plan>>,
}

#[derive(Clone, Default)]
pub struct LevelEvents {
    /// Those that are always fired at their top level.
    pub fixed: Vec<EventId>,
    /// Those that are handed down for the values that they leave as they are.
    pub movable: Vec<EventId>,
    /// Whether this level hands anything down.
    pub hands_down: bool,
}

pub struct Plans {
    pub direction: Direction,
    levels: Vec<LevelEvents>,
    fixed_firings: Vec<Option<Vec<Firing>>>,
    contexts: Vec<Context>,
    /// For each level.
    numbers: Vec<FxHashMap<Rc<[EventId]>, ContextId>>,
}

impl Plans {
    pub fn new(levels: Vec<LevelEvents>, direction: Direction) -> Plans {
        let (fixed_firings, numbers) = (vec![None; levels.len()], vec![FxHashMap::default(); levels.len()]);
        let mut plans = Plans { direction, levels, fixed_firings, contexts: Vec::new(), numbers };
        (0..plans.levels.len()).for_each(|level| _ = plans.context(level, Vec::new()));
        plans
    }

    /// The context of the top level.
    pub fn root(&self) -> ContextId {
        ContextId(self.levels.len() as u32 - 1)
    }

    /// `None` if the level has too many.
    fn context(&mut self, level: Level, mut inherited: Vec<EventId>) -> Option<ContextId> {
        inherited.sort_unstable();
        inherited.dedup();
        let (numbers, inherited) = (&mut self.numbers[level], Rc::<[EventId]>::from(inherited));
        if numbers.len() <= MOST_CONTEXTS && !numbers.contains_key(&inherited) {
            numbers.insert(Rc::clone(&inherited), ContextId(self.contexts.len() as u32));
            self.contexts.push(Context { level, inherited: Rc::clone(&inherited), plan: None });
        }
        numbers.get(&inherited).copied()
    }

    #[inline]
    pub fn plan(
        &mut self,
        diagrams: &mut Diagrams,
        context: ContextId,
        budget: &mut Budget,
    ) -> Result<Rc<Plan>, Exhausted> {
        match &self.contexts[context.0 as usize].plan {
            Some(plan) => Ok(Rc::clone(plan)),
            None => {
                let plan = Rc::new(self.make_plan(diagrams, context, budget)?);
                Ok(Rc::clone(self.contexts[context.0 as usize].plan.insert(plan)))
            }
        }
    }

    fn make_plan(
        &mut self,
        diagrams: &mut Diagrams,
        context: ContextId,
        budget: &mut Budget,
    ) -> Result<Plan, Exhausted> {
        let Context { level, ref inherited, .. } = self.contexts[context.0 as usize];
        let (events, has_inherited) = (&self.levels[level], !inherited.is_empty());
        let has_events = has_inherited
            || self.levels[..=level]
                .iter()
                .any(|events| !events.fixed.is_empty() || !events.movable.is_empty());
        let arcs = arcs_of(diagrams, &[inherited, &events.movable[..]].concat(), level, budget)?;
        let mut firings = match &self.fixed_firings[level] {
            Some(firings) => firings.clone(),
            None => {
                let arcs = arcs_of(diagrams, &events.fixed, level, budget)?;
                self.fixed_firings[level].insert(group(diagrams, &arcs, self.direction, budget)?).clone()
            }
        };
        let hands_down = events.hands_down;
        let (loops, mut kept): (Vec<Arc>, Vec<Arc>) = arcs.into_iter().partition(|arc| arc.to.is_none());
        let domain = diagrams.sets.domain(level);
        let mut children = Vec::<(Values, ContextId)>::new();
        for values in classes(loops.iter().map(|arc| arc.from).chain([domain])) {
            let own = loops.iter().filter(|arc| arc.from & values != 0);
            let (mut down, mut here): (Vec<&Arc>, Vec<&Arc>) =
                own.partition(|arc| hands_down || arc.from == domain);
            let child =
                self.context(level - 1, down.iter().map(|arc| arc.rest).collect()).unwrap_or_else(|| {
                    here.append(&mut down);
                    ContextId(level as u32 - 1)
                });
            kept.extend(here.into_iter().map(|&arc| Arc { from: values, ..arc }));
            match children.iter_mut().find(|(_, known)| *known == child) {
                Some((known, _)) => *known |= values,
                None => children.push((values, child)),
            }
        }
        firings.extend(group(diagrams, &kept, self.direction, budget)?);
        // Those that fan out widely, such as dropping a thing in any room, cost the most.
        firings.sort_by_key(|firing| (firing.labels.count_ones() > 2, firing.fan));
        diagrams.sets.side_tables += size_of_val(&firings[..]);
        budget.spend(loops.len() * children.len() / 8 + kept.len())?;
        Ok(Plan { level, children, firings, has_inherited, has_events })
    }
}

/// Those that change anything.
fn arcs_of(
    diagrams: &mut Diagrams,
    events: &[EventId],
    level: Level,
    budget: &mut Budget,
) -> Result<Vec<Arc>, Exhausted> {
    let mut arcs = Vec::new();
    for &event in events {
        let own = diagrams.arcs(event, level, budget)?;
        arcs.extend(own.iter().filter(|arc| arc.to.is_some() || !diagrams.changes_nothing(arc.rest)));
    }
    Ok(arcs)
}

/// Makes families of the arcs that fan out from one value, or in to one. Events share a label only if they are about
/// the same levels, since the arcs of a choice multiply with each level that tells its members apart.
fn group(
    diagrams: &mut Diagrams,
    arcs: &[Arc],
    direction: Direction,
    budget: &mut Budget,
) -> Result<Vec<Firing>, Exhausted> {
    let mut changes = Vec::new();
    let (mut targets, mut sources) = (FxHashMap::<_, Values>::default(), FxHashMap::<_, Values>::default());
    for arc in arcs {
        let written = diagrams.written(arc.rest);
        for from in each_value(arc.from) {
            let to = arc.to.unwrap_or(from);
            let (from, to) = if direction == Direction::Forward { (from, to) } else { (to, from) };
            *targets.entry((from, written)).or_default() |= 1 << to;
            *sources.entry((to, written)).or_default() |= 1 << from;
            changes.push((from, to, written, arc.rest));
        }
    }
    let mut members = BTreeMap::<_, Vec<(Values, EventId)>>::new();
    let mut supports = FxHashMap::<_, Vec<Support>>::default();
    for (from, to, written, rest) in changes {
        let (fan, label) =
            match targets[&(from, written)].count_ones() >= sources[&(to, written)].count_ones() {
                _ if from == to => (Fan::Loop, from),
                true => (Fan::From(from), to),
                false => (Fan::To(to), from),
            };
        let (known, support) = (supports.entry((fan, label, written)).or_default(), diagrams.support(rest));
        let rank = known.iter().position(|&own| own == support).unwrap_or_else(|| {
            known.push(support);
            known.len() - 1
        });
        members.entry((fan, written, rank)).or_default().push((1 << label, rest));
    }
    let firing = |((fan, ..), members): ((Fan, Support, usize), Vec<(Values, EventId)>)| {
        let labels = members.iter().fold(0, |all, &(labels, _)| all | labels);
        Ok(Firing { fan, family: diagrams.family(&members, budget)?, labels })
    };
    members.into_iter().map(firing).collect()
}
