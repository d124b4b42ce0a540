//! The writes that an operator is sure to make, and making them out of turn.

use super::{Formula, Operator, Task, Value};
use crate::engine::{Scene, State, Store};
use crate::world::{OperatorId, Place, VarId, World};

impl Task {
    /// The operator's certain writes, but for the player's room.
    pub fn certain_writes_in_place(&self, id: OperatorId) -> impl Iterator<Item = (VarId, u32)> {
        self.operators[id].certain_writes().filter(|&(var, _)| var != self.logic.domains.player)
    }

    /// Makes those writes, whether or not the operator could be used.
    pub fn impose_writes_of(&self, world: &World, state: &mut State, id: OperatorId) {
        self.certain_writes_in_place(id).for_each(|(var, value)| self.impose(world, state, var, value));
    }

    /// Makes a write whose conditions may not hold, unless it would put an item inside itself.
    pub fn impose(&self, world: &World, state: &mut State, var: VarId, value: u32) {
        let would_nest = matches!(
            (self.item_placed_by(var), Place::from_code(value)),
            (Some(item), Place::Item(holder)) if Scene::new(world, &*state).outwards(holder).any(|outer| outer == item)
        );
        if !would_nest {
            state.set(world.vars.all[var], value);
        }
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
