//! Shows that some changes can only help: whatever wins without them also wins with them.
//!
//! The proof is a simulation. Two games are played side by side, one *plain* and one *changed*, which agree on all else
//! that matters. Each move of the plain game must be matched in the changed one by the same move, by a wait or by none.
//! When the plain game catches up on some of the changes, the rest must pass the same test.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::relevance::Relevance;
use crate::prove::task::{
    Atom, Footprint, Formula, Kind, Node, Operator, Task, Value, Write, footprint, needed,
};
use crate::world::{Place, VarId};

/// How a variable of the changed game stands to that of the plain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Gain {
    /// It has this value throughout, whatever the plain one has.
    Pinned(u32),
    /// It has the second value, and the plain one the first, until the plain game catches up.
    Early(u32, u32),
    /// It is ahead by at least this much (its *lead*), or at its top.
    Ahead(u32),
}

/// How far into a formula an implication is followed.
const DEPTH: usize = 4;

type Gains = Vec<(VarId, Gain)>;

pub struct Dominance {
    task: Arc<Task>,
    /// For every state, so that no answer depends on where it is asked.
    relevance: Relevance,
    known: FxHashMap<Gains, bool>,
    /// How many operators and formulas have been looked at since it was last cleared.
    pub work: usize,
}

impl Dominance {
    pub fn new(task: Arc<Task>, relevance: Relevance) -> Dominance {
        Dominance { task, relevance, known: FxHashMap::default(), work: 0 }
    }

    /// Whether it has ever answered yes.
    pub fn has_held(&self) -> bool {
        self.known.values().any(|&holds| holds)
    }

    /// The player's room must not be among the gains.
    pub fn holds(&mut self, mut gains: Gains) -> bool {
        const MOST_FOLLOWING: usize = 8;
        gains.sort_unstable();
        if let Some(&known) = self.known.get(&gains) {
            return known;
        }
        let mut widened = gains.clone();
        let remainders = loop {
            let mut simulation = Simulation::new(&self.task, &self.relevance, &widened);
            let outcome = simulation.run();
            let looked_at =
                simulation.rising.len() + simulation.plain.certain.len() + simulation.changed.certain.len();
            self.work += self.task.operators.len() / 8 + 2 * looked_at;
            match outcome {
                Err(Mismatch::Sooner(var)) if widened.len() < gains.len() + MOST_FOLLOWING => {
                    widened.push((var, Gain::Ahead(0)))
                }
                _ => break outcome.ok(),
            }
        };
        let holds =
            remainders.is_some_and(|all| all.into_iter().all(|rest| rest.is_empty() || self.holds(rest)));
        self.known.insert(gains, holds);
        holds
    }
}

enum Mismatch {
    /// The changed game may raise this variable before the plain one does, which may do no harm either.
    Sooner(VarId),
    Other,
}

fn require(holds: bool) -> Result<(), Mismatch> {
    if holds { Ok(()) } else { Err(Mismatch::Other) }
}

struct Simulation<'a> {
    task: &'a Task,
    relevance: &'a Relevance,
    gains: &'a [(VarId, Gain)],
    touched: Footprint,
    plain: Known<'a>,
    changed: Known<'a>,
    rising: FxHashMap<Formula, bool>,
}

impl<'a> Simulation<'a> {
    fn new(task: &'a Task, relevance: &'a Relevance, gains: &'a [(VarId, Gain)]) -> Self {
        let known = |value: fn(Gain) -> Option<u32>| {
            Known::new(task, gains.iter().filter_map(|&(var, gain)| Some((var, value(gain)?))).collect())
        };
        Simulation {
            task,
            relevance,
            gains,
            touched: gains.iter().fold(0, |all, &(var, _)| all | footprint(var)),
            plain: known(|gain| if let Gain::Early(from, _) = gain { Some(from) } else { None }),
            changed: known(
                |gain| if let Gain::Early(_, to) | Gain::Pinned(to) = gain { Some(to) } else { None },
            ),
            rising: FxHashMap::default(),
        }
    }

    fn gain(&self, var: VarId) -> Option<Gain> {
        self.gains.iter().find(|&&(gained, _)| gained == var).map(|&(_, gain)| gain)
    }

    /// Gives what may be left of the gains once the plain game has caught up on some.
    fn run(&mut self) -> Result<Vec<Gains>, Mismatch> {
        let mut remainders = Vec::new();
        for (id, operator) in self.task.operators.entries() {
            if self.plain.is_certain(!operator.guard) {
                continue;
            }
            // The idle move stands for every command that the task leaves out.
            let catching_up = self.repeats(operator).or_else(|mismatch| {
                if id == Task::IDLE { Err(mismatch) } else { self.skips(operator).map_err(|_| mismatch) }
            })?;
            if let Some(&when) = catching_up.first() {
                require(catching_up.iter().all(|&other| other == when))?;
                remainders.push(self.remainder(operator, when)?);
            }
        }
        Ok(remainders)
    }

    fn writes(&self, operator: &'a Operator) -> impl Iterator<Item = &'a Write> + use<'a> {
        let relevance = self.relevance;
        operator.writes.iter().filter(move |write| relevance.keeps_id(write.var))
    }

    /// The same command works in the changed game, ends it no worse, and keeps the two in step. Gives the conditions
    /// on which the plain game catches up.
    fn repeats(&mut self, operator: &'a Operator) -> Result<Vec<Formula>, Mismatch> {
        require(self.rises(operator.guard) && self.rises(!operator.lost))?;
        require(self.rises(operator.won) || self.implies(operator.won, operator.won))?;
        let mut catching_up = Vec::new();
        for write in self.writes(operator) {
            let is_bit = self.task.kind(write.var) == Kind::Bit;
            match (self.gain(write.var), write.value) {
                (Some(Gain::Pinned(kept) | Gain::Early(_, kept)), value) => {
                    require(result(value, kept) == Some(kept) || self.changed.is_certain(!write.when))?;
                    catching_up.extend(self.catches_up(write)?);
                }
                (Some(Gain::Ahead(_)), Value::Constant(value)) if is_bit => {
                    require(self.rises(if value == 1 { write.when } else { !write.when }))?;
                }
                (Some(Gain::Ahead(_)), _) => {
                    require(self.addition(write).is_some())?;
                    if !self.rises(write.when) {
                        catching_up.extend(self.catches_up(write)?);
                    }
                }
                (None, Value::Constant(1)) if is_bit && !self.is_alike(write.when) => {
                    return Err(Mismatch::Sooner(write.var));
                }
                (None, value) => {
                    let is_same_value = match value {
                        Value::RoomOf(source) => self.gain(source).is_none(),
                        Value::Unknown(inputs) => self.is_alike(inputs),
                        Value::Constant(_) | Value::Origin | Value::Shift { .. } => true,
                    };
                    require(is_same_value && self.is_alike(write.when))?;
                }
            }
        }
        Ok(catching_up)
    }

    /// It does nothing that the changed game has not got already, or would not get by waiting.
    fn skips(&mut self, operator: &'a Operator) -> Result<Vec<Formula>, Mismatch> {
        let (idle, mut must_wait) = (&self.task.operators[Task::IDLE], operator.won != Formula::FALSE);
        let mut catching_up = Vec::new();
        for write in self.writes(operator) {
            match self.gain(write.var) {
                Some(Gain::Pinned(_)) => {}
                Some(Gain::Early(..)) => catching_up.extend(self.catches_up(write)?),
                _ if write.is_routine => must_wait = true,
                Some(Gain::Ahead(_)) | None => catching_up.extend(self.catches_up(write)?),
            }
        }
        if must_wait {
            let ends_no_worse = (operator.won, operator.lost) == (idle.won, idle.lost)
                || idle.lost == Formula::FALSE && self.implies(operator.won, idle.won);
            let is_matched = |write: &Write| {
                matches!(self.gain(write.var), Some(Gain::Pinned(_) | Gain::Early(..)))
                    || operator
                        .writes
                        .iter()
                        .any(|own| own.is_routine && (own.var, own.when) == (write.var, write.when))
            };
            let waits_alike = operator.has_routine || self.writes(idle).all(is_matched);
            require(self.task.can_idle && waits_alike && ends_no_worse)?;
            catching_up.extend(self.repeats(idle)?);
        }
        Ok(catching_up)
    }

    /// For a write that the changed game may not make: its condition, unless it makes no difference to the gains.
    fn catches_up(&mut self, write: &Write) -> Result<Option<Formula>, Mismatch> {
        let is_covered = match self.gain(write.var) {
            _ if self.plain.is_certain(!write.when) => return Ok(None),
            Some(Gain::Pinned(_)) => return Ok(None),
            Some(Gain::Early(from, _)) if result(write.value, from) == Some(from) => return Ok(None),
            Some(Gain::Early(from, to)) => result(write.value, from) == Some(to),
            Some(Gain::Ahead(lead)) => self.addition(write).is_some_and(|added| added <= lead),
            None => false,
        };
        require(is_covered).map(|()| Some(self.plain.simplified(write.when)))
    }

    /// The gains that are left after the plain game has made the operator's writes that have this condition. A lead
    /// may have been used up. There must be fewer, or the argument would go round in a circle.
    fn remainder(&mut self, operator: &Operator, when: Formula) -> Result<Gains, Mismatch> {
        let mut is_levelled = |var, gain| {
            let mut writes = operator.writes.iter().filter(|write| write.var == var);
            writes.any(|write| {
                [when, Formula::TRUE].contains(&self.plain.simplified(write.when))
                    && match gain {
                        Gain::Pinned(pin) => write.value == Value::Constant(pin),
                        Gain::Early(from, to) => result(write.value, from) == Some(to),
                        Gain::Ahead(_) => false,
                    }
            })
        };
        let left = self.gains.iter().filter(|&&(var, gain)| !is_levelled(var, gain));
        let left: Gains = left
            .map(|&(var, gain)| (var, if let Gain::Ahead(_) = gain { Gain::Ahead(0) } else { gain }))
            .collect();
        require(left.len() < self.gains.len()).map(|()| left)
    }

    /// What the write adds to its counter, if that is all that it does.
    fn addition(&self, write: &Write) -> Option<u32> {
        let Value::Shift { by, min, max } = write.value else { return None };
        u32::try_from(by).ok().filter(|&by| min <= by && self.task.kind(write.var) == Kind::Counter { max })
    }

    fn is_alike(&mut self, formula: Formula) -> bool {
        self.rises(formula) && self.rises(!formula)
    }

    /// Whether `changed` holds in the changed game whenever `plain` does in the plain one.
    fn implies(&mut self, plain: Formula, changed: Formula) -> bool {
        let mut given = Vec::new();
        self.plain.consequences(plain, DEPTH, &mut given);
        self.plain.is_certain(!plain) || self.follows(changed, &given, DEPTH)
    }

    /// Whether it holds in the changed game whenever all that is given holds in the plain one.
    fn follows(&mut self, formula: Formula, given: &[Formula], depth: usize) -> bool {
        self.changed.is_certain(formula)
            || given.contains(&formula) && self.rises(formula)
            || match self.task.formulas().get(formula) {
                Node::Atom(_) => given.iter().any(|&lower| self.is_reached_by_a_lead(lower, formula)),
                node @ Node::All(parts) if depth > 0 => {
                    let follows = |part: &&Formula| self.follows(part.signed_like(formula), given, depth - 1);
                    parts.iter().filter(follows).count() >= needed(node, formula)
                }
                Node::All(_) | Node::Count(..) | Node::Unknown(..) => false,
            }
    }

    /// Whether both ask for one counter to be high enough, and its lead makes up the difference.
    fn is_reached_by_a_lead(&self, plain: Formula, changed: Formula) -> bool {
        let threshold = |formula: Formula| {
            let Node::Atom(atom @ (Atom::AtLeast(var, least) | Atom::Is(var, least))) =
                *self.task.formulas().get(formula)
            else {
                return None;
            };
            let Kind::Counter { max } = self.task.kind(var) else { return None };
            let is_threshold = least == max || least < max && matches!(atom, Atom::AtLeast(..));
            (is_threshold && !formula.is_negated()).then_some((var, least))
        };
        threshold(plain).zip(threshold(changed)).is_some_and(|((var, low), (other, high))| {
            var == other
                && matches!(self.gain(var), Some(Gain::Ahead(lead)) if high.saturating_sub(low) <= lead)
        })
    }

    /// Whether it holds in the changed game whenever it does in the plain one.
    fn rises(&mut self, formula: Formula) -> bool {
        if self.task.formulas().footprint(formula) & self.touched == 0 {
            return true;
        }
        if let Some(&known) = self.rising.get(&formula) {
            return known;
        }
        let rises = match *self.task.formulas().get(formula) {
            _ if self.changed.is_certain(formula) || self.plain.is_certain(!formula) => true,
            Node::Atom(Atom::InArea(_)) => true,
            Node::Atom(atom @ (Atom::Is(var, _) | Atom::AtLeast(var, _) | Atom::Here(var))) => match self
                .gain(var)
            {
                None => true,
                Some(Gain::Pinned(_) | Gain::Early(..)) => false,
                Some(Gain::Ahead(_)) => {
                    let top = if let Kind::Counter { max } = self.task.kind(var) { max } else { 1 };
                    !formula.is_negated() && (matches!(atom, Atom::AtLeast(..)) || atom == Atom::Is(var, top))
                }
            },
            Node::All(ref parts) | Node::Count(_, ref parts) => {
                parts.iter().all(|part| self.rises(part.signed_like(formula)))
            }
            Node::Unknown(function, ref parts) => {
                function.counter.is_none_or(|counter| self.gain(counter).is_none())
                    && parts.iter().all(|&part| self.is_alike(part))
            }
        };
        self.rising.insert(formula, rises);
        rises
    }
}

/// The variables whose values are known in one of the games.
struct Known<'a> {
    task: &'a Task,
    values: Vec<(VarId, u32)>,
    touched: Footprint,
    certain: FxHashMap<Formula, bool>,
}

impl<'a> Known<'a> {
    fn new(task: &'a Task, values: Vec<(VarId, u32)>) -> Self {
        let touched = values.iter().fold(0, |all, &(var, _)| all | footprint(var));
        Known { task, values, touched, certain: FxHashMap::default() }
    }

    fn simplified(&mut self, formula: Formula) -> Formula {
        if self.is_certain(formula) { Formula::TRUE } else { formula }
    }

    /// Adds the formula, and the parts of it that must hold if it does.
    fn consequences(&mut self, formula: Formula, depth: usize, all: &mut Vec<Formula>) {
        all.push(formula);
        let node @ Node::All(parts) = self.task.formulas().get(formula) else { return };
        let possible: Vec<Formula> = parts
            .iter()
            .map(|part| part.signed_like(formula))
            .filter(|&part| !self.is_certain(!part))
            .collect();
        if depth > 0 && possible.len() == needed(node, formula) {
            possible.into_iter().for_each(|part| self.consequences(part, depth - 1, all));
        }
    }

    /// Whether they alone make it hold.
    fn is_certain(&mut self, formula: Formula) -> bool {
        if self.task.formulas().footprint(formula) & self.touched == 0 {
            return formula == Formula::TRUE;
        }
        if let Some(&known) = self.certain.get(&formula) {
            return known;
        }
        let node = self.task.formulas().get(formula);
        let pin = |var| self.values.iter().find(|&&(known, _)| known == var).map(|&(_, value)| value);
        let is_certain = match *node {
            Node::Atom(atom) => {
                let holds = match atom {
                    Atom::Is(var, value) => pin(var).map(|pin| pin == value),
                    Atom::AtLeast(var, least) => pin(var).map(|pin| pin >= least),
                    Atom::Here(var) => pin(var)
                        .filter(|&pin| !matches!(Place::from_code(pin), Place::Room(_)))
                        .map(|_| false),
                    Atom::InArea(_) => None,
                };
                holds == Some(!formula.is_negated())
            }
            Node::All(ref parts) | Node::Count(_, ref parts) => {
                parts.iter().filter(|part| self.is_certain(part.signed_like(formula))).count()
                    >= needed(node, formula)
            }
            Node::Unknown(..) => false,
        };
        self.certain.insert(formula, is_certain);
        is_certain
    }
}

/// What writing the value makes of a variable, if nothing else has a say in that.
fn result(value: Value, before: u32) -> Option<u32> {
    match value {
        Value::Constant(value) => Some(value),
        Value::Shift { by, min, max } => Some((i64::from(before) + by).clamp(min.into(), max.into()) as u32),
        Value::Origin | Value::RoomOf(_) | Value::Unknown(_) => None,
    }
}
