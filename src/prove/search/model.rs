//! The game as an exact search sees it from some state on: what matters, and what is worth trying.

use super::successors::Successors;
use crate::engine::{Action, Ending, Scene, State, Store, step};
use crate::prove::analysis::Relevance;
use crate::prove::task::Task;
use crate::world::{Counter, World};

#[derive(Clone)]
pub struct Model<'w> {
    pub world: &'w World,
    pub relevance: Relevance,
    pub successors: Successors,
    mask: State,
    /// The words of a state that the commands can write to. A search stores no others.
    live: Vec<usize>,
    /// What one expansion costs before any command is tried, and what each command does, in 64ths of a position.
    costs: [usize; 2],
}

impl<'w> Model<'w> {
    pub fn new(world: &'w World, task: &Task, relevance: Relevance) -> Self {
        let successors = Successors::new(world, task, |operator| relevance.operators[operator]);
        let used = task.operators.entries().filter(|&(id, _)| relevance.operators[id]);
        let written = used.flat_map(|(_, operator)| &operator.writes).map(|write| world.vars.all[write.var]);
        let written = State::mask(world, written.chain([world.player]));
        let live = live_words(&written);
        let costs =
            [32 + successors.anywhere().len() * (1 + task.nesting / 4), task.step_cost + live.len() / 4];
        Model { world, mask: relevance.mask(world), relevance, successors, live, costs }
    }

    /// A maze has a state for each room and no more, so it is quicker to search than to analyse.
    pub fn of_maze(world: &'w World) -> Self {
        let (mask, relevance) = (State::mask(world, [world.player]), Relevance::with_no_task(world));
        let live = live_words(&mask);
        Model { world, relevance, successors: Successors::of_maze(world), mask, live, costs: [32, 16] }
    }

    pub fn bytes(&self) -> usize {
        self.successors.bytes() + self.relevance.operators.len() + 8 * self.relevance.decisions.len()
    }

    /// What it costs to list a state's commands, in positions.
    pub fn expansion_cost(&self) -> usize {
        self.costs[0] / 64
    }

    /// How many of the items that matter can be picked up.
    pub fn portable_items(&self) -> usize {
        self.world.items.iter().filter(|item| item.is_portable() && self.relevance.keeps(item.place)).count()
    }

    pub fn clocks(&self) -> impl Iterator<Item = &'w Counter> {
        self.world.counters.iter().filter(|counter| counter.is_clock && self.relevance.keeps(counter.var))
    }

    pub fn pack(&self, state: &State) -> impl Iterator<Item = u64> {
        self.live.iter().map(|&word| state.words()[word])
    }

    #[inline]
    pub fn unpack(&self, words: &[u64], state: &mut State) {
        for (&word, &value) in self.live.iter().zip(words) {
            state.words_mut()[word] = value;
        }
    }

    /// Calls `visit` for each move that ends the game or changes something that matters. `next` must equal `state`,
    /// and does again afterwards. Returns the work done, in 64ths of a position.
    #[inline]
    pub fn expand(
        &self,
        state: &State,
        next: &mut State,
        mut visit: impl FnMut(Action, Option<Ending>, &State),
    ) -> usize {
        let mut tried = 0;
        self.successors.each(Scene::new(self.world, state), |action| {
            tried += 1;
            let Ok(moved) = step(self.world, next, action, &mut ()) else { return };
            let mut changes = 0;
            for &word in &self.live {
                let (old, new) = (state.words()[word], &mut next.words_mut()[word]);
                let change = (old ^ *new) & self.mask.words()[word];
                (*new, changes) = (old ^ change, changes | change);
            }
            if moved.ending.is_some() || changes != 0 {
                visit(action, moved.ending, next);
                self.live.iter().for_each(|&word| next.words_mut()[word] = state.words()[word]);
            }
        });
        self.costs[0] + self.costs[1] * tried
    }
}

/// The words in which the mask has bits. A table cannot hold states of no words, so a world in which nothing changes
/// still gets one.
fn live_words(mask: &State) -> Vec<usize> {
    let live: Vec<usize> = (0..mask.words().len()).filter(|&word| mask.words()[word] != 0).collect();
    if live.is_empty() { vec![0] } else { live }
}

/// Whether the author has said that a dead end entered in this state is intended.
pub fn is_allowed(world: &World, state: &impl Store) -> bool {
    world.allowed_dead_ends.iter().any(|when| Scene::new(world, state).all(when))
}
