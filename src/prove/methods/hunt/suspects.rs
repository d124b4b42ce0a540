//! The moves that may be fatal: what rules do that may last, and ways that have no plain way back.

use std::collections::BTreeMap;

use crate::engine::{Action, State, Store};
use crate::prove::analysis::{Relaxation, Uses};
use crate::prove::task::{Event, Formula, Kind, Operator, Task, Value, Write};
use crate::prove::witnesses::Cause;
use crate::world::{ItemId, OperatorId, Phase, Place, RoomId, Setting, VarId, Verb, World};

/// One write, as the commands with one verb and first item make it.
pub struct Suspect {
    pub uses: Uses,
    pub var: VarId,
    pub value: Value,
    /// It may part the player from what is left behind.
    pub may_separate: bool,
    /// What a dead end would be blamed on, if that is plain in advance.
    pub cause: Option<Cause>,
}

pub fn suspects(world: &World, task: &Task) -> Vec<Suspect> {
    type Key = (Verb, Option<ItemId>, Option<RoomId>, VarId, u32);
    let mut groups: BTreeMap<Key, Suspect> = BTreeMap::new();
    let is_free = |operator: &Operator| operator.lost == Formula::FALSE || operator.keeps_time;
    let mut ways: Vec<(RoomId, RoomId, Formula)> = Vec::new();
    for (id, operator) in task.operators.entries().filter(|(_, operator)| is_free(operator)) {
        let ways_out = task.destinations(id).filter(|&(_, when)| when == Formula::TRUE);
        ways.extend(ways_out.filter_map(|(to, _)| Some((operator.room?, to, operator.guard))));
    }
    ways.sort_unstable();
    for (id, operator) in task.operators.entries() {
        let deed = operator.action.deed();
        let fired = operator.events.iter().filter_map(|&(event, _)| match event {
            Event::Fires(rule) => Some(rule),
            Event::Enters(_) => None,
        });
        let is_by_rule = fired.clone().any(|rule| world.rules[rule].changes_state());
        let instead = fired.clone().find(|&rule| world.rules[rule].phase == Phase::Instead);
        let cause = instead.map(|rule| Cause::Rule(rule, deed.item));
        for write in operator.writes.iter().filter(|write| !write.is_routine) {
            let code = match write.value {
                Value::Constant(code) => code,
                Value::Shift { by, .. } => u32::MAX - u32::from(by < 0),
                Value::RoomOf(_) => u32::MAX - 2,
                Value::Origin | Value::Unknown(_) => continue,
            };
            let is_travel = task.kind(write.var) == Kind::Player;
            let has_way_back = |from| {
                [Formula::TRUE, operator.guard]
                    .iter()
                    .any(|&guard| ways.binary_search(&(RoomId(code), from, guard)).is_ok())
            };
            let stays_at_hand = || {
                let mut rooms = task.destinations(id).map(|(room, _)| room).chain(operator.room);
                task.item_placed_by(write.var).is_some() && rooms.any(|room| Place::Room(room).code() == code)
            };
            let comes_anyway = || {
                let mut idle = task.operators[Task::IDLE].writes.iter();
                id != Task::IDLE
                    && task.item_placed_by(write.var).is_none()
                    && idle.any(|own| (own.var, own.value) == (write.var, write.value))
            };
            let is_suspect = if comes_anyway() || stays_at_hand() {
                false
            } else if is_travel {
                !operator.room.is_some_and(has_way_back)
            } else {
                is_by_rule && !is_built_in(world, operator.action, write)
            };
            if is_suspect {
                let from = operator.room.filter(|_| is_travel && deed.verb == Verb::Go);
                let key = (deed.verb, deed.item, from, write.var, code);
                let may_separate = is_travel || matches!(task.kind(write.var), Kind::Lid | Kind::Bit);
                let suspect = groups.entry(key).or_insert(Suspect {
                    uses: Vec::new(),
                    var: write.var,
                    value: write.value,
                    may_separate,
                    cause,
                });
                suspect.cause = suspect.cause.filter(|&own| Some(own) == cause);
                suspect.uses.push((id, write.when));
            }
        }
    }
    groups.into_values().collect()
}

/// Whether the write is what the verb does with no rule, or as harmless.
fn is_built_in(world: &World, action: Action, write: &Write) -> bool {
    let Some(item) = action.deed().item.map(|item| &world.items[item]) else { return false };
    let is = |var: crate::world::Var, code| var.id == write.var && write.value == Value::Constant(code);
    is(item.place, Place::Held.code()) || item.lid.is_some_and(|lid| is(lid, Setting::Open.code()))
}

/// The state as if the operator had just been used with this formula true, and nothing done to prepare for it.
pub fn imagine(world: &World, task: &Task, state: &State, (id, when): (OperatorId, Formula)) -> State {
    let (operator, mut before) = (&task.operators[id], state.clone());
    operator.room.into_iter().for_each(|room| before.set(world.player, room.0));
    let (mut after, mut possible) = (before.clone(), task.possibilities(world, &before));
    let (own, others): (Vec<&Write>, _) =
        operator.writes.iter().filter(|write| !write.is_routine).partition(|write| write.when == when);
    for write in others.into_iter().filter(|write| possible.may_hold(write.when)).chain(own) {
        if let Some(value) = write.value.in_state(world, &before, write.var) {
            task.impose(world, &mut after, write.var, value);
        }
    }
    after
}

impl Suspect {
    pub fn nearest_use(&self, relaxation: &Relaxation) -> (OperatorId, Formula) {
        let uses = self.uses.iter().copied();
        uses.min_by_key(|&(operator, _)| relaxation.cost_of_using(operator)).unwrap_or(self.uses[0])
    }

    pub fn is_made(&self, world: &World, task: &Task, before: &State, action: Action, after: &State) -> bool {
        let (var, here) = (world.vars.all[self.var], RoomId(before.get(world.player)));
        let is_use = |&(id, _): &(_, _)| {
            let operator: &Operator = &task.operators[id];
            operator.action == action && operator.room.is_none_or(|room| room == here)
        };
        before.get(var) != after.get(var)
            && self.value.in_state(world, before, self.var) == Some(after.get(var))
            && self.uses.iter().any(is_use)
    }
}
