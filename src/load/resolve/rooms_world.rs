//! Assembles a `Rooms(…)` world from its main file and parts.

use super::conditions::Usage;
use super::layout::{index, lay_out_places, movable};
use super::obeying::Limits;
use super::opening::carry_out_opening;
use super::resolver::{Named, Resolver};
use super::scope::Subjects;
use crate::load::symbols::SymbolKind;
use crate::load::syntax::schema::{self, Part, RoomsFile};
use crate::world::{
    BUILT_IN_VERBS, Condition, Effect, FlagId, Id, ItemId, NamedEnding, Origin, Phase, Room, RoomId, Rule,
    Text, Verb, World,
};

pub fn assemble(main: &RoomsFile, parts: &[Part], mut resolver: Resolver) -> Option<World> {
    resolver.world.presentation.options = main.options;
    let rooms_and_items = parts.iter().map(|part| part.rooms.0.len() + part.items.0.len()).sum();
    resolver.expect_names(SymbolKind::Item, rooms_and_items);
    for part in parts {
        declare(&mut resolver, part);
    }
    // `#portable` must know the doors before any link is read.
    for door in parts.iter().flat_map(|part| &part.links).filter_map(|link| link.door.as_ref()) {
        if let Some(Named::Item(door)) = resolver.lookup(door, SymbolKind::Item) {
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
    let obeyed = parts.iter().flat_map(|part| &part.items.0).flat_map(|(_, item)| &item.obeys);
    let actors =
        parts.iter().flat_map(|part| &part.rules).flat_map(|rule| &rule.actor).flat_map(|actors| &actors.0);
    if let Some(first) = obeyed.chain(actors).next() {
        resolver.declare_orders(first.span);
    }
    if let Some(time) = &main.time {
        resolver.declare_time(time);
    }
    resolver.named_conditions(parts.iter().flat_map(|part| &part.conditions.0));
    resolve_contents(&mut resolver, parts);
    resolver.metadata(main);
    let start = resolver.room(&main.start).unwrap_or_default();
    resolver.world.goal = main.goal.as_ref().and_then(|goal| resolver.room(goal));
    resolver.world.goal_span = main.goal.as_ref().unwrap_or(&main.start).span;
    resolver.world.carry_limit = main.carry_limit;
    resolver.world.is_untimed = main.untimed;
    resolver.set_move_limit(&main.move_limit);

    let opening = resolver.opening(main);
    resolve_rules(&mut resolver, main, parts, &opening);
    resolver.check_copies(main.start.span);

    let visited = std::mem::take(&mut resolver.lowering.visited);
    let mut world = resolver.finish()?;
    lay_out_places(&mut world, start, &opening);
    let start_is_visited =
        visited.iter().map(|(&room, &flag)| Effect::when([Condition::At(room)], [Effect::Set(flag)]));
    let opening: Vec<Effect> = opening.into_iter().chain(start_is_visited).collect();
    if !opening.is_empty() {
        carry_out_opening(&mut world, &opening);
    }
    index(&mut world);
    Some(world)
}

fn declare(resolver: &mut Resolver, part: &Part) {
    for (name, room) in &part.rooms.0 {
        let number = RoomId::new(resolver.world.rooms().len());
        resolver.declare(name, Named::Room(number));
        let bare = Room { id: name.as_str().into(), span: name.span, ..Room::default() };
        let bare = Room { behaviour: room.behaviour, is_unmapped: room.unmapped, ..bare };
        resolver.world.rooms_mut().rooms.push(bare);
        for tag in &room.tags {
            resolver.declare_tag(tag).rooms.push(number);
        }
    }
    for (name, item) in &part.items.0 {
        resolver.declare_item(name, item);
    }
    for name in &part.flags {
        resolver.declare(name, Named::Flag(FlagId::new(resolver.world.flags.len())));
        resolver.new_flag(name, name.span, Origin::Authored);
    }
    for name in &part.marks {
        resolver.declare(name, Named::Mark(name.span));
    }
    for (name, counter) in &part.counters.0 {
        resolver.declare_counter(name, counter);
    }
    for (name, _) in &part.conditions.0 {
        resolver.declare_condition(name);
    }
    for (name, ending) in &part.endings.0 {
        let title = Text::literal(name, name.span);
        let id = resolver.world.endings.push(NamedEnding {
            id: name.as_str().into(),
            span: name.span,
            title,
            wins: ending.wins,
        });
        resolver.declare(name, Named::Ending(id));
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
    for (id, (_, ending)) in resolver.world.endings.ids().zip(parts.iter().flat_map(|part| &part.endings.0)) {
        if let Some(title) = resolver.text_about(Subjects::Name, &ending.title) {
            resolver.world.endings[id].title = title;
        }
    }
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

/// Lists the rules in the order in which they are tried. Time passes, and then vehicles and people move, before the
/// author's `after` rules. The refusals for seats and capacity, and what people obey, apply only if none of the author's
/// `instead` rules has fired.
fn resolve_rules(resolver: &mut Resolver, main: &RoomsFile, parts: &[Part], opening: &[Effect]) {
    let items: Vec<(ItemId, &schema::Item)> =
        (0..).map(ItemId).zip(parts.iter().flat_map(|part| &part.items.0).map(|(_, item)| item)).collect();
    let authored = resolver.authored_rules(parts, &items);
    let is_handled = movable(&resolver.world, authored.iter().map(|rule| &*rule.effects).chain([opening]));
    let mut moving: Vec<Rule> =
        items.iter().filter_map(|&(id, item)| resolver.follower_rule(id, item)).collect();
    moving.extend(items.iter().filter_map(|&(id, item)| resolver.route_rule(id, item, is_handled[id])));
    for &(id, item) in &items {
        let is_led =
            item.follows.conditions().is_some() || resolver.world.items[id].obeys.contains(&Verb::Go);
        let is_displaced = is_handled[id] || is_led || resolver.world.items[id].is_enterable();
        moving.extend(resolver.schedule_rules(id, item, is_displaced));
    }

    let effects = moving.iter().chain(&authored).map(|rule| &*rule.effects).chain([opening]);
    let can_move = movable(&resolver.world, effects);
    let fullness = resolver.fullness(&items, &can_move);
    let seat_rules = resolver.seat_rules(&can_move, &fullness).into_iter();
    let (mut last, riding): (Vec<_>, _) = seat_rules.partition(|rule| rule.phase == Phase::Instead);
    for &(id, item) in &items {
        last.extend(resolver.obeying_rules(
            id,
            &item.obeys,
            &Limits { can_move: &can_move, fullness: &fullness },
        ));
    }
    last.extend(fullness.into_iter().map(|(holder, is_full)| resolver.capacity_rule(holder, is_full)));
    last.extend(resolver.menu_rules());
    let time = main.time.as_ref().and_then(|time| resolver.time_rule(time));
    let first: Vec<Rule> = time.into_iter().chain(riding).chain(moving).collect();
    for (_, rule) in resolver.world.items.iter_mut().flat_map(|item| &mut item.choices) {
        rule.0 += first.len() as u32;
    }
    resolver.world.rules =
        first.into_iter().chain(authored).chain(last).chain(resolver.visit_rules()).collect();
    resolver.finish_verbs();
    resolver.add_loose_topics();
    // The last topic stands for all the words that no rule knows.
    resolver.new_topic("something".into(), " else");
    resolver.sort_into_kinds(&items);
}
