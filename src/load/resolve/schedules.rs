//! Lowers a `schedule` to one `after` rule for each appointment, which moves its owner a room nearer.

use std::collections::BTreeSet;

use super::conditions::Usage;
use super::resolver::Resolver;
use crate::base::lang::say;
use crate::base::problem::Code;
use crate::load::syntax::schema;
use crate::world::{Condition, Effect, Holder, ItemId, Origin, Phase, Place, RoomId, Rule, Table, World};

/// The shortest ways to one room, over every link.
struct Ways {
    /// The rooms that lead there, nearest first.
    rooms: Vec<RoomId>,
    /// From each of those, the room to go to next.
    next: Table<RoomId, Option<RoomId>>,
}

impl Ways {
    fn to(world: &World, destination: RoomId) -> Ways {
        let mut entrances = Table::<RoomId, Vec<RoomId>>::filled(Vec::new(), world.rooms().len());
        for (from, room) in world.rooms().entries() {
            room.exits.iter().for_each(|exit| entrances[exit.to].push(from));
        }
        let mut ways = Ways { rooms: vec![destination], next: Table::filled(None, world.rooms().len()) };
        let mut done = 0;
        while let Some(&room) = ways.rooms.get(done) {
            for &from in &entrances[room] {
                if from != destination && ways.next[from].is_none() {
                    ways.next[from] = Some(room);
                    ways.rooms.push(from);
                }
            }
            done += 1;
        }
        ways
    }
}

impl Resolver<'_> {
    /// `is_displaced` is whether anything but the schedule can move the item, which may then be in any room.
    pub fn schedule_rules(&mut self, item: ItemId, written: &schema::Item, is_displaced: bool) -> Vec<Rule> {
        let resolve = |entry| self.appointment(entry);
        let appointments: Vec<_> = written.schedule.iter().filter_map(resolve).collect();
        let Some(time) = self.world.time.filter(|_| !appointments.is_empty()) else { return Vec::new() };
        let roams = self.conditions(written.roams.as_deref().unwrap_or_default(), Usage::Rule);
        let since = |steps| Condition::AtLeast(time.counter, steps);
        let start = Place::from_code(self.world.items[item].place.start);
        let mut last_stop = if let Place::Room(room) = start { Some(room) } else { None };
        let mut may_be_in = BTreeSet::from_iter(last_stop);
        let mut rules = Vec::new();
        for (position, &(steps, to, entry)) in appointments.iter().enumerate() {
            let next = appointments.get(position + 1);
            if let Some((_, _, later)) = next.filter(|next| next.0 <= steps) {
                self.fault(
                    Code::BadItem,
                    later.at.span,
                    say!(self.lang, ScheduleOutOfOrder, time = entry.at.value),
                );
            }
            if !self.may_copy(self.world.rooms().len() + self.world.links().len()) {
                self.check_copies(entry.at.span);
                break;
            }
            let ways = Ways::to(&self.world, to);
            if let Some(from) = last_stop.replace(to).filter(|&from| from != to && ways.next[from].is_none())
            {
                let message =
                    say!(self.lang, NoWayToAppointment, from = self.world.room_id(from), to = entry.to.value);
                self.fault(Code::BadItem, entry.to.span, message);
            }
            for &room in ways.rooms.iter().rev() {
                may_be_in.extend(ways.next[room].filter(|_| may_be_in.contains(&room)));
            }
            // Nearest first, so that no step leads into a room that is still to be tested.
            let rooms = ways.rooms.iter().filter(|&room| is_displaced || may_be_in.contains(room));
            let effects = rooms.filter_map(|&from| {
                let is_there = Condition::In(item, Holder::Room(from));
                Some(Effect::when([is_there], self.walk(item, from, ways.next[from]?)))
            });
            let until = next.map(|&(steps, ..)| since(steps).negated());
            rules.push(Rule {
                origin: Origin::Timetable,
                when: [since(steps)].into_iter().chain(until).chain(roams.clone()).collect(),
                effects: effects.collect(),
                ..Rule::derived(entry.at.span, Phase::After, &[])
            });
        }
        rules
    }

    fn appointment<'a>(
        &mut self,
        entry: &'a schema::Appointment,
    ) -> Option<(u32, RoomId, &'a schema::Appointment)> {
        let (steps, to) = (self.steps_until(&entry.at), self.room(&entry.to));
        Some((steps?, to?, entry))
    }
}
