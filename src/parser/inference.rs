//! Fills in what goes without saying: the key in hand, the only person here, or any one of several alike.

use rustc_hash::FxHashMap;

use super::draft::{Draft, Noun};
use super::vocabulary::Sense;
use crate::engine::{Deed, IndexedState, Scene, Store, has_rule_for};
use crate::lang::Lang;
use crate::world::{Item, ItemId, Place, Shape, Text, Trait, Verb};

type View<'a> = Scene<'a, 'a, IndexedState>;

pub fn infer(scene: View, draft: &mut Draft) {
    for noun in draft.items.iter_mut().chain(&mut draft.second) {
        if let Noun::OneOf(candidates) = noun
            && candidates.len() > 1
        {
            drop_duplicates(scene, candidates);
        }
    }
    let [first] = &mut draft.items[..] else { return };
    let verb = match draft.sense {
        Sense::Verb(verb) => verb,
        Sense::Hang => Verb::Put,
        Sense::Enter | Sense::Sit | Sense::LookIn => return,
    };
    if first.settled().is_some_and(|item| draft.second.is_none() && needs_instrument(scene, verb, item)) {
        draft.second = Some(Noun::Missing);
    }
    let only = |test: &dyn Fn(ItemId, &Item) -> bool| {
        let mut found = scene.within_reach();
        found.retain(|&item| test(item, &scene.world.items[item]));
        found.pop().filter(|_| found.is_empty())
    };
    let only_person = || only(&|_, item| item.is_person());
    let (noun, obvious) = match (verb, first.settled(), &mut draft.second) {
        (Verb::Talk | Verb::Ask, ..) if *first == Noun::Missing => (first, only_person()),
        (Verb::Give | Verb::Show, Some(_), Some(second @ Noun::Missing)) => (second, only_person()),
        (Verb::Give, None, Some(Noun::OneOf(_))) if *first == Noun::Missing => {
            (first, only(&|id, _| scene.is_at(id, Place::Held)))
        }
        (Verb::Put, Some(hung), Some(second @ Noun::Missing)) if draft.sense == Sense::Hang => {
            (second, only(&|id, item| id != hung && item.traits.has(Trait::Surface)))
        }
        (Verb::Lock | Verb::Unlock, Some(item), Some(second @ Noun::Missing)) => {
            (second, scene.key_at_hand(item))
        }
        _ => return,
    };
    if let Some(item) = obvious {
        (*noun, draft.inferred) = (Noun::OneOf(vec![item]), Some(item));
    }
}

/// To say that hitting the gong is no use would mislead, if hitting it with the mallet is.
fn needs_instrument(scene: View, verb: Verb, item: ItemId) -> bool {
    let world = scene.world;
    world.stock_of(verb).is_some()
        && world.shapes(verb).contains(&Shape::TwoItems)
        && !has_rule_for(scene, Deed { item: Some(item), ..Deed::bare(verb) })
        && world
            .rules
            .iter()
            .any(|rule| rule.verbs.contains(&verb) && !rule.seconds.is_empty() && rule.items.contains(&item))
}

/// Keeps the first of any items that neither the player nor a command could tell apart.
fn drop_duplicates(scene: View, candidates: &mut Vec<ItemId>) {
    let world = scene.world;
    let looks = |id: ItemId| {
        let item = &world.items[id];
        let words = |text: &Text| Lang::ALL.map(|lang| text.plain(lang).to_owned());
        let values: Vec<u32> = item.vars().map(|var| scene.state.get(var)).collect();
        let is_special =
            item.is_door || !item.is_portable() || !scene.state.contents(Place::Item(id)).is_empty();
        let text = item.description.text.as_ref().map(words);
        (
            words(scene.variant_name(&item.description)),
            text,
            values,
            item.traits,
            item.shines.is_some(),
            is_special.then_some(id),
        )
    };
    // For each, where the rules and locks that name it are written.
    let mut uses: FxHashMap<ItemId, Vec<_>> = candidates.iter().map(|&item| (item, Vec::new())).collect();
    let in_rules = world
        .rules
        .iter()
        .filter(|rule| rule.is_authored())
        .flat_map(|rule| rule.items.iter().chain(&rule.seconds).map(|&item| (item, rule.span)));
    for (item, span) in in_rules.chain(world.items.iter().filter_map(|lock| Some((lock.key?, lock.span)))) {
        if let Some(spans) = uses.get_mut(&item).filter(|spans| spans.last() != Some(&span)) {
            spans.push(span);
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    candidates.retain(|&item| seen.insert((looks(item), uses.remove(&item))));
}
