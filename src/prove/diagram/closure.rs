//! All the states that events lead to from a seed, or from which they lead to it.

use super::events::{Diagrams, Direction, EventId};
use super::forest::Point;
use super::plan::{LevelEvents, Plans};
use super::probe::Probe;
use super::row::Set;
use super::saturation::{Saturator, Target};
use super::trace::Trace;
use crate::base::budget::{Budget, Exhausted};

/// Simple events, filed by when they are fired. How they are filed changes only how long a closure takes.
#[derive(Clone)]
pub struct Moves {
    /// By top level.
    pub levels: Vec<LevelEvents>,
    /// These are held out of the saturation, and fired only when nothing else adds a state.
    pub late: Vec<EventId>,
}

impl Moves {
    pub fn none(diagrams: &Diagrams) -> Moves {
        Moves { levels: vec![LevelEvents::default(); diagrams.sets.top() + 1], late: Vec::new() }
    }

    /// Adds each piece of the event at its top level.
    pub fn add(
        &mut self,
        diagrams: &mut Diagrams,
        event: EventId,
        is_movable: bool,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        for piece in diagrams.split(event, budget)? {
            let level = &mut self.levels[diagrams.top(piece)];
            if is_movable { level.movable.push(piece) } else { level.fixed.push(piece) }
        }
        Ok(())
    }
}

/// The set grows in rounds: it is saturated, and then the late events are fired on it.
pub struct Closure {
    saturator: Saturator,
    /// With no events to saturate by, it gives plain images.
    images: Saturator,
    late: Vec<EventId>,
    within: Set,
    rounds: Vec<Round>,
}

struct Round {
    seed: Set,
    saturated: Option<Set>,
    /// How many of the late events have been fired, and the images of those that added anything.
    tried: usize,
    gains: Vec<(EventId, Set)>,
    grown: Set,
}

impl Round {
    fn new(seed: Set) -> Round {
        Round { seed, saturated: None, tried: 0, gains: Vec::new(), grown: seed }
    }
}

impl Closure {
    /// The seed must lie in `within`. If in this direction an event leads into that from outside, some states may be
    /// left out.
    pub fn new(diagrams: &Diagrams, moves: &Moves, direction: Direction, seed: Set, within: Set) -> Closure {
        Closure {
            saturator: Saturator::new(Plans::new(moves.levels.clone(), direction)),
            images: Saturator::new(Plans::new(Moves::none(diagrams).levels, direction)),
            late: moves.late.clone(),
            within,
            rounds: vec![Round::new(seed)],
        }
    }

    fn target(&self) -> Target {
        Target { within: self.within, context: self.images.plans.root() }
    }

    /// Goes on from where it last stopped.
    pub fn complete(&mut self, diagrams: &mut Diagrams, budget: &mut Budget) -> Result<Set, Exhausted> {
        let (target, direction) = (self.target(), self.images.plans.direction);
        while let Some(round) = self.rounds.last_mut().filter(|round| round.seed != Set::EMPTY) {
            let source = match round.saturated {
                Some(saturated) => saturated,
                None => {
                    round.grown = self.saturator.fire(diagrams, round.seed, None, target, budget)?;
                    *round.saturated.insert(round.grown)
                }
            };
            while let Some(&event) = self.late.get(round.tried) {
                if diagrams.adds(
                    Probe { event, direction, source, within: self.within, known: round.grown },
                    budget,
                )? {
                    let image = self.images.fire(diagrams, source, Some(event), target, budget)?;
                    round.grown = diagrams.sets.or(round.grown, image, budget)?;
                    round.gains.push((event, image));
                }
                round.tried += 1;
            }
            let grown = round.grown;
            if grown == source {
                return Ok(grown);
            }
            self.rounds.push(Round::new(grown));
        }
        Ok(Set::EMPTY)
    }

    /// States from one of the seed to this one of a complete forward closure, each one event from the next.
    pub fn path_to(
        &mut self,
        diagrams: &mut Diagrams,
        point: Point,
        budget: &mut Budget,
    ) -> Result<Vec<Point>, Exhausted> {
        let target = self.target();
        let mut trace = Trace { diagrams, budget, trail: vec![point.clone()], point };
        for round in self.rounds.iter().rev() {
            let (sets, saturated) = (&trace.diagrams.sets, round.saturated.unwrap_or(round.seed));
            if !sets.contains(saturated, &trace.point) {
                let gain = round.gains.iter().find(|&&(_, image)| sets.contains(image, &trace.point));
                trace.unfire(
                    &mut self.images,
                    saturated,
                    Some(gain.ok_or(Exhausted::Contradicted)?.0),
                    target,
                )?;
                trace.trail.push(trace.point.clone());
            }
            trace.unfire(&mut self.saturator, round.seed, None, target)?;
        }
        trace.trail.reverse();
        Ok(trace.trail)
    }
}

impl Diagrams {
    /// The states of `within` that the event leads to from the source.
    pub fn image(
        &mut self,
        source: Set,
        event: EventId,
        direction: Direction,
        within: Set,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        if source == Set::EMPTY || within == Set::EMPTY {
            return Ok(Set::EMPTY);
        }
        let mut images = Saturator::new(Plans::new(Moves::none(self).levels, direction));
        images.fire(self, source, Some(event), Target { within, context: images.plans.root() }, budget)
    }
}
