//! Saturation. A set is *saturated* in a context if no event of that context, or of one below it, leads out of it. Each
//! node is saturated as it is built, from the bottom up, which keeps the diagrams on the way near the size of the last.
//!
//! Every result lies in a set `within`. If in this direction an event leads into that from outside, the result may fall
//! short of saturated.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::events::{Arc, Definition, Diagrams, EventId};
use super::plan::{ContextId, Fan, Firing, Plan, Plans};
use super::probe::Probe;
use super::row::{Edge, Row, Set, Values};
use crate::base::budget::{Budget, Exhausted};

/// Where a result goes: the set that it must lie in, and the context in which it is saturated.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    pub within: Set,
    pub context: ContextId,
}

/// The target of the child for each value.
pub type Targets = SmallVec<[(Values, Target); 4]>;

/// One way down from a node, by an event: an arc, an edge that it starts from, and values that it leads to.
pub struct Branch {
    pub arc: Arc,
    pub source: Edge,
    pub values: Values,
    pub target: Target,
}

/// A firing that added states to a row: from this edge, to that one.
pub struct Gain {
    pub firing: Firing,
    pub source: Edge,
    pub result: Edge,
}

/// About what one remembered result takes.
const ENTRY_BYTES: usize = 36;

/// No result is ever forgotten, since it may have taken a fixpoint to find. So work that is cut short is soon redone.
pub struct Saturator {
    pub plans: Plans,
    saturated: FxHashMap<(Set, Target), Set>,
    /// `None` is no event, on a set that is not yet saturated.
    fired: FxHashMap<(Set, Option<EventId>, Target), Set>,
    families_fired: FxHashMap<(Set, EventId, Target), Range<u32>>,
    labelled_results: Vec<Edge>,
    subfamilies: FxHashMap<(EventId, Fan, Values), EventId>,
}

impl Saturator {
    pub fn new(plans: Plans) -> Saturator {
        Saturator {
            plans,
            saturated: FxHashMap::default(),
            fired: FxHashMap::default(),
            families_fired: FxHashMap::default(),
            labelled_results: Vec::new(),
            subfamilies: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn targets(diagrams: &Diagrams, plan: &Plan, within: Set) -> Targets {
        let mut targets = Targets::new();
        for limit in &diagrams.sets.row(within, plan.level).0 {
            for &(values, context) in plan.children.iter().filter(|(values, _)| values & limit.values != 0) {
                targets.push((values & limit.values, Target { within: limit.child, context }));
            }
        }
        targets
    }

    #[inline]
    pub fn branches(
        &self,
        diagrams: &mut Diagrams,
        plan: &Plan,
        (source, event, within): (Set, EventId, Set),
        budget: &mut Budget,
    ) -> Result<SmallVec<[Branch; 4]>, Exhausted> {
        diagrams.sets.step(budget)?;
        let (sources, targets) =
            (diagrams.sets.row(source, plan.level), Saturator::targets(diagrams, plan, within));
        let mut branches = SmallVec::new();
        for &arc in diagrams.arcs(event, plan.level, budget)?.iter() {
            for &source in &sources.0 {
                let reached = arc.targets(source.values, self.plans.direction);
                for &(values, target) in targets.iter().filter(|(values, _)| values & reached != 0) {
                    branches.push(Branch { arc, source, values: values & reached, target });
                }
            }
        }
        Ok(branches)
    }

    /// The saturated image of a saturated set, or with no event the saturation of any set.
    pub fn fire(
        &mut self,
        diagrams: &mut Diagrams,
        source: Set,
        event: Option<EventId>,
        target: Target,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        let changes_nothing = event.is_none_or(|event| event == EventId::IDENTITY);
        if target.context.is_terminal() || changes_nothing && source == target.within {
            return Ok(source);
        }
        let plan = self.plans.plan(diagrams, target.context, budget)?;
        // A saturated set is still so under another value, unless that hands down events of its own.
        if changes_nothing && !(if event.is_some() { plan.has_inherited } else { plan.has_events }) {
            return diagrams.sets.and(source, target.within, budget);
        } else if let Some(&known) = self.fired.get(&(source, event, target)) {
            return Ok(known);
        }
        let mut row = Row::default();
        for branch in &self.branches(
            diagrams,
            &plan,
            (source, event.unwrap_or(EventId::IDENTITY), target.within),
            budget,
        )? {
            let image = self.fire(
                diagrams,
                branch.source.child,
                event.map(|_| branch.arc.rest),
                branch.target,
                budget,
            )?;
            diagrams.sets.join(&mut row, branch.values, image, budget)?;
        }
        let result = self.saturate(diagrams, &plan, row, target, budget)?;
        self.fired.insert((source, event, target), result);
        diagrams.sets.side_tables += ENTRY_BYTES;
        Ok(result)
    }

    /// The same for each member of a family, as a row of labels and results.
    fn fire_family(
        &mut self,
        diagrams: &mut Diagrams,
        source: Set,
        family: EventId,
        target: Target,
        budget: &mut Budget,
    ) -> Result<Row, Exhausted> {
        let mut results = Row::default();
        if let Definition::Family(members) = diagrams.definition(family)
            && let [(labels, only)] = members[..]
        {
            results.put(labels, self.fire(diagrams, source, Some(only), target, budget)?);
            return Ok(results);
        } else if let Some(known) = self.families_fired.get(&(source, family, target)) {
            return Ok(Row(SmallVec::from_slice(
                &self.labelled_results[known.start as usize..known.end as usize],
            )));
        }
        let (plan, mut images) =
            (self.plans.plan(diagrams, target.context, budget)?, SmallVec::<[(Values, Row); 3]>::new());
        for branch in &self.branches(diagrams, &plan, (source, family, target.within), budget)? {
            let image =
                self.fire_family(diagrams, branch.source.child, branch.arc.rest, branch.target, budget)?;
            images.push((branch.values, image));
        }
        let mut left = images.iter().fold(0, |all, (_, image)| all | image.values());
        while left != 0 {
            let (first, mut alike, mut row) = (left & left.wrapping_neg(), left, Row::default());
            for (values, image) in &images {
                match image.0.iter().find(|edge| edge.values & first != 0) {
                    Some(edge) => {
                        alike &= edge.values;
                        diagrams.sets.join(&mut row, *values, edge.child, budget)?;
                    }
                    None => alike &= !image.values(),
                }
            }
            results.put(alike, self.saturate(diagrams, &plan, row, target, budget)?);
            left &= !alike;
        }
        let start = self.labelled_results.len() as u32;
        self.labelled_results.extend_from_slice(&results.0);
        self.families_fired.insert((source, family, target), start..self.labelled_results.len() as u32);
        diagrams.sets.side_tables += ENTRY_BYTES + size_of_val(&results.0[..]);
        Ok(results)
    }

    /// The row's children must be saturated already.
    fn saturate(
        &mut self,
        diagrams: &mut Diagrams,
        plan: &Plan,
        mut row: Row,
        target: Target,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        let seed = diagrams.sets.node(plan.level, row.clone());
        if plan.firings.is_empty() || seed == Set::EMPTY || seed == target.within {
            return Ok(seed);
        } else if let Some(&known) = self.saturated.get(&(seed, target)) {
            return Ok(known);
        }
        self.fire_until_stable(diagrams, plan, &mut row, target.within, &mut |_| {}, budget)?;
        let result = diagrams.sets.node(plan.level, row);
        self.saturated.extend([((seed, target), result), ((result, target), result)]);
        diagrams.sets.side_tables += ENTRY_BYTES;
        Ok(result)
    }

    pub fn fire_until_stable(
        &mut self,
        diagrams: &mut Diagrams,
        plan: &Plan,
        row: &mut Row,
        within: Set,
        note: &mut dyn FnMut(Gain),
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let targets = Saturator::targets(diagrams, plan, within);
        // For each firing, the values whose children have grown since it was last fired.
        let mut pending = SmallVec::<[Values; 16]>::from_elem(row.values(), plan.firings.len());
        let mut is_stable = false;
        while !std::mem::replace(&mut is_stable, true) {
            for (position, &firing) in plan.firings.iter().enumerate() {
                let due = std::mem::take(&mut pending[position]) & firing.sources();
                if due == 0 {
                    continue;
                }
                let sources = row.clone();
                for edge in sources.0.iter().filter(|edge| edge.values & due != 0) {
                    let source = Edge { values: edge.values & due, child: edge.child };
                    let grown = self.fire_from(diagrams, (firing, source), row, &targets, note, budget)?;
                    if grown != 0 {
                        pending.iter_mut().for_each(|values| *values |= grown);
                        is_stable = false;
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives the values whose children it makes grow.
    fn fire_from(
        &mut self,
        diagrams: &mut Diagrams,
        (firing, source): (Firing, Edge),
        row: &mut Row,
        targets: &Targets,
        note: &mut dyn FnMut(Gain),
        budget: &mut Budget,
    ) -> Result<Values, Exhausted> {
        let reached = match firing.fan {
            Fan::Loop => source.values,
            Fan::From(_) => firing.labels,
            Fan::To(value) => 1 << value,
        };
        let mut grown = 0;
        for &(values, target) in targets.iter().filter(|(values, _)| values & reached != 0) {
            for old in &row.clone().completed().0 {
                let values = old.values & values & reached;
                if values == 0 || { old.child } == target.within {
                    continue;
                }
                let labels = if let Fan::To(_) = firing.fan { source.values } else { values };
                let family = self.subfamily(diagrams, firing, labels, budget)?;
                let (within, direction) = (target.within, self.plans.direction);
                let probe =
                    Probe { event: family, direction, source: source.child, within, known: old.child };
                // Saturating an image costs far more than seeing that it holds nothing new.
                if probe.known != Set::EMPTY && !diagrams.adds(probe, budget)? {
                    continue;
                }
                for &result in &self.fire_family(diagrams, source.child, family, target, budget)?.0 {
                    let added = diagrams.sets.join(row, result.values, result.child, budget)?;
                    if added != 0 {
                        note(Gain { firing, source, result });
                        grown |= added;
                    }
                }
            }
        }
        Ok(grown)
    }

    /// The members that have these labels, labelled by the values that they lead to.
    #[inline]
    fn subfamily(
        &mut self,
        diagrams: &mut Diagrams,
        firing: Firing,
        labels: Values,
        budget: &mut Budget,
    ) -> Result<EventId, Exhausted> {
        if labels == firing.labels && !matches!(firing.fan, Fan::To(_)) {
            return Ok(firing.family);
        } else if let Some(&known) = self.subfamilies.get(&(firing.family, firing.fan, labels)) {
            return Ok(known);
        }
        let relabelled = |(own, member): (Values, EventId)| match firing.fan {
            Fan::To(value) => (1 << value, member),
            Fan::Loop | Fan::From(_) => (own & labels, member),
        };
        let members = diagrams.members(firing.family).into_iter().filter(|(own, _)| own & labels != 0);
        let family = diagrams.family(&members.map(relabelled).collect::<Vec<_>>(), budget)?;
        self.subfamilies.insert((firing.family, firing.fan, labels), family);
        Ok(family)
    }
}
