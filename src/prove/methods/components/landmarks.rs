//! A closer fit around a component: what must have been done for good before each value can be had.
//!
//! The survey takes the variables one by one, so it allows for a key that lies about although the chest that hid it
//! is still shut. Moves from such states need no thought.

use fixedbitset::FixedBitSet;

use super::answers::{Answer, admits, admitted};
use super::cases::Case;
use super::state_set::Change;
use super::survey::Survey;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{State, Store};
use crate::prove::analysis::Numbering;
use crate::world::{RoomId, Var};

pub struct Landmarks<'a> {
    numbers: Numbering<'a>,
    player: Var,
    /// Values that no safe move takes away.
    irreversible: Vec<Change>,
    /// For each value, those of `irreversible` that hold whenever it does. `None` if it is never reached.
    implied: Vec<Option<FixedBitSet>>,
}

impl<'a> Landmarks<'a> {
    pub fn new(survey: &'a Survey, home: &State, budget: &mut Budget) -> Result<Self, Exhausted> {
        let (world, numbers) = (survey.model.world, Numbering::new(&survey.values));
        let mut irreversible: Vec<Change> =
            survey.moves.iter().flat_map(|cases| &cases.progress).copied().collect();
        irreversible.sort_unstable_by_key(|&(var, value)| (var.id, value));
        irreversible.dedup();
        irreversible.retain(|&(var, _)| var != world.player);
        for case in survey.safe_cases().take(if irreversible.is_empty() { 0 } else { usize::MAX }) {
            for &(changed, new) in &case.changes {
                irreversible.retain(|&(var, value)| {
                    var != changed || value == new || !admits(&case.answers, var, value)
                });
            }
        }
        let mut found = Landmarks { numbers, player: world.player, irreversible, implied: Vec::new() };
        if found.irreversible.is_empty() {
            return Ok(found);
        }
        budget.hold(found.numbers.count() * (48 + found.irreversible.len() / 8))?;
        found.implied = vec![None; found.numbers.count()];
        for number in world.vars.all.iter().filter_map(|&var| found.numbers.of(var, home.get(var))) {
            found.implied[number] = Some(FixedBitSet::new());
        }
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            budget.spend(survey.safe_cases().map(|case| 4 + case.answers.len()).sum::<usize>() / 32)?;
            for case in survey.safe_cases() {
                has_changed |= found.follow(case);
            }
        }
        Ok(found)
    }

    /// Whether the case shows that less is implied than was thought.
    fn follow(&mut self, case: &Case) -> bool {
        let numbers = || case.changes.iter().filter_map(|&(var, value)| self.numbers.of(var, value));
        if numbers().all(|number| self.implied[number].as_ref().is_some_and(FixedBitSet::is_clear)) {
            return false;
        }
        let Some(mut after) = self.implied_by(case.room, &case.answers) else { return false };
        after.extend(
            case.changes.iter().filter_map(|change| self.irreversible.iter().position(|one| one == change)),
        );
        let mut has_changed = false;
        for number in numbers() {
            has_changed |= self.implied[number].as_ref().is_none_or(|known| !known.is_subset(&after));
            self.implied[number].get_or_insert_with(|| after.clone()).intersect_with(&after);
        }
        has_changed
    }

    /// `None` if the answers pick out no state of the component.
    fn implied_by(&self, room: RoomId, answers: &[Answer]) -> Option<FixedBitSet> {
        let of = |var, value| self.implied[self.numbers.of(var, value)?].as_ref();
        let mut all = of(self.player, room.0)?.clone();
        for answer in answers.iter().filter(|answer| self.numbers.values.has(answer.var)) {
            if answer.holds {
                all.union_with(of(answer.var, answer.value)?);
                continue;
            }
            let mut each =
                admitted(self.numbers.values, answer.var, answers).filter_map(|value| of(answer.var, value));
            let mut common = each.next()?.clone();
            while let Some(other) = each.next().filter(|_| !common.is_clear()) {
                common.intersect_with(other);
            }
            all.union_with(&common);
        }
        let is_consistent =
            all.ones().map(|at| self.irreversible[at]).all(|(var, value)| admits(answers, var, value));
        is_consistent.then_some(all)
    }

    /// Whether the component may have a state in the room that the answers pick out.
    pub fn admits(&self, room: RoomId, answers: &[Answer]) -> bool {
        self.irreversible.is_empty() || self.implied_by(room, answers).is_some()
    }
}
