//! A closer fit around a component: the values that each variable may have while the player is in each room.
//!
//! It knows, for instance, that whoever is behind a door that needs spectacles is wearing them. It costs more than
//! the survey does, so it is worked out only where that proves too loose.

use std::collections::BTreeMap;

use super::cases::Case;
use super::survey::Survey;
use super::symbolic::Answer;
use crate::budget::{Budget, Exhausted};
use crate::engine::{Scene, State};
use crate::prove::analysis::Values;
use crate::world::{RoomId, Var};

pub struct ByRoom(BTreeMap<RoomId, Values>);

/// The values of a variable that some answers leave possible.
pub fn admitted<'a>(values: &'a Values, var: Var, answers: &'a [Answer]) -> impl Iterator<Item = u32> {
    values
        .get(var.id)
        .iter()
        .copied()
        .filter(move |&value| answers.iter().all(|answer| answer.admits(var, value)))
}

impl ByRoom {
    pub fn new(survey: &Survey, home: &State, budget: &mut Budget) -> Result<ByRoom, Exhausted> {
        let world = survey.model.world;
        let mut by_room = ByRoom(BTreeMap::from([(Scene::new(world, home).here(), Values::of(world, home))]));
        let varying: Vec<Var> = world
            .vars
            .all
            .iter()
            .copied()
            .filter(|&var| var != world.player && survey.values.get(var.id).len() > 1)
            .collect();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for case in survey.moves.iter().flat_map(|cases| &cases.safe) {
                let Some(before) = by_room.around(case) else { continue };
                let changed = |var: Var| {
                    case.changes.iter().find(|(changed, _)| *changed == var).map(|&(_, value)| value)
                };
                let room = changed(world.player).map_or(case.room, RoomId);
                let mut after: Vec<(Var, u32)> = case.changes.to_vec();
                // Walking takes everything else along as it was.
                for &var in varying.iter().filter(|&&var| room != case.room && changed(var).is_none()) {
                    after.extend(admitted(before, var, &case.answers).map(|value| (var, value)));
                }
                budget.spend(after.len() / 64)?;
                let values = by_room.0.entry(room).or_insert_with(|| {
                    let mut values = Values::of(world, home);
                    for &(var, value) in &after {
                        values.fix(var, value);
                    }
                    has_grown = true;
                    values
                });
                for (var, value) in after {
                    has_grown |= values.insert(var.id, value);
                }
            }
        }
        Ok(by_room)
    }

    /// What may be so in the case's room, unless the case cannot arise at all.
    pub fn around(&self, case: &Case) -> Option<&Values> {
        let values = self.0.get(&case.room)?;
        case.answers
            .iter()
            .filter(|answer| values.has(answer.var))
            .all(|answer| admitted(values, answer.var, &case.answers).next().is_some())
            .then_some(values)
    }
}
