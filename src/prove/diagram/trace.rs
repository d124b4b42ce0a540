//! Finds the way to one state of a saturated set, by undoing the firings that added it.

use super::events::{Diagrams, EventId};
use super::forest::Point;
use super::plan::{Fan, Plan};
use super::row::{Row, Set};
use super::saturation::{Gain, Saturator, Target};
use crate::base::budget::{Budget, Exhausted};

/// A longer way would be of no use to anyone.
const LONGEST_TRAIL: usize = 100_000;

/// A state on its way back to the seed. The saturation must be forward.
pub struct Trace<'a, 'b> {
    pub diagrams: &'a mut Diagrams,
    pub budget: &'a mut Budget<'b>,
    pub point: Point,
    /// The states that it has been in, each one event before the last.
    pub trail: Vec<Point>,
}

impl Trace<'_, '_> {
    /// Takes the point from what [`Saturator::fire`] gives back into the source.
    pub fn unfire(
        &mut self,
        saturator: &mut Saturator,
        source: Set,
        event: Option<EventId>,
        target: Target,
    ) -> Result<(), Exhausted> {
        if target.context.is_terminal()
            || event.is_none_or(|event| event == EventId::IDENTITY)
                && self.diagrams.sets.contains(source, &self.point)
        {
            return Ok(());
        }
        let plan = saturator.plans.plan(self.diagrams, target.context, self.budget)?;
        let start = (source, event.unwrap_or(EventId::IDENTITY), target.within);
        let (mut row, mut images) = (Row::default(), Vec::new());
        for branch in saturator.branches(self.diagrams, &plan, start, self.budget)? {
            let rest = event.map(|_| branch.arc.rest);
            let image =
                saturator.fire(self.diagrams, branch.source.child, rest, branch.target, self.budget)?;
            self.diagrams.sets.join(&mut row, branch.values, image, self.budget)?;
            images.push((branch, rest, image));
        }
        self.unsaturate(saturator, &plan, &row, target.within)?;
        let value = self.point[plan.level];
        let (branch, rest, _) = images
            .into_iter()
            .find(|(branch, _, image)| {
                branch.values >> value & 1 == 1 && self.diagrams.sets.contains(*image, &self.point)
            })
            .ok_or(Exhausted::Contradicted)?;
        self.unfire(saturator, branch.source.child, rest, branch.target)?;
        if branch.arc.to.is_some() {
            self.point[plan.level] = (branch.source.values & branch.arc.from).trailing_zeros() as u8;
        }
        Ok(())
    }

    /// Takes the point from the saturation of a row back into the row.
    fn unsaturate(
        &mut self,
        saturator: &mut Saturator,
        plan: &Plan,
        seed: &Row,
        within: Set,
    ) -> Result<(), Exhausted> {
        let is_in_seed =
            |trace: &Self| trace.diagrams.sets.contains(seed.child(trace.point[plan.level]), &trace.point);
        if is_in_seed(self) {
            return Ok(());
        }
        let mut gains = Vec::new();
        saturator.fire_until_stable(
            self.diagrams,
            plan,
            &mut seed.clone(),
            within,
            &mut |gain| gains.push(gain),
            self.budget,
        )?;
        let targets = Saturator::targets(self.diagrams, plan, within);
        while !is_in_seed(self) {
            let here = 1 << self.point[plan.level];
            let holds_point = |gain: &&Gain| {
                gain.result.values & here != 0 && self.diagrams.sets.contains(gain.result.child, &self.point)
            };
            // The first gain that holds the point came from states that were there before it.
            let gain = gains.iter().find(holds_point).ok_or(Exhausted::Contradicted)?;
            let &(_, target) =
                targets.iter().find(|(values, _)| values & here != 0).ok_or(Exhausted::Contradicted)?;
            self.undo(saturator, plan, gain, target)?;
        }
        Ok(())
    }

    /// Finds the member of the gain's family that led to the point, and undoes it.
    fn undo(
        &mut self,
        saturator: &mut Saturator,
        plan: &Plan,
        gain: &Gain,
        target: Target,
    ) -> Result<(), Exhausted> {
        let (Gain { firing, source, .. }, here) = (gain, 1 << self.point[plan.level]);
        for (labels, member) in self.diagrams.members(firing.family) {
            let origins = match firing.fan {
                Fan::Loop => labels & here,
                Fan::From(value) => u64::from(labels & here != 0) << value,
                Fan::To(_) => labels & source.values,
            };
            if origins != 0 {
                let image = saturator.fire(self.diagrams, source.child, Some(member), target, self.budget)?;
                if self.diagrams.sets.contains(image, &self.point) {
                    self.unfire(saturator, source.child, Some(member), target)?;
                    self.point[plan.level] = origins.trailing_zeros() as u8;
                    self.trail.push(self.point.clone());
                    if self.trail.len() > LONGEST_TRAIL {
                        return Err(Exhausted::Size);
                    }
                    self.budget.hold(
                        self.diagrams.sets.bytes()
                            + self.trail.len() * 2 * (self.point.len() + size_of::<Point>()),
                    )?;
                    return self.budget.spend(1 + self.point.len() / 16);
                }
            }
        }
        Err(Exhausted::Contradicted)
    }
}
