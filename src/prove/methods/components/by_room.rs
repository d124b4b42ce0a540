//! A closer fit around a component: the values that each variable may have while the player is in each room.
//!
//! It knows, for instance, that whoever is behind a door that needs spectacles is wearing them. It costs more than
//! the survey does, so it is worked out only where that proves too loose.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::answers::{Answer, admitted};
use super::cases::Case;
use super::survey::Survey;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Scene, State, Store};
use crate::prove::analysis::Numbering;
use crate::world::{RoomId, Var};

/// Each room has a bit for each of the survey's values.
pub struct ByRoom<'a> {
    bits: Numbering<'a>,
    rooms: FxHashMap<RoomId, FixedBitSet>,
}

impl<'a> ByRoom<'a> {
    pub fn new(survey: &'a Survey, home: &State, budget: &mut Budget) -> Result<Self, Exhausted> {
        let (world, values) = (survey.model.world, &survey.values);
        let bits = Numbering::new(values);
        let mut at_home = FixedBitSet::with_capacity(bits.count());
        budget.hold(at_home.len() / 8 * values.get(world.player.id).len())?;
        let mut by_room = ByRoom { bits, rooms: FxHashMap::default() };
        at_home.extend(world.vars.all.iter().filter_map(|&var| by_room.bits.of(var, home.get(var))));
        let mut moves: FxHashMap<RoomId, Vec<&Case>> = FxHashMap::default();
        for case in survey.safe_cases() {
            moves.entry(case.room).or_default().push(case);
        }
        let first = Scene::new(world, home).here();
        by_room.rooms.insert(first, at_home);
        let mut pending = VecDeque::from([first]);
        while let Some(room) = pending.pop_front() {
            let cases = moves.get(&room).map_or(&[][..], Vec::as_slice);
            budget.spend(1 + cases.len() / 16)?;
            for case in cases {
                let walk = case.changes.iter().find(|(var, _)| *var == world.player);
                let to = walk.map_or(room, |&(_, to)| RoomId(to));
                let has_grown = if to == room { by_room.stay(case) } else { by_room.walk(case, to) };
                if has_grown && !pending.contains(&to) {
                    pending.push_back(to);
                }
            }
        }
        Ok(by_room)
    }

    /// Adds what the case does to its own room. Returns whether any of it was new.
    fn stay(&mut self, case: &Case) -> bool {
        let is_new = |&&(var, value): &&(Var, u32)| !self.allows(case.room, var, value);
        let new: Vec<usize> =
            case.changes.iter().filter(is_new).filter_map(|&(var, value)| self.bits.of(var, value)).collect();
        let has_grown = !new.is_empty() && self.admits(case);
        if has_grown {
            self.rooms.entry(case.room).or_default().extend(new);
        }
        has_grown
    }

    /// The same for a case that leaves the room, which takes everything else along as it was.
    fn walk(&mut self, case: &Case, to: RoomId) -> bool {
        if !self.admits(case) {
            return false;
        }
        let mut after = self.rooms[&case.room].clone();
        let answers = case.answers.iter().filter(|answer| self.bits.values.has(answer.var));
        let (fixed, ruled_out): (Vec<&Answer>, Vec<_>) = answers.partition(|answer| answer.holds);
        for bit in ruled_out.into_iter().filter_map(|answer| self.bits.of(answer.var, answer.value)) {
            after.remove(bit);
        }
        let fixed = fixed.into_iter().map(|answer| (answer.var, answer.value));
        for (var, value) in fixed.chain(case.changes.iter().copied()) {
            after.remove_range(self.bits.range(var));
            after.extend(self.bits.of(var, value));
        }
        let known = self.rooms.entry(to).or_default();
        let has_grown = !after.is_subset(known);
        known.union_with(&after);
        has_grown
    }

    pub fn allows(&self, room: RoomId, var: Var, value: u32) -> bool {
        self.rooms.get(&room).zip(self.bits.of(var, value)).is_some_and(|(bits, bit)| bits.contains(bit))
    }

    /// Whether the case can arise at all.
    pub fn admits(&self, case: &Case) -> bool {
        let allows = |var, value| self.allows(case.room, var, value);
        let is_met = |&Answer { var, value, holds }: &Answer| match holds {
            true => allows(var, value),
            false => admitted(self.bits.values, var, &case.answers).any(|value| allows(var, value)),
        };
        self.rooms.contains_key(&case.room)
            && case.answers.iter().filter(|answer| self.bits.values.has(answer.var)).all(is_met)
    }
}
