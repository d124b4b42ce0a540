//! A move in progress, for every state at once: what it has written so far, and under which conditions.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::domains::Domains;
use super::formula::{Area, Atom, Footprint, Formula, Formulas, Node, Substitution, footprint};
use crate::world::{Place, RoomId, Table, VarId};

/// What a variable is set to, in terms of the state before the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Constant(u32),
    /// The room in which the player began the move.
    Origin,
    /// The room in which the item with this place variable lay.
    RoomOf(VarId),
    /// Its old value plus `by`, held between `min` and `max`.
    Shift {
        by: i64,
        min: u32,
        max: u32,
    },
    /// A count that is too involved to follow. The formula depends on all that it does.
    Unknown(Formula),
}

impl Value {
    /// What a shift makes of a counter's old value. `None` for any other kind of value.
    pub fn shifted(self, old: u32) -> Option<u32> {
        let Value::Shift { by, min, max } = self else { return None };
        Some((i64::from(old) + by).clamp(min.into(), max.into()) as u32)
    }

    /// Counters only.
    pub fn plus(self, formulas: &mut Formulas, amount: i64, top: u32) -> Value {
        let amount = amount.clamp(-i64::from(top), i64::from(top));
        let add = |value: u32| (i64::from(value) + amount).clamp(0, top.into()) as u32;
        match self {
            Value::Constant(value) => Value::Constant(add(value)),
            Value::Shift { min, max, .. } if add(min) == add(max) => Value::Constant(add(min)),
            Value::Shift { by, min, max } => Value::Shift { by: by + amount, min: add(min), max: add(max) },
            Value::Unknown(old) => Value::Unknown(formulas.unknown([SUM, amount, 0, 0], None, &[old])),
            Value::Origin | Value::RoomOf(_) => self,
        }
    }
}

/// The conditions exclude one another. Where none holds, the variable is as it was.
pub type Alternatives = Vec<(Formula, Value)>;

/// The formulas of a task, and what is needed to spell their atoms.
pub struct Logic {
    pub formulas: Formulas,
    pub domains: Domains,
    pub areas: Table<RoomId, Area>,
}

impl Logic {
    pub fn atom(&mut self, atom: Atom) -> Formula {
        self.domains.atom(&mut self.formulas, atom)
    }

    /// The atom as it stands after the frame's writes, in terms of the state before them.
    pub fn atom_in(&mut self, frame: &Frame, atom: Atom) -> Formula {
        Reader { frame, domains: &self.domains, areas: &self.areas }.after(&mut self.formulas, atom)
    }

    pub fn atom_before(&mut self, frame: &Frame, atom: Atom) -> Formula {
        Reader { frame, domains: &self.domains, areas: &self.areas }.before(&mut self.formulas, atom)
    }

    /// The formula as it stands after the frame's writes, in terms of the state before them.
    pub fn regress(&mut self, frame: &Frame, formula: Formula) -> Formula {
        let reader = Reader { frame, domains: &self.domains, areas: &self.areas };
        let substitution = *frame.substitution.get_or_init(|| self.formulas.new_substitution());
        self.formulas.substitute(formula, (substitution, frame.touched), &mut |formulas, atom| {
            reader.after(formulas, atom)
        })
    }

    /// Simplifies a formula by the literals among its conjuncts, and has the frame, which has no writes, assume them.
    pub fn assume(&mut self, frame: &mut Frame, formula: Formula) -> Formula {
        let (mut literals, mut rest) = (Vec::new(), self.regress(frame, formula));
        loop {
            let before = literals.len();
            for part in self.formulas.conjuncts(rest) {
                // Read through the frame, so that two values of one variable clash.
                if let Node::Atom(atom) = *self.formulas.get(part) {
                    if self.regress(frame, part) == Formula::FALSE {
                        return Formula::FALSE;
                    }
                    literals.push(part);
                    frame.learn(atom, !part.is_negated());
                }
            }
            if literals.len() == before {
                literals.push(rest);
                return self.formulas.all(literals);
            }
            rest = self.regress(frame, rest);
        }
    }
}

#[derive(Clone, Default)]
pub struct Frame {
    /// Where the move begins, if that is known.
    pub origin: Option<RoomId>,
    /// What else is known of the state before it.
    literals: FxHashMap<Atom, bool>,
    values: FxHashMap<VarId, u32>,
    pub writes: BTreeMap<VarId, Alternatives>,
    touched: Footprint,
    /// What has been regressed through it is remembered under this, until it changes.
    substitution: OnceCell<Substitution>,
}

impl Frame {
    pub fn starting_in(origin: Option<RoomId>, player: VarId) -> Frame {
        Frame { origin, touched: origin.map_or(0, |_| footprint(player)), ..Frame::default() }
    }

    pub fn learn(&mut self, atom: Atom, holds: bool) {
        self.substitution.take();
        self.literals.insert(atom, holds);
        self.touched |= match atom {
            Atom::Is(var, value) => {
                if holds {
                    self.values.insert(var, value);
                }
                footprint(var)
            }
            Atom::AtLeast(var, _) | Atom::Here(var) => footprint(var),
            Atom::InArea(_) => Footprint::MAX,
        };
    }

    pub fn cases(&self, var: VarId) -> &[(Formula, Value)] {
        self.writes.get(&var).map_or(&[], Vec::as_slice)
    }

    /// When nothing has been written to the variable.
    pub fn unwritten(&self, formulas: &mut Formulas, var: VarId) -> Formula {
        formulas.all(self.cases(var).iter().map(|&(when, _)| !when))
    }

    /// Where `when` holds, the variable takes its value from `cases`, which must cover every state.
    pub fn write(&mut self, formulas: &mut Formulas, var: VarId, when: Formula, cases: &[(Formula, Value)]) {
        if when == Formula::FALSE {
            return;
        }
        self.substitution.take();
        let old = self.writes.remove(&var).unwrap_or_default();
        let mut merged = Alternatives::new();
        for (side, cases) in [(!when, &old[..]), (when, cases)] {
            for &(condition, value) in cases {
                formulas.work += merged.len() / 4;
                let condition = formulas.and(side, condition);
                match merged.iter_mut().find(|(_, known)| *known == value) {
                    Some((known, _)) => *known = formulas.or(*known, condition),
                    None if condition == Formula::FALSE => {}
                    None => merged.push((condition, value)),
                }
            }
        }
        let is_shift = |(_, value): &&(Formula, Value)| matches!(value, Value::Shift { .. });
        let is_unknown = merged.iter().any(|(_, value)| matches!(value, Value::Unknown(_)));
        if is_unknown || merged.iter().filter(is_shift).count() > formulas.most_shifts {
            merged = vec![widened(formulas, var, &merged)];
        }
        self.touched |= footprint(var);
        self.writes.insert(var, merged);
    }
}

/// The kinds of unknown that counters give rise to. Those from nesting have keys that are not negative.
const SUM: i64 = -1;
const CONSTANT: i64 = -2;
const SHIFT: i64 = -3;
const CHOICE: i64 = -4;
const EQUALS: i64 = -5;
const AT_LEAST: i64 = -6;

/// One case that stands for all of these.
fn widened(formulas: &mut Formulas, counter: VarId, cases: &[(Formula, Value)]) -> (Formula, Value) {
    let mut inputs = Vec::new();
    for &(when, value) in cases {
        let value = match value {
            Value::Constant(value) => formulas.unknown([CONSTANT, value.into(), 0, 0], None, &[]),
            Value::Shift { by, min, max } => {
                formulas.unknown([SHIFT, by, min.into(), max.into()], Some(counter), &[])
            }
            Value::Unknown(value) => value,
            Value::Origin | Value::RoomOf(_) => continue,
        };
        inputs.extend([when, value]);
    }
    let value = formulas.unknown([CHOICE, 0, 0, 0], Some(counter), &inputs);
    (Formula::TRUE, Value::Unknown(value))
}

struct Reader<'a> {
    frame: &'a Frame,
    domains: &'a Domains,
    areas: &'a Table<RoomId, Area>,
}

impl Reader<'_> {
    fn before(&self, formulas: &mut Formulas, atom: Atom) -> Formula {
        let frame = self.frame;
        let is_here = |var| frame.literals.get(&Atom::Here(var)) == Some(&true);
        let settled = match (atom, frame.origin) {
            (Atom::Is(var, room), Some(origin)) if var == self.domains.player => Some(room == origin.0),
            (Atom::InArea(area), Some(origin)) => Some(self.areas[origin] == area),
            (Atom::Here(var), Some(origin)) => {
                return self.before(formulas, Atom::Is(var, Place::Room(origin).code()));
            }
            (Atom::Is(var, code), _) if is_here(var) && !is_room(code) => Some(false),
            (Atom::Is(var, value), _) => frame.values.get(&var).map(|&known| known == value),
            (Atom::AtLeast(var, least), _) => frame.values.get(&var).map(|&known| known >= least),
            (Atom::Here(var), _) => frame.values.get(&var).filter(|&&code| !is_room(code)).map(|_| false),
            (Atom::InArea(_), None) => None,
        };
        if let Some(truth) = settled {
            return Formula::of(truth);
        }
        let formula = self.domains.atom(formulas, atom);
        match formulas.get(formula) {
            Node::Atom(spelt) => {
                frame.literals.get(spelt).map_or(formula, |&holds| Formula::of(holds).signed_like(formula))
            }
            Node::All(_) | Node::Count(..) | Node::Unknown(..) => formula,
        }
    }

    fn after(&self, formulas: &mut Formulas, atom: Atom) -> Formula {
        let player = self.domains.player;
        let old = |formulas: &mut Formulas| self.before(formulas, atom);
        match atom {
            Atom::Is(var, wanted) => self.select(formulas, var, old, |formulas, value| match value {
                Value::Constant(value) => Formula::of(value == wanted),
                Value::Origin => self.is_origin(formulas, wanted),
                Value::RoomOf(other) if is_room(wanted) => self.before(formulas, Atom::Is(other, wanted)),
                Value::RoomOf(_) => Formula::FALSE,
                Value::Unknown(value) => formulas.unknown([EQUALS, wanted.into(), 0, 0], None, &[value]),
                Value::Shift { by, min, max } if min < wanted && wanted < max => {
                    u32::try_from(i64::from(wanted) - by)
                        .map_or(Formula::FALSE, |old| self.before(formulas, Atom::Is(var, old)))
                }
                Value::Shift { .. } => {
                    let [enough, more] =
                        [0, 1].map(|extra| self.at_least(formulas, var, value, i64::from(wanted) + extra));
                    formulas.and(enough, !more)
                }
            }),
            Atom::AtLeast(var, least) => self.select(formulas, var, old, |formulas, value| {
                self.at_least(formulas, var, value, least.into())
            }),
            Atom::InArea(area) => {
                self.select(formulas, player, old, |_, room| Formula::of(self.areas[room_of(room)] == area))
            }
            Atom::Here(var) => {
                let in_origin = |formulas: &mut Formulas| {
                    self.select(formulas, var, old, |formulas, value| match value {
                        Value::Constant(code) => self.is_origin(formulas, code),
                        Value::Origin => Formula::TRUE,
                        Value::RoomOf(other) => self.before(formulas, Atom::Here(other)),
                        Value::Shift { .. } | Value::Unknown(_) => Formula::FALSE,
                    })
                };
                self.select(formulas, player, in_origin, |formulas, room| {
                    self.after(formulas, Atom::Is(var, Place::Room(room_of(room)).code()))
                })
            }
        }
    }

    fn is_origin(&self, formulas: &mut Formulas, code: u32) -> Formula {
        match Place::from_code(code) {
            Place::Room(room) => self.before(formulas, Atom::Is(self.domains.player, room.0)),
            Place::OffStage | Place::Held | Place::Worn | Place::Item(_) => Formula::FALSE,
        }
    }

    fn at_least(&self, formulas: &mut Formulas, var: VarId, value: Value, least: i64) -> Formula {
        match value {
            Value::Constant(value) => Formula::of(i64::from(value) >= least),
            Value::Unknown(value) => formulas.unknown([AT_LEAST, least, 0, 0], None, &[value]),
            Value::Shift { min, .. } if i64::from(min) >= least => Formula::TRUE,
            Value::Shift { by, max, .. } if i64::from(max) >= least => u32::try_from((least - by).max(0))
                .map_or(Formula::FALSE, |old| self.before(formulas, Atom::AtLeast(var, old))),
            Value::Shift { .. } | Value::Origin | Value::RoomOf(_) => Formula::FALSE,
        }
    }

    /// `test` of whatever has been written to the variable, or `old` where nothing has.
    fn select(
        &self,
        formulas: &mut Formulas,
        var: VarId,
        old: impl FnOnce(&mut Formulas) -> Formula,
        test: impl Fn(&mut Formulas, Value) -> Formula,
    ) -> Formula {
        let cases = match *self.frame.cases(var) {
            [] => return old(formulas),
            [(Formula::TRUE, value)] => return test(formulas, value),
            ref cases => cases,
        };
        let (mut choices, mut kept) = (Vec::new(), vec![old(formulas)]);
        for &(when, value) in cases {
            let holds = test(formulas, value);
            choices.push(formulas.and(when, holds));
            if holds != Formula::TRUE {
                kept.push(!when);
            }
        }
        choices.push(formulas.all(kept));
        formulas.any(choices)
    }
}

fn is_room(code: u32) -> bool {
    matches!(Place::from_code(code), Place::Room(_))
}

/// The player's variable is only ever set to a constant.
pub fn room_of(value: Value) -> RoomId {
    if let Value::Constant(room) = value { RoomId(room) } else { RoomId::default() }
}
