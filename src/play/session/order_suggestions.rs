//! The orders to offer a player who does not type.

use std::collections::BTreeSet;

use super::core::Session;
use super::suggestion::{Next, Suggestion};
use crate::base::lang::say;
use crate::engine::{Action, VerbPhrase, direction_name};
use crate::world::{Direction, ItemId, Order, Ordered, Place, Shape, Verb};

impl Session {
    /// The verbs that the person has any use for, each with every item that could be named, and then a line to finish.
    pub(super) fn orders_to(&self, person: ItemId) -> Option<Suggestion> {
        let world = &*self.world;
        world.takes_orders(person).then_some(())?;
        let named = world.rules.iter().filter(|rule| rule.names_verbs()).flat_map(|rule| &rule.verbs);
        let orders = named.filter_map(|&verb| world.order(verb)).filter(|order| order.actor == person);
        let verbs: BTreeSet<Verb> = orders.map(|Order { command, .. }| command.verb()).collect();
        let mut offered: Vec<Suggestion> =
            verbs.into_iter().flat_map(|verb| self.orders_of(person, verb)).collect();
        offered.sort_by(|a, b| a.label.cmp(&b.label));
        let start = say!(self.lang, OrderWords, name = self.narrator().name(person), command = "");
        offered.push(Suggestion { label: say!(self.lang, OwnWords), next: Next::Finish(start) });
        Some(Suggestion { label: say!(self.lang, SuggestOrder), next: Next::Choose(offered) })
    }

    fn orders_of(&self, person: ItemId, verb: Verb) -> Vec<Suggestion> {
        let world = &*self.world;
        if verb == Verb::Go {
            let walks = Direction::LISTED.into_iter().filter_map(|way| {
                let next = self.playing(Action::Go(way).ordered(world, person)?);
                Some(Suggestion { label: direction_name(way, self.lang).into(), next })
            });
            return vec![Suggestion {
                label: say!(self.lang, SuggestGo),
                next: Next::Choose(walks.collect()),
            }];
        }
        let to_player = world.verb_for_order(person, Ordered::ToPlayer(verb)).map(|_| Shape::Item);
        let suggest = |shape: Shape| {
            let label = match (verb, shape) {
                (Verb::Give, Shape::Item) => say!(self.lang, SuggestGiveMe),
                (Verb::Show, Shape::Item) => say!(self.lang, SuggestShowMe),
                _ => self.label(verb, &self.wordings(VerbPhrase::bare(verb), shape)[0]),
            };
            Some(Suggestion { label, next: self.filling(person, VerbPhrase::bare(verb), shape)? })
        };
        to_player.into_iter().chain(world.shapes(verb).iter().copied()).filter_map(suggest).collect()
    }

    /// The choices that fill the verb phrase's empty slots. `None` if that cannot be done with buttons.
    fn filling(&self, person: ItemId, phrase: VerbPhrase, shape: Shape) -> Option<Next> {
        if phrase.items().count() == shape.items() {
            let order = Action::Do(phrase).ordered(&self.world, person)?;
            return if shape.has_topic() {
                self.numbers(order.phrase()).map(Next::Choose)
            } else {
                Some(self.playing(order))
            };
        }
        let scene = self.scene();
        let held = scene.state.contents(Place::Item(person)).iter().copied();
        let items =
            held.chain(scene.within_reach()).filter(|&item| item != person && Some(item) != phrase.item);
        let choices = items.filter_map(|item| {
            let fuller = if phrase.item.is_none() {
                VerbPhrase { item: Some(item), ..phrase }
            } else {
                VerbPhrase { second: Some(item), ..phrase }
            };
            Some(Suggestion {
                label: self.narrator().name(item).into(),
                next: self.filling(person, fuller, shape)?,
            })
        });
        Some(choices.collect::<Vec<_>>()).filter(|choices| !choices.is_empty()).map(Next::Choose)
    }
}
