//! Breadth-first search over every state of a model. It is exact.

use std::ops::ControlFlow;

use super::model::{Model, is_allowed};
use super::table::StateTable;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, Scene, State, Store};
use crate::world::{RoomId, Table};

/// States are expanded this many at a time, so that their look-ups can overlap.
const BATCH: usize = 64;
/// A batch also ends after this much work, so that the budget is looked at often.
const BATCH_WORK: usize = 1 << 16;
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Stop at the first win, or past this many moves.
    ShortestWin(usize),
    /// Visit every state, and keep every move, in order to work backwards from the wins.
    DeadEnds,
}

pub struct Search<'m, 'w> {
    model: &'m Model<'w>,
    aim: Aim,
    /// Supplies the words that the table leaves out.
    start: State,
    table: StateTable,
    parents: Vec<u32>,
    expanded: usize,
    /// The number of the first state at each depth.
    layers: Vec<usize>,
    /// The moves of state n lead to `targets[target_ends[n]..target_ends[n + 1]]`.
    targets: Vec<u32>,
    target_ends: Vec<u32>,
    /// States with a winning move, nearest first.
    winners: Vec<u32>,
    /// Rooms that some move ends in.
    pub entered: Table<RoomId, bool>,
}

impl<'m, 'w> Search<'m, 'w> {
    pub fn new(model: &'m Model<'w>, start: &State, aim: Aim) -> Self {
        let words: Vec<u64> = model.pack(start).collect();
        let mut table = StateTable::new(words.len());
        table.insert(&words);
        let mut entered = Table::filled(false, model.world.rooms().len());
        entered[Scene::new(model.world, start).here()] = true;
        Search {
            model,
            aim,
            start: start.clone(),
            table,
            parents: vec![NO_PARENT],
            expanded: 0,
            layers: vec![0, 1],
            targets: Vec::new(),
            target_ends: vec![0],
            winners: Vec::new(),
            entered,
        }
    }

    pub fn states(&self) -> usize {
        self.table.len()
    }

    pub fn has_visited_all(&self) -> bool {
        self.expanded == self.table.len()
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes()
            + 4 * (self.parents.len() + self.targets.len() + self.target_ends.len() + self.winners.len())
    }

    pub fn state(&self, number: usize) -> State {
        let mut state = self.start.clone();
        self.model.unpack(self.table.get(number), &mut state);
        state
    }

    fn parent(&self, number: usize) -> Option<usize> {
        Some(self.parents[number]).filter(|&parent| parent != NO_PARENT).map(|parent| parent as usize)
    }

    /// How many moves every win is known to take at least.
    pub fn horizon(&self) -> usize {
        self.layers.len() - 1
    }

    fn depth(&self, number: usize) -> usize {
        self.layers.partition_point(|&first| first <= number) - 1
    }

    /// Searches on from where it last stopped.
    pub fn explore(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let (model, width) = (self.model, self.table.get(0).len());
        let (mut state, mut next) = (self.state(0), self.state(0));
        let (mut found, mut sources) = (Vec::new(), Vec::new());
        while self.expanded < self.table.len() {
            if self.layers.last() == Some(&self.expanded) {
                self.layers.push(self.table.len());
            }
            if matches!(self.aim, Aim::ShortestWin(most) if !self.winners.is_empty() || self.layers.len() - 1 > most)
            {
                break;
            }
            // Working backwards takes as much again, and growing the table takes more for a moment.
            budget.hold(self.bytes() * 2 + found.capacity() * 8)?;
            if self.targets.len().max(self.table.len()) > 1 << 31 {
                return Err(Exhausted::Size);
            }
            let (mut work, end) = (0, (self.expanded + BATCH).min(self.layers[self.layers.len() - 1]));
            while self.expanded < end && work < BATCH_WORK {
                let number = self.expanded;
                self.expanded += 1;
                model.unpack(self.table.get(number), &mut state);
                model.unpack(self.table.get(number), &mut next);
                work += model.expand(&state, &mut next, |_, ending, next| {
                    self.entered[RoomId(next.get(model.world.player))] = true;
                    match ending {
                        Some(Ending::Won) => self.winners.push(number as u32),
                        Some(Ending::Lost) => {}
                        None => {
                            found.extend(model.pack(next));
                            sources.push(number as u32);
                        }
                    }
                });
                if self.aim == Aim::DeadEnds {
                    self.target_ends.push((self.targets.len() + sources.len()) as u32);
                }
            }
            self.table.prefetch(&found);
            for (words, source) in found.chunks_exact(width).zip(sources.drain(..)) {
                let (target, is_new) = self.table.insert(words);
                if is_new {
                    self.parents.push(source);
                }
                if self.aim == Aim::DeadEnds {
                    self.targets.push(target);
                }
            }
            found.clear();
            budget.spend(work.div_ceil(64))?;
        }
        Ok(())
    }

    /// Expands a stored state again.
    fn expand(&self, number: usize, visit: impl FnMut(Action, Option<Ending>, &State)) -> usize {
        let state = self.state(number);
        self.model.expand(&state, &mut state.clone(), visit)
    }

    /// The first move from one state that leads to another, or with `None` that wins.
    fn move_between(&self, from: usize, to: Option<usize>) -> Option<Action> {
        let mut found = None;
        self.expand(from, |action, ending, next| {
            let arrives = to.map_or(ending == Some(Ending::Won), |to| {
                ending.is_none() && self.model.pack(next).eq(self.table.get(to).iter().copied())
            });
            found = found.or(arrives.then_some(action));
        });
        found
    }

    pub fn path_to(&self, number: usize) -> Vec<Action> {
        let states: Vec<usize> = std::iter::successors(Some(number), |&state| self.parent(state)).collect();
        states.windows(2).rev().filter_map(|pair| self.move_between(pair[1], Some(pair[0]))).collect()
    }

    /// A shortest win, if one has been met so far.
    pub fn win(&self) -> Option<Vec<Action>> {
        let winner = *self.winners.first()? as usize;
        Some(self.path_to(winner).into_iter().chain(self.move_between(winner, None)).collect())
    }

    fn targets_of(&self, number: usize) -> &[u32] {
        &self.targets[self.target_ends[number] as usize..self.target_ends[number + 1] as usize]
    }

    /// After a complete run: for each state, whether it can be won as it stands.
    pub fn winnable(&self, budget: &mut Budget) -> Result<Vec<bool>, Exhausted> {
        let mut starts = vec![0u32; self.states() + 1];
        for &target in &self.targets {
            starts[target as usize] += 1;
        }
        for number in 1..starts.len() {
            starts[number] += starts[number - 1];
        }
        let mut sources = vec![0; self.targets.len()];
        for number in 0..self.states() {
            budget.spend(usize::from(number % 8 == 0))?;
            for &target in self.targets_of(number) {
                starts[target as usize] -= 1;
                sources[starts[target as usize] as usize] = number as u32;
            }
        }
        let (mut winnable, mut pending) = (vec![false; self.states()], self.winners.clone());
        while let Some(number) = pending.pop().map(|number| number as usize) {
            if !std::mem::replace(&mut winnable[number], true) {
                budget.spend(usize::from(number % 4 == 0))?;
                let sources = &sources[starts[number] as usize..starts[number + 1] as usize];
                pending.extend(sources.iter().filter(|&&source| !winnable[source as usize]));
            }
        }
        Ok(winnable)
    }

    /// After a complete run: for each state that was reached, whether it is a dead end.
    fn dead_ends(&mut self, budget: &mut Budget) -> Result<Vec<bool>, Exhausted> {
        let mut is_dead: Vec<bool> = self.winnable(budget)?.into_iter().map(|winnable| !winnable).collect();
        if self.model.clocks().next().is_none() {
            return Ok(is_dead);
        }
        let mut rewound = Vec::new();
        for number in (0..is_dead.len()).filter(|&number| is_dead[number]) {
            let state = self.state(number).with_clocks_put_back(self.model.world);
            budget.spend(1)?;
            let (twin, is_new) = self.table.insert(&self.model.pack(&state).collect::<Vec<_>>());
            if is_new {
                self.parents.push(NO_PARENT);
            }
            rewound.push((number, twin));
        }
        self.explore(budget)?;
        let winnable = self.winnable(budget)?;
        for (number, twin) in rewound {
            is_dead[number] = !winnable[twin as usize];
        }
        Ok(is_dead)
    }

    /// After a complete run: visits each state from which a player can make fatal moves within the move limit, nearest
    /// first, with those moves. Stops when `visit` breaks.
    pub fn each_fatal_move(
        &mut self,
        budget: &mut Budget,
        mut visit: impl FnMut(&Self, usize, &[Action]) -> ControlFlow<()>,
    ) -> Result<(), Exhausted> {
        let (world, is_dead) = (self.model.world, self.dead_ends(budget)?);
        // The fatal move must leave the game going on, so there must be time for one more.
        let is_in_time = |&number: &usize| world.allows_moves(self.depth(number) + 2);
        for number in (0..is_dead.len()).take_while(is_in_time).filter(|&number| !is_dead[number]) {
            let mut targets = self.targets_of(number).iter();
            if !targets.clone().any(|&target| is_dead[target as usize]) {
                continue;
            }
            let mut fatal = Vec::new();
            // The moves come in the same order as their targets were stored.
            let work = self.expand(number, |action, ending, next| {
                let is_fatal =
                    ending.is_none() && targets.next().is_some_and(|&target| is_dead[target as usize]);
                if is_fatal && !is_allowed(world, next) {
                    fatal.push(action);
                }
            });
            if !fatal.is_empty() && visit(self, number, &fatal).is_break() {
                break;
            }
            budget.spend(work / 64 + 2 * fatal.len())?;
        }
        Ok(())
    }
}
