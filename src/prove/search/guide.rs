//! All that the searches for plans know about a world. Nothing here is trusted: it only says what to try.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::passages::Passages;
use super::successors::Successors;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State, Store};
use crate::prove::analysis::{
    ForbiddenItems, Relaxation, Relevance, Roots, Start, Zones, spell_out_counter_values,
};
use crate::prove::task::{Atom, Formula, Node, Scope, Task};
use crate::world::{ItemId, OperatorId, Place, Table, Var, World};

pub struct Guide {
    pub tables: Arc<PlannerTables>,
    pub relaxation: Relaxation,
}

/// The part of a guide that does not change as it is used.
pub struct PlannerTables {
    pub task: Task,
    pub successors: Successors,
    pub passages: Passages,
    /// What must be put down before each operator can be used.
    pub forbidden: Table<OperatorId, Vec<ItemId>>,
    /// The portable items that each command may need at hand, in order.
    tools: FxHashMap<Action, Vec<ItemId>>,
    /// The items that some passage needs at hand, lamps among them.
    pub travel_items: Vec<ItemId>,
    /// The bits that tell states apart for a search: those that matter, but for clocks.
    pub identity: State,
    pub clocks: Vec<Var>,
}

impl Guide {
    pub fn new(world: &World, budget: &mut Budget) -> Result<Guide, Exhausted> {
        let mut task = Task::new(world, Scope::Guiding, budget)?;
        spell_out_counter_values(&mut task, budget)?;
        let mut finder = ForbiddenItems::default();
        let zones = Zones::by_light_and_load(world, &task, &mut finder);
        let mut relaxation = budget.with_reserved_memory(task.bytes, |budget| {
            Relaxation::new(world, &task, zones, Roots::Win, budget)
        })?;
        relaxation.explore(world, Start::State(&State::start(world)), budget)?;
        let relevance = Relevance::of(world, &task, &relaxation, &[], budget)?;
        let (mut tools, mut travel_items) = (FxHashMap::<Action, Vec<ItemId>>::default(), Vec::new());
        for (id, operator) in task.operators.entries().skip(1) {
            let (mut items, mut seen) =
                (Vec::from_iter(operator.action.phrase().items()), FxHashSet::default());
            let writes = operator.writes.iter().filter(|write| !write.is_routine).map(|write| write.when);
            let is_travel = task.destinations(id).next().is_some();
            let outcomes = writes
                .chain([operator.won])
                .filter(|_| !matches!(operator.action, Action::Go(_)) && operator.keeps_time);
            let mut pending: Vec<Formula> = outcomes.chain([operator.guard]).collect();
            if is_travel {
                pending.push(!operator.lost);
            }
            while let Some(formula) = pending.pop() {
                match task.formulas().get(formula) {
                    _ if !seen.insert(formula) => {}
                    &Node::Atom(atom) if !formula.is_negated() => items
                        .extend(item_at_hand(&task, atom).filter(|&item| !world.items[item].is_receptacle())),
                    Node::All(parts) => pending.extend(parts.iter().map(|part| part.signed_like(formula))),
                    Node::Atom(_) | Node::Count(..) | Node::Unknown(..) => {}
                }
            }
            budget.spend(seen.len() / 32)?;
            items.retain(|&item| task.can_be_at(item, Place::Held));
            if is_travel {
                travel_items.extend(&items);
            }
            let is_named = |item| operator.action.phrase().items().any(|named| named == item);
            items.retain(|&item| world.items[item].shines.is_none() || is_named(item));
            if !matches!(operator.action, Action::Go(_)) {
                tools.entry(operator.action).or_default().extend(items);
            }
        }
        travel_items.extend(&world.other_lamps);
        for items in tools.values_mut().chain([&mut travel_items]) {
            items.sort_unstable();
            items.dedup();
        }
        let clocks: Vec<Var> =
            world.counters.iter().filter(|one| one.is_clock).map(|clock| clock.var).collect();
        let tables = PlannerTables {
            successors: Successors::new(world, &task, |operator| relevance.operators[operator]),
            passages: Passages::new(world, &task, &mut finder),
            forbidden: task.operators.ids().map(|id| finder.of(&task, id, Formula::TRUE)).collect(),
            identity: State::mask(
                world,
                world.vars.all.iter().copied().filter(|&var| relevance.keeps(var) && !clocks.contains(&var)),
            ),
            clocks,
            task,
            tools,
            travel_items,
        };
        Ok(Guide { tables: Arc::new(tables), relaxation })
    }

    pub fn bytes(&self) -> usize {
        self.tables.task.bytes + self.relaxation.bytes() + self.tables.successors.bytes() * 3
    }

    /// Whether every relaxed win seems to rely on a move that ruins the game.
    pub fn seems_lost(
        &mut self,
        world: &World,
        state: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        self.relaxation.rules_out_a_win(world, &self.tables.task, &self.tables.as_seen(world, state), budget)
    }

    /// Quicker than [`Guide::explore`], but the relaxation can be asked nothing afterwards.
    pub fn sees_a_win(
        &mut self,
        world: &World,
        state: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        self.relaxation.allows_a_win(world, &self.tables.as_seen(world, state), budget)
    }

    /// Whether the relaxation sees a win.
    pub fn explore(&mut self, world: &World, state: &State, budget: &mut Budget) -> Result<bool, Exhausted> {
        self.relaxation.estimate(world, &self.tables.as_seen(world, state), budget)
    }
}

impl PlannerTables {
    /// Something in a holder that the task leaves out counts as being where that is.
    fn as_seen(&self, world: &World, state: &State) -> State {
        let (scene, mut seen) = (Scene::new(world, state), state.clone());
        for item in world.items.ids() {
            let is_known =
                |place: &Place| !matches!(place, Place::Item(_)) || self.task.can_be_at(item, *place);
            if !is_known(&scene.place(item)) {
                let place = scene.outwards(item).map(|outer| scene.place(outer)).find(is_known);
                seen.put(world, item, place.unwrap_or(Place::OffStage));
            }
        }
        seen
    }

    pub fn tools(&self, action: Action) -> &[ItemId] {
        self.tools.get(&action).map_or(&[], Vec::as_slice)
    }

    /// Whether they have one identity.
    pub fn are_alike(&self, one: &State, other: &State) -> bool {
        let mut words = one.words().iter().zip(other.words()).zip(self.identity.words());
        words.all(|((one, other), mask)| (one ^ other) & mask == 0)
    }

    /// With the order of magnitude of each clock, so that winding one up is not taken for doing nothing.
    pub fn identity_of(&self, state: &State) -> Box<[u64]> {
        let clocks = self.clocks.iter().map(|&clock| state.get(clock).leading_zeros().into());
        let words = state.words().iter().zip(self.identity.words()).map(|(word, mask)| word & mask);
        words.chain(clocks).collect()
    }
}

/// The item that the atom says is held or in the player's room.
fn item_at_hand(task: &Task, atom: Atom) -> Option<ItemId> {
    if let Atom::Here(var) = atom { task.item_placed_by(var) } else { task.held_item(atom) }
}
