//! What the symbolic store is made from: a view of a world, and a set of its states.

use crate::engine::{State, Store};
use crate::prove::analysis::{PeriodicVars, Relevance, Values};
use crate::world::{Item, ItemId, Place, Var, World};

pub type Change = (Var, u32);

pub fn changed(state: &State, changes: &[Change]) -> State {
    let mut after = state.clone();
    changes.iter().for_each(|&(var, value)| after.set(var, value));
    after
}

/// The item whose place, lid or switch the variable is.
pub fn owner(world: &World, var: Var) -> Option<ItemId> {
    world.items.ids().find(|&item| world.items[item].vars().any(|own| own == var))
}

/// A derived variable: how many of the items that matter are held. Asking this spares asking after each of them.
pub fn load(world: &World) -> Var {
    world.vars.derived(0)
}

/// A derived variable: the phase of the periodic variables.
pub fn phase(world: &World) -> Var {
    world.vars.derived(1)
}

/// A world, and how much of it a proof has to follow.
#[derive(Clone, Copy)]
pub struct ReducedWorld<'a> {
    pub world: &'a World,
    pub relevance: &'a Relevance,
    pub periodic: &'a PeriodicVars,
}

impl ReducedWorld<'_> {
    pub fn load_in(self, state: &State) -> u32 {
        let is_held =
            |item: &&Item| self.relevance.keeps(item.place) && state.is(item.place, Place::Held.code());
        self.world.items.iter().filter(is_held).count() as u32
    }
}

/// A set of states. The phase is any, and so is the load, up to the last of `loads`.
#[derive(Clone, Copy)]
pub struct StateSet<'a> {
    pub values: &'a Values,
    pub loads: &'a [u32],
    /// The items that things may be in.
    pub holders: &'a [ItemId],
}
