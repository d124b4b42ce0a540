//! The ways in which each fact can come true.

use std::collections::BTreeMap;

use super::builder::{Builder, STEP, WritesByValue};
use super::{Fact, Label, NEVER, NodeId};
use crate::prove::task::{Atom, Kind, Value, Write};
use crate::world::{OperatorId, Place, RoomId, VarId, ZoneId};

/// A counter that goes higher than this is not followed step by step.
const MOST_COUNTED: u32 = 40;

impl Builder<'_, '_> {
    pub fn achievers(&mut self, fact: Fact) -> Vec<NodeId> {
        let Some(var) = fact.var() else { return Vec::new() };
        if let (Fact::Literal(Atom::Is(_, code), false), Kind::Place(_)) = (fact, self.task.kind(var)) {
            return self.leaving(var, code);
        }
        let (task, mut found) = (self.task, Vec::new());
        for &(id, position) in &task.writers[var] {
            let write = task.operators[id].writes[position];
            let zones = self.zones(task.operators[id].room);
            match (fact, write.value) {
                (Fact::Swapped(_, source), value) if value == Value::RoomOf(source) => {
                    found.extend(self.writing(id, write))
                }
                (Fact::Here(_, zone), Value::Origin) => found.push(self.writing_in(id, write, zone)),
                (Fact::Here(_, zone), Value::RoomOf(other)) => {
                    let [swapped, there] =
                        [Fact::Swapped(var, other), Fact::Here(other, zone)].map(|fact| self.fact(fact));
                    found.push(self.both(swapped, there));
                }
                (Fact::Here(_, zone), Value::Constant(code)) => {
                    if let Place::Room(room) = Place::from_code(code)
                        && self.graph.zones.of_room[room] == zone
                    {
                        let is_there = self.literal(Atom::Is(var, code), true);
                        found.push(self.both(is_there, self.graph.at(room)));
                    }
                }
                (Fact::Held(_, zone), Value::Constant(code)) if code == Place::Held.code() => {
                    let of = &self.graph.zones;
                    let arrives =
                        task.destinations(id).any(|(room, _)| of.range(of.of_room[room]) == of.range(zone));
                    let zones: Vec<ZoneId> =
                        zones.filter(|&from| arrives || of.range(from) == of.range(zone)).collect();
                    found.extend(zones.into_iter().map(|from| self.writing_in(id, write, from)));
                }
                (Fact::Literal(atom, holds), _) => found.extend(self.making(id, write, atom, holds)),
                (Fact::At(_) | Fact::Here(..) | Fact::Held(..) | Fact::Swapped(..), _) => {}
            }
        }
        if let Fact::Held(_, zone) = fact {
            found.extend(self.carrying(var, zone));
        }
        found
    }

    /// The ways of giving a variable any value but this one.
    fn leaving(&mut self, var: VarId, code: u32) -> Vec<NodeId> {
        if !self.writes_by_value.contains_key(&var) {
            let writes_by_value = self.group_writes(var);
            self.writes_by_value.insert(var, writes_by_value);
        }
        let WritesByValue { values, before, from } = &self.writes_by_value[&var];
        let (first, end) = (
            values.partition_point(|&own| own < Some(code)),
            values.partition_point(|&own| own <= Some(code)),
        );
        vec![before[first], from[end]]
    }

    fn group_writes(&mut self, var: VarId) -> WritesByValue {
        let (task, mut groups) = (self.task, BTreeMap::<Option<u32>, Vec<NodeId>>::new());
        for &(id, position) in &task.writers[var] {
            let write = task.operators[id].writes[position];
            let value = if let Value::Constant(value) = write.value { Some(value) } else { None };
            groups.entry(value).or_default().extend(self.writing(id, write));
        }
        let (values, mut ways): (Vec<_>, Vec<_>) =
            groups.into_iter().map(|(value, ways)| (value, self.gate(1, ways))).unzip();
        let before = self.running_choices(&ways);
        ways.reverse();
        let mut from = self.running_choices(&ways);
        from.reverse();
        WritesByValue { values, before, from }
    }

    /// For each n, that one of the first n nodes is reached.
    fn running_choices(&mut self, nodes: &[NodeId]) -> Vec<NodeId> {
        let mut choices = vec![NEVER];
        for (position, &node) in nodes.iter().enumerate() {
            choices.push(self.gate(1, vec![choices[position], node]));
        }
        choices
    }

    /// The ways in which one write can make an atom hold, or fail.
    fn making(&mut self, id: OperatorId, write: Write, atom: Atom, holds: bool) -> Vec<NodeId> {
        let (var, wanted, is_exact) = match atom {
            Atom::Is(var, value) => (var, value, true),
            Atom::AtLeast(var, least) => (var, least, false),
            Atom::Here(_) | Atom::InArea(_) => return Vec::new(),
        };
        let fits = |value: u32| (if is_exact { value == wanted } else { value >= wanted }) == holds;
        let before = match (write.value, Place::from_code(wanted)) {
            (Value::Constant(value), _) if !fits(value) => return Vec::new(),
            (Value::Origin, Place::Room(room)) if holds => {
                let writes = self.writing_in(id, write, self.graph.zones.of_room[room]);
                return vec![self.both(writes, self.graph.at(room))];
            }
            (Value::RoomOf(other), Place::Room(_)) if holds => {
                let (swapped, there) =
                    (self.fact(Fact::Swapped(var, other)), self.literal(Atom::Is(other, wanted), true));
                return vec![self.both(swapped, there)];
            }
            (Value::Origin | Value::RoomOf(_), _) if holds => return Vec::new(),
            (Value::Constant(_) | Value::Origin | Value::RoomOf(_) | Value::Unknown(_), _) => {
                return self.writing(id, write);
            }
            (Value::Shift { by, min, max }, _) => {
                let Kind::Counter { max: top } = self.task.kind(var) else { return Vec::new() };
                let after = |old: u32| (i64::from(old) + by).clamp(min.into(), max.into()) as u32;
                if top > MOST_COUNTED || is_exact && !holds {
                    let can_help = if holds {
                        after(top) >= wanted && (is_exact || by > 0 || min >= wanted)
                    } else {
                        is_exact || by < 0 || max < wanted
                    };
                    return if can_help { self.writing(id, write) } else { Vec::new() };
                }
                let mut olds = (0..=top).filter(|&old| fits(after(old)) && !fits(old));
                let ways = match (is_exact, holds) {
                    (true, _) => olds.map(|old| self.literal(Atom::Is(var, old), true)).collect(),
                    (false, true) => {
                        Vec::from_iter(olds.next().map(|old| self.literal(Atom::AtLeast(var, old), true)))
                    }
                    (false, false) => Vec::from_iter(
                        olds.next_back().map(|old| self.literal(Atom::AtLeast(var, old + 1), false)),
                    ),
                };
                self.gate(1, ways)
            }
        };
        // Each step of a counter is a move of its own, though one operator makes them all.
        let writes = self.writing(id, write);
        let writes = self.gate(1, writes);
        let step = self.both(writes, before);
        if step == NEVER { Vec::new() } else { vec![self.add(Label::Gate, 1, STEP, vec![step])] }
    }

    /// The ways of bringing a held item into the range of a zone.
    fn carrying(&mut self, var: VarId, zone: ZoneId) -> Vec<NodeId> {
        let (task, mut found) = (self.task, Vec::new());
        let range = self.graph.zones.range(zone);
        if self.graph.zones.zones.iter().all(|&(_, other)| other == range) {
            return found;
        }
        for &(id, position) in &task.writers[task.logic.domains.player] {
            let write = task.operators[id].writes[position];
            let Value::Constant(room) = write.value else { continue };
            for from in self.zones(task.operators[id].room) {
                let zones = &self.graph.zones;
                if zones.range(zones.of_room[RoomId(room)]) == range
                    && zones.range(from) != range
                    && !self
                        .forbidden
                        .of(task, id, write.when)
                        .iter()
                        .any(|&item| task.item_placed_by(var) == Some(item))
                {
                    let [goes, held] = [self.writing_in(id, write, from), self.held(var, from)];
                    found.push(self.both(goes, held));
                }
            }
        }
        found
    }
}
