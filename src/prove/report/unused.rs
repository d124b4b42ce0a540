//! Content that no player can meet. Only what is proved is reported.

use super::explain::{Explainer, unfired_rules};
use crate::base::lang::{Lang, say};
use crate::base::problem::{Code, Problem};
use crate::prove::analysis::Reach;
use crate::prove::verdict::Verdict;
use crate::world::{Effect, ItemId, Place, Room, RoomId, Trait, World};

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

pub fn rooms(explainer @ Explainer { world, lang }: Explainer, unreachable_rooms: &[RoomId]) -> Vec<Problem> {
    let problem = |room: &Room| {
        let message = say!(lang, UnreachableRoom, name = room.id);
        explainer.problem(Code::UnreachableRoom, message, room.span).about(&room.id)
    };
    unreachable_rooms.iter().map(|&room| problem(&world.rooms()[room])).collect()
}

pub fn items_and_rules(explainer: Explainer, reach: &Reach, unreachable_rooms: &[RoomId]) -> Vec<Problem> {
    let Explainer { world, lang } = explainer;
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
        let message = say!(lang, UnreachableItem, name = item.id);
        explainer.problem(Code::UnreachableItem, message, item.span).about(&item.id).with_help(help)
    };
    let rules = unfired_rules(world, reach).map(|(id, rule)| {
        let out_of_reach = [&rule.items, &rule.seconds]
            .into_iter()
            .find(|items| !items.is_empty() && items.iter().all(|&item| !reach.items[item]));
        let reason = reach.failing[id]
            .map(|position| explainer.never_holds(&rule.when[position]).0)
            .or_else(|| Some(why_out_of_reach(world, out_of_reach?[0], lang)))
            .unwrap_or_else(|| say!(lang, ItemsNeverReady));
        explainer.problem(Code::RuleNeverFires, say!(lang, RuleNeverFires, reason = reason), rule.span)
    });
    world.items.ids().filter(is_unused).map(item).chain(rules).collect()
}
