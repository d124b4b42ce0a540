//! Relaxed reachability: what could ever happen if nothing, once true, stopped being true.
//!
//! It errs only towards "could", so what it rules out for a whole task is proved. Its costs are those of h_add.

use rustc_hash::FxHashMap;

use super::bucket_queue::BucketQueue;
use super::graph::{ALWAYS, Fact, Graph, Label, NodeId, Roots};
use super::values::Values;
use super::zones::Zones;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{State, Store};
use crate::prove::task::{Atom, Formula, Kind, Possibilities, Task};
use crate::world::{ItemId, OperatorId, Place, RoomId, RuleId, Table, VarId, World};

const ANY_ORDER: bool = false;
const CHEAPEST_FIRST: bool = true;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    Won,
    Fixpoint,
}

/// The cost of what is never reached, and of an operator that may not be used.
pub const UNREACHED: u32 = u32::MAX;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub enum Start<'a> {
    State(&'a State),
    /// Any state that these values make up.
    Values(&'a Values),
}

impl Start<'_> {
    #[inline]
    fn any(self, world: &World, var: VarId, mut test: impl FnMut(u32) -> bool) -> bool {
        match self {
            Start::State(state) => test(state.get(world.vars.all[var])),
            Start::Values(values) => values.get(var).iter().any(|&value| test(value)),
        }
    }

    fn each(self, world: &World, var: VarId, mut visit: impl FnMut(u32)) {
        self.any(world, var, |value| {
            visit(value);
            false
        });
    }
}

#[derive(Clone, Copy)]
pub(super) struct NodeState {
    /// How many more children it needs.
    missing: u32,
    /// The sum so far. It is final once `trigger` is set.
    sum: u32,
    /// The child that completed it, or the node itself if it was true from the start.
    pub trigger: NodeId,
    /// When it was settled.
    pub rank: u32,
}

#[derive(Default)]
pub struct Relaxation {
    pub(super) graph: Graph,
    pub(super) progress: Vec<NodeState>,
    /// The progress of each node before anything is reached.
    blank: Vec<NodeState>,
    /// Lists, by room, of the `Here` facts that come true with it: the first entry, and each entry's fact and
    /// successor.
    first_watcher: Table<RoomId, u32>,
    watchers: Vec<(NodeId, u32)>,
    now: Vec<NodeId>,
    later: BucketQueue,
    /// Scratch space for extracting plans.
    pub(super) marks: Vec<u32>,
    pub(super) mark: u32,
    /// For the start with some writes made to it, whether that leaves no relaxed win.
    pub(super) fatal_writes: FxHashMap<State, bool>,
}

impl Relaxation {
    pub fn new(
        world: &World,
        task: &Task,
        zones: Zones,
        roots: Roots,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let graph = Graph::new(world, task, zones, roots, budget)?;
        let blank = |(&missing, &sum)| NodeState { missing, sum, trigger: NONE, rank: NONE };
        let blank: Vec<NodeState> = graph.needs.iter().zip(&graph.costs).map(blank).collect();
        Ok(Relaxation {
            graph,
            progress: blank.clone(),
            marks: vec![0; blank.len()],
            blank,
            ..Relaxation::default()
        })
    }

    pub fn bytes(&self) -> usize {
        self.graph.bytes()
    }

    /// Makes the operator dearer than usual, or with `None` forbids it.
    pub fn surcharge(&mut self, operator: OperatorId, extra: Option<u32>) {
        for &node in &self.graph.operators[operator] {
            let (blank, node) = (&mut self.blank[node as usize], node as usize);
            blank.missing = if extra.is_some() { self.graph.needs[node] } else { NONE };
            blank.sum = self.graph.costs[node] + extra.unwrap_or(0);
        }
    }

    /// Works out everything that can be reached, and tells whether a win can.
    pub fn explore(&mut self, world: &World, start: Start, budget: &mut Budget) -> Result<bool, Exhausted> {
        self.seed(world, start);
        self.spread::<ANY_ORDER>(Until::Fixpoint, budget)
    }

    /// The same, with the cheapest way to each thing.
    pub fn estimate(&mut self, world: &World, state: &State, budget: &mut Budget) -> Result<bool, Exhausted> {
        self.seed(world, Start::State(state));
        self.spread::<CHEAPEST_FIRST>(Until::Fixpoint, budget)
    }

    /// Stops as soon as it reaches a win, so nothing else can be asked afterwards.
    pub fn allows_a_win(
        &mut self,
        world: &World,
        state: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        self.seed(world, Start::State(state));
        self.spread::<ANY_ORDER>(Until::Won, budget)
    }

    /// Explores again from all that the last exploration reached, as it is just after `operator` has been used.
    pub(super) fn explore_after(
        &mut self,
        world: &World,
        task: &Task,
        reached: &[NodeState],
        operator: OperatorId,
        start: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let is_swapped = |var| {
            self.graph
                .facts
                .iter()
                .any(|&(fact, _)| matches!(fact, Fact::Swapped(a, b) if a == var || b == var))
        };
        let (mut values, mut overwritten) = (Values::of(world, start), Vec::new());
        for (var, value) in task.operators[operator].certain_writes().filter(|&(var, _)| !is_swapped(var)) {
            values.fix(world.vars.all[var], value);
            overwritten.push(var);
        }
        self.seed(world, Start::Values(&values));
        let survives = |&(fact, _): &(Fact, NodeId)| match fact {
            Fact::At(_) => !overwritten.contains(&world.player.id),
            Fact::Literal(Atom::Is(var, _) | Atom::AtLeast(var, _), _)
            | Fact::Here(var, _)
            | Fact::Held(var, _) => !overwritten.contains(&var),
            Fact::Literal(Atom::Here(_) | Atom::InArea(_), _) | Fact::Swapped(..) => true,
        };
        // Its other writes are tested against the state before it, which the overwritten facts were part of.
        let is_written = |&(fact, _): &(Fact, NodeId)| {
            let var = fact.var().unwrap_or(world.player.id);
            !overwritten.contains(&var)
                && task.operators[operator].writes.iter().any(|write| write.var == var && !write.is_routine)
        };
        let was_reached = |&(_, node): &(Fact, NodeId)| reached[node as usize].rank != NONE;
        let facts =
            self.graph.facts.iter().filter(|fact| was_reached(fact) && survives(fact) || is_written(fact));
        for node in facts.map(|&(_, node)| node).collect::<Vec<_>>() {
            self.assert(node);
        }
        self.spread::<ANY_ORDER>(Until::Won, budget)
    }

    #[inline]
    fn assert(&mut self, node: NodeId) {
        let progress = &mut self.progress[node as usize];
        if progress.trigger == NONE {
            (progress.missing, progress.trigger) = (0, node);
            self.now.push(node);
        }
    }

    fn seed(&mut self, world: &World, start: Start) {
        self.progress.copy_from_slice(&self.blank);
        self.first_watcher = Table::filled(NONE, world.rooms().len());
        self.watchers.clear();
        self.assert(ALWAYS);
        start.each(world, world.player.id, |room| self.assert(self.graph.at(RoomId(room))));
        for position in world.rooms().len()..self.graph.facts.len() {
            let (fact, node) = self.graph.facts[position];
            let zones = &self.graph.zones;
            let is_true = match fact {
                Fact::Literal(Atom::Is(var, wanted), holds) => {
                    start.any(world, var, |value| (value == wanted) == holds)
                }
                Fact::Literal(Atom::AtLeast(var, least), holds) => {
                    start.any(world, var, |value| (value >= least) == holds)
                }
                Fact::Held(var, zone) => {
                    start.any(world, var, |code| code == Place::Held.code())
                        && start.any(world, world.player.id, |room| {
                            zones.range(zones.of_room[RoomId(room)]) == zones.range(zone)
                        })
                }
                Fact::Here(var, zone) => {
                    start.each(world, var, |code| {
                        if let Place::Room(room) = Place::from_code(code)
                            && zones.of_room[room] == zone
                        {
                            self.watchers.push((node, self.first_watcher[room]));
                            self.first_watcher[room] = self.watchers.len() as u32 - 1;
                        }
                    });
                    false
                }
                Fact::At(_) | Fact::Literal(Atom::Here(_) | Atom::InArea(_), _) | Fact::Swapped(..) => false,
            };
            if is_true {
                self.assert(node);
            }
        }
    }

    /// With `BY_COST` it settles nodes in order of cost, so that each is completed by its cheapest children.
    fn spread<const BY_COST: bool>(&mut self, until: Until, budget: &mut Budget) -> Result<bool, Exhausted> {
        let Relaxation { graph, progress, first_watcher, watchers, now, later, .. } = self;
        let (mut rank, mut work) = (0, graph.facts.len() * 2 + progress.len() / 4);
        while let Some(node) = now.pop().or_else(|| later.pop()) {
            let cost = progress[node as usize].sum;
            progress[node as usize].rank = rank;
            rank += 1;
            if until == Until::Won && node == graph.win {
                now.clear();
                break;
            }
            let (parents, room) = (graph.parents.of(node), node.wrapping_sub(graph.at(RoomId(0))));
            work += if BY_COST { 6 } else { 3 } + parents.len();
            let mut watcher = first_watcher.get(room as usize).copied().unwrap_or(NONE);
            let mut parents = parents.iter().copied();
            while let Some(parent) = parents.next().or_else(|| {
                let &(fact, next) = watchers.get(watcher as usize)?;
                watcher = next;
                Some(fact)
            }) {
                let entry = &mut progress[parent as usize];
                if entry.missing > 0 {
                    entry.missing -= 1;
                    entry.sum = (entry.sum + cost).min(1 << 30);
                    if entry.missing == 0 {
                        entry.trigger = node;
                        if BY_COST && entry.sum > cost {
                            later.push(entry.sum, parent)
                        } else {
                            now.push(parent)
                        }
                    }
                }
            }
        }
        budget.spend(1 + work / 256)?;
        Ok(self.is_reached(self.graph.win))
    }

    /// It means something only after [`Relaxation::estimate`].
    pub fn cost(&self, node: NodeId) -> u32 {
        if self.is_reached(node) { self.progress[node as usize].sum } else { UNREACHED }
    }

    pub fn is_reached(&self, node: NodeId) -> bool {
        self.progress[node as usize].rank != NONE
    }

    pub fn win(&self) -> NodeId {
        self.graph.win
    }

    /// That the item is within reach.
    pub fn item(&self, item: ItemId) -> NodeId {
        self.graph.reached[item]
    }

    pub fn can_stand_in(&self, room: RoomId) -> bool {
        self.is_reached(self.graph.at(room))
    }

    /// If only in passing, or on the move that ends the game.
    pub fn can_enter(&self, room: RoomId) -> bool {
        self.is_reached(self.graph.entered[room])
    }

    pub fn can_fire(&self, rule: RuleId) -> bool {
        self.is_reached(self.graph.fired[rule])
    }

    /// Whether an atom may come to hold, or to fail. It may, if the graph has not been built to tell.
    pub fn may_be(&self, task: &Task, atom: Atom, holds: bool) -> bool {
        let graph = &self.graph;
        let fact = |fact| graph.fact_nodes.get(&fact).is_none_or(|&node| self.is_reached(node));
        let mut zones = graph.zones.zones.entries();
        match atom {
            Atom::InArea(area) => {
                zones.any(|(zone, &(own, _))| (own == area) == holds && self.is_reached(graph.in_zone[zone]))
            }
            Atom::Here(var) => !holds || zones.any(|(zone, _)| fact(Fact::Here(var, zone))),
            Atom::Is(var, room) if task.kind(var) == Kind::Player => {
                !holds || self.can_stand_in(RoomId(room))
            }
            Atom::Is(var, _) if holds && task.held_item(atom).is_some() => {
                zones.any(|(zone, _)| fact(Fact::Held(var, graph.zones.first_in_range(zone))))
            }
            Atom::Is(..) | Atom::AtLeast(..) => fact(Fact::Literal(atom, holds)),
        }
    }

    pub fn possibilities<'a>(&'a self, task: &'a Task) -> Possibilities<'a, impl Fn(Formula, Atom) -> bool> {
        Possibilities::new(task.formulas(), |literal, atom| self.may_be(task, atom, !literal.is_negated()))
    }

    pub(super) fn fact(&self, node: NodeId) -> Option<Fact> {
        let Label::Fact(position) = self.graph.labels[node as usize] else { return None };
        Some(self.graph.facts[position as usize].0)
    }
}
