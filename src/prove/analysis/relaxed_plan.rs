//! Reads a plan off the last exploration.

use super::graph::{Fact, Label, NodeId};
use super::relaxation::Relaxation;
use crate::prove::task::{Atom, Kind, Task};
use crate::world::{ItemId, OperatorId, RoomId, VarId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RelaxedStep {
    pub operator: OperatorId,
    /// Where to use it, if that matters.
    pub room: Option<RoomId>,
    /// It is there only to get the player, or what is carried, to another room.
    pub is_travel: bool,
    /// The room that it is there to get the player to, if it is.
    pub destination: Option<RoomId>,
    /// The cost of the operator, with the conditions of the write that it is there for.
    pub cost: u32,
    /// The variable that it is there to change, unless it is travel.
    pub changes: Option<VarId>,
}

#[derive(Default)]
pub struct RelaxedPlan {
    pub steps: Vec<RelaxedStep>,
    /// The items that it relies on holding.
    pub held: Vec<ItemId>,
    /// The values that it gives to variables, other than by moving the player or picking things up.
    pub subgoals: Vec<NodeId>,
    /// How many changes it makes, travel aside. One step may make several.
    pub changes: usize,
    conjunctions: Vec<NodeId>,
}

/// What has been seen of the way in which one fact is achieved.
#[derive(Default)]
struct Support {
    operators: Vec<OperatorId>,
    room: Option<RoomId>,
    zone_entry: Option<RoomId>,
    is_carrying: bool,
}

impl Relaxation {
    /// The goals must have been reached.
    pub fn plan(&mut self, task: &Task, goals: &[NodeId]) -> RelaxedPlan {
        let (mut plan, mut facts) = (RelaxedPlan::default(), Vec::new());
        // Marks from this one on mean "in this plan"; each fact's support has a mark of its own.
        let first = self.mark + 1;
        let mut roots: Vec<(NodeId, Option<Fact>)> = goals.iter().map(|&goal| (goal, None)).collect();
        while let Some((root, achieved)) = roots.pop() {
            self.mark += 1;
            let (mut support, mut pending) = (Support::default(), vec![root]);
            while let Some(node) = pending.pop() {
                let last_mark = std::mem::replace(&mut self.marks[node as usize], self.mark);
                if last_mark == self.mark {
                    continue;
                }
                let (is_new, trigger) = (last_mark < first, self.progress[node as usize].trigger);
                if let Some(fact) = self.fact(node) {
                    self.note(fact, trigger, achieved, &mut support);
                    if is_new {
                        facts.push(fact);
                    }
                    if is_new && trigger != node {
                        roots.push((trigger, Some(fact)));
                        plan.subgoals.extend(matches!(fact, Fact::Literal(_, true)).then_some(node));
                    }
                    continue;
                }
                match self.graph.labels[node as usize] {
                    Label::Operator(operator) => support.operators.push(operator),
                    Label::InZone => {
                        support.zone_entry = self.room_at(trigger).filter(|_| self.cost(node) > 0);
                        if is_new {
                            roots.push((trigger, None));
                        }
                        continue;
                    }
                    Label::Gate | Label::Fact(_) => {}
                }
                if self.graph.needs[node as usize] == 1 {
                    pending.push(trigger);
                } else if trigger != node {
                    let last = self.progress[trigger as usize].rank;
                    let children = self.graph.children.of(node).iter();
                    pending.extend(children.filter(|&&child| self.progress[child as usize].rank <= last));
                    if is_new {
                        plan.conjunctions.push(node);
                    }
                }
            }
            let destination = if let Some(Fact::At(room)) = achieved { Some(room) } else { None };
            let is_travel = destination.is_some() || support.is_carrying;
            let step = |operator: OperatorId| RelaxedStep {
                operator,
                room: task.operators[operator].room.or(support.room).or(support.zone_entry),
                is_travel,
                destination,
                cost: self.cost(root),
                changes: achieved.filter(|_| !is_travel).and_then(Fact::var),
            };
            plan.steps.extend(support.operators.iter().copied().map(step));
        }
        plan.steps.sort_unstable();
        // A move whose writes differ in cost has to be made once for each, as when one cauldron brews several potions.
        let key = |step: &RelaxedStep| {
            let is_repeatable = !step.is_travel && step.operator != Task::IDLE;
            (step.operator, step.room, step.is_travel, is_repeatable.then_some(step.cost))
        };
        plan.steps.dedup_by_key(|step| (key(step), step.changes));
        plan.changes = plan.steps.iter().filter(|step| !step.is_travel).count();
        plan.steps.dedup_by_key(|step| key(step));
        let held = |fact| if let Fact::Held(var, _) = fact { task.item_placed_by(var) } else { None };
        plan.held = facts.into_iter().filter_map(held).collect();
        plan
    }

    /// Whether some condition on the way to a win needs the atom to hold.
    pub fn asks_for(&self, atom: Atom) -> bool {
        self.graph.fact_nodes.contains_key(&Fact::Literal(atom, true))
    }

    /// The facts about flags, switches and lids.
    pub fn settings(&self, task: &Task) -> impl Iterator<Item = NodeId> {
        let is_setting =
            |fact: Fact| fact.var().is_some_and(|var| matches!(task.kind(var), Kind::Bit | Kind::Lid));
        self.graph.facts.iter().filter(move |&&(fact, _)| is_setting(fact)).map(|&(_, node)| node)
    }

    fn room_at(&self, node: NodeId) -> Option<RoomId> {
        if let Some(Fact::At(room)) = self.fact(node) { Some(room) } else { None }
    }

    fn note(&self, fact: Fact, trigger: NodeId, achieved: Option<Fact>, support: &mut Support) {
        match (fact, achieved) {
            (Fact::At(room), _) => support.room = Some(room),
            (Fact::Here(..), _) => support.room = support.room.or(self.room_at(trigger)),
            (Fact::Held(var, _), Some(Fact::Held(achieved, _))) => support.is_carrying |= var == achieved,
            (Fact::Held(..) | Fact::Literal(..) | Fact::Swapped(..), _) => {}
        }
    }

    /// The irreversible facts of the plan's widest conjunction, which can be brought about one at a time.
    pub fn widest_conjunction(&self, task: &Task, plan: &RelaxedPlan) -> Vec<NodeId> {
        let parts = |&node: &NodeId| -> Vec<NodeId> {
            let children = self.graph.children.of(node).iter().copied();
            children.filter(|&child| self.is_reached(child) && self.is_irreversible(task, child, 2)).collect()
        };
        plan.conjunctions
            .iter()
            .map(parts)
            .filter(|parts| parts.iter().any(|&part| self.cost(part) > 0))
            .max_by_key(Vec::len)
            .unwrap_or_default()
    }

    /// Whether it is the kind of thing that stays true while the player goes about other business.
    fn is_irreversible(&self, task: &Task, node: NodeId, depth: usize) -> bool {
        match (self.fact(node), self.graph.labels[node as usize]) {
            (Some(Fact::Literal(Atom::Is(var, _), holds)), _) => {
                holds && !matches!(task.kind(var), Kind::Counter { .. })
            }
            (None, Label::Gate) if depth > 0 && self.graph.needs[node as usize] == 1 => {
                self.graph.children.of(node).iter().all(|&child| self.is_irreversible(task, child, depth - 1))
            }
            _ => false,
        }
    }
}
