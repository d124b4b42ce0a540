//! Fills in what goes without saying: the key in hand, or the only person here.

use super::draft::{Draft, Noun};
use super::vocabulary::Sense;
use crate::engine::{IndexedState, Scene};
use crate::world::{ItemId, Verb};

pub fn infer(scene: Scene<IndexedState>, draft: &mut Draft) {
    let (Sense::Verb(verb), [first]) = (draft.sense, &mut draft.items[..]) else { return };
    let (noun, obvious) = match (verb, first.settled(), &mut draft.second) {
        (Verb::Talk | Verb::Ask, ..) if *first == Noun::Missing => (first, only_person(scene)),
        (Verb::Give | Verb::Show, Some(_), Some(second @ Noun::Missing)) => (second, only_person(scene)),
        (Verb::Lock | Verb::Unlock, Some(item), Some(second @ Noun::Missing)) => {
            (second, scene.key_at_hand(item))
        }
        _ => return,
    };
    if let Some(item) = obvious {
        (*noun, draft.inferred) = (Noun::OneOf(vec![item]), Some(item));
    }
}

fn only_person(scene: Scene<IndexedState>) -> Option<ItemId> {
    let mut people = scene.within_reach();
    people.retain(|&item| scene.world.items[item].is_person());
    people.pop().filter(|_| people.is_empty())
}
