//! Assembles a `Rooms(…)` world from its main file and parts.

use super::card::carry_out_opening;
use super::choices::Authored;
use super::conditions::Usage;
use super::layout::{index, lay_out_places, movable};
use super::resolver::{Named, Namespace, Resolver};
use crate::base::lang::say;
use crate::base::problem::Code;
use crate::load::syntax::Spanned;
use crate::load::syntax::schema::{self, Part, RoomsFile};
use crate::world::{
    BUILT_IN_VERBS, Condition, Counter, CounterId, Effect, FlagId, Id, ItemId, Origin, Phase, Room, RoomId,
    Rule, RuleId, World,
};

pub fn assemble(main: &RoomsFile, parts: &[Part], mut resolver: Resolver) -> Option<World> {
    resolver.world.presentation.options = main.options;
    let rooms_and_items = parts.iter().map(|part| part.rooms.0.len() + part.items.0.len()).sum();
    resolver.expect_names(Namespace::RoomsAndItems, rooms_and_items);
    for part in parts {
        declare(&mut resolver, part);
    }
    // `#portable` must know the doors before any link is read.
    for door in parts.iter().flat_map(|part| &part.links).filter_map(|link| link.door.as_ref()) {
        if let Some(Named::Item(door)) = resolver.lookup(door, Namespace::RoomsAndItems) {
            resolver.world.items[door].is_door = true;
        }
    }
    resolver.add_portable_tag();
    resolver.declare_seats();
    for (verb, name, _) in BUILT_IN_VERBS {
        resolver.predeclare(name, Named::Verb(verb));
        resolver.world.verb_ids.insert(name.into(), verb);
    }
    for (name, words) in parts.iter().flat_map(|part| &part.verbs.0) {
        resolver.declare_verb(name, words);
    }
    let has_scenery = |part: &Part| part.rooms.0.iter().any(|(_, room)| !room.scenery.is_empty());
    if parts.iter().any(|part| !part.items.0.is_empty() || !part.rules.is_empty() || has_scenery(part)) {
        resolver.add_stock_verbs();
    }
    resolve_contents(&mut resolver, parts);
    resolver.card(main);
    let start = resolver.room(&main.start).unwrap_or_default();
    resolver.world.goal = main.goal.as_ref().and_then(|goal| resolver.room(goal));
    resolver.world.goal_span = main.goal.as_ref().unwrap_or(&main.start).span;
    resolver.world.carry_limit = main.carry_limit;
    resolver.world.is_untimed = main.untimed;
    resolver.set_move_limit(main.move_limit.as_ref());

    let opening = resolver.opening(main);
    resolve_rules(&mut resolver, parts, &opening);
    resolver.check_copies(main.start.span);

    let visited = std::mem::take(&mut resolver.lowering.visited);
    let mut world = resolver.finish()?;
    lay_out_places(&mut world, start, &opening);
    let start_is_visited = visited.iter().map(|(&room, &flag)| {
        Effect::If([Condition::At(room)].into(), [Effect::Set(flag)].into(), [].into())
    });
    let opening: Vec<Effect> = opening.into_iter().chain(start_is_visited).collect();
    if !opening.is_empty() {
        carry_out_opening(&mut world, &opening);
    }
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
        let span = resolver.declare(name, Named::Room(RoomId::new(resolver.world.rooms().len())));
        let (id, description) = (name.as_str().into(), Resolver::unnamed("", span));
        let number = resolver.world.rooms_mut().rooms.push(Room {
            id,
            span,
            description,
            behaviour: room.behaviour,
            is_unmapped: room.unmapped,
            dark: None,
            exits: Vec::new(),
            fixed_lamps: Vec::new(),
            backdrops: [].into(),
        });
        for tag in &room.tags {
            resolver.bear(tag).rooms.push(number);
        }
    }
    for (name, item) in &part.items.0 {
        resolver.declare_item(name, item);
    }
    for name in &part.flags {
        let span = resolver.declare(name, Named::Flag(FlagId::new(resolver.world.flags.len())));
        resolver.new_flag(name, span, Origin::Authored);
    }
    for name in &part.marks {
        resolver.declare(name, Named::Mark(name.span));
    }
    for (name, counter) in &part.counters.0 {
        let span = resolver.declare(name, Named::Counter(CounterId::new(resolver.world.counters.len())));
        if counter.start > counter.max {
            resolver.fault(Code::BadValue, span, say!(resolver.lang, StartAboveMax, name = name.value));
        }
        let var = resolver.world.vars.add(counter.start, counter.max);
        resolver.world.counters.push(Counter {
            origin: Origin::Authored,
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
        resolver.world.rooms_mut().rooms[id].description =
            resolver.description(name, [&room.name, &room.text], &room.picture, &room.variants, &room.also);
        resolver.world.rooms_mut().rooms[id].dark = resolver.toggle(&room.dark);
    }
    resolver.links(parts.iter().flat_map(|part| &part.links));
    for part in parts {
        for hint in &part.hints {
            resolver.hint(hint);
        }
        for allowance in &part.allow_dead_ends {
            let when = resolver.conditions(&allowance.when, Usage::Elsewhere);
            resolver.world.allowed_dead_ends.push(when);
        }
    }
}

/// The order is that in which they are tried. What comes with the player moves before the author's `after` rules,
/// and the engine objects only if no `instead` rule has stepped in.
fn resolve_rules(resolver: &mut Resolver, parts: &[Part], opening: &[Effect]) {
    let items: Vec<(ItemId, &schema::Item)> =
        (0..).map(ItemId).zip(parts.iter().flat_map(|part| &part.items.0).map(|(_, item)| item)).collect();
    let Authored { rules: authored, menus } = resolver.authored_rules(parts, &items);
    let is_handled = movable(&resolver.world, authored.iter().map(|rule| &*rule.effects).chain([opening]));
    let mut moving: Vec<Rule> =
        items.iter().filter_map(|&(id, item)| resolver.follower_rule(id, item)).collect();
    moving.extend(items.iter().filter_map(|&(id, item)| resolver.route_rule(id, item, is_handled[id])));

    let effects = moving.iter().chain(&authored).map(|rule| &*rule.effects).chain([opening]);
    let can_move = movable(&resolver.world, effects);
    let movers: Vec<ItemId> = can_move.ids().filter(|&item| can_move[item]).collect();
    let fullness = resolver.fullness(&items, &can_move);
    let (mut refusals, mut first) = resolver
        .seat_rules(&movers, &fullness)
        .into_iter()
        .partition::<Vec<_>, _>(|rule| rule.phase == Phase::Instead);
    refusals.extend(fullness.into_iter().map(|(holder, is_full)| resolver.capacity_rule(holder, is_full)));
    first.extend(moving);
    for (person, texts, start) in menus {
        resolver.world.items[person].choices =
            texts.into_iter().zip((first.len() + start..).map(RuleId::new)).collect();
    }
    resolver.world.rules =
        first.into_iter().chain(authored).chain(refusals).chain(resolver.visit_rules()).collect();
    resolver.finish_verbs();
    resolver.add_loose_topics();
    resolver.add_other_topic();
    resolver.sort_into_kinds(&items);
}
