//! The goal agenda: the facts of the widest conjunction on the way to a win are brought about one at a time. Each
//! state in which one more of them holds is a *milestone*.

use super::best_first::{Goal, Measure, Path, best_first};
use super::guide::Guide;
use crate::base::budget::{Budget, Exhausted};
use crate::base::dice::Dice;
use crate::engine::{Action, State};
use crate::prove::analysis::NodeId;
use crate::prove::task::Kind;
use crate::world::{OperatorId, Table, Var, Verb, World};

/// How many states the search for a milestone may evaluate without getting nearer, at first and at most.
const PATIENCE: [usize; 2] = [100, 1600];
/// After this many failures at one milestone, earlier milestones are done again.
const MOST_FAILURES: usize = 4;

struct Milestone {
    /// From the milestone before.
    moves: Vec<Action>,
    state: State,
    failures: usize,
    /// How many facts were still to be brought about here, once that is known.
    open: usize,
}

/// One try at a win. It can be stopped, and goes on from where it was.
pub struct Planner {
    stopped: Vec<Var>,
    milestones: Vec<Milestone>,
    /// Goals that were failed at, and are now tried before the others. The last is the most pressing.
    urgent: Vec<NodeId>,
    surcharges: Table<OperatorId, u32>,
    /// Operators that have ruined the game. Those that it can be won without are banned.
    risks: Vec<OperatorId>,
    banned: Vec<OperatorId>,
    /// How often it has given milestones up.
    retreats: usize,
    dice: Dice,
    /// The most milestones that it has ever reached, and their moves.
    pub furthest: (usize, Vec<Action>),
}

impl Planner {
    /// It plans as if the `stopped` clocks never moved.
    pub fn new(guide: &Guide, start: &State, stopped: Vec<Var>, seed: u64) -> Planner {
        Planner {
            stopped,
            milestones: vec![Milestone {
                moves: Vec::new(),
                state: start.clone(),
                failures: 0,
                open: usize::MAX,
            }],
            urgent: Vec::new(),
            surcharges: Table::filled(0, guide.tables.task.operators.len()),
            risks: Vec::new(),
            banned: Vec::new(),
            retreats: 0,
            dice: Dice::new(seed),
            furthest: (0, Vec::new()),
        }
    }

    /// `None` if it has gone back and failed so often that it had better start afresh.
    pub fn run(
        &mut self,
        world: &World,
        guide: &mut Guide,
        most_retreats: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        self.charge(guide);
        let found = self.plan(world, guide, most_retreats, budget);
        self.surcharges.ids().for_each(|operator| guide.relaxation.surcharge(operator, Some(0)));
        found
    }

    fn charge(&self, guide: &mut Guide) {
        self.surcharges
            .entries()
            .for_each(|(operator, &extra)| guide.relaxation.surcharge(operator, Some(extra)));
        self.banned.iter().for_each(|&operator| guide.relaxation.surcharge(operator, None));
    }

    fn plan(
        &mut self,
        world: &World,
        guide: &mut Guide,
        most_retreats: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        while let Some(milestone) = self.milestones.last().filter(|_| self.retreats <= most_retreats) {
            let (state, failures) = (milestone.state.clone(), milestone.failures);
            if !guide.explore(world, &state, budget)? {
                return Ok(None);
            }
            let nodes = self.next_goals(guide, failures);
            let patience = (PATIENCE[0] << (failures / 2 + self.retreats / 3).min(8)).min(PATIENCE[1]);
            let measure = if self.dice.chance(0.5) { Measure::Deeds } else { Measure::Moves };
            let goal =
                Goal { measure, nodes: &nodes, is_met: &|_, _, _| false, patience, risks: &self.risks };
            let attempt = best_first(world, guide, &self.stopped, &state, &goal, &mut self.dice, budget)?;
            match attempt.path {
                Some(Path { moves, has_won: true, .. }) => {
                    return Ok(Some([self.moves_so_far(), moves].concat()));
                }
                Some(Path { moves, state, .. }) => {
                    self.milestones.push(Milestone { moves, state, failures: 0, open: usize::MAX });
                    if self.milestones.len() > self.furthest.0 {
                        self.furthest = (self.milestones.len(), self.moves_so_far());
                    }
                }
                None => {
                    match attempt.ruinous {
                        Some(operator) => self.ban(world, guide, operator, budget)?,
                        None => {
                            self.discourage(guide, &attempt.intended, &attempt.stalled);
                            self.fail(nodes.last().copied());
                        }
                    }
                    self.charge(guide);
                }
            }
        }
        Ok(None)
    }

    fn moves_so_far(&self) -> Vec<Action> {
        self.milestones.iter().flat_map(|milestone| &milestone.moves).copied().collect()
    }

    /// Bans an operator that has ruined the game, unless the start needs it. Milestones that relied on it are undone.
    fn ban(
        &mut self,
        world: &World,
        guide: &mut Guide,
        operator: OperatorId,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        self.risks.push(operator);
        guide.relaxation.surcharge(operator, None);
        if guide.explore(world, &self.milestones[0].state, budget)? {
            self.banned.push(operator);
            while !guide.explore(world, &self.milestones[self.milestones.len() - 1].state, budget)? {
                self.milestones.pop();
            }
        }
        Ok(())
    }

    /// One more fact of the widest conjunction, after any that must be kept; or else the win.
    fn next_goals(&mut self, guide: &mut Guide, failures: usize) -> Vec<NodeId> {
        let (task, relaxation) = (&guide.tables.task, &mut guide.relaxation);
        let plan = relaxation.plan(task, &[relaxation.win()]);
        let conjunction = relaxation.widest_conjunction(task, &plan);
        let (mut goals, open): (Vec<_>, Vec<_>) =
            conjunction.iter().partition(|&&node| relaxation.cost(node) == 0);
        let last = self.milestones.len() - 1;
        let revisits =
            self.milestones[..last].iter().any(|earlier| earlier.state == self.milestones[last].state);
        if conjunction.len() < 3 || revisits {
            return vec![relaxation.win()];
        }
        // A fact that is undone on the way can be brought about again, so none is insisted on while the
        // number of open facts keeps falling.
        self.milestones[last].open = open.len();
        if last == 0 || open.len() < self.milestones[last - 1].open {
            goals.clear();
        }
        let pressure =
            |node: &NodeId| self.urgent.iter().rev().position(|urgent| urgent == node).unwrap_or(usize::MAX);
        let mut noisy_cost = |node| u64::from(relaxation.cost(node)) * (100 + self.dice.below(40) as u64);
        let mut keyed: Vec<_> =
            open.into_iter().map(|node| (pressure(&node), noisy_cost(node), node)).collect();
        keyed.sort_unstable();
        goals.push(keyed[failures / 2 % keyed.len()].2);
        goals
    }

    /// Makes other ways of doing the same things look better.
    fn discourage(&mut self, guide: &Guide, intended: &[OperatorId], stalled: &[OperatorId]) {
        let tables = &guide.tables;
        // Surcharges fade, or those of operators that every plan needs would come to outweigh all else.
        self.surcharges.iter_mut().for_each(|extra| *extra = *extra * 3 / 5);
        let mut operators = [intended, stalled].concat();
        operators.sort_unstable();
        operators.dedup();
        for operator in operators {
            // The relaxation errs most about parting with something, and about what lasts only a moment.
            let parts_with = |item| {
                tables.travel_items.contains(&item)
                    && tables.task.operators[operator].action.deed().verb != Verb::Take
            };
            let is_suspect = |(var, _)| {
                tables.task.item_placed_by(var).is_some_and(parts_with)
                    || matches!(tables.task.kind(var), Kind::Counter { .. })
            };
            let chance =
                if tables.task.operators[operator].certain_writes().any(is_suspect) { 0.7 } else { 0.15 };
            if self.dice.chance(chance) {
                self.surcharges[operator] = (self.surcharges[operator] * 2 + 40).min(1000);
            }
        }
    }

    fn fail(&mut self, goal: Option<NodeId>) {
        let Some(milestone) = self.milestones.last_mut() else { return };
        milestone.failures += 1;
        if milestone.failures < MOST_FAILURES {
            return;
        }
        self.retreats += 1;
        self.urgent.retain(|&urgent| Some(urgent) != goal);
        self.urgent.extend(goal);
        let back = 1 + self.dice.below(self.milestones.len());
        self.milestones.truncate((self.milestones.len() - back).max(1));
        self.milestones.iter_mut().for_each(|milestone| milestone.failures = 0);
    }
}
