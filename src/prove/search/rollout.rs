//! The archive search, after Go-Explore. A *rollout* goes back to a state of the archive, and plays on from it in
//! *rounds*: a few steps of a relaxed plan, or else a verb phrase or two at random.

use rustc_hash::FxHashSet;

use super::archive::Archive;
use super::guide::{Guide, PlannerTables};
use super::simulator::{RealWalk, Simulator};
use crate::base::budget::{Budget, Exhausted};
use crate::base::dice::Dice;
use crate::engine::{Action, Scene, Store};
use crate::prove::analysis::{NodeId, RelaxedPlan, RelaxedStep};
use crate::prove::task::{Operator, Task};
use crate::world::{ItemId, OperatorId, Table, Verb};

/// A rollout ends after this many rounds with no gain.
const MOST_STALE_ROUNDS: usize = 6;
/// The most steps of a plan that one round plays.
const LONGEST_ROUND: usize = 6;
/// The chance that a round ignores the plan, if it is the first of its rollout and if not.
const WANDERING: [f64; 2] = [0.3, 0.05];
/// The chance that a rollout shuns some moves of its first plan, and the chance for each of them.
const SHUNNING: [f64; 2] = [0.3, 0.4];
/// In a search for the whole win, the chance that a target is any flag, switch or lid, whether the plan needs it or not.
const CURIOSITY: f64 = 0.25;
/// The chance that a target is given up after a round in which something went wrong.
const GIVING_UP: f64 = 0.4;
/// A state counts as so many steps further off if waiting loses within so many moves. The relaxation sees no deadline.
const HURRIED: usize = 20;
/// Nor does it see how far a timer has to run, so with only a few changes left, waiting is tried for up to a day of minutes.
const NEARLY_WON: usize = 2;
const LONGEST_WAIT: usize = 24 * 60;
/// Surcharges: for being shunned, for each failure that an operator has for each success, and for all its failures.
const SHUNNED: u32 = 300;
const FAILED: u32 = 50;
const MOST_FOR_FAILURES: u32 = 3000;

/// How an operator has fared when a plan has called for it. The relaxation is wrong about those that often fail.
#[derive(Clone, Copy, Default)]
pub struct Record {
    failures: u32,
    successes: u32,
}

/// The moves led nowhere. The relaxation errs most about parting with what a passage needs, since it keeps that too.
pub fn blame_partings(tables: &PlannerTables, moves: &[Action], records: &mut Table<OperatorId, Record>) {
    for (id, &Operator { action, .. }) in tables.task.operators.entries() {
        let is_needed = action.phrase().item.is_some_and(|item| tables.travel_items.contains(&item));
        if is_needed && matches!(action.phrase().verb, Verb::Drop | Verb::Put) && moves.contains(&action) {
            records[id].failures += records[id].successes + 1;
        }
    }
}

pub struct Rollout<'a> {
    pub simulator: &'a Simulator<'a>,
    pub guide: &'a mut Guide,
    pub archive: &'a mut Archive,
    pub records: &'a mut Table<OperatorId, Record>,
    pub dice: &'a mut Dice,
    pub trail: Trail,
}

/// What a rollout keeps from round to round.
#[derive(Default)]
pub struct Trail {
    seen: FxHashSet<Box<[u64]>>,
    shunned: Vec<OperatorId>,
    /// The items held in the relaxed plans for the target and for the win.
    needed: [Vec<ItemId>; 2],
    /// The node that the round began at, and each that it has reached, with the operator that the plan called for.
    round: Vec<(usize, Option<OperatorId>)>,
    has_won: bool,
}

impl Rollout<'_> {
    /// Gives a node that meets the archive's goals or wins, if it gets to one, and whether that wins.
    pub fn run(mut self, budget: &mut Budget) -> Result<Option<(usize, bool)>, Exhausted> {
        let (world, tables, chosen) =
            (self.simulator.world, self.simulator.tables, self.archive.choose(self.dice));
        // The first rollout goes straight for the goals, which is often enough and gives the tidiest route.
        let (is_straight, mut is_first) = (chosen.is_none(), true);
        self.trail.round = vec![(chosen.unwrap_or(0), None)];
        self.trail.seen.insert(tables.identity_of(self.archive.state(self.tip())));
        self.records.ids().for_each(|operator| self.charge(operator));
        let (mut target, mut stale, mut least) = (None, 0, usize::MAX);
        loop {
            self.archive.idle_rounds += 1;
            let Some(whole) = self.take_stock(budget)? else { return Ok(None) };
            if self.archive.goals.iter().all(|&goal| self.guide.relaxation.cost(goal) == 0) {
                return Ok(Some((self.tip(), false)));
            }
            let is_hurried = self.simulator.loses_by_waiting(self.archive.state(self.tip()), HURRIED);
            let estimate = whole.changes + if is_hurried { HURRIED } else { 0 };
            let is_gain = self.archive.file(world, self.guide, self.tip(), estimate) || estimate < least;
            if is_gain
                && whole.changes <= NEARLY_WON
                && let Some((waits, state)) =
                    self.simulator.win_by_waiting(self.archive.state(self.tip()), LONGEST_WAIT)
            {
                return Ok(Some((self.archive.add(self.tip(), waits, state), true)));
            }
            (stale, least) = (if is_gain { 0 } else { stale + 1 }, least.min(estimate));
            if stale == MOST_STALE_ROUNDS {
                return Ok(None);
            }
            target.take_if(|_| self.trail.round.len() == 1 && self.dice.chance(GIVING_UP));
            self.trail.round = vec![(self.tip(), None)];
            target = self.next_target(target, &whole).filter(|_| !is_straight);
            if is_first && !is_straight && self.dice.chance(SHUNNING[0]) {
                self.shun(target, budget)?;
            }
            let plan = self.plan_for(target);
            self.trail.needed = [plan.held.clone(), self.plan_for(Some(self.guide.relaxation.win())).held];
            let wanders = !is_straight && self.dice.chance(WANDERING[usize::from(!is_first)]);
            if wanders || !self.follow(&plan) {
                (0..=self.dice.below(2)).for_each(|_| self.wander(&plan));
                target = target.filter(|_| wanders || !self.dice.chance(GIVING_UP));
            }
            if self.trail.has_won {
                return Ok(Some((self.tip(), true)));
            }
            is_first = false;
            budget.hold(self.archive.bytes())?;
            budget.spend(whole.steps.len() + self.trail.needed[1].len())?;
            self.simulator.pay(budget)?;
        }
    }

    fn tip(&self) -> usize {
        self.trail.round.last().map_or(0, |&(node, _)| node)
    }

    /// With no target, the plan is for the goals.
    fn plan_for(&mut self, target: Option<NodeId>) -> RelaxedPlan {
        let goals = target.as_ref().map_or(&self.archive.goals[..], std::slice::from_ref);
        self.guide.relaxation.plan(&self.simulator.tables.task, goals)
    }

    /// Whether the relaxation sees a win and the goals from one of the round's nodes.
    fn has_hope(&mut self, position: usize, budget: &mut Budget) -> Result<bool, Exhausted> {
        let state = self.archive.state(self.trail.round[position].0);
        Ok(self.guide.explore(self.simulator.world, state, budget)?
            && self.archive.goals.iter().all(|&goal| self.guide.relaxation.is_reached(goal)))
    }

    /// Gives the relaxed plan for the goals after a round. If there is none, it first bisects for the move that was
    /// fatal, blames that and takes it back.
    fn take_stock(&mut self, budget: &mut Budget) -> Result<Option<RelaxedPlan>, Exhausted> {
        let (mut alive, mut dead) = (0, self.trail.round.len() - 1);
        if !self.has_hope(dead, budget)? {
            while dead - alive > 1 {
                let middle = alive.midpoint(dead);
                *(if self.has_hope(middle, budget)? { &mut alive } else { &mut dead }) = middle;
            }
            self.note(self.trail.round[dead].1, false);
            self.trail.round.truncate(alive + 1);
            if !self.has_hope(alive, budget)? {
                return Ok(None);
            }
        }
        let plan = self.plan_for(None);
        self.trail.round.clone().into_iter().for_each(|(_, operator)| self.note(operator, true));
        Ok(Some(plan))
    }

    /// The last target while it is still to be reached; otherwise a setting, a fact on the way to the goals, or none.
    fn next_target(&mut self, last: Option<NodeId>, whole: &RelaxedPlan) -> Option<NodeId> {
        let relaxation = &self.guide.relaxation;
        let is_open = |&node: &NodeId| relaxation.is_reached(node) && relaxation.cost(node) > 0;
        last.filter(is_open).or_else(|| {
            let settings = relaxation.settings(&self.simulator.tables.task).filter(is_open);
            let is_curious = self.archive.goals == [relaxation.win()] && self.dice.chance(CURIOSITY);
            let choices = if is_curious { settings.collect() } else { whole.subgoals.clone() };
            choices.get(self.dice.below(choices.len() + 1)).copied()
        })
    }

    /// Makes some moves of the plan dearer until the rollout ends, so that other ways are tried.
    fn shun(&mut self, target: Option<NodeId>, budget: &mut Budget) -> Result<bool, Exhausted> {
        for RelaxedStep { operator, .. } in self.plan_for(target).steps {
            let action = self.simulator.tables.task.operators[operator].action;
            if !matches!(action, Action::Go(_)) && self.dice.chance(SHUNNING[1]) {
                self.trail.shunned.push(operator);
                self.charge(operator);
            }
        }
        self.has_hope(0, budget)
    }

    fn note(&mut self, operator: Option<OperatorId>, has_worked: bool) {
        let Some(operator) = operator else { return };
        let Record { failures, successes } = &mut self.records[operator];
        *(if has_worked { successes } else { failures }) += 1;
        self.charge(operator);
    }

    fn charge(&mut self, operator: OperatorId) {
        let Record { failures, successes } = self.records[operator];
        let learned = (FAILED.saturating_mul(failures) / (successes + 1)).min(MOST_FOR_FAILURES);
        let shunned = if self.trail.shunned.contains(&operator) { SHUNNED } else { 0 };
        self.guide.relaxation.surcharge(operator, Some(learned + shunned));
    }

    /// Plays a few steps of the plan, roughly cheapest first. If none works, it blames the first and gives `false`.
    fn follow(&mut self, plan: &RelaxedPlan) -> bool {
        let (tables, mut steps, mut first_tried) = (self.simulator.tables, plan.steps.clone(), None);
        steps.sort_by_cached_key(|step| u64::from(step.cost) * (100 + self.dice.below(100) as u64));
        for _ in 0..=self.dice.below(LONGEST_ROUND) {
            let mut walk = self.simulator.walk(self.archive.state(self.tip()), None);
            let works = |step @ &RelaxedStep { operator, room, is_travel, destination, .. }: &RelaxedStep| {
                let Some(waypoint) = room.map_or(Some(0), |room| walk.reach(room)) else { return false };
                // Travel is left to the walk, unless that cannot get through or something must be put down.
                let mut ends = tables.task.destinations(operator).map(|(end, _)| end);
                let is_burden = |item| tables.forbidden[operator].contains(&item);
                let is_walked = is_travel
                    && ends.any(|end| destination.is_none_or(|own| own == end) && walk.reach(end).is_some())
                    && !self.simulator.belongings(walk.at(waypoint)).any(is_burden);
                first_tried = first_tried.or((!is_walked).then_some(operator));
                let action = tables.task.operators[operator].action;
                !is_walked && self.act(&walk, waypoint, action, Some(step)).is_some()
            };
            let Some(position) = steps.iter().position(works).filter(|_| !self.trail.has_won) else { break };
            steps.remove(position);
        }
        if self.trail.round.len() == 1 {
            self.note(first_tried, false);
        }
        self.trail.round.len() > 1
    }

    /// Makes a verb phrase at random: here, in a room of the plan, or anywhere.
    fn wander(&mut self, plan: &RelaxedPlan) {
        let (simulator, mut actions) = (self.simulator, Vec::new());
        let mut walk = simulator.walk(self.archive.state(self.tip()), None);
        let waypoints = match self.dice.below(3) {
            0 => Vec::new(),
            1 => plan.steps.iter().filter_map(|step| walk.reach(step.room?)).collect(),
            _ => walk.everywhere(),
        };
        let waypoint = self.dice.pick(&waypoints).unwrap_or(0);
        let scene = Scene::new(simulator.world, walk.at(waypoint));
        simulator.tables.successors.each(scene, |action| actions.push(action));
        while !actions.is_empty() && !self.trail.has_won {
            let action = actions.swap_remove(self.dice.below(actions.len()));
            if self.act(&walk, waypoint, action, None).is_some() {
                break;
            }
        }
    }

    /// Walks to the waypoint, puts down what it must, acts, and adds all that to the round. `None` if it fails, does
    /// not change what the step is for, or leads to where the rollout has been. Waiting need only work.
    fn act(
        &mut self,
        walk: &RealWalk,
        waypoint: usize,
        action: Action,
        step: Option<&RelaxedStep>,
    ) -> Option<()> {
        let (simulator, tables) = (self.simulator, self.simulator.tables);
        let (mut state, by) = (walk.at(waypoint).clone(), step.map(|step| step.operator));
        let mut moves = simulator.put_down(&mut state, by.map_or(&[], |by| &tables.forbidden[by]))?;
        let wanted = [&self.trail.needed[0], &tables.travel_items, &self.trail.needed[1]];
        // Chance decides which is put down, of things that are wanted alike.
        let salt = self.dice.below(1 << 31) as u32 * 2 + 1;
        let worth = |item: &ItemId| (wanted.map(|items| items.contains(item)), salt.wrapping_mul(item.0 + 1));
        let (state, ending) = simulator.play_freeing_a_hand(&state, action, worth, &mut moves)?;
        self.trail.has_won = ending.is_some();
        let changes = step.and_then(|step| step.changes).map(|var| simulator.world.vars.all[var]);
        let is_new = changes.is_none_or(|var| state.get(var) != walk.at(0).get(var))
            && self.trail.seen.insert(tables.identity_of(&state));
        (is_new || ending.is_some() || by == Some(Task::IDLE)).then(|| {
            let node = self.archive.add(self.tip(), [walk.moves_to(waypoint), moves].concat(), state);
            self.trail.round.push((node, by));
        })
    }
}
