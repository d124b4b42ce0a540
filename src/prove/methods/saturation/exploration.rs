//! The states that can be reached from a seed, and those of them that are not dead ends.

use super::strategy::FiringOrder;
use super::system::System;
use crate::base::budget::{Budget, Exhausted};
use crate::prove::diagram::{Closure, Direction, EventId, Moves, Set};

/// Each method goes on from where it last stopped.
pub struct Exploration {
    pub forward: Closure,
    /// The backward closures that are complete, and the one that is under way.
    stages: Vec<Set>,
    backward: Option<Closure>,
    /// From the lost states, with the clocks put back.
    rewound: Option<Box<Exploration>>,
}

impl Exploration {
    pub fn new(system: &System, moves: &Moves, seed: Set) -> Exploration {
        let forward = Closure::new(&system.encoding.diagrams, moves, Direction::Forward, seed, Set::ALL);
        Exploration { forward, stages: Vec::new(), backward: None, rewound: None }
    }

    pub fn reached(&mut self, system: &mut System, budget: &mut Budget) -> Result<Set, Exhausted> {
        self.forward.complete(&mut system.encoding.diagrams, budget)
    }

    /// The states that are reached, and from which real moves win.
    ///
    /// While a timer runs, or an item lies where it will be carried off, time cannot pass at the levels below, and the
    /// sets there are intricate. So the first stage keeps to sheltered states, the second spreads out from those by
    /// waiting, and the third by any move. Only the last, which starts from every win, need be complete.
    pub fn winnable(
        &mut self,
        system: &mut System,
        strategy: &FiringOrder,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        let reached = self.reached(system, budget)?;
        loop {
            let found = self.stages.last().copied().unwrap_or(Set::EMPTY);
            if let Some(closure) = &mut self.backward {
                self.stages.push(closure.complete(&mut system.encoding.diagrams, budget)?);
                self.backward = None;
                continue;
            }
            let moves = if self.stages.len() == 1 { &strategy.waits } else { &strategy.moves };
            let (within, goal) = match self.stages.len() {
                0 if strategy.sheltered != Set::ALL => {
                    let within = system.encoding.diagrams.sets.and(reached, strategy.sheltered, budget)?;
                    (within, system.goal_in(within, budget)?)
                }
                0..=2 => (reached, Set::EMPTY),
                3 => (reached, system.goal_in(reached, budget)?),
                _ => return Ok(found),
            };
            let diagrams = &mut system.encoding.diagrams;
            let seed = diagrams.sets.or(found, goal, budget)?;
            if self.stages.len() == 3 && seed == found {
                self.stages.push(found);
            } else {
                self.backward = Some(Closure::new(diagrams, moves, Direction::Backward, seed, within));
            }
        }
    }

    /// The states that are reached, and can be won as they stand or with the clocks put back. The moves are those that
    /// it was made with.
    pub fn alive(
        &mut self,
        system: &mut System,
        strategy: &FiringOrder,
        moves: &Moves,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        let (reached, winnable) = (self.reached(system, budget)?, self.winnable(system, strategy, budget)?);
        let Some(rewind) = rewinding(system, budget)? else { return Ok(winnable) };
        let lost = system.encoding.diagrams.sets.minus(reached, winnable, budget)?;
        let rewound = match &mut self.rewound {
            Some(rewound) => rewound,
            rewound => {
                let seed =
                    system.encoding.diagrams.image(lost, rewind, Direction::Forward, Set::ALL, budget)?;
                rewound.insert(Box::new(Exploration::new(system, moves, seed)))
            }
        };
        let (winnable_in_time, diagrams) =
            (rewound.winnable(system, strategy, budget)?, &mut system.encoding.diagrams);
        let only_late = diagrams.image(winnable_in_time, rewind, Direction::Backward, lost, budget)?;
        diagrams.sets.or(winnable, only_late, budget)
    }
}

/// The event that puts the clocks back, if any matters.
fn rewinding(system: &mut System, budget: &mut Budget) -> Result<Option<EventId>, Exhausted> {
    let (encoding, mut writes) = (&mut system.encoding, Vec::new());
    for clock in encoding.world.counters.iter().filter(|counter| counter.is_clock) {
        if let Some(position) = encoding.projection.positions[clock.var.id] {
            writes.extend(encoding.writes(position, Set::ALL, |_| clock.var.start, budget)?);
        }
    }
    if writes.is_empty() { Ok(None) } else { encoding.diagrams.event(Set::ALL, writes, budget) }
}
