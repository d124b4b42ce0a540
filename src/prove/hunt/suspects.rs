//! The moves that may be fatal: what rules do that may last, and ways that have no plain way back.

use std::collections::BTreeMap;

use crate::engine::{Action, State, Store};
use crate::prove::analysis::Uses;
use crate::prove::task::{Event, Formula, Kind, Operator, Task, Value, Write};
use crate::world::{ItemId, Place, RoomId, Setting, VarId, Verb, World};

/// One write, as the commands with one verb and first item make it.
pub struct Suspect {
    pub uses: Uses,
    pub var: VarId,
    pub value: Value,
    /// It may part the player from what is left behind.
    pub may_separate: bool,
}

pub fn suspects(world: &World, task: &Task) -> Vec<Suspect> {
    let mut groups: BTreeMap<(Verb, Option<ItemId>, Option<RoomId>, VarId, u32), Suspect> = BTreeMap::new();
    let is_free = |operator: &Operator| operator.lost == Formula::FALSE || operator.keeps_time;
    let mut ways: Vec<(RoomId, RoomId, Formula)> = Vec::new();
    for (id, operator) in task.operators.entries().filter(|(_, operator)| is_free(operator)) {
        let ways_out = task.destinations(id).filter(|&(_, when)| when == Formula::TRUE);
        ways.extend(ways_out.filter_map(|(to, _)| Some((operator.room?, to, operator.guard))));
    }
    ways.sort_unstable();
    for (id, operator) in task.operators.entries().skip(1) {
        let deed = operator.action.deed();
        let is_by_rule = operator
            .events
            .iter()
            .any(|&(event, _)| matches!(event, Event::Fires(rule) if world.rules[rule].changes_state()));
        for write in operator.writes.iter().filter(|write| !write.is_routine) {
            let code = match write.value {
                Value::Constant(code) => code,
                Value::Shift { by, .. } => u32::MAX - u32::from(by < 0),
                Value::Origin | Value::RoomOf(_) | Value::Unknown(_) => continue,
            };
            let is_travel = task.kind(write.var) == Kind::Player;
            let has_way_back = |from| {
                [Formula::TRUE, operator.guard]
                    .iter()
                    .any(|&guard| ways.binary_search(&(RoomId(code), from, guard)).is_ok())
            };
            let is_suspect = if is_travel {
                !operator.room.is_some_and(has_way_back)
            } else {
                is_by_rule && !is_built_in(world, operator.action, write)
            };
            if is_suspect {
                let key = (deed.verb, deed.item, operator.room.filter(|_| is_travel), write.var, code);
                let may_separate = task.destinations(id).next().is_some()
                    || matches!(task.kind(write.var), Kind::Lid | Kind::Bit);
                let suspect = groups.entry(key).or_insert(Suspect {
                    uses: Vec::new(),
                    var: write.var,
                    value: write.value,
                    may_separate,
                });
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

impl Suspect {
    /// The state as if the move had just been made, with nothing done to prepare for it.
    pub fn imagined(&self, world: &World, task: &Task, state: &State) -> State {
        let (&(id, when), mut imagined) = (&self.uses[0], state.clone());
        let operator = &task.operators[id];
        operator.room.into_iter().for_each(|room| imagined.set(world.player, room.0));
        let before = imagined.clone();
        for write in operator
            .writes
            .iter()
            .filter(|write| !write.is_routine && [when, Formula::TRUE].contains(&write.when))
        {
            if let Some(value) = write.value.in_state(world, &before, write.var) {
                imagined.set(world.vars.all[write.var], value);
            }
        }
        imagined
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
