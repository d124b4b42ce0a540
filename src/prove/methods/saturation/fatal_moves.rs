//! The moves that lead from a state that is alive into a dead end, and a witness for each cause.

use std::sync::Arc;

use super::encoding::Encoding;
use super::routes::Router;
use super::system::{System, Transition};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::State;
use crate::prove::diagram::{Direction, Point, Set};
use crate::prove::inquiry::Inquiry;
use crate::prove::task::WAIT;
use crate::prove::witnesses::{Cause, Witness};

/// A move is fatal if it leads from one of these sets into the other.
#[derive(Clone, Copy)]
pub struct Boundary {
    alive: Set,
    /// The dead ends that are not allowed.
    dead: Set,
}

impl Boundary {
    /// `alive` may hold states that are not reached.
    pub fn new(
        system: &mut System,
        reached: Set,
        alive: Set,
        budget: &mut Budget,
    ) -> Result<Boundary, Exhausted> {
        let sets = &mut system.encoding.diagrams.sets;
        let dead = sets.minus(reached, alive, budget)?;
        Ok(Boundary {
            alive: sets.and(reached, alive, budget)?,
            dead: sets.minus(dead, system.allowed, budget)?,
        })
    }

    fn is_crossed(self, encoding: &Encoding, before: &State, after: &State) -> bool {
        encoding.contains(self.alive, before) && encoding.contains(self.dead, after)
    }

    /// Adds a witness for each cause that has none. Tells whether all now have one, which a move limit or a full list
    /// can prevent, and in the widened game a fatal move that no player can make.
    pub fn list(
        self,
        system: &mut System,
        mut router: Router,
        inquiry: &mut Inquiry,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let (world, task, encoding) =
            (inquiry.world, Arc::clone(&system.encoding.projection.task), &mut system.encoding);
        let mut known = inquiry.verdict.witnesses.list.iter();
        if !encoding.contains(self.alive, inquiry.start)
            || known.any(|witness| {
                witness.is_confirmed && !self.is_crossed(encoding, &witness.before, &witness.after)
            })
        {
            return Err(Exhausted::Contradicted);
        }
        // Where waiting is fatal, it is time that does the harm, whatever the move.
        let is_wait = |transition: &&Transition| task.operators[transition.operator].action == WAIT;
        let mut unhurried = self.alive;
        for wait in system.transitions.iter().filter(is_wait) {
            let doomed =
                encoding.diagrams.image(self.dead, wait.event, Direction::Backward, self.alive, budget)?;
            unhurried = encoding.diagrams.sets.minus(unhurried, doomed, budget)?;
        }
        let start = encoding.point(inquiry.start).ok_or(Exhausted::Contradicted)?;
        let (mut examined, mut unwitnessed) = (Vec::new(), Vec::new());
        for transition in &system.transitions {
            let (action, source) = (
                task.operators[transition.operator].action,
                if is_wait(&transition) { self.alive } else { unhurried },
            );
            let mut unexamined = Some(transition.event);
            while let Some(event) = unexamined
                && let Some(point) = encoding.diagrams.example(source, event, self.dead, &start, budget)?
            {
                let others = unlike(encoding, transition, &point, budget)?;
                unexamined = encoding.diagrams.restricted(event, others, budget)?;
                let cause = Cause::of(world, &encoding.state(&point), action);
                if inquiry.verdict.witnesses.of(cause).is_some() || examined.contains(&cause) {
                    continue;
                } else if inquiry.verdict.witnesses.is_full() {
                    return Ok(false);
                }
                let is_last = |encoding: &Encoding, before: &State, own, ending: Option<_>, after: &State| {
                    own == action
                        && ending.is_none()
                        && self.is_crossed(encoding, before, after)
                        && encoding
                            .point(before)
                            .is_some_and(|point| Cause::of(world, &encoding.state(&point), action) == cause)
                };
                let moves = router.route(encoding, point, is_last, budget)?;
                let is_fatal = |before: &State, after: &State| self.is_crossed(encoding, before, after);
                let witness = moves.and_then(|moves| Witness::of(world, moves));
                let Some(witness) = witness.filter(|witness| is_fatal(&witness.before, &witness.after))
                else {
                    unwitnessed.push(cause);
                    continue;
                };
                let witness = inquiry.prover.finish_exact_witness(world, witness, &is_fatal, budget);
                // A variable that the diagrams leave out may shift the blame.
                let (blamed, witnesses) = (witness.cause, &mut inquiry.verdict.witnesses);
                witnesses.add(world, witness);
                if witnesses.of(blamed).is_some() { examined.push(cause) } else { unwitnessed.push(cause) }
            }
        }
        Ok(unwitnessed
            .into_iter()
            .all(|cause| examined.contains(&cause) || inquiry.verdict.witnesses.of(cause).is_some()))
    }
}

/// The states in which the move may have another cause than at this point: other rules change something, or the light
/// differs. Which timer is to blame for a wait also depends on how each stands.
fn unlike(
    encoding: &mut Encoding,
    transition: &Transition,
    point: &Point,
    budget: &mut Budget,
) -> Result<Set, Exhausted> {
    let (world, task, mut tests) = (encoding.world, Arc::clone(&encoding.projection.task), Vec::new());
    for condition in
        transition.rule_conditions(world, &task).into_iter().map(|(_, when)| when).chain([task.dark])
    {
        tests.push(encoding.set(condition, transition.room, budget)?);
    }
    for position in encoding
        .projection
        .ticking()
        .into_iter()
        .filter(|_| task.operators[transition.operator].action == WAIT)
    {
        for (level, _) in encoding.levels(position) {
            tests.push(encoding.diagrams.sets.literal(level, 1 << point[level], Set::ALL));
        }
    }
    let sets = &mut encoding.diagrams.sets;
    let alike = tests.into_iter().try_fold(Set::ALL, |alike, test| {
        if sets.contains(test, point) {
            sets.and(alike, test, budget)
        } else {
            sets.minus(alike, test, budget)
        }
    })?;
    sets.minus(Set::ALL, alike, budget)
}
