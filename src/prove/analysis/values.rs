//! A set of states, given as the values that each variable may have, independently of the others.

use std::ops::Range;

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

/// Gives each value of each variable a number, with no gaps.
pub struct Numbering<'a> {
    pub values: &'a Values,
    /// The first number of each variable, and then the count.
    starts: Vec<usize>,
}

impl<'a> Numbering<'a> {
    pub fn new(values: &'a Values) -> Self {
        let mut starts = vec![0];
        for var in values.0.ids() {
            starts.push(starts[var.index()] + values.get(var).len());
        }
        Numbering { values, starts }
    }

    pub fn count(&self) -> usize {
        self.starts[self.values.0.len()]
    }

    pub fn range(&self, var: Var) -> Range<usize> {
        self.starts[var.id.index()]..self.starts[var.id.index() + 1]
    }

    pub fn of(&self, var: Var, value: u32) -> Option<usize> {
        self.values.get(var.id).binary_search(&value).ok().map(|position| self.range(var).start + position)
    }
}
