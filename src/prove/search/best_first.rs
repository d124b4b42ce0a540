//! Greedy best-first search over macros: walk somewhere, then act. It proves nothing when it fails.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::guide::Guide;
use super::walking::{Simulator, Walk};
use crate::base::budget::{Budget, Exhausted};
use crate::base::dice::Dice;
use crate::engine::{Action, Ending, Refusal, Scene, State, Store};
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
    /// Accepts a move, given the states before and after it. A state in which all the nodes hold is accepted anyway, and so is a win.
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
    /// Those of the first relaxed plan.
    pub intended: Vec<OperatorId>,
    /// Those of the plan at the nearest point that was reached.
    pub stalled: Vec<OperatorId>,
}

struct Node {
    state: State,
    parent: usize,
    moves: Vec<Action>,
    /// The moves from the start.
    distance: u32,
    /// Its parent's estimate until it has been evaluated.
    estimate: u32,
    novelty: Novelty,
    by: Option<OperatorId>,
    is_evaluated: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Evaluate(usize),
    /// Make the successors that no relaxed plan suggests.
    Widen(usize),
}

struct Search<'a> {
    simulator: &'a Simulator<'a>,
    goal: &'a Goal<'a>,
    nodes: Vec<Node>,
    seen: FxHashSet<Box<[u64]>>,
    preferred: BinaryHeap<Reverse<(u32, Job)>>,
    /// Those that show something new come first.
    novel: BinaryHeap<Reverse<(Novelty, u32, Job)>>,
    buckets: BTreeMap<u32, Vec<Job>>,
    facts: FxHashSet<(u32, VarId, u32, Option<RoomId>)>,
    /// For each evaluated node, the items that its plans hold.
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
    let root = Node {
        state: start.clone(),
        parent: 0,
        moves: Vec::new(),
        distance: 0,
        estimate: 0,
        novelty: Novelty::Fact,
        by: None,
        is_evaluated: false,
    };
    let (novel, buckets, facts, needed, attempt) = Default::default();
    let (nodes, seen, preferred) = (
        vec![root],
        FxHashSet::from_iter([tables.identity_of(start)]),
        [Reverse((0, Job::Evaluate(0)))].into(),
    );
    let mut search = Search {
        simulator: &simulator,
        goal,
        nodes,
        seen,
        preferred,
        novel,
        buckets,
        facts,
        needed,
        best: u32::MAX,
        attempt,
    };
    let (mut idle, mut boost, mut turn, mut dive) = (0, 0, 0, None);
    while search.attempt.path.is_none() && search.attempt.ruinous.is_none() && idle < goal.patience {
        turn += usize::from(boost == 0 && dive.is_none());
        let job = match (dive.take(), turn % 4) {
            (Some((node, depth)), _) => Some((Job::Evaluate(node), depth)),
            _ if boost > 0 && !search.preferred.is_empty() => {
                search.preferred.pop().map(|entry| (entry.0.1, 0))
            }
            (_, 0 | 2) => search.preferred.pop().map(|entry| (entry.0.1, 0)),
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

impl Search<'_> {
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
            let (by, parent) = (self.nodes[node].by, self.nodes[node].parent);
            if let Some(by) = by.filter(|by| !self.goal.risks.contains(by)) {
                let mut imagined = self.nodes[parent].state.clone();
                let writes = || {
                    task.operators[by].certain_writes().filter(|&(var, _)| var != simulator.world.player.id)
                };
                writes().for_each(|(var, value)| task.impose(simulator.world, &mut imagined, var, value));
                if writes().any(|(var, value)| task.may_last(var, value))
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
        let mut walk = Walk::new(simulator, &state, None);
        let frontier = self.follow(node, &plan, &mut walk);
        // What can be done anywhere may have to be done just before a passage, as when it lasts only a moment.
        for &stop in frontier.iter().filter(|&&stop| stop > 0) {
            for step in plan.steps.iter().filter(|step| step.room.is_none() && !step.is_travel) {
                self.act(
                    node,
                    &walk,
                    stop,
                    task.operators[step.operator].action,
                    &[],
                    Kind::Preferred(Some(step.operator)),
                );
            }
        }
        for &stop in &frontier {
            for item in simulator.belongings(walk.state(stop)) {
                self.act(node, &walk, stop, Action::on(Verb::Drop, item), &[], Kind::Other);
            }
        }
        if !frontier.is_empty() {
            // Something that the relaxation overlooks is in the way. Most often it is the dark.
            for &pass in &simulator.tables.passes {
                let held = relaxation.item(pass);
                if relaxation.is_reached(held) {
                    self.follow(node, &relaxation.plan(task, &[held]), &mut walk);
                }
                if simulator.world.items[pass].switch.is_some() {
                    self.act(node, &walk, 0, Action::on(Verb::Light, pass), &[], Kind::Preferred(None));
                }
            }
        }
        self.queue(
            Job::Widen(node),
            plan.cost,
            self.nodes[node].distance + 2 * GREED,
            self.nodes[node].novelty,
        );
        Ok(())
    }

    /// Makes a successor for each step of the plan that can be taken now. Gives the stops at which its way is blocked.
    fn follow(&mut self, node: usize, plan: &RelaxedPlan, walk: &mut Walk) -> Vec<usize> {
        let (simulator, tables, mut frontier) = (self.simulator, self.simulator.tables, Vec::new());
        for step in &plan.steps {
            let Some(stop) = step.room.map_or(Some(0), |room| walk.reach(room)) else { continue };
            let mut destinations = tables.task.destinations(step.operator);
            let is_through = step.is_travel && destinations.any(|(room, _)| walk.reach(room).is_some());
            frontier.extend((step.is_travel && !is_through && !frontier.contains(&stop)).then_some(stop));
            if !is_through || !tables.burdens[step.operator].is_empty() {
                let action = tables.task.operators[step.operator].action;
                let burdens = tables.burdens[step.operator].iter().copied();
                let burdens: Vec<ItemId> = burdens
                    .filter(|&item| Scene::new(simulator.world, walk.state(stop)).is_held_or_worn(item))
                    .collect();
                self.act(node, walk, stop, action, &burdens, Kind::Preferred(Some(step.operator)));
            }
        }
        frontier
    }

    fn widen(&mut self, node: usize) {
        let (simulator, state) = (self.simulator, self.nodes[node].state.clone());
        let mut walk = Walk::new(simulator, &state, None);
        for stop in walk.everywhere() {
            let (scene, mut actions) = (Scene::new(simulator.world, walk.state(stop)), Vec::new());
            simulator.tables.successors.each(scene, |action| {
                // What can be done with the player's own things need not be tried again in every room.
                let is_local = || action.deed().items().any(|item| !scene.is_carried(item));
                let is_sited = || {
                    action.deed().verb != Verb::Drop
                        && simulator.tables.successors.only_in(scene.here()).contains(&action)
                };
                actions.extend((stop == 0 || is_local() || is_sited()).then_some(action));
            });
            for action in actions {
                self.act(node, &walk, stop, action, &[], Kind::Other);
            }
        }
    }

    /// Walks to the stop, puts down the burdens and anything else that it must, and acts.
    fn act(&mut self, node: usize, walk: &Walk, stop: usize, action: Action, burdens: &[ItemId], kind: Kind) {
        let (simulator, mut state) = (self.simulator, walk.state(stop).clone());
        let mut moves: Vec<Action> = burdens.iter().map(|&item| Action::on(Verb::Drop, item)).collect();
        if !moves.iter().all(|&drop| matches!(simulator.play(&mut state, drop), Ok(None))) {
            return;
        }
        let mut next = state.clone();
        let mut played = simulator.play(&mut next, action);
        if matches!(played, Err(Refusal::HandsFull)) {
            let [now, later] = &self.needed[&node];
            let worth = |item: &ItemId| {
                (now.contains(item), simulator.tables.passes.contains(item), later.contains(item))
            };
            let Some((drops, freed)) = simulator.free_a_hand(&state, action, worth) else { return };
            (next, played) = (freed, Ok(None));
            moves.extend(drops);
        }
        let Ok(ending @ (None | Some(Ending::Won))) = played else { return };
        let is_aside = kind == Kind::Other && stop > 0;
        if is_aside
            && ending.is_none()
            && simulator.tables.passages.is_plain(&state, &next)
            && !self.starts_something(&state, &next)
        {
            return;
        }
        let is_met = ending.is_some() || (self.goal.is_met)(&state, action, &next);
        if !is_met && !self.seen.insert(simulator.tables.identity_of(&next)) {
            return;
        }
        let moves = [walk.moves_to(stop), moves, vec![action]].concat();
        if is_met {
            return self.finish(node, &moves, next, ending.is_some());
        }
        let (estimate, distance) =
            (self.nodes[node].estimate, self.nodes[node].distance + moves.len() as u32);
        let (job, novelty) = (Job::Evaluate(self.nodes.len()), self.novelty(node, &next));
        if let Kind::Preferred(_) = kind {
            self.preferred.push(Reverse((GREED * estimate + distance, job)));
        }
        self.queue(job, estimate, distance, novelty);
        let by = if let Kind::Preferred(by) = kind { by } else { None };
        self.nodes.push(Node {
            state: next,
            parent: node,
            moves,
            distance,
            estimate,
            novelty,
            by,
            is_evaluated: false,
        });
    }

    /// Whether a deed that changed nothing irreversible still changed something.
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
        let (Simulator { world, tables, .. }, Node { state: before, estimate, .. }) =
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Preferred(Option<OperatorId>),
    Other,
}
