//! Content that no player can meet. Only what is proved is reported.

use super::explain::Explainer;
use crate::base::lang::Lang;
use crate::base::lang::say;
use crate::base::problem::{Code, Problem};
use crate::prove::analysis::Reach;
use crate::prove::verdict::Verdict;
use crate::world::{Effect, ItemId, Place, RoomId, Trait, World};

/// In file order.
pub fn unreachable_rooms(world: &World, reach: Option<&Reach>, verdict: &Verdict) -> Vec<RoomId> {
    // A rule can take the player through a room within one move, which a search for states does not see.
    let has_goto = world.rules.iter().any(|rule| rule.has_effect(|effect| matches!(effect, Effect::Goto(_))));
    let entered = verdict.entered.as_ref().filter(|_| !has_goto).or(reach.map(|reach| &reach.rooms));
    world.rooms().ids().filter(|&room| entered.is_some_and(|entered| !entered[room])).collect()
}

fn why_out_of_reach(world: &World, item: ItemId, lang: Lang) -> String {
    let item = &world.items[item];
    match Place::from_code(item.place.start) {
        Place::Item(holder) if world.items[holder].is_person() => {
            say!(lang, HeldByAPerson, item = item.id, person = world.items[holder].id)
        }
        _ => say!(lang, NeverInReach, item = item.id),
    }
}

pub fn rooms(world: &World, unreachable_rooms: &[RoomId], lang: Lang) -> Vec<Problem> {
    let room = |&id: &RoomId| {
        let room = &world.rooms()[id];
        Problem::new(Code::UnreachableRoom, say!(lang, UnreachableRoom, name = room.id))
            .at(world.locate(room.span))
            .about(&room.id)
    };
    unreachable_rooms.iter().map(room).collect()
}

pub fn items_and_rules(
    world: &World,
    reach: &Reach,
    unreachable_rooms: &[RoomId],
    lang: Lang,
) -> Vec<Problem> {
    let is_unused = |&id: &ItemId| {
        let item = &world.items[id];
        let is_explained = match Place::from_code(item.place.start) {
            Place::Room(room) => {
                item.traits.has(Trait::Scenery) && unreachable_rooms.binary_search(&room).is_ok()
            }
            // What a person holds is seen when they are examined.
            Place::Item(holder) => world.items[holder].is_person() && reach.items[holder],
            _ => false,
        };
        !reach.items[id] && !is_explained
    };
    let item = |id: ItemId| {
        let item = &world.items[id];
        let help =
            (item.place.start == Place::OffStage.code() && !item.is_door).then(|| say!(lang, OffStageHelp));
        Problem::new(Code::UnreachableItem, say!(lang, UnreachableItem, name = item.id))
            .at(world.locate(item.span))
            .about(&item.id)
            .with_help(help)
    };
    let idle =
        world.written_rules().into_iter().filter(|copies| copies.iter().all(|&(id, _)| !reach.rules[id]));
    let rules = idle.map(|copies| copies[0]).map(|(id, rule)| {
        let out_of_reach = [&rule.items, &rule.seconds]
            .into_iter()
            .find(|items| !items.is_empty() && items.iter().all(|&item| !reach.items[item]));
        let reason = reach.failing[id]
            .map(|position| Explainer { world, lang }.never_holds(&rule.when[position]).0)
            .or_else(|| Some(why_out_of_reach(world, out_of_reach?[0], lang)))
            .unwrap_or_else(|| say!(lang, ItemsNeverReady));
        Problem::new(Code::RuleNeverFires, say!(lang, RuleNeverFires, reason = reason))
            .at(world.locate(rule.span))
    });
    world.items.ids().filter(is_unused).map(item).chain(rules).collect()
}
