//! Periodic variables: those that cycle by themselves, such as a patrol or the tide, and can be waited for at no cost.
//!
//! Waiting then leads from any phase of the cycle to any other and changes nothing else, so a state that can be won in
//! one phase of the cycle can be won in any phase.

use rustc_hash::FxHashSet;

use crate::engine::{Action, State, Store, step};
use crate::prove::task::{Atom, Formula, Node, Task, Value, WAIT};
use crate::world::{Effect, Id, Place, Rule, RuleId, Table, Var, VarId, World};

const MOST_PHASES: usize = 256;

/// The values of all the periodic variables, named by how many moves after the start they first occur.
pub type Phase = u32;

/// An action, with the phase to wait for if that matters to it.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub action: Action,
    pub phase: Option<Phase>,
}

/// A world with no periodic variables has one phase.
pub struct PeriodicVars {
    vars: Vec<Var>,
    slots: Vec<Option<usize>>,
    /// The values of the variables in each phase.
    values: Vec<Vec<u32>>,
    phases: Vec<Phase>,
    /// The phases before this one never come back.
    first_of_cycle: usize,
    /// The rules that follow every move and change only periodic variables.
    is_own_rule: Table<RuleId, bool>,
}

impl PeriodicVars {
    /// `matters` must hold for every variable that can make a difference.
    pub fn new(world: &World, task: &Task, matters: impl Fn(VarId) -> bool, start: &State) -> PeriodicVars {
        let written = task.operators[Task::IDLE].writes.iter().map(|write| write.var);
        let mut ids: Vec<VarId> = written.filter(|&var| matters(var)).collect();
        ids.dedup();
        let vars: Vec<Var> = ids.iter().map(|&id| world.vars.all[id]).collect();
        let orbit = are_periodic(world, task, &ids).then(|| orbit(world, task, &vars, start)).flatten();
        let (vars, (values, first_of_cycle)) =
            orbit.map_or((Vec::new(), (vec![Vec::new()], 0)), |orbit| (vars, orbit));
        let mut slots = vec![None; vars.last().map_or(0, |var| var.id.index() + 1)];
        vars.iter().enumerate().for_each(|(slot, var)| slots[var.id.index()] = Some(slot));
        let is_own_rule = |rule: &Rule| {
            let is_other = |effect: &Effect| {
                matches!(effect, Effect::Win(_) | Effect::Lose(_))
                    || effect
                        .writes()
                        .any(|written| world.var_of(written).is_some_and(|var| !vars.contains(&var)))
            };
            !vars.is_empty() && rule.is_after_every_move() && !rule.has_effect(is_other)
        };
        let is_own_rule = world.rules.iter().map(is_own_rule).collect();
        let phases = (0..values.len() as Phase).collect();
        PeriodicVars { vars, slots, values, phases, first_of_cycle, is_own_rule }
    }

    pub fn vars(&self) -> &[Var] {
        &self.vars
    }

    #[inline]
    pub fn slot(&self, var: VarId) -> Option<usize> {
        self.slots.get(var.index()).copied().flatten()
    }

    pub fn value(&self, phase: Phase, slot: usize) -> u32 {
        self.values[phase as usize][slot]
    }

    pub fn phases(&self) -> &[Phase] {
        &self.phases
    }

    /// The phases that can always be waited for. There is at least one.
    pub fn cycle(&self) -> &[Phase] {
        &self.phases[self.first_of_cycle..]
    }

    /// Whether some phases never come back. A state may then be winnable in those alone.
    pub fn has_lead_in(&self) -> bool {
        self.first_of_cycle > 0
    }

    #[inline]
    pub fn owns(&self, rule: RuleId) -> bool {
        self.is_own_rule[rule]
    }

    /// The same state, in a phase of the cycle.
    pub fn on_the_cycle(&self, state: &State) -> State {
        let mut state = state.clone();
        self.vars
            .iter()
            .zip(&self.values[self.first_of_cycle])
            .for_each(|(&var, &value)| state.set(var, value));
        state
    }

    /// The moves, with the waits that they need. `None` if one is refused.
    pub fn with_waits(&self, world: &World, start: &State, moves: &[Move]) -> Option<Vec<Action>> {
        let (mut state, mut actions) = (start.clone(), Vec::new());
        let mut play = |state: &mut State, action| {
            step(world, state, action, &mut ()).ok().map(|_| actions.push(action))
        };
        for &Move { action, phase } in moves {
            let is_due = |state: &State| {
                phase.is_none_or(|phase| values_in(&self.vars, state) == self.values[phase as usize])
            };
            for _ in &self.phases {
                if is_due(&state) {
                    break;
                }
                play(&mut state, WAIT)?;
            }
            if !is_due(&state) {
                return None;
            }
            play(&mut state, action)?;
        }
        Some(actions)
    }
}

fn values_in(vars: &[Var], state: &State) -> Vec<u32> {
    vars.iter().map(|&var| state.get(var)).collect()
}

/// Whether every move changes the variables alike and by their own values alone, and waiting is always safe.
fn are_periodic(world: &World, task: &Task, vars: &[VarId]) -> bool {
    let (idle, mut seen) = (&task.operators[Task::IDLE], FxHashSet::default());
    let mut writes = idle.writes.iter().filter(|write| vars.contains(&write.var));
    task.can_idle
        && idle.lost == Formula::FALSE
        && !vars.contains(&world.player.id)
        && vars.iter().all(|&var| task.is_routine[var])
        && writes.all(|write| {
            reads_only(task, write.when, vars, &mut seen)
                && match write.value {
                    Value::Constant(_) | Value::Shift { .. } => true,
                    Value::Origin => false,
                    Value::RoomOf(source) => vars.contains(&source),
                    Value::Unknown(inputs) => reads_only(task, inputs, vars, &mut seen),
                }
        })
}

fn reads_only(task: &Task, formula: Formula, vars: &[VarId], seen: &mut FxHashSet<usize>) -> bool {
    match task.formulas().get(formula) {
        Node::Atom(Atom::Is(var, _) | Atom::AtLeast(var, _)) => vars.contains(var),
        Node::Atom(Atom::Here(_) | Atom::InArea(_)) => false,
        Node::Unknown(function, _) if function.counter.is_some_and(|counter| !vars.contains(&counter)) => {
            false
        }
        node => {
            !seen.insert(formula.node())
                || node.parts().iter().all(|&part| reads_only(task, part, vars, seen))
        }
    }
}

/// The values in each phase, and the phase that follows the last. `None` if there are too many, or if one fills a
/// hand or nests a holder: a state keeps no phase, so its load would be wrong or its holders could form a cycle.
fn orbit(world: &World, task: &Task, vars: &[Var], start: &State) -> Option<(Vec<Vec<u32>>, usize)> {
    let (mut state, mut phases) = (start.clone(), Vec::new());
    while phases.len() < MOST_PHASES {
        let values = values_in(vars, &state);
        if let Some(again) = phases.iter().position(|earlier| *earlier == values) {
            return Some((phases, again));
        }
        phases.push(values);
        let involves_others = |&var: &Var| {
            task.item_placed_by(var.id).is_some_and(|item| match Place::from_code(state.get(var)) {
                Place::Held => true,
                Place::Item(_) => world.items[item].traits.can_hold_things(),
                Place::OffStage | Place::Worn | Place::Room(_) => false,
            })
        };
        if vars.iter().any(involves_others) || step(world, &mut state, WAIT, &mut ()).ok()?.ending.is_some() {
            break;
        }
    }
    None
}
