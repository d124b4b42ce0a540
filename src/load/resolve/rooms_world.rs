//! Assembles a `Rooms(…)` world from its main file and parts.

use super::conditions::Usage;
use super::resolver::{Named, Namespace, Resolver};
use crate::lang::words::fold;
use crate::load::syntax::Spanned;
use crate::load::syntax::schema::{Part, RoomsFile};
use crate::problem::Code;
use crate::say;
use crate::world::{
    BUILT_IN_VERBS, Counter, CounterId, Effect, Flag, FlagId, Id, ItemId, Phase, Place, Room, RoomId,
    RuleIndex, Shape, Table, World, each_effect,
};

pub fn assemble(main: &RoomsFile, parts: &[Part], mut resolver: Resolver) -> Option<World> {
    let rooms_and_items = parts.iter().map(|part| part.rooms.0.len() + part.items.0.len()).sum();
    resolver.expect_names(Namespace::RoomsAndItems, rooms_and_items);
    for part in parts {
        declare(&mut resolver, part);
    }
    for (verb, name, _) in BUILT_IN_VERBS {
        resolver.predeclare(name, Named::Verb(verb));
        resolver.world.verb_ids.insert(name.into(), verb);
    }
    for (name, words) in parts.iter().flat_map(|part| &part.verbs.0) {
        resolver.declare_verb(name, words);
    }
    resolve_contents(&mut resolver, parts);

    resolver.world.title = Some(resolver.text(&main.title));
    resolver.world.intro = resolver.optional_text(&main.intro);
    let start = resolver.room(&main.start).unwrap_or_default();
    resolver.world.goal = main.goal.as_ref().and_then(|goal| resolver.room(goal));
    resolver.world.goal_span = main.goal.as_ref().unwrap_or(&main.start).span;
    resolver.world.carry_limit = main.carry_limit;
    resolver.world.is_untimed = main.untimed;
    resolver.set_move_limit(main.move_limit.as_ref());

    let mut world = resolver.finish()?;
    lay_out_places(&mut world, start);
    index(&mut world);
    Some(world)
}

impl Resolver<'_> {
    pub fn set_move_limit(&mut self, limit: Option<&Spanned<u32>>) {
        self.world.move_limit = limit.map(|limit| limit.value);
        if let Some(zero) = limit.filter(|limit| limit.value == 0) {
            self.fault(Code::BadValue, zero.span, say!(self.lang, ZeroMoveLimit));
        }
    }
}

fn declare(resolver: &mut Resolver, part: &Part) {
    for (name, room) in &part.rooms.0 {
        let span = resolver.declare(name, Named::Room(RoomId::new(resolver.world.rooms.len())));
        let (id, description) = (name.as_str().into(), Resolver::unnamed("", span));
        resolver.world.rooms.push(Room {
            id,
            span,
            description,
            behaviour: room.behaviour,
            dark: None,
            exits: Vec::new(),
            fixed_lamps: Vec::new(),
        });
    }
    for (name, item) in &part.items.0 {
        resolver.declare_item(name, item);
    }
    for name in &part.flags {
        let span = resolver.declare(name, Named::Flag(FlagId::new(resolver.world.flags.len())));
        let var = resolver.world.vars.add(0, 1);
        resolver.world.flags.push(Flag { id: name.as_str().into(), span, var });
    }
    for (name, counter) in &part.counters.0 {
        let span = resolver.declare(name, Named::Counter(CounterId::new(resolver.world.counters.len())));
        if counter.start > counter.max {
            resolver.fault(Code::BadValue, span, say!(resolver.lang, StartAboveMax, name = name.value));
        }
        let var = resolver.world.vars.add(counter.start, counter.max);
        resolver.world.counters.push(Counter {
            id: name.as_str().into(),
            span,
            max: counter.max,
            is_clock: counter.clock,
            var,
        });
    }
}

fn resolve_contents(resolver: &mut Resolver, parts: &[Part]) {
    for (id, (name, item)) in resolver.world.items.ids().zip(parts.iter().flat_map(|part| &part.items.0)) {
        resolver.resolve_item(id, name, item);
    }
    resolver.reject_items_inside_themselves();
    let rooms = || (0..).map(RoomId).zip(parts.iter().flat_map(|part| &part.rooms.0));
    for (id, (_, room)) in rooms() {
        for scenery in &room.scenery {
            resolver.add_scenery(id, scenery);
        }
    }
    for (id, (name, room)) in rooms() {
        resolver.world.rooms[id].description =
            resolver.description(name, [&room.name, &room.text], &room.variants, &room.also);
        resolver.world.rooms[id].dark = resolver.toggle(&room.dark);
    }
    resolver.links(parts.iter().flat_map(|part| &part.links));
    for part in parts {
        for rule in &part.rules {
            resolver.rule(rule);
        }
        for hint in &part.hints {
            resolver.hint(hint);
        }
        for allowance in &part.allow_dead_ends {
            let when = resolver.conditions(&allowance.when, Usage::Elsewhere);
            resolver.world.allowed_dead_ends.push(when);
        }
    }
    resolver.add_other_topic();
}

/// Gives bits to the player's place, and to that of each item that can ever move.
fn lay_out_places(world: &mut World, start: RoomId) {
    let starts_on_player = |place| matches!(Place::from_code(place), Place::Held | Place::Worn);
    let mut movable: Table<ItemId, bool> =
        world.items.iter().map(|item| item.is_portable() || starts_on_player(item.place.start)).collect();
    for rule in world.rules.iter() {
        each_effect(&rule.effects, &mut |effect| match *effect {
            Effect::Move(item, _) | Effect::Destroy(item) => movable[item] = true,
            Effect::Swap(a, b) => (movable[a], movable[b]) = (true, true),
            _ => {}
        });
    }
    let last_room = RoomId::new(world.rooms.len() - 1);
    let last_holder = world.items.ids().rev().find(|&item| world.items[item].traits.can_hold_things());
    let highest = Place::Room(last_room).code().max(last_holder.map_or(0, |item| Place::Item(item).code()));
    world.player = world.vars.add(start.0, last_room.0);
    for item in world.items.ids() {
        let start = world.items[item].place.start;
        world.items[item].place = world.vars.add(start, if movable[item] { highest } else { 0 });
    }
}

fn index(world: &mut World) {
    world.instead_rules = RuleIndex::new(&world.rules, Phase::Instead);
    world.after_rules = RuleIndex::new(&world.rules, Phase::After);
    world.lamps = world.items.ids().filter(|&item| world.items[item].shines.is_some()).collect();
    for &lamp in &world.lamps {
        let place = world.items[lamp].place;
        match Place::from_code(place.start) {
            Place::Room(room) if !place.can_change() => world.rooms[room].fixed_lamps.push(lamp),
            _ => world.other_lamps.push(lamp),
        }
    }
    world.item_ids = world.items.entries().map(|(id, item)| (fold(&item.id).into(), id)).collect();
    // A verb that no rule names still gets a polite refusal, with or without an item.
    for verb in world.own_verbs.ids() {
        if world.own_verbs[verb].shapes.is_empty() {
            world.own_verbs[verb].shapes = vec![Shape::Nothing, Shape::Item];
        }
    }
}
