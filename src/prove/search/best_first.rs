//! Greedy best-first search over macros: walk somewhere, then act. It proves nothing when it fails.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::guide::Guide;
use super::simulator::{RealWalk, Simulator};
use crate::base::budget::{Budget, Exhausted};
use crate::base::dice::Dice;
use crate::engine::{Action, Scene, State, Store};
use crate::prove::analysis::{NodeId, Relaxation, RelaxedPlan};
use crate::world::{ItemId, OperatorId, Place, RoomId, Var, VarId, Verb, World};

/// How much more the distance that is left counts than the moves made so far.
const GREED: u32 = 4;
/// The turns that the preferred queue is given each time that the search gets nearer.
const BOOST: usize = 12;
/// Estimates this close share their record of what has been seen.
const BAND: u32 = 8;

pub struct Goal<'a> {
    pub nodes: &'a [NodeId],
    /// Accepts a move, given the states before and after it. A state in which all the nodes hold is accepted anyway,
    /// and so is a win.
    pub is_met: &'a dyn Fn(&State, Action, &State) -> bool,
    /// How many states to evaluate without getting nearer.
    pub patience: usize,
    /// The operators that are known to be ruinous at times.
    pub risks: &'a [OperatorId],
    pub measure: Measure,
}

/// What the estimate of the distance to a goal counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Moves,
    /// Fetching something from far away then gets nearer, although it adds the walk back.
    Deeds,
}

pub struct Path {
    pub moves: Vec<Action>,
    pub state: State,
    pub has_won: bool,
}

#[derive(Default)]
pub struct Attempt {
    pub path: Option<Path>,
    /// An operator of a relaxed plan after which the relaxation saw no win. The attempt ends at the first.
    pub ruinous: Option<OperatorId>,
    /// The operators of the first relaxed plan.
    pub intended: Vec<OperatorId>,
    /// The operators of the relaxed plan at the nearest point that was reached.
    pub stalled: Vec<OperatorId>,
}

struct SearchNode {
    state: State,
    parent: usize,
    moves: Vec<Action>,
    /// The moves from the start.
    distance: u32,
    /// Its parent's estimate until it has been evaluated.
    estimate: u32,
    novelty: Novelty,
    reason: Reason,
    is_evaluated: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Evaluate(usize),
    /// Make the successors that no relaxed plan suggests.
    Widen(usize),
}

struct BestFirst<'a> {
    simulator: &'a Simulator<'a>,
    goal: &'a Goal<'a>,
    nodes: Vec<SearchNode>,
    seen: FxHashSet<Box<[u64]>>,
    preferred: BinaryHeap<Reverse<(u32, Job)>>,
    /// Jobs whose states show something new come first.
    novel: BinaryHeap<Reverse<(Novelty, u32, Job)>>,
    /// Every job, by estimate, for picking at random.
    buckets: BTreeMap<u32, Vec<Job>>,
    facts: FxHashSet<(u32, VarId, u32, Option<RoomId>)>,
    /// For each evaluated node, the items held in its relaxed plans for the goal and for the win.
    needed: FxHashMap<usize, [Vec<ItemId>; 2]>,
    best: u32,
    attempt: Attempt,
}

/// Searches for a state that meets the goal, and in which the relaxation still sees a win.
pub fn best_first(
    world: &World,
    guide: &mut Guide,
    stopped: &[Var],
    start: &State,
    goal: &Goal,
    dice: &mut Dice,
    budget: &mut Budget,
) -> Result<Attempt, Exhausted> {
    let Guide { tables, relaxation, .. } = guide;
    let simulator = Simulator::new(world, tables, stopped);
    let root = SearchNode {
        state: start.clone(),
        parent: 0,
        moves: Vec::new(),
        distance: 0,
        estimate: 0,
        novelty: Novelty::Fact,
        reason: Reason::Other,
        is_evaluated: false,
    };
    let mut search = BestFirst {
        simulator: &simulator,
        goal,
        nodes: vec![root],
        seen: FxHashSet::from_iter([tables.identity_of(start)]),
        preferred: [Reverse((0, Job::Evaluate(0)))].into(),
        novel: BinaryHeap::new(),
        buckets: BTreeMap::new(),
        facts: FxHashSet::default(),
        needed: FxHashMap::default(),
        best: u32::MAX,
        attempt: Attempt::default(),
    };
    // The queues take turns. A pick at random starts a dive: a few of its descendants are evaluated at once.
    let (mut idle, mut boost, mut turn, mut dive) = (0, 0, 0, None);
    while search.attempt.path.is_none() && search.attempt.ruinous.is_none() && idle < goal.patience {
        turn += usize::from(boost == 0 && dive.is_none());
        let job = match (dive.take(), turn % 4) {
            (Some((node, depth)), _) => Some((Job::Evaluate(node), depth)),
            _ if turn % 2 == 0 || boost > 0 && !search.preferred.is_empty() => {
                search.preferred.pop().map(|entry| (entry.0.1, 0))
            }
            (_, 1) => search.novel.pop().map(|entry| (entry.0.2, 0)),
            _ => search.at_random(dice).map(|job| (job, 4)),
        };
        boost = boost.max(1) - 1;
        match job {
            Some((Job::Evaluate(node), depth)) if !search.nodes[node].is_evaluated => {
                let (best, first_child) = (search.best, search.nodes.len());
                search.evaluate(node, relaxation, budget)?;
                (idle, boost) = if search.best < best { (0, BOOST) } else { (idle + 1, boost) };
                let children = search.nodes.len() - first_child;
                dive = (depth > 0 && children > 0).then(|| (first_child + dice.below(children), depth - 1));
            }
            Some((Job::Widen(node), _)) => search.widen(node),
            None if search.novel.is_empty() && search.preferred.is_empty() => break,
            Some((Job::Evaluate(_), _)) | None => {}
        }
        budget.hold(search.nodes.len() * (start.words().len() * 16 + 320))?;
        simulator.pay(budget)?;
    }
    Ok(search.attempt)
}

impl BestFirst<'_> {
    fn at_random(&mut self, dice: &mut Dice) -> Option<Job> {
        let estimate = *self.buckets.keys().nth(dice.below(self.buckets.len()))?;
        let bucket = self.buckets.get_mut(&estimate)?;
        let job = bucket.swap_remove(dice.below(bucket.len()));
        if bucket.is_empty() {
            self.buckets.remove(&estimate);
        }
        Some(job)
    }

    fn finish(&mut self, node: usize, last: &[Action], state: State, has_won: bool) {
        let line = std::iter::successors(Some(node), |&node| (node > 0).then(|| self.nodes[node].parent));
        let legs: Vec<&[Action]> =
            [last].into_iter().chain(line.map(|node| &self.nodes[node].moves[..])).collect();
        let moves = legs.into_iter().rev().flatten().copied().collect();
        self.attempt.path.get_or_insert(Path { moves, state, has_won });
    }

    fn evaluate(
        &mut self,
        node: usize,
        relaxation: &mut Relaxation,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let (simulator, task) = (self.simulator, &self.simulator.tables.task);
        self.nodes[node].is_evaluated = true;
        let state = self.nodes[node].state.clone();
        if !simulator.tables.explore(simulator.world, relaxation, &state, budget)?
            || !self.goal.nodes.iter().all(|&goal| relaxation.is_reached(goal))
        {
            if let Reason::Planned(by) = self.nodes[node].reason
                && !self.goal.risks.contains(&by)
            {
                let mut imagined = self.nodes[self.nodes[node].parent].state.clone();
                task.impose_writes_of(simulator.world, &mut imagined, by);
                if task.certain_writes_in_place(by).any(|(var, value)| task.may_last(var, value))
                    && !simulator.tables.explore(simulator.world, relaxation, &imagined, budget)?
                {
                    self.attempt.ruinous = Some(by);
                }
            }
            return Ok(());
        }
        if self.goal.nodes.iter().all(|&goal| relaxation.cost(goal) == 0) {
            self.finish(node, &[], state, false);
            return Ok(());
        }
        let mut plan = relaxation.plan(task, self.goal.nodes);
        if self.goal.measure == Measure::Deeds {
            plan.cost -= plan.walking;
        }
        let for_the_win = if self.goal.nodes == [relaxation.win()] {
            Vec::new()
        } else {
            relaxation.plan(task, &[relaxation.win()]).held
        };
        budget.spend((plan.steps.len() + for_the_win.len() * 4) / 4)?;
        if plan.cost < self.best {
            self.best = plan.cost;
            self.attempt.stalled =
                plan.steps.iter().filter(|step| !step.is_travel).map(|step| step.operator).collect();
            if node == 0 {
                self.attempt.intended.clone_from(&self.attempt.stalled);
            }
        }
        self.nodes[node].estimate = plan.cost;
        self.needed.insert(node, [std::mem::take(&mut plan.held), for_the_win]);
        let mut walk = simulator.walk(&state, None);
        let frontier = self.follow(node, &plan, &mut walk);
        // What can be done anywhere may have to be done just before a passage, as when it lasts only a moment.
        for &waypoint in frontier.iter().filter(|&&waypoint| waypoint > 0) {
            for step in plan.steps.iter().filter(|step| step.room.is_none() && !step.is_travel) {
                let action = task.operators[step.operator].action;
                self.act(node, &walk, waypoint, action, &[], Reason::Planned(step.operator));
            }
        }
        for &waypoint in &frontier {
            for item in simulator.belongings(walk.at(waypoint)) {
                self.act(node, &walk, waypoint, Action::on(Verb::Drop, item), &[], Reason::Other);
            }
        }
        if !frontier.is_empty() {
            // Something that the relaxation overlooks is in the way. Most often it is the dark.
            for &item in &simulator.tables.travel_items {
                let held = relaxation.item(item);
                if relaxation.is_reached(held) {
                    self.follow(node, &relaxation.plan(task, &[held]), &mut walk);
                }
                if simulator.world.items[item].switch.is_some() {
                    self.act(node, &walk, 0, Action::on(Verb::Light, item), &[], Reason::Light);
                }
            }
        }
        let SearchNode { distance, novelty, .. } = self.nodes[node];
        self.queue(Job::Widen(node), plan.cost, distance + 2 * GREED, novelty);
        Ok(())
    }

    /// Makes a successor for each step of the plan that can be taken now. Gives the waypoints at which the
    /// plan's route is blocked.
    fn follow(&mut self, node: usize, plan: &RelaxedPlan, walk: &mut RealWalk) -> Vec<usize> {
        let (tables, mut frontier) = (self.simulator.tables, Vec::new());
        for step in &plan.steps {
            let Some(waypoint) = step.room.map_or(Some(0), |room| walk.reach(room)) else { continue };
            let mut destinations = tables.task.destinations(step.operator);
            let is_through = step.is_travel && destinations.any(|(room, _)| walk.reach(room).is_some());
            if step.is_travel && !is_through && !frontier.contains(&waypoint) {
                frontier.push(waypoint);
            }
            let (action, burdens) =
                (tables.task.operators[step.operator].action, &tables.burdens[step.operator]);
            if !is_through || !burdens.is_empty() {
                self.act(node, walk, waypoint, action, burdens, Reason::Planned(step.operator));
            }
        }
        frontier
    }

    fn widen(&mut self, node: usize) {
        let simulator = self.simulator;
        let mut walk = simulator.walk(&self.nodes[node].state, None);
        for waypoint in walk.everywhere() {
            let scene = Scene::new(simulator.world, walk.at(waypoint));
            simulator.tables.successors.each(scene, |action| {
                // What can be done with the player's own things need not be tried again in every room.
                let is_local = || action.deed().items().any(|item| !scene.is_carried(item));
                let is_only_here = || {
                    action.deed().verb != Verb::Drop
                        && simulator.tables.successors.only_in(scene.here()).contains(&action)
                };
                if waypoint == 0 || is_local() || is_only_here() {
                    self.act(node, &walk, waypoint, action, &[], Reason::Other);
                }
            });
        }
    }

    /// Walks to the waypoint, puts down the burdens and anything else that it must, and acts.
    fn act(
        &mut self,
        node: usize,
        walk: &RealWalk,
        waypoint: usize,
        action: Action,
        burdens: &[ItemId],
        reason: Reason,
    ) {
        let (simulator, mut state) = (self.simulator, walk.at(waypoint).clone());
        let Some(mut moves) = simulator.put_down(&mut state, burdens) else { return };
        let worth = |item: &ItemId| {
            let [now, later] = &self.needed[&node];
            (now.contains(item), simulator.tables.travel_items.contains(item), later.contains(item))
        };
        let Some((next, ending)) = simulator.play_freeing_a_hand(&state, action, worth, &mut moves) else {
            return;
        };
        let is_aside = reason == Reason::Other && waypoint > 0 && ending.is_none();
        if is_aside
            && simulator.tables.passages.is_plain(&state, &next)
            && !self.starts_something(&state, &next)
        {
            return;
        }
        let is_met = ending.is_some() || (self.goal.is_met)(&state, action, &next);
        if !is_met && !self.seen.insert(simulator.tables.identity_of(&next)) {
            return;
        }
        let moves = [walk.moves_to(waypoint), moves].concat();
        if is_met {
            return self.finish(node, &moves, next, ending.is_some());
        }
        let (estimate, distance) =
            (self.nodes[node].estimate, self.nodes[node].distance + moves.len() as u32);
        let (job, novelty) = (Job::Evaluate(self.nodes.len()), self.novelty(node, &next));
        if reason != Reason::Other {
            self.preferred.push(Reverse((GREED * estimate + distance, job)));
        }
        self.queue(job, estimate, distance, novelty);
        self.nodes.push(SearchNode {
            state: next,
            parent: node,
            moves,
            distance,
            estimate,
            novelty,
            reason,
            is_evaluated: false,
        });
    }

    /// Whether a deed that changed no steady variable still changed something, such as a timer.
    fn starts_something(&self, before: &State, after: &State) -> bool {
        self.simulator.room(before) == self.simulator.room(after)
            && self.simulator.tables.identity_of(before) != self.simulator.tables.identity_of(after)
    }

    fn queue(&mut self, job: Job, estimate: u32, distance: u32, novelty: Novelty) {
        self.novel.push(Reverse((novelty, GREED * estimate + distance, job)));
        self.buckets.entry(estimate).or_default().push(job);
    }

    /// Whether it changes a variable to a value that has not been seen at about this estimate.
    fn novelty(&mut self, parent: usize, state: &State) -> Novelty {
        let (Simulator { world, tables, .. }, SearchNode { state: before, estimate, .. }) =
            (self.simulator, &self.nodes[parent]);
        let (mut novelty, room) = (Novelty::None, self.simulator.room(state));
        let changed = world.vars.all.iter().filter(|&&var| before.get(var) != state.get(var));
        for &var in changed.filter(|&&var| tables.identity.get(var) != var.start) {
            // At first, one room is as good as another to drop something in.
            let is_dropped = tables.task.item_placed_by(var.id).is_some()
                && (before.get(var), state.get(var)) == (Place::Held.code(), Place::Room(room).code());
            let value = if is_dropped { u32::MAX } else { state.get(var) };
            for (kind, room) in [(Novelty::Fact, None), (Novelty::FactInRoom, Some(room))] {
                if self.facts.insert((estimate / BAND, var.id, value, room)) {
                    novelty = novelty.min(kind);
                }
            }
        }
        novelty
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Novelty {
    Fact,
    FactInRoom,
    None,
}

/// Why a successor is made. All but `Other` are preferred.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    /// A relaxed plan uses this operator.
    Planned(OperatorId),
    /// The way is blocked, perhaps by the dark.
    Light,
    Other,
}
