//! The writes of the task, as events of the diagrams.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::encoding::Encoding;
use super::projection::VariableKind;
use crate::base::budget::{Budget, Exhausted};
use crate::prove::diagram::{EventId, Set, Values, Write};
use crate::prove::task::{self, Value};
use crate::world::{Place, RoomId, Var};

/// Where `when` holds, the variable gets the value.
struct Assignment {
    var: Var,
    when: Set,
    value: u32,
}

impl Encoding<'_> {
    /// The event that makes these writes where the guard holds, and keeps the tallies right.
    pub fn event(
        &mut self,
        guard: Set,
        given: &[task::Write],
        room: Option<RoomId>,
        budget: &mut Budget,
    ) -> Result<Option<EventId>, Exhausted> {
        let (mut writes, mut assignments) = (Vec::new(), Vec::new());
        for write in given {
            let (var, when) = (self.world.vars.all[write.var], self.set(write.when, room, budget)?);
            let Some(position) = self.projection.positions[write.var].filter(|_| when != Set::EMPTY) else {
                continue;
            };
            if let Value::Shift { .. } = write.value {
                writes.extend(self.writes(
                    position,
                    when,
                    |old| write.value.shifted(old).unwrap_or(old),
                    budget,
                )?);
            }
            for (value, case) in self.cases(write.value, room, budget)? {
                let when = self.diagrams.sets.and(when, case, budget)?;
                writes.extend(self.writes(position, when, |_| value, budget)?);
                assignments.push(Assignment { var, when, value });
            }
        }
        for position in 0..self.projection.variables.len() {
            writes.extend(self.tally_writes(position, guard, &assignments, budget)?);
        }
        self.diagrams.event(guard, writes, budget)
    }

    /// The constants that a value can stand for, and when. A shift has none.
    fn cases(
        &mut self,
        value: Value,
        room: Option<RoomId>,
        budget: &mut Budget,
    ) -> Result<Vec<(u32, Set)>, Exhausted> {
        match value {
            Value::Constant(value) => Ok(vec![(value, Set::ALL)]),
            Value::Origin => Ok(self
                .rooms(room, budget)?
                .into_iter()
                .map(|(room, set)| (Place::Room(room).code(), set))
                .collect()),
            Value::RoomOf(other) => {
                let other = self.world.vars.all[other];
                let rooms = self
                    .projection
                    .values(other)
                    .into_iter()
                    .filter(|&code| matches!(Place::from_code(code), Place::Room(_)));
                rooms.map(|code| Ok((code, self.test(other, |own| own == code, budget)?))).collect()
            }
            Value::Shift { .. } => Ok(Vec::new()),
            Value::Unknown(_) => Err(Exhausted::Size),
        }
    }

    /// If the variable at this position is a tally, what the assignments do to it.
    fn tally_writes(
        &mut self,
        position: usize,
        guard: Set,
        assignments: &[Assignment],
        budget: &mut Budget,
    ) -> Result<Vec<Write>, Exhausted> {
        let tally = &self.projection.variables[position];
        let VariableKind::Tally { code, .. } = tally.kind else { return Ok(Vec::new()) };
        let (mut terms, mut writes) = (Vec::new(), Vec::new());
        for &Assignment { var, when, value } in
            Vec::from_iter(assignments.iter().filter(|one| tally.counts(one.var)))
        {
            let differs = self.test(var, |old| (old == code) != (value == code), budget)?;
            terms.push((self.diagrams.sets.and(when, differs, budget)?, if value == code { 1 } else { -1 }));
        }
        for (sum, when) in self.sums(guard, &terms, budget)?.into_iter().filter(|&(sum, _)| sum != 0) {
            writes.extend(self.writes(position, when, |old| (i64::from(old) + sum) as u32, budget)?);
        }
        Ok(writes)
    }

    /// Writes that change a variable by a function: for each digit, one for each way in which the other digit bears on it.
    pub fn writes(
        &mut self,
        position: usize,
        when: Set,
        new_value: impl Fn(u32) -> u32,
        budget: &mut Budget,
    ) -> Result<Vec<Write>, Exhausted> {
        let (levels, values) = (self.levels(position), &self.projection.variables[position].values);
        // Only from a state that no player can reach could a value leave the domain.
        let renumbered = |old: usize| {
            let new = values.get(old).map(|&old| new_value(old));
            values.iter().position(|&own| Some(own) == new).unwrap_or(old)
        };
        let mut writes = Vec::new();
        for &(level, digit) in &levels {
            let other = levels.iter().find(|(own, _)| *own != level);
            let (unit, size) = other.map_or((0, 1), |(_, other)| (other.unit, other.size));
            let mut tables = BTreeMap::<Rc<[u8]>, Values>::new();
            for fixed in 0..size {
                let table = (0..digit.size).map(|own| digit.of(renumbered(own * digit.unit + fixed * unit)));
                *tables.entry(table.collect()).or_default() |= 1 << fixed;
            }
            budget.spend(values.len() * values.len() / 1024)?;
            for (table, fixed) in tables {
                let applies =
                    other.map_or(Set::ALL, |&(other, _)| self.diagrams.sets.literal(other, fixed, Set::ALL));
                writes.push(Write { level, table, when: self.diagrams.sets.and(when, applies, budget)? });
            }
        }
        Ok(writes)
    }
}
