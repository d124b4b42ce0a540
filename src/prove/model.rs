//! The game as a search sees it from some state on: what matters, and what is worth trying.

use super::outlook::Outlook;
use super::relevance::Relevance;
use super::repertoire::Repertoire;
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, Scene, State, Store, step};
use crate::world::{Counter, World};

#[derive(Clone)]
pub struct Model<'w> {
    pub world: &'w World,
    pub relevance: Relevance,
    pub repertoire: Repertoire,
    mask: State,
}

impl<'w> Model<'w> {
    pub fn new(world: &'w World, relevance: Relevance) -> Result<Self, Exhausted> {
        let repertoire = Repertoire::new(world, &relevance).ok_or(Exhausted::Memory)?;
        Ok(Model { world, mask: relevance.mask(world), relevance, repertoire })
    }

    pub fn reduced(world: &'w World, outlook: &Outlook, budget: &mut Budget) -> Result<Self, Exhausted> {
        Model::new(world, Relevance::of(world, outlook, budget)?)
    }

    pub fn unreduced(world: &'w World) -> Result<Self, Exhausted> {
        Model::new(world, Relevance::everything(world))
    }

    pub fn clocks(&self) -> impl Iterator<Item = &'w Counter> {
        self.world.counters.iter().filter(|counter| counter.is_clock && self.relevance.keeps(counter.var))
    }

    /// Plays a move from `state` into `next`. Facts that do not matter stay as they were.
    #[inline]
    pub fn play(&self, state: &State, action: Action, next: &mut State) -> Option<Option<Ending>> {
        next.copy_from(state.words());
        let moved = step(self.world, next, action, &mut ()).ok()?;
        next.keep_outside(&self.mask, state);
        Some(moved.ending)
    }

    /// Calls `visit` for each move that ends the game or changes something that matters.
    #[inline]
    pub fn successors(
        &self,
        state: &State,
        next: &mut State,
        mut visit: impl FnMut(Action, Option<Ending>, &State),
    ) {
        self.repertoire.each(Scene::new(self.world, state), |action| {
            if let Some(ending) = self.play(state, action, next)
                && (ending.is_some() || !next.words().iter().eq(state.words()))
            {
                visit(action, ending, next);
            }
        });
    }

    /// What one expansion costs, in the budget's positions.
    pub fn cost(&self) -> usize {
        1 + self.repertoire.groups().len() / 24 + self.mask.words().len() / 8
    }
}

/// Whether the author has said that a dead end entered in this state is intended.
#[doc(hidden)]
pub fn is_allowed(world: &World, state: &impl Store) -> bool {
    world.allowed_dead_ends.iter().any(|when| Scene::new(world, state).all(when))
}
