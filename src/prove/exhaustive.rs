//! Breadth-first search over every state of a model. It is exact, and the judge of the other methods.

use super::model::{Model, is_allowed};
use super::table::StateTable;
use super::traps::Traps;
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, Scene, State, Store};
use crate::world::{RoomId, Table};

/// States are expanded this many at a time, so that their look-ups can overlap.
const BATCH: usize = 64;
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Stop at the first win, or past this many moves.
    ShortestWin(usize),
    /// Visit every state, going forward only.
    Count,
    /// Also keep every move, in order to work backwards from the wins.
    DeadEnds,
}

pub struct Search<'m, 'w> {
    model: &'m Model<'w>,
    aim: Aim,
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
        let mut table = StateTable::new(start.words().len());
        table.insert(start.words());
        let mut entered = Table::filled(false, model.world.rooms.len());
        entered[Scene::new(model.world, start).here()] = true;
        let (targets, winners) = Default::default();
        Search {
            model,
            aim,
            table,
            parents: vec![NO_PARENT],
            expanded: 0,
            layers: vec![0, 1],
            targets,
            target_ends: vec![0],
            winners,
            entered,
        }
    }

    pub fn states(&self) -> usize {
        self.table.len()
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes()
            + 4 * (self.parents.len() + self.targets.len() + self.target_ends.len() + self.winners.len())
    }

    pub fn state(&self, number: usize) -> State {
        let mut state = State::start(self.model.world);
        state.copy_from(self.table.get(number));
        state
    }

    pub fn parent(&self, number: usize) -> Option<usize> {
        Some(self.parents[number]).filter(|&parent| parent != NO_PARENT).map(|parent| parent as usize)
    }

    pub fn depth(&self, number: usize) -> usize {
        self.layers.partition_point(|&first| first <= number) - 1
    }

    /// Searches on from where it last stopped.
    pub fn run(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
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
            if self.bytes() * 2 > budget.memory || self.targets.len().max(self.table.len()) > 1 << 31 {
                return Err(Exhausted::Memory);
            }
            let batch = self.expanded..(self.expanded + BATCH).min(self.layers[self.layers.len() - 1]);
            budget.spend(batch.len() * model.cost())?;
            for number in batch.clone() {
                state.copy_from(self.table.get(number));
                model.successors(&state, &mut next, |_, ending, next| {
                    self.entered[RoomId(next.get(model.world.player))] = true;
                    match ending {
                        Some(Ending::Won) => self.winners.push(number as u32),
                        Some(Ending::Lost) => {}
                        None => {
                            found.extend(next.words().iter().copied());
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
                self.parents.extend(is_new.then_some(source));
                self.targets.extend((self.aim == Aim::DeadEnds).then_some(target));
            }
            found.clear();
            self.expanded = batch.end;
        }
        Ok(())
    }

    /// The moves from one state that lead to another, or with `None` that win.
    fn moves_between(&self, from: usize, to: Option<usize>) -> Vec<Action> {
        let (state, mut moves) = (self.state(from), Vec::new());
        self.model.successors(&state, &mut state.clone(), |action, ending, next| {
            let arrives = to.map_or(ending == Some(Ending::Won), |to| {
                ending.is_none() && next.words() == self.table.get(to)
            });
            moves.extend(arrives.then_some(action));
        });
        moves
    }

    pub fn path_to(&self, number: usize) -> Vec<Action> {
        let mut states: Vec<usize> =
            std::iter::successors(Some(number), |&state| self.parent(state)).collect();
        states.reverse();
        states
            .windows(2)
            .flat_map(|pair| self.moves_between(pair[0], Some(pair[1])).first().copied())
            .collect()
    }

    /// A shortest win, if one has been met so far.
    pub fn win(&self) -> Option<Vec<Action>> {
        let winner = *self.winners.first()? as usize;
        Some(
            self.path_to(winner)
                .into_iter()
                .chain(self.moves_between(winner, None).first().copied())
                .collect(),
        )
    }

    fn targets_of(&self, number: usize) -> &[u32] {
        &self.targets[self.target_ends[number] as usize..self.target_ends[number + 1] as usize]
    }

    fn winnable(&self, budget: &mut Budget) -> Result<Vec<bool>, Exhausted> {
        let mut starts = vec![0u32; self.states() + 1];
        for &target in &self.targets {
            starts[target as usize] += 1;
        }
        for number in 1..starts.len() {
            starts[number] += starts[number - 1];
        }
        let mut sources = vec![0; self.targets.len()];
        for number in 0..self.states() {
            budget.spend(0)?;
            for &target in self.targets_of(number) {
                starts[target as usize] -= 1;
                sources[starts[target as usize] as usize] = number as u32;
            }
        }
        let (mut winnable, mut pending) = (vec![false; self.states()], self.winners.clone());
        while let Some(number) = pending.pop().map(|number| number as usize) {
            if !std::mem::replace(&mut winnable[number], true) {
                pending.extend(
                    sources[starts[number] as usize..starts[number + 1] as usize]
                        .iter()
                        .filter(|&&source| !winnable[source as usize]),
                );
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
            let (twin, is_new) = self.table.insert(state.words());
            self.parents.extend(is_new.then_some(NO_PARENT));
            rewound.push((number, twin));
        }
        self.run(budget)?;
        let winnable = self.winnable(budget)?;
        for (number, twin) in rewound {
            is_dead[number] = !winnable[twin as usize];
        }
        Ok(is_dead)
    }

    /// After a complete run: every fatal move that a player can make within the move limit, and that is not allowed.
    pub fn traps(mut self, budget: &mut Budget) -> Result<Traps, Exhausted> {
        let world = self.model.world;
        let is_dead = self.dead_ends(budget)?;
        let mut traps = Traps::default();
        // The fatal move must leave the game going on, so there must be time for one more.
        let is_in_time = |&number: &usize| world.allows_moves(self.depth(number) + 2);
        for number in (0..is_dead.len()).take_while(is_in_time).filter(|&number| !is_dead[number]) {
            for target in self
                .targets_of(number)
                .iter()
                .map(|&target| target as usize)
                .filter(|&target| is_dead[target])
            {
                if traps.is_full() || budget.spend(1).is_err() && !traps.is_empty() {
                    return Ok(traps);
                } else if is_allowed(world, &self.state(target)) {
                    continue;
                }
                let room = Scene::new(world, &self.state(number)).here();
                for action in self.moves_between(number, Some(target)).into_iter().take(1) {
                    traps.add(room, action, || self.path_to(number));
                }
            }
        }
        Ok(traps)
    }
}
