//! Shows that some changes can only help: whatever wins without them also wins with them.
//!
//! The proof is a simulation. Two games are played side by side, one *plain* and one *changed*, which agree on all else
//! that matters. Each move of the plain game must be matched in the changed one by the same move, by a wait or by none.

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
    /// It has this value throughout, which the plain one does not have at first.
    Pinned(u32),
    /// It is ahead by this much, or at its top, until the plain game makes the same gain. After that it is not behind.
    Ahead(u32),
}

pub struct Dominance {
    task: Arc<Task>,
    /// For every state, so that no answer depends on where it is asked.
    relevance: Relevance,
    known: FxHashMap<Vec<(VarId, Gain)>, bool>,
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
    pub fn holds(&mut self, mut gains: Vec<(VarId, Gain)>) -> bool {
        const MOST_FOLLOWING: usize = 8;
        gains.sort_unstable();
        if let Some(&known) = self.known.get(&gains) {
            return known;
        }
        let mut widened = gains.clone();
        let holds = loop {
            let mut simulation = Simulation::new(&self.task, &self.relevance, &widened);
            let outcome = simulation.run();
            self.work +=
                self.task.operators.len() / 8 + 2 * (simulation.rising.len() + simulation.certain.len());
            match outcome {
                Err(Mismatch::Sooner(var)) if widened.len() < gains.len() + MOST_FOLLOWING => {
                    widened.push((var, Gain::Ahead(0)))
                }
                _ => break outcome.is_ok(),
            }
        };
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
    rising: FxHashMap<Formula, bool>,
    certain: FxHashMap<Formula, bool>,
    /// The pins that each use of a lead has needed unmet and has met. One that lasts shows that there is only one use.
    receipts: Option<Vec<(VarId, u32)>>,
}

impl<'a> Simulation<'a> {
    fn new(task: &'a Task, relevance: &'a Relevance, gains: &'a [(VarId, Gain)]) -> Self {
        let touched = gains.iter().fold(0, |all, &(var, _)| all | footprint(var));
        Simulation {
            task,
            relevance,
            gains,
            touched,
            rising: FxHashMap::default(),
            certain: FxHashMap::default(),
            receipts: None,
        }
    }

    fn gain(&self, var: VarId) -> Option<Gain> {
        self.gains.iter().find(|&&(gained, _)| gained == var).map(|&(_, gain)| gain)
    }

    fn run(&mut self) -> Result<(), Mismatch> {
        let mut operators = self.task.operators.iter();
        // It stands for every command that the task leaves out.
        operators.next().map_or(Ok(()), |idle| self.repeats(idle))?;
        for operator in operators {
            self.repeats(operator)
                .or_else(|mismatch| if self.can_skip(operator) { Ok(()) } else { Err(mismatch) })?;
        }
        require(self.receipts.take().is_none_or(|receipts| receipts.into_iter().any(|pin| self.lasts(pin))))
    }

    fn writes(&self, operator: &'a Operator) -> impl Iterator<Item = &'a Write> + use<'a> {
        let relevance = self.relevance;
        operator.writes.iter().filter(move |write| relevance.keeps_id(write.var))
    }

    /// The same command works in the changed game, ends it no worse, and keeps the two in step.
    fn repeats(&mut self, operator: &'a Operator) -> Result<(), Mismatch> {
        require(self.rises(operator.guard) && self.rises(operator.won) && self.rises(!operator.lost))?;
        for write in self.writes(operator) {
            let is_bit = self.task.kind(write.var) == Kind::Bit;
            match (self.gain(write.var), write.value) {
                (Some(Gain::Pinned(pin)), value) => {
                    require(leaves_at(value, pin) || self.is_certain(!write.when))?
                }
                (Some(Gain::Ahead(_)), Value::Constant(value)) if is_bit => {
                    require(self.rises(if value == 1 { write.when } else { !write.when }))?;
                }
                (Some(Gain::Ahead(_)), _) => {
                    let is_alike = self.is_alike(write.when);
                    require(
                        self.addition(write).is_some() && (is_alike || self.uses_the_lead(operator, write)),
                    )?;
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
        Ok(())
    }

    /// It does nothing that the changed game has not got already, or would not get by waiting.
    fn can_skip(&mut self, operator: &'a Operator) -> bool {
        let (idle, mut must_wait) = (&self.task.operators[Task::IDLE], operator.won != Formula::FALSE);
        for write in self.writes(operator) {
            match self.gain(write.var) {
                Some(Gain::Pinned(_)) => {}
                _ if write.is_routine => must_wait = true,
                Some(Gain::Ahead(_)) if self.uses_the_lead(operator, write) => {}
                Some(Gain::Ahead(_)) | None => return false,
            }
        }
        !must_wait
            || self.task.can_idle
                && operator.has_routine
                && (operator.keeps_time
                    || idle.lost == Formula::FALSE && self.implies(operator.won, idle.won))
    }

    /// What the write adds to its counter, if that is all that it does.
    fn addition(&self, write: &Write) -> Option<u32> {
        let Value::Shift { by, min, max } = write.value else { return None };
        u32::try_from(by).ok().filter(|&by| min <= by && self.task.kind(write.var) == Kind::Counter { max })
    }

    /// The plain game adds no more than the lead, and it does so in the move that brings it level with a pin.
    fn uses_the_lead(&mut self, operator: &Operator, write: &Write) -> bool {
        let meets = |&(var, pin): &(VarId, u32)| {
            let sets = |other: &Write| {
                (other.var, other.value) == (var, Value::Constant(pin))
                    && [Formula::TRUE, write.when].contains(&other.when)
            };
            operator.writes.iter().any(sets) && self.is_barred_by((var, pin), operator, write)
        };
        let pins = self
            .gains
            .iter()
            .filter_map(|&(var, gain)| if let Gain::Pinned(pin) = gain { Some((var, pin)) } else { None });
        let met: Vec<_> = pins.filter(meets).collect();
        let is_covered = matches!((self.gain(write.var), self.addition(write)), (Some(Gain::Ahead(lead)), Some(added)) if added <= lead);
        if met.is_empty() || !is_covered {
            return false;
        }
        self.receipts.get_or_insert(met.clone()).retain(|pin| met.contains(pin));
        true
    }

    /// Whether the write cannot be made while the variable has the value.
    fn is_barred_by(&self, (var, pin): (VarId, u32), operator: &Operator, write: &Write) -> bool {
        let gains = [(var, Gain::Pinned(pin))];
        let mut alone = Simulation::new(self.task, self.relevance, &gains);
        alone.is_certain(!operator.guard) || alone.is_certain(!write.when)
    }

    fn lasts(&self, (var, pin): (VarId, u32)) -> bool {
        self.task.writers[var].iter().all(|&(id, position)| {
            let (operator, write) = (&self.task.operators[id], &self.task.operators[id].writes[position]);
            leaves_at(write.value, pin) || self.is_barred_by((var, pin), operator, write)
        })
    }

    fn is_alike(&mut self, formula: Formula) -> bool {
        self.rises(formula) && self.rises(!formula)
    }

    /// Whether `changed` holds in the changed game whenever `plain` does in the plain one.
    fn implies(&mut self, plain: Formula, changed: Formula) -> bool {
        let [given, wanted] = [plain, changed].map(|formula| self.task.formulas().conjuncts(formula));
        plain == Formula::FALSE
            || wanted
                .into_iter()
                .all(|part| self.is_certain(part) || given.contains(&part) && self.rises(part))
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
            _ if self.is_certain(formula) => true,
            Node::Atom(Atom::InArea(_)) => true,
            Node::Atom(atom @ (Atom::Is(var, _) | Atom::AtLeast(var, _) | Atom::Here(var))) => match self
                .gain(var)
            {
                None => true,
                Some(Gain::Pinned(_)) => false,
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

    /// Whether the pins alone make it hold.
    fn is_certain(&mut self, formula: Formula) -> bool {
        if self.task.formulas().footprint(formula) & self.touched == 0 {
            return formula == Formula::TRUE;
        }
        if let Some(&known) = self.certain.get(&formula) {
            return known;
        }
        let node = self.task.formulas().get(formula);
        let pin = |var| if let Some(Gain::Pinned(pin)) = self.gain(var) { Some(pin) } else { None };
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

/// Whether writing the value leaves a variable at the pin.
fn leaves_at(value: Value, pin: u32) -> bool {
    match value {
        Value::Constant(value) => value == pin,
        Value::Shift { by, min, max } => {
            (i64::from(pin) + by).clamp(min.into(), max.into()) == i64::from(pin)
        }
        Value::Origin | Value::RoomOf(_) | Value::Unknown(_) => false,
    }
}
