//! A set of states, given as the values that each variable may have, independently of the others.

use crate::engine::{State, Store};
use crate::world::{Id, Table, Var, VarId, World};

#[derive(Clone, Debug)]
pub struct Values(Table<VarId, Vec<u32>>);

impl Values {
    pub fn of(world: &World, state: &State) -> Values {
        Values(world.vars.all.iter().map(|&var| vec![state.get(var)]).collect())
    }

    pub fn has(&self, var: Var) -> bool {
        var.id.index() < self.0.len()
    }

    /// In ascending order.
    #[inline]
    pub fn get(&self, var: VarId) -> &[u32] {
        &self.0[var]
    }

    /// Whether the value is new.
    pub fn insert(&mut self, var: VarId, value: u32) -> bool {
        self.0[var].binary_search(&value).map_err(|at| self.0[var].insert(at, value)).is_err()
    }

    pub fn fix(&mut self, var: Var, value: u32) {
        self.0[var.id] = vec![value];
    }
}
