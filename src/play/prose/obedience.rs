//! Tells what a person does when told to, or why they do not.

use crate::base::lang::Msg;
use crate::engine::{IndexedState, Narrator, Passage, VerbPhrase, direction_name, travel};
use crate::world::{Order, Ordered, Place, Setting, Trait, Verb};

impl Narrator<'_, '_, IndexedState> {
    /// Empty unless the verb phrase is an order.
    pub fn obedience(&self, phrase: VerbPhrase) -> String {
        let world = self.scene.world;
        let Some(Order { actor, command }) = world.order(phrase.verb) else { return String::new() };
        let is_surface = phrase.second.is_some_and(|holder| world.items[holder].traits.has(Trait::Surface));
        let message = match command.verb() {
            Verb::Go => Msg::LeavesTowards,
            Verb::Take => Msg::ActorTakes,
            Verb::Drop => Msg::ActorDrops,
            Verb::Give => Msg::ActorGives,
            Verb::Put if is_surface => Msg::ActorPutsOn,
            Verb::Put => Msg::ActorPutsIn,
            Verb::Open => Msg::ActorOpens,
            Verb::Close => Msg::ActorCloses,
            Verb::Unlock => Msg::ActorUnlocks,
            Verb::Lock => Msg::ActorLocks,
            Verb::Light => Msg::ActorLights,
            Verb::Douse => Msg::ActorDouses,
            _ => Msg::ActorWaits,
        };
        self.about_order(message, Order { actor, command }, phrase)
    }

    /// Why an order that no rule took up is not carried out.
    pub fn disobedience(&self, order: Order, phrase: VerbPhrase) -> Passage {
        let (scene, verb) = (self.scene, order.command.verb());
        let is_in_hand = |item| scene.is_at(item, Place::Item(order.actor));
        let message = match (verb, phrase.item) {
            _ if !scene.world.items[order.actor].obeys.contains(&verb) => Msg::Declines,
            (Verb::Go, _) => Msg::CannotGoThatWay,
            (Verb::Take, Some(item)) if is_in_hand(item) => Msg::ActorAlreadyHas,
            (Verb::Drop | Verb::Give | Verb::Put, Some(item)) if !is_in_hand(item) => Msg::ActorLacks,
            (Verb::Open, Some(item)) if scene.is_set(item, Setting::Locked) => {
                return self.about(Msg::ItIsLocked, item);
            }
            (Verb::Put, _) if let Some(shut) = phrase.second.filter(|&holder| scene.is_shut(holder)) => {
                return self.about(Msg::ItIsClosed, shut);
            }
            _ => Msg::CannotObey,
        };
        self.about_order(message, order, phrase).into()
    }

    fn about_order(&self, message: Msg, Order { actor, command }: Order, phrase: VerbPhrase) -> String {
        let world = self.scene.world;
        let way = if let Ordered::Go(typed) = command {
            travel(world.behaviour(self.scene.here()), typed)
        } else {
            None
        };
        let way = way.map_or("", |way| direction_name(way, self.lang));
        let [thing, second] =
            [phrase.item, phrase.second].map(|item| item.map(|item| self.the(item)).unwrap_or_default());
        let count = 1 + u8::from(self.is_plural(actor));
        message.fill(
            self.lang,
            &[
                ("item", &self.the(actor)),
                ("n", &count),
                ("thing", &thing),
                ("second", &second),
                ("way", &way),
            ],
        )
    }
}
