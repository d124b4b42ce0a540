//! The goal agenda: the facts of the widest conjunction on the way to a win are brought about one at a time. Each
//! state in which one more of them holds is a *milestone*.

use super::guide::Guide;
use crate::base::budget::{Budget, Exhausted};
use crate::base::dice::Dice;
use crate::engine::{Action, State};
use crate::prove::analysis::NodeId;
use crate::world::World;

/// After this many failures at one milestone, earlier milestones are done again.
const MOST_FAILURES: usize = 4;
/// A conjunction of fewer facts is not worth taking apart.
const FEWEST_GOALS: usize = 3;
const MOST_REMEMBERED: usize = 3;

struct Milestone {
    /// From the milestone before.
    moves: Vec<Action>,
    state: State,
    /// How many facts were still to be brought about here, once that is known.
    open: usize,
}

pub struct Agenda {
    milestones: Vec<Milestone>,
    /// Goals that were failed at, and are now tried before the others. The last is the most pressing.
    urgent: Vec<NodeId>,
    /// How often it has failed to get on from the last milestone, and how often it has given milestones up.
    pub failures: usize,
    pub retreats: usize,
}

impl Agenda {
    pub fn new(start: &State) -> Agenda {
        let first = Milestone { moves: Vec::new(), state: start.clone(), open: 0 };
        Agenda { milestones: vec![first], urgent: Vec::new(), failures: 0, retreats: 0 }
    }

    /// How many facts it had to bring about at the start.
    pub fn width(&self) -> usize {
        self.milestones[0].open
    }

    pub fn state(&self) -> &State {
        &self.milestones[self.milestones.len() - 1].state
    }

    pub fn moves(&self) -> Vec<Action> {
        self.milestones.iter().flat_map(|milestone| &milestone.moves).copied().collect()
    }

    pub fn advance(&mut self, moves: Vec<Action>, state: State) {
        self.milestones.push(Milestone { moves, state, open: 0 });
        self.failures = 0;
    }

    /// Goes back to the start, and remembers only the most pressing goals.
    pub fn restart(&mut self) {
        self.milestones.truncate(1);
        self.urgent.drain(..self.urgent.len().saturating_sub(MOST_REMEMBERED));
        (self.failures, self.retreats) = (0, 0);
    }

    /// One more fact of the widest conjunction, after any that must be kept; or else the win. The guide must have just
    /// explored the last milestone.
    pub fn next_goals(&mut self, guide: &mut Guide, dice: &mut Dice) -> Vec<NodeId> {
        let (task, relaxation, last) = (&guide.tables.task, &mut guide.relaxation, self.milestones.len() - 1);
        let plan = relaxation.plan(task, &[relaxation.win()]);
        let conjunction = relaxation.widest_conjunction(task, &plan);
        let revisits = self.milestones[..last].iter().any(|earlier| earlier.state == *self.state());
        if conjunction.len() < FEWEST_GOALS || revisits {
            return vec![relaxation.win()];
        }
        let (mut goals, mut open): (Vec<_>, Vec<_>) =
            conjunction.iter().partition(|&&node| relaxation.cost(node) == 0);
        // A fact that is undone on the way can be brought about again, so none is insisted on while the
        // number of open facts keeps falling.
        self.milestones[last].open = open.len();
        if last == 0 || open.len() < self.milestones[last - 1].open {
            goals.clear();
        }
        open.sort_by_cached_key(|node| {
            let pressure = self.urgent.iter().rev().position(|urgent| urgent == node).unwrap_or(usize::MAX);
            (pressure, u64::from(relaxation.cost(*node)) * (100 + dice.below(40) as u64))
        });
        // One goal may forfeit another, as when both lie on a trip that can be made only once.
        if dice.chance(0.5) {
            goals.extend(open.iter().filter(|node| self.urgent.contains(node)));
        }
        goals.push(open[self.failures / 2 % open.len()]);
        goals
    }

    /// Gives up any milestones that a closer look shows to have lost the game, or after many failures some at random.
    pub fn fail(
        &mut self,
        world: &World,
        guide: &mut Guide,
        goals: &[NodeId],
        dice: &mut Dice,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let reached = self.milestones.len();
        while self.milestones.len() > 1 && guide.seems_lost(world, self.state(), budget)? {
            self.milestones.pop();
        }
        self.failures += 1;
        if self.failures == MOST_FAILURES {
            self.milestones.truncate(dice.below(reached).max(1));
        } else if self.milestones.len() == reached {
            return Ok(());
        }
        self.urgent.retain(|urgent| Some(urgent) != goals.last());
        self.urgent.extend(goals.last());
        (self.failures, self.retreats) = (0, self.retreats + 1);
        Ok(())
    }
}
