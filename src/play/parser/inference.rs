//! Fills in what the player left out: the key in hand, the only person here, or any one of several alike.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::View;
use super::draft::{Draft, Noun};
use super::words_file::Sense;
use crate::base::lang::Lang;
use crate::engine::{Store, VerbPhrase, has_rule_for};
use crate::world::{Item, ItemId, Place, Shape, Text, Trait, Verb};

pub fn infer(scene: View, draft: &mut Draft) {
    choose_among_alike(scene, &mut draft.items);
    if let Some(Noun::OneOf(candidates)) = &mut draft.second
        && candidates.len() > 1
    {
        drop_duplicates(scene, candidates);
    }
    let [first] = &mut draft.items[..] else { return };
    let verb = match draft.sense {
        Sense::Verb(verb) => verb,
        Sense::Hang => Verb::Put,
        Sense::Enter | Sense::Sit | Sense::LookIn | Sense::Ride | Sense::Order => return,
    };
    let lacks_instrument =
        |item| draft.second.is_none() && draft.actor.is_none() && needs_instrument(scene, verb, item);
    if first.settled().is_some_and(lacks_instrument) {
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
        (Verb::Put, Some(hung), Some(second @ Noun::Missing)) if draft.sense == Sense::Hang => {
            (second, only(&|id, item| id != hung && item.traits.has(Trait::Surface)))
        }
        (Verb::Lock | Verb::Unlock, Some(item), Some(second @ Noun::Missing)) => {
            let held_by =
                |actor| scene.world.items[item].key.filter(|&key| scene.is_at(key, Place::Item(actor)));
            (second, draft.actor.map_or(scene.key_at_hand(item), held_by))
        }
        _ => return,
    };
    if let Some(item) = obvious {
        (*noun, draft.inferred) = (Noun::OneOf(vec![item]), Some(item));
    }
}

/// Gives each noun an item of its own, as `two coins` needs, up to the first that has to be asked about.
fn choose_among_alike(scene: View, nouns: &mut Vec<Noun>) {
    let (mut chosen, mut must_ask) = (FxHashSet::default(), false);
    nouns.retain_mut(|noun| {
        let Noun::OneOf(candidates) = noun else { return true };
        if candidates.len() > 1 && !must_ask {
            candidates.retain(|item| !chosen.contains(item));
            drop_duplicates(scene, candidates);
            must_ask = candidates.len() > 1;
        }
        if let [item] = candidates[..] {
            chosen.insert(item);
        }
        !candidates.is_empty()
    });
}

/// To say that hitting the gong is no use would mislead, if hitting it with the mallet is.
fn needs_instrument(scene: View, verb: Verb, item: ItemId) -> bool {
    let world = scene.world;
    world.stock_of(verb).is_some()
        && world.shapes(verb).contains(&Shape::TwoItems)
        && !has_rule_for(scene, VerbPhrase { item: Some(item), ..VerbPhrase::bare(verb) })
        && world
            .rules
            .iter()
            .any(|rule| rule.verbs.contains(&verb) && !rule.seconds.is_empty() && rule.items.contains(&item))
}

/// Keeps the first of any items that neither the player nor the world could tell apart.
fn drop_duplicates(scene: View, candidates: &mut Vec<ItemId>) {
    let world = scene.world;
    let likeness = |id: ItemId| {
        let item = &world.items[id];
        let is_empty = scene.state.contents(Place::Item(id)).is_empty() && scene.inside() != Some(id);
        let kind = item.kind.filter(|_| is_empty)?;
        let words = |text: &Text| Lang::ALL.map(|lang| text.plain(lang).to_owned());
        let values: Vec<u32> = item.vars().map(|var| scene.state.get(var)).collect();
        let marks = item.marks.iter().map(|&mark| &world.flags[mark]);
        let marks: BTreeSet<_> =
            marks.filter(|mark| scene.state.is(mark.var, 1)).map(|mark| mark.span).collect();
        Some((kind, words(&item.description.name), item.description.text.as_ref().map(words), values, marks))
    };
    let mut seen = FxHashSet::default();
    candidates.retain(|&item| likeness(item).is_none_or(|likeness| seen.insert(likeness)));
}
