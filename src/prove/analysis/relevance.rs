//! Which variables can still make a difference to winning or losing, and which commands can change them.
//!
//! Two states that agree on these play alike, so a search may ignore the rest.

use rustc_hash::FxHashSet;

use super::dead_states::Analysis;
use super::periodic::PeriodicVars;
use super::relaxation::Relaxation;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{State, Store};
use crate::prove::task::WAIT;
use crate::prove::task::{Atom, Formula, Node, Operator, Possibilities, Task, Value};
use crate::world::{ItemId, OperatorId, Place, RoomId, Table, Var, VarId, Verb, World};

#[derive(Clone, Debug)]
pub struct Relevance {
    vars: Table<VarId, bool>,
    /// Those of the commands that are worth trying.
    pub operators: Table<OperatorId, bool>,
    pub hands_can_fill: bool,
    /// Items that can do nothing but fill a hand, and can always be put down.
    pub junk: Vec<ItemId>,
    rooms: Table<RoomId, bool>,
    /// The values that some formula asks about.
    named: FxHashSet<(VarId, u32)>,
    is_place: Table<VarId, bool>,
    /// The place variables, but for those whose value is copied whole.
    can_be_lost: Table<VarId, bool>,
    /// Every decision that was made on the way. Equal ones leave equal games.
    pub decisions: Vec<u32>,
}

impl Relevance {
    /// No reduction: every variable is kept.
    pub fn everything(world: &World, task: &Task) -> Relevance {
        let operators = task.operators.ids().map(|operator| operator != Task::IDLE).collect();
        Relevance { operators, is_place: places(world, task), ..Relevance::with_no_task(world) }
    }

    /// The same, for a world that has no items and has not been analysed.
    pub fn with_no_task(world: &World) -> Relevance {
        Relevance {
            vars: Table::filled(true, world.vars.all.len()),
            operators: Table::default(),
            hands_can_fill: world.carry_limit.is_some(),
            junk: Vec::new(),
            rooms: Table::filled(true, world.rooms().len()),
            named: FxHashSet::default(),
            is_place: Table::filled(false, world.vars.all.len()),
            can_be_lost: Table::filled(false, world.vars.all.len()),
            decisions: Vec::new(),
        }
    }

    /// For every state, whether or not a player can get to it.
    pub fn anywhere(world: &World, task: &Task) -> Relevance {
        let mut possible = Possibilities::new(task.formulas(), |_, _| true);
        Marker::mark(world, task, &mut possible, Table::filled(true, world.rooms().len()), &[])
    }

    /// For the states that the relaxation last explored from, and all that follow them. That the `spared` items fill
    /// the hands is no reason to keep them.
    pub fn of(
        world: &World,
        task: &Task,
        relaxation: &Relaxation,
        spared: &[ItemId],
        budget: &mut Budget,
    ) -> Result<Relevance, Exhausted> {
        let rooms = world.rooms().ids().map(|room| relaxation.can_stand_in(room)).collect();
        let mut found = Marker::mark(world, task, &mut relaxation.possibilities(task), rooms, spared);
        if let Some(limit) = world.carry_limit {
            found.count_hands(world, task, relaxation, limit as usize);
        }
        budget.spend(1 + (task.operators.len() + task.formulas().len() / 4 + found.decisions.len()) / 48)?;
        Ok(found)
    }

    /// Decides whether the hands can be too full to take something. An item that can never leave them still takes one,
    /// so it is kept although no formula reads it.
    fn count_hands(&mut self, world: &World, task: &Task, relaxation: &Relaxation, limit: usize) {
        let (mut may_be_held, mut always_held) = (0, 0);
        for item in world.items.ids().filter(|&item| task.can_be_at(item, Place::Held)) {
            let place = world.items[item].place.id;
            let [may_hold, may_fail] = [true, false]
                .map(|holds| relaxation.may_be(task, Atom::Is(place, Place::Held.code()), holds));
            if may_hold && !may_fail {
                self.vars[place] = true;
                self.decisions.push(place.0);
                always_held += 1;
            }
            may_be_held += usize::from(may_hold && self.vars[place]);
        }
        self.hands_can_fill = may_be_held > limit || always_held >= limit;
    }

    #[inline]
    pub fn keeps(&self, var: Var) -> bool {
        self.vars[var.id]
    }

    /// Whether it is the place of an item that matters.
    #[inline]
    pub fn keeps_place(&self, var: Var) -> bool {
        self.keeps(var) && self.is_place[var.id]
    }

    pub fn keeps_id(&self, var: VarId) -> bool {
        self.vars[var]
    }

    pub fn matters(&self, world: &World, item: ItemId) -> bool {
        self.keeps(world.items[item].place)
    }

    /// Whether the place is *lost*: the player can never be there, and no formula names it. All such places play alike.
    pub fn is_lost(&self, var: Var, code: u32) -> bool {
        self.can_be_lost[var.id]
            && !self.named.contains(&(var.id, code))
            && !matches!(Place::from_code(code), Place::Room(room) if self.rooms[room])
    }

    /// A state whose set bits are those that matter.
    pub fn mask(&self, world: &World) -> State {
        State::mask(world, world.vars.all.iter().copied().filter(|&var| self.keeps(var)))
    }

    /// The values that matter, with all lost places as one.
    pub fn values<'a>(&'a self, world: &'a World, state: &'a State) -> impl Iterator<Item = u32> {
        let kept = world.vars.all.iter().filter(|&&var| self.keeps(var));
        kept.map(|&var| if self.is_lost(var, state.get(var)) { u32::MAX } else { state.get(var) })
    }
}

impl Analysis {
    /// For the states that were last explored from, and all that follow them.
    pub fn relevance(&self, world: &World, budget: &mut Budget) -> Result<Relevance, Exhausted> {
        Relevance::of(world, &self.task, &self.relaxation, &[], budget)
    }

    /// The same, but it tells only which states can be won, and not in how many moves. The periodic variables are left
    /// out, and so is junk.
    pub fn relevance_for_components(
        &self,
        world: &World,
        periodic: &PeriodicVars,
        budget: &mut Budget,
    ) -> Result<Relevance, Exhausted> {
        let (Analysis { task, relaxation }, mut found) = (self, self.relevance(world, budget)?);
        let idle = &task.operators[Task::IDLE];
        let is_timeless = idle.lost == Formula::FALSE
            && idle.writes.iter().all(|write| !found.vars[write.var] || periodic.slot(write.var).is_some());
        if found.hands_can_fill && is_timeless {
            let droppable = droppable(world, task, relaxation, &found);
            found = Relevance::of(world, task, relaxation, &droppable, budget)?;
            found.junk = droppable.into_iter().filter(|&item| !found.matters(world, item)).collect();
        }
        periodic.vars().iter().for_each(|var| found.vars[var.id] = false);
        Ok(found)
    }
}

fn places(world: &World, task: &Task) -> Table<VarId, bool> {
    world.vars.all.ids().map(|var| task.item_placed_by(var).is_some()).collect()
}

/// The items, in order, that `drop` always takes out of the hands. One whose dropping can end the game is kept for
/// that reason, and so is no junk.
fn droppable(world: &World, task: &Task, relaxation: &Relaxation, relevance: &Relevance) -> Vec<ItemId> {
    let is_plain = |operator: &Operator, item: ItemId| {
        let place = world.items[item].place.id;
        let while_held = |literal: Formula, atom| match atom {
            Atom::Is(var, code) if var == place => (code == Place::Held.code()) != literal.is_negated(),
            _ => !relaxation.may_be(task, atom, literal.is_negated()),
        };
        let holds = |formula| task.formulas().follows_from(formula, 6, &while_held);
        // An operator that is tied to one room writes that room, and not `Origin`.
        let mut writes =
            operator.writes.iter().filter(|write| !write.is_routine && relevance.vars[write.var]);
        holds(operator.guard)
            && writes
                .next()
                .is_some_and(|write| (write.var, write.value) == (place, Value::Origin) && holds(write.when))
            && writes.next().is_none()
    };
    let drops = task.operators.iter().filter(|operator| operator.action.phrase().verb == Verb::Drop);
    drops
        .filter_map(|operator| operator.action.phrase().item.filter(|&item| is_plain(operator, item)))
        .collect()
}

struct Marker<'a, 'f, F> {
    world: &'a World,
    task: &'a Task,
    possible: &'a mut Possibilities<'f, F>,
    spared: &'a [ItemId],
    is_read: Vec<bool>,
    found: Relevance,
    /// Kept variables whose writers are yet to be looked at.
    pending: Vec<VarId>,
    /// The idle move changes something that matters, or can end the game.
    time_matters: bool,
}

impl<'a, 'f, F: Fn(Formula, Atom) -> bool> Marker<'a, 'f, F> {
    fn mark(
        world: &'a World,
        task: &'a Task,
        possible: &'a mut Possibilities<'f, F>,
        rooms: Table<RoomId, bool>,
        spared: &'a [ItemId],
    ) -> Relevance {
        let found = Relevance {
            vars: Table::filled(false, world.vars.all.len()),
            operators: Table::filled(false, task.operators.len()),
            rooms,
            is_place: places(world, task),
            can_be_lost: places(world, task),
            ..Relevance::with_no_task(world)
        };
        let is_read = vec![false; task.formulas().len()];
        let mut marker = Marker {
            world,
            task,
            possible,
            spared,
            is_read,
            found,
            pending: Vec::new(),
            time_matters: false,
        };
        marker.run();
        marker.found
    }

    fn run(&mut self) {
        let (world, task) = (self.world, self.task);
        self.keep(world.player.id);
        self.read(task.allowed);
        for (id, operator) in task.operators.entries().filter(|(_, operator)| !operator.keeps_time) {
            if (self.possible.may_hold(operator.won) || self.possible.may_hold(operator.lost))
                && self.is_possible(id)
            {
                self.activate(id);
            }
        }
        while let Some(var) = self.pending.pop() {
            for &(id, position) in &task.writers[var] {
                let write = task.operators[id].writes[position];
                if self.is_possible(id) && self.possible.may_hold(write.when) {
                    self.found.decisions.extend([id.0, position as u32]);
                    self.activate(id);
                    self.read(write.when);
                    match write.value {
                        Value::RoomOf(source) => {
                            self.found.can_be_lost[source] = false;
                            self.keep(source);
                        }
                        Value::Unknown(inputs) => self.read(inputs),
                        Value::Constant(_) | Value::Origin | Value::Shift { .. } => {}
                    }
                }
            }
            // Were an outer holder left as it is, the two could seem to be inside each other.
            let holder = task.item_placed_by(var).filter(|&item| world.items[item].traits.can_hold_things());
            for outer in holder.into_iter().flat_map(|holder| task.holders_of(holder)) {
                if task.holders_of(outer).next().is_some() {
                    self.keep(world.items[outer].place.id);
                }
            }
        }
    }

    fn is_possible(&mut self, id: OperatorId) -> bool {
        let operator = &self.task.operators[id];
        operator.room.is_none_or(|room| self.found.rooms[room]) && self.possible.may_hold(operator.guard)
    }

    /// Which branch a command takes must be known from the kept variables, so every branch is read.
    fn activate(&mut self, id: OperatorId) {
        if id == Task::IDLE {
            return self.mind_the_time();
        }
        if self.found.operators[id] {
            return;
        }
        for sibling in self.task.siblings(id) {
            let operator = &self.task.operators[sibling];
            if operator.room.is_none_or(|room| self.found.rooms[room]) {
                self.found.operators[sibling] = self.possible.may_hold(operator.guard);
                self.found.decisions.push(sibling.0);
                self.read(operator.guard);
            }
            if self.found.operators[sibling] {
                self.read(operator.won);
                self.read(operator.lost);
            }
        }
    }

    /// Every move now matters, but `wait` can stand for those that do just what the idle move does.
    fn mind_the_time(&mut self) {
        if std::mem::replace(&mut self.time_matters, true) {
            return;
        }
        let task = self.task;
        self.read(task.operators[Task::IDLE].won);
        self.read(task.operators[Task::IDLE].lost);
        for (id, operator) in task.operators.entries().skip(1) {
            let is_wait = operator.action == WAIT;
            if (is_wait || !operator.keeps_time || !task.can_idle) && self.is_possible(id) {
                self.activate(id);
            }
        }
    }

    fn keep(&mut self, var: VarId) {
        if !std::mem::replace(&mut self.found.vars[var], true) {
            self.pending.push(var);
        }
    }

    /// Whether the formula says that one of the spared items is held.
    fn is_spared(&self, formula: Formula) -> bool {
        let Node::Atom(atom) = *self.task.formulas().get(formula) else { return false };
        self.task.held_item(atom).is_some_and(|item| self.spared.binary_search(&item).is_ok())
    }

    /// A formula that can no longer change reads nothing.
    fn read(&mut self, formula: Formula) {
        if std::mem::replace(&mut self.is_read[formula.node()], true) {
            return;
        }
        let [may_hold, may_fail] = [formula, !formula].map(|formula| self.possible.may_hold(formula));
        self.found
            .decisions
            .push((formula.index() as u32) << 2 | u32::from(may_hold) << 1 | u32::from(may_fail));
        match *self.task.formulas().get(formula) {
            _ if !(may_hold && may_fail) => {}
            Node::Atom(Atom::Is(var, value)) => {
                self.found.named.insert((var, value));
                self.keep(var);
            }
            Node::Atom(Atom::AtLeast(var, _) | Atom::Here(var)) => self.keep(var),
            Node::Atom(Atom::InArea(_)) => {}
            Node::Count(threshold, ref parts) if threshold.is_carry_limit => {
                for &part in parts.iter() {
                    if !self.is_spared(part) {
                        self.read(part);
                    }
                }
            }
            Node::All(ref parts) | Node::Count(_, ref parts) => {
                parts.iter().for_each(|&part| self.read(part))
            }
            Node::Unknown(function, ref parts) => {
                function.counter.into_iter().for_each(|counter| self.keep(counter));
                parts.iter().for_each(|&part| self.read(part));
            }
        }
    }
}
