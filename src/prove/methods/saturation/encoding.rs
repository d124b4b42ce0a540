//! States as points of the diagrams, and formulas as sets.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::projection::{Projection, Tallied};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{State, Store};
use crate::prove::diagram::{Diagrams, EventId, Level, MOST_VALUES, Point, Probe, Set, Values};
use crate::prove::task::{Atom, Formula, Node, footprint, needed};
use crate::world::{Place, RoomId, Var, World};

/// A variable is written in digits, a level for each. Nearly all have one.
#[derive(Clone, Copy)]
pub struct Digit {
    /// Of its variable.
    pub position: usize,
    /// What one of it is worth.
    pub unit: usize,
    pub size: usize,
}

impl Digit {
    pub fn of(self, number: usize) -> u8 {
        (number / self.unit % self.size) as u8
    }
}

pub struct Encoding<'w> {
    pub world: &'w World,
    pub projection: Projection,
    pub diagrams: Diagrams,
    /// From level 1 up.
    pub digits: Vec<Digit>,
    /// Formulas as sets, for one room or for any.
    sets: FxHashMap<(Formula, Option<RoomId>), Set>,
}

impl<'w> Encoding<'w> {
    /// The order is of the variables' positions, from the bottom up.
    pub fn new(world: &'w World, projection: Projection, order: &[usize]) -> Self {
        let mut digits = Vec::new();
        for &position in order {
            let values = projection.variables[position].values.len();
            let low = if values <= MOST_VALUES { values } else { (values - 1).isqrt() + 1 };
            digits.push(Digit { position, unit: 1, size: low });
            if low < values {
                digits.push(Digit { position, unit: low, size: values.div_ceil(low) });
            }
        }
        let diagrams = Diagrams::new(digits.iter().map(|digit| digit.size));
        Encoding { world, projection, diagrams, digits, sets: FxHashMap::default() }
    }

    /// Leaves out these variables. No set or event that has been made is of any use afterwards.
    pub fn forget(&mut self, vars: &[Var]) {
        for position in vars.iter().filter_map(|var| self.projection.positions[var.id].take()) {
            self.digits.retain(|digit| digit.position != position);
        }
        self.diagrams = Diagrams::new(self.digits.iter().map(|digit| digit.size));
        self.sets.clear();
    }

    /// Those of the variable at this position, lowest first.
    pub fn levels(&self, position: usize) -> Vec<(Level, Digit)> {
        (1..).zip(self.digits.iter().copied()).filter(|(_, digit)| digit.position == position).collect()
    }

    /// `None` if a variable has a value that it was never thought to.
    pub fn point(&self, state: &State) -> Option<Point> {
        let digit = |digit: &Digit| {
            let variable = &self.projection.variables[digit.position];
            let value = variable.value_in(state);
            variable.values.iter().position(|&own| own == value).map(|number| digit.of(number))
        };
        [Some(0)].into_iter().chain(self.digits.iter().map(digit)).collect()
    }

    /// The point must be a state. Variables that the diagrams leave out are as at the start.
    pub fn state(&self, point: &Point) -> State {
        let (mut numbers, mut state) =
            (vec![0; self.projection.variables.len()], self.projection.start.clone());
        self.digits
            .iter()
            .zip(&point[1..])
            .for_each(|(digit, &value)| numbers[digit.position] += digit.unit * usize::from(value));
        for (variable, number) in self.projection.variables.iter().zip(numbers) {
            if let Some(var) = variable.var().filter(|var| self.projection.positions[var.id].is_some()) {
                state.set(var, variable.values[number]);
            }
        }
        state
    }

    pub fn contains(&self, set: Set, state: &State) -> bool {
        self.point(state).is_some_and(|point| self.diagrams.sets.contains(set, &point))
    }

    /// The states in which the variable at this position passes the test.
    fn literal(
        &mut self,
        position: usize,
        test: impl Fn(u32) -> bool,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        let (levels, mut set) = (self.levels(position), Set::EMPTY);
        let (sets, values) = (&mut self.diagrams.sets, &self.projection.variables[position].values);
        for (high, chunk) in values.chunks(levels[0].1.size).enumerate() {
            let passed =
                chunk.iter().zip(0..).fold(0, |all, (&value, low)| all | Values::from(test(value)) << low);
            let mut own = sets.literal(levels[0].0, passed, Set::ALL);
            if let Some(&(level, _)) = levels.get(1) {
                own = sets.literal(level, 1 << high, own);
            }
            set = sets.or(set, own, budget)?;
        }
        Ok(set)
    }

    pub fn test(
        &mut self,
        var: Var,
        test: impl Fn(u32) -> bool,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        match self.projection.positions[var.id] {
            Some(position) => self.literal(position, test, budget),
            None => Ok(Set::all_if(test(self.projection.start.get(var)))),
        }
    }

    /// The values that the variable has in the states of the set.
    pub fn values_in(&mut self, set: Set, var: Var, budget: &mut Budget) -> Result<Vec<u32>, Exhausted> {
        let mut values = Vec::new();
        for value in self.projection.values(var) {
            let has_it = self.test(var, |own| own == value, budget)?;
            if self.diagrams.adds(Probe::between(set, EventId::IDENTITY, has_it), budget)? {
                values.push(value);
            }
        }
        Ok(values)
    }

    /// The player's rooms, each with the states in which the player is there. If the room is given, that is taken as read.
    pub fn rooms(
        &mut self,
        room: Option<RoomId>,
        budget: &mut Budget,
    ) -> Result<Vec<(RoomId, Set)>, Exhausted> {
        let player = self.world.player;
        match room {
            Some(room) => Ok(vec![(room, Set::ALL)]),
            None => {
                let rooms = self.projection.values(player).into_iter();
                rooms.map(|room| Ok((RoomId(room), self.test(player, |own| own == room, budget)?))).collect()
            }
        }
    }

    /// The states in which the formula holds, or would with the player in this room.
    pub fn set(
        &mut self,
        formula: Formula,
        room: Option<RoomId>,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        if let Some(truth) = self.projection.truth(formula) {
            return Ok(Set::all_if(truth));
        }
        let (task, world) = (Arc::clone(&self.projection.task), self.world);
        let room = room.filter(|_| task.formulas().footprint(formula) & footprint(world.player.id) != 0);
        if let Some(&known) = self.sets.get(&(formula, room)) {
            return Ok(known);
        }
        self.diagrams.sets.step(budget)?;
        let set = match *task.formulas().get(formula) {
            _ if formula.is_negated() => {
                let opposite = self.set(!formula, room, budget)?;
                self.diagrams.sets.minus(Set::ALL, opposite, budget)?
            }
            Node::Atom(atom) => self.atom(atom, room, budget)?,
            Node::All(ref parts) => parts.iter().try_fold(Set::ALL, |all, &part| {
                let own = if all == Set::EMPTY { all } else { self.set(part, room, budget)? };
                self.diagrams.sets.and(all, own, budget)
            })?,
            ref node @ Node::Count(_, ref parts) => {
                self.at_least(needed(node, formula), parts, room, budget)?
            }
            Node::Unknown(..) => return Err(Exhausted::Size),
        };
        self.sets.insert((formula, room), set);
        Ok(set)
    }

    fn atom(&mut self, atom: Atom, room: Option<RoomId>, budget: &mut Budget) -> Result<Set, Exhausted> {
        let (vars, player, task) =
            (&self.world.vars.all, self.world.player, Arc::clone(&self.projection.task));
        let mut of_player = |test: &dyn Fn(u32) -> bool| match room {
            Some(room) => Ok(Set::all_if(test(room.0))),
            None => self.test(player, test, budget),
        };
        match atom {
            Atom::Is(var, wanted) if var == player.id => of_player(&|room| room == wanted),
            Atom::InArea(area) => of_player(&|room| task.logic.areas[RoomId(room)] == area),
            Atom::Is(var, wanted) => self.test(vars[var], |value| value == wanted, budget),
            Atom::AtLeast(var, least) => self.test(vars[var], |value| value >= least, budget),
            Atom::Here(var) => {
                self.rooms(room, budget)?.into_iter().try_fold(Set::EMPTY, |any, (room, is_there)| {
                    let lies_there = self.test(vars[var], |code| code == Place::Room(room).code(), budget)?;
                    let both = self.diagrams.sets.and(is_there, lies_there, budget)?;
                    self.diagrams.sets.or(any, both, budget)
                })
            }
        }
    }

    fn at_least(
        &mut self,
        least: usize,
        parts: &[Formula],
        room: Option<RoomId>,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        let (tallied, mut terms) = (self.projection.tally_for(parts), Vec::new());
        for &part in tallied.as_ref().map_or(parts, |tallied| &tallied.others) {
            terms.push((self.set(part, room, budget)?, 1));
        }
        if let Some(Tallied { code, left_out, .. }) = &tallied {
            for &place in left_out {
                terms.push((self.test(place, |own| own == *code, budget)?, -1));
            }
        }
        self.sums(Set::ALL, &terms, budget)?.into_iter().try_fold(Set::EMPTY, |any, (sum, set)| {
            let is_enough = |tally: u32| i64::from(tally) + sum >= least as i64;
            let enough = match &tallied {
                Some(tallied) => self.literal(tallied.position, is_enough, budget)?,
                None => Set::all_if(is_enough(0)),
            };
            let both = self.diagrams.sets.and(set, enough, budget)?;
            self.diagrams.sets.or(any, both, budget)
        })
    }

    /// Divides a set by the sum of the weights of the terms that hold.
    pub fn sums(
        &mut self,
        whole: Set,
        terms: &[(Set, i64)],
        budget: &mut Budget,
    ) -> Result<BTreeMap<i64, Set>, Exhausted> {
        let (sets, mut sums) = (&mut self.diagrams.sets, BTreeMap::from([(0, whole)]));
        for &(term, weight) in terms.iter().filter(|(term, _)| *term != Set::EMPTY) {
            for (sum, set) in std::mem::take(&mut sums) {
                for (sum, part) in
                    [(sum + weight, sets.and(set, term, budget)?), (sum, sets.minus(set, term, budget)?)]
                {
                    if part != Set::EMPTY {
                        let known = sums.entry(sum).or_insert(Set::EMPTY);
                        *known = sets.or(*known, part, budget)?;
                    }
                }
            }
        }
        Ok(sums)
    }
}
