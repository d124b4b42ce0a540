//! What a task says of one real state.

use super::{Atom, Formula, Operator, Possibilities, Task, Value};
use crate::engine::{Scene, State, Store};
use crate::world::{OperatorId, Place, RoomId, VarId, World};

impl Task {
    /// Whether an atom, or its negation, holds.
    #[inline]
    fn is_true(&self, world: &World, state: &State, literal: Formula, atom: Atom) -> bool {
        let value = |var: VarId| state.get(world.vars.all[var]);
        let here = RoomId(state.get(world.player));
        let holds = match atom {
            Atom::Is(var, wanted) => value(var) == wanted,
            Atom::AtLeast(var, least) => value(var) >= least,
            Atom::Here(var) => value(var) == Place::Room(here).code(),
            Atom::InArea(area) => self.logic.areas[here] == area,
        };
        holds != literal.is_negated()
    }

    /// Exact, but for formulas about things that are nested very deeply.
    pub fn possibilities<'a>(
        &'a self,
        world: &'a World,
        state: &'a State,
    ) -> Possibilities<'a, impl Fn(Formula, Atom) -> bool> {
        Possibilities::new(self.formulas(), move |literal, atom| self.is_true(world, state, literal, atom))
    }

    /// The operator's certain writes, but for the player's room.
    pub fn certain_writes_in_place(&self, id: OperatorId) -> impl Iterator<Item = (VarId, u32)> {
        self.operators[id].certain_writes().filter(|&(var, _)| var != self.logic.domains.player)
    }

    /// Makes those writes, whether or not the operator could be used.
    pub fn impose_writes_of(&self, world: &World, state: &mut State, id: OperatorId) {
        self.certain_writes_in_place(id).for_each(|(var, value)| self.impose(world, state, var, value));
    }

    /// Makes a write whose conditions may not hold, unless it would put an item inside itself.
    fn impose(&self, world: &World, state: &mut State, var: VarId, value: u32) {
        let would_nest = matches!(
            (self.item_placed_by(var), Place::from_code(value)),
            (Some(item), Place::Item(holder)) if Scene::new(world, &*state).outwards(holder).any(|outer| outer == item)
        );
        if !would_nest {
            state.set(world.vars.all[var], value);
        }
    }
}

impl Value {
    /// `None` if it is unknown.
    pub fn in_state(self, world: &World, state: &State, var: VarId) -> Option<u32> {
        Some(match self {
            Value::Constant(value) => value,
            Value::Origin => Place::Room(RoomId(state.get(world.player))).code(),
            Value::RoomOf(other) => state.get(world.vars.all[other]),
            Value::Shift { by, min, max } => {
                (i64::from(state.get(world.vars.all[var])) + by).clamp(min.into(), max.into()) as u32
            }
            Value::Unknown(_) => return None,
        })
    }
}

impl Operator {
    /// The variables that it always sets, and their values.
    pub fn certain_writes(&self) -> impl Iterator<Item = (VarId, u32)> {
        self.writes.iter().filter_map(|write| match write.value {
            Value::Constant(value) if write.when == Formula::TRUE => Some((write.var, value)),
            Value::Constant(_)
            | Value::Origin
            | Value::RoomOf(_)
            | Value::Shift { .. }
            | Value::Unknown(_) => None,
        })
    }
}
