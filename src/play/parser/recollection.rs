//! What the parser recalls of the things that earlier commands named.

use std::collections::BTreeSet;

use crate::engine::{Action, IndexedState, Scene};
use crate::world::{ItemId, Place, Trait, Verb};

#[derive(Clone, Default)]
pub struct Recollection {
    pub it: Option<ItemId>,
    pub them: Vec<ItemId>,
    /// Things that the player has given away, or has seen a person with.
    pub belongings: BTreeSet<ItemId>,
}

impl Recollection {
    /// `actions` are those of one command, which is about to be carried out.
    pub fn note(&mut self, scene: Scene<IndexedState>, actions: &[Action]) {
        let items = &scene.world.items;
        let named: Vec<ItemId> = actions.iter().filter_map(|action| action.phrase().item).collect();
        if let Some(&last) = named.last() {
            (self.it, self.them) = (Some(last), named);
        }
        for verb_phrase in actions.iter().map(|action| action.phrase()) {
            match (verb_phrase.verb, verb_phrase.item) {
                (Verb::Give, gift) => self.belongings.extend(gift),
                (verb, handled) if scene.world.actor(verb).is_some() => self.belongings.extend(handled),
                (Verb::Examine, Some(person)) if items[person].is_person() => {
                    let held = scene.state.contents(Place::Item(person)).iter();
                    self.belongings.extend(held.filter(|&&item| !items[item].traits.has(Trait::Scenery)));
                }
                _ => {}
            }
        }
    }
}
