//! The task after relevance: the variables that the diagrams have, and the values that each can take.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::budget::{Budget, Exhausted};
use crate::engine::{State, Store};
use crate::prove::analysis::{Analysis, Relevance};
use crate::prove::diagram::MOST_VALUES;
use crate::prove::task::{Atom, Formula, Kind, Node, Operator, Task, Value, Write};
use crate::world::{OperatorId, Place, RoomId, Table, Var, VarId, World};

/// A variable takes at most two levels.
const LARGEST_DOMAIN: usize = MOST_VALUES * MOST_VALUES;
/// The stack must hold a few calls for each level.
const MOST_VARIABLES: usize = 200;
/// A count of fewer items than this is simply spelt out.
const FEWEST_TALLIED: usize = 4;
const FEW_PLACES: usize = 4;

pub enum VariableKind {
    Stored(Var),
    /// How many of these place variables have this value. Asking it, and not each of them, keeps a carry limit or a
    /// capacity from tying every item to every other.
    Tally {
        code: u32,
        places: Vec<Var>,
    },
}

pub struct Variable {
    pub kind: VariableKind,
    pub values: Vec<u32>,
}

impl Variable {
    pub fn var(&self) -> Option<Var> {
        if let VariableKind::Stored(var) = self.kind { Some(var) } else { None }
    }

    /// Whether it is a tally of that variable.
    pub fn counts(&self, var: Var) -> bool {
        matches!(&self.kind, VariableKind::Tally { places, .. } if places.contains(&var))
    }

    pub fn value_in(&self, state: &State) -> u32 {
        match &self.kind {
            VariableKind::Stored(var) => state.get(*var),
            VariableKind::Tally { code, places } => {
                places.iter().filter(|&&place| state.is(place, *code)).count() as u32
            }
        }
    }
}

/// A variable that is left out keeps the value that it has at the start.
pub struct Projection {
    pub task: Arc<Task>,
    pub start: State,
    pub operators: Vec<OperatorId>,
    pub variables: Vec<Variable>,
    /// Where each stored variable is in `variables`.
    pub positions: Table<VarId, Option<usize>>,
    /// For each formula node, its truth, if that never changes.
    constants: Vec<Option<bool>>,
    reads: FxHashMap<usize, Rc<Reads>>,
}

/// What a formula depends on.
#[derive(Default)]
pub struct Reads {
    /// Positions of stored variables. Those that it only counts by a tally are left out.
    pub variables: BTreeSet<usize>,
    /// The items of which it asks whether they lie in the player's room, if they can lie in many.
    pub nearby: BTreeSet<VarId>,
}

impl Projection {
    /// The analysis must have explored from the start.
    pub fn new(
        world: &World,
        analysis: &Analysis,
        relevance: &Relevance,
        start: &State,
        budget: &mut Budget,
    ) -> Result<Projection, Exhausted> {
        let (task, mut possible) = (&analysis.task, analysis.relaxation.possibilities(&analysis.task));
        let truth = |formula: Formula| match [formula, !formula].map(|formula| possible.may_hold(formula)) {
            [true, true] => None,
            [may_hold, _] => Some(may_hold),
        };
        let mut projection = Projection {
            task: Arc::clone(task),
            start: start.clone(),
            operators: task.operators.ids().filter(|&id| relevance.operators[id]).collect(),
            variables: Vec::new(),
            positions: Table::filled(None, world.vars.all.len()),
            constants: task.formulas().all_nodes().map(truth).collect(),
            reads: FxHashMap::default(),
        };
        for (var, values) in projection.domains(world, relevance, budget)? {
            projection.positions[var] = Some(projection.variables.len());
            let mut values = Vec::from_iter(values);
            // Items that number the rooms alike can share the work of being dropped.
            values.sort_by_key(|&code| {
                task.item_placed_by(var).is_some() && !matches!(Place::from_code(code), Place::Room(_))
            });
            projection.variables.push(Variable { kind: VariableKind::Stored(world.vars.all[var]), values });
        }
        projection.add_tallies(world);
        if projection.variables.len() > MOST_VARIABLES { Err(Exhausted::Size) } else { Ok(projection) }
    }

    pub fn truth(&self, formula: Formula) -> Option<bool> {
        self.constants[formula.node()].map(|truth| truth != formula.is_negated())
    }

    /// Those of its writes that can change a variable of the diagrams.
    pub fn writes(&self, operator: &Operator) -> Vec<Write> {
        let matters =
            |write: &&Write| self.positions[write.var].is_some() && self.truth(write.when) != Some(false);
        operator.writes.iter().filter(matters).copied().collect()
    }

    /// What the `after: "any"` rules write to the variables of the diagrams.
    pub fn routine(&self) -> Vec<Write> {
        self.writes(&self.task.operators[Task::IDLE])
    }

    /// The positions of the counters that change by themselves.
    pub fn ticking(&self) -> BTreeSet<usize> {
        let counters = self
            .routine()
            .into_iter()
            .filter(|write| matches!(self.task.kind(write.var), Kind::Counter { .. }));
        counters.filter_map(|write| self.positions[write.var]).collect()
    }

    pub fn values(&self, var: Var) -> Vec<u32> {
        self.positions[var.id]
            .map_or_else(|| vec![self.start.get(var)], |position| self.variables[position].values.clone())
    }

    /// For each kept variable that can change, all that any write can give it.
    fn domains(
        &self,
        world: &World,
        relevance: &Relevance,
        budget: &mut Budget,
    ) -> Result<BTreeMap<VarId, BTreeSet<u32>>, Exhausted> {
        let writes = self.operators.iter().flat_map(|&id| &self.task.operators[id].writes);
        let writes =
            writes.filter(|write| relevance.keeps_id(write.var) && self.truth(write.when) != Some(false));
        let writes: FxHashSet<(VarId, Value)> = writes.map(|write| (write.var, write.value)).collect();
        let mut domains: Table<VarId, BTreeSet<u32>> =
            world.vars.all.iter().map(|&var| [self.start.get(var)].into()).collect();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &(var, value) in &writes {
                let is_room = |code: &u32| matches!(Place::from_code(*code), Place::Room(_));
                let mut pending: Vec<u32> = match value {
                    Value::Constant(value) => vec![value],
                    Value::Origin => domains[world.player.id]
                        .iter()
                        .map(|&room| Place::Room(RoomId(room)).code())
                        .collect(),
                    Value::RoomOf(other) => domains[other].iter().copied().filter(is_room).collect(),
                    Value::Shift { .. } => {
                        domains[var].iter().filter_map(|&old| value.shifted(old)).collect()
                    }
                    Value::Unknown(_) => return Err(Exhausted::Size),
                };
                budget.spend(1 + pending.len() / 16)?;
                while let Some(new) = pending.pop() {
                    if domains[var].insert(new) {
                        has_grown = true;
                        pending.extend(value.shifted(new));
                    }
                    if domains[var].len() > LARGEST_DOMAIN {
                        return Err(Exhausted::Size);
                    }
                }
            }
        }
        Ok(domains
            .entries()
            .filter(|(_, values)| values.len() > 1)
            .map(|(var, values)| (var, values.clone()))
            .collect())
    }

    /// The variable and place of a formula that says just where an item is.
    fn placement(&self, formula: Formula) -> Option<(VarId, u32)> {
        let Node::Atom(Atom::Is(var, code)) = *self.task.formulas().get(formula) else { return None };
        let is_open = !formula.is_negated() && self.truth(formula).is_none() && self.positions[var].is_some();
        (is_open && self.task.item_placed_by(var).is_some()).then_some((var, code))
    }

    /// One for each place in which some guard counts many items.
    fn add_tallies(&mut self, world: &World) {
        let mut pending: Vec<Formula> =
            self.operators.iter().map(|&id| self.task.operators[id].guard).collect();
        let (mut seen, mut counted) = (FxHashSet::default(), BTreeMap::<u32, BTreeSet<VarId>>::new());
        while let Some(formula) = pending.pop() {
            if self.truth(formula).is_none() && seen.insert(formula.node()) {
                let node = self.task.formulas().get(formula);
                pending.extend(node.parts());
                let Node::Count(_, parts) = node else { continue };
                let placements: Vec<_> = parts.iter().filter_map(|&part| self.placement(part)).collect();
                if placements.len() >= FEWEST_TALLIED
                    && placements.iter().all(|&(_, code)| code == placements[0].1)
                {
                    counted
                        .entry(placements[0].1)
                        .or_default()
                        .extend(placements.iter().map(|&(var, _)| var));
                }
            }
        }
        for (code, vars) in counted {
            let places: Vec<Var> = vars.into_iter().map(|var| world.vars.all[var]).collect();
            let values = (0..=places.len() as u32).collect();
            self.variables.push(Variable { kind: VariableKind::Tally { code, places }, values });
        }
    }

    /// A tally that counts nearly the same things as these parts, and the parts that it does not count.
    pub fn tally_for(&self, parts: &[Formula]) -> Option<Tallied> {
        self.variables.iter().enumerate().rev().find_map(|(position, variable)| {
            let VariableKind::Tally { code, places } = &variable.kind else { return None };
            let (mut left_out, mut others) = (places.clone(), Vec::new());
            for &part in parts {
                match left_out.iter().position(|place| self.placement(part) == Some((place.id, *code))) {
                    Some(found) => _ = left_out.remove(found),
                    None => others.push(part),
                }
            }
            let is_worth_it = left_out.len() < FEWEST_TALLIED && left_out.len() < parts.len() - others.len();
            is_worth_it.then_some(Tallied { position, code: *code, left_out, others })
        })
    }

    pub fn reads(&mut self, world: &World, formula: Formula) -> Rc<Reads> {
        if let Some(known) = self.reads.get(&formula.node()) {
            return Rc::clone(known);
        }
        let (task, mut reads) = (Arc::clone(&self.task), Reads::default());
        let (vars, parts) = match *task.formulas().get(formula) {
            _ if self.truth(formula).is_some() => (vec![], vec![]),
            Node::Atom(Atom::Is(var, _) | Atom::AtLeast(var, _)) => (vec![var], vec![]),
            Node::Atom(Atom::Here(var)) => {
                if self.values(world.vars.all[var]).len() > FEW_PLACES {
                    reads.nearby.insert(var);
                }
                (vec![var, world.player.id], vec![])
            }
            Node::Atom(Atom::InArea(_)) => (vec![world.player.id], vec![]),
            Node::Count(_, ref parts) => {
                (vec![], self.tally_for(parts).map_or(parts.to_vec(), |tallied| tallied.others))
            }
            ref node @ (Node::All(_) | Node::Unknown(..)) => (vec![], node.parts().to_vec()),
        };
        reads.variables.extend(vars.into_iter().filter_map(|var| self.positions[var]));
        for part in parts {
            let own = self.reads(world, part);
            reads.variables.extend(&own.variables);
            reads.nearby.extend(&own.nearby);
        }
        Rc::clone(self.reads.entry(formula.node()).or_insert(Rc::new(reads)))
    }
}

/// A count as a tally, less the places that the count leaves out, plus its other parts.
pub struct Tallied {
    pub position: usize,
    pub code: u32,
    pub left_out: Vec<Var>,
    pub others: Vec<Formula>,
}
