//! What a search for some goals has reached: for each value of each variable, the nearest state that has it.

use rustc_hash::FxHashMap;

use super::guide::Guide;
use crate::base::dice::Dice;
use crate::engine::{Action, State, Store};
use crate::prove::analysis::NodeId;
use crate::prove::task::{Atom, Kind};
use crate::world::{Place, Var, VarId, World};

/// A rollout starts from the best of this many states.
const SAMPLE: usize = 4;
/// The chance that it starts from an ancestor of that state, in case a mistake was made on the way.
const BACKTRACKING: f64 = 0.3;
/// A counter's values above this share a cell with the others of their binary order of magnitude.
const MOST_COUNTED: u32 = 8;

struct Node {
    state: State,
    parent: usize,
    moves: Vec<Action>,
    /// How far it seems from the goals, and its moves from the root.
    rank: (usize, usize),
    times_chosen: usize,
}

/// Nodes are named by number, and the root is 0.
pub struct Archive {
    pub goals: Vec<NodeId>,
    nodes: Vec<Node>,
    /// The position in `elites` of each cell.
    cells: FxHashMap<(VarId, u32), usize>,
    elites: Vec<usize>,
    /// The least estimate so far, and its node.
    pub nearest: (usize, usize),
    /// The rounds that have been played since that fell.
    pub idle_rounds: usize,
}

impl Archive {
    pub fn new(state: State, goals: Vec<NodeId>) -> Archive {
        let nodes = vec![Node { state, parent: 0, moves: Vec::new(), rank: (0, 0), times_chosen: 0 }];
        let (cells, elites) = Default::default();
        Archive { goals, nodes, cells, elites, nearest: (usize::MAX, 0), idle_rounds: 0 }
    }

    pub fn add(&mut self, parent: usize, moves: Vec<Action>, state: State) -> usize {
        let rank = (0, self.nodes[parent].rank.1 + moves.len());
        self.nodes.push(Node { state, parent, moves, rank, times_chosen: 0 });
        self.nodes.len() - 1
    }

    pub fn state(&self, node: usize) -> &State {
        &self.nodes[node].state
    }

    fn ancestry(&self, node: usize) -> Vec<usize> {
        std::iter::successors(Some(node), |&node| (node > 0).then(|| self.nodes[node].parent)).collect()
    }

    pub fn moves_to(&self, node: usize) -> Vec<Action> {
        self.ancestry(node).into_iter().rev().flat_map(|node| &self.nodes[node].moves).copied().collect()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * (size_of_val(self.state(0).words()) + 256)
    }

    /// Tells whether the node fills a new cell, or is nearer to the goals than the state that a cell had.
    pub fn file(&mut self, world: &World, guide: &Guide, node: usize, estimate: usize) -> bool {
        self.nodes[node].rank.0 = estimate;
        let (new, cells, mut is_nearer) = (&self.nodes[node], self.elites.len(), false);
        let kept = world.vars.all.iter().filter(|&&var| guide.tables.identity.get(var) != var.start);
        for &var in kept.chain(&guide.tables.clocks) {
            let cell = *self.cells.entry((var.id, class(guide, var, &new.state))).or_insert_with(|| {
                self.elites.push(node);
                self.elites.len() - 1
            });
            let old = self.nodes[self.elites[cell]].rank;
            is_nearer |= estimate < old.0;
            if new.rank <= old {
                self.elites[cell] = node;
            }
        }
        if estimate < self.nearest.0 {
            (self.nearest, self.idle_rounds) = ((estimate, node), 0);
        }
        is_nearer || self.elites.len() > cells
    }

    /// A node to go on from, if any has been filed. It prefers those that are near and have seldom been chosen.
    pub fn choose(&mut self, dice: &mut Dice) -> Option<usize> {
        let mut elites = self.elites.clone();
        elites.sort_unstable();
        elites.dedup();
        let sample = (0..SAMPLE).filter_map(|_| dice.pick(&elites));
        let node = sample.min_by_key(|&node| self.nodes[node].rank.0 + self.nodes[node].times_chosen)?;
        self.nodes[node].times_chosen += 1;
        // Each order of magnitude of steps back is as likely as another.
        let ancestry = self.ancestry(node);
        let least = 1 << dice.below(ancestry.len().ilog2() as usize + 1);
        let back = if dice.chance(BACKTRACKING) { least + dice.below(least) } else { 0 };
        Some(ancestry.get(back).copied().unwrap_or(0))
    }
}

/// The value of the variable, or one that stands for all that are much the same.
fn class(guide: &Guide, var: Var, state: &State) -> u32 {
    let value = state.get(var);
    let is_dropped = value != var.start && matches!(Place::from_code(value), Place::Room(_));
    match guide.tables.task.kind(var.id) {
        Kind::Place(_) if is_dropped && !guide.relaxation.asks_for(Atom::Is(var.id, value)) => u32::MAX,
        Kind::Counter { .. } if value > MOST_COUNTED => MOST_COUNTED + value.ilog2(),
        _ => value,
    }
}
