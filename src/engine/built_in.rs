//! What each verb does when no rule steps in.

use super::action::{Action, VerbPhrase};
use super::effects::Turn;
use super::event::{Event, Observer, Refusal};
use super::scene::Scene;
use super::state::Store;
use crate::world::{Direction, ItemId, Place, RoomId, Setting, Trait, Verb};

type Allowed<'w, T = ()> = Result<T, Refusal<'w>>;

#[inline]
fn require(condition: bool, otherwise: Refusal<'_>) -> Allowed<'_> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl<'w, S: Store, O: Observer<'w, S>> Turn<'w, '_, S, O> {
    #[inline]
    pub fn run_built_in(&mut self, action: Action, phrase: VerbPhrase) -> Allowed<'w> {
        let world = self.world;
        if let Some(direction) = self.motion.going {
            let room = self.scene().destination(direction)?;
            self.state.set(world.player, room.0);
            self.emit(Event::Walked { direction, mirrored: action != Action::Go(direction) });
            return Ok(());
        }
        match (phrase.verb, phrase.item, phrase.second) {
            (Verb::Wait | Verb::Examine, ..) => {}
            (verb, Some(item), None) if phrase.topic.is_none() && world.boards(verb, item) => {}
            (Verb::Take | Verb::Drop | Verb::Wear | Verb::Remove, Some(item), _) => {
                let place = self.scene().place_after(phrase.verb, item)?;
                self.state.put(world, item, place);
            }
            (Verb::Put, Some(item), Some(holder)) => {
                require(world.items[holder].is_receptacle(), Refusal::Unsuited(holder))?;
                require(self.scene().is_held_or_worn(item), Refusal::NotHeld(item))?;
                require(!self.would_nest(item, Place::Item(holder)), Refusal::InsideItself(item))?;
                if !self.scene().exposes_contents(holder) {
                    return Err(self.scene().why_shut(holder));
                }
                self.state.put(world, item, Place::Item(holder));
            }
            (Verb::Open | Verb::Close | Verb::Light | Verb::Douse, Some(item), _) => {
                let setting = self.scene().setting_after(phrase.verb, item)?;
                self.make(item, setting);
            }
            (Verb::Unlock | Verb::Lock, Some(item), Some(key)) => {
                let setting = self.scene().setting_after_key(phrase.verb, item, key)?;
                self.make(item, setting);
            }
            _ => return Err(Refusal::NoEffect),
        }
        self.emit(Event::Did(phrase));
        Ok(())
    }
}

/// The checks of the built-in actions. Each gives what the action would change, or why it is refused.
impl<'w, S: Store> Scene<'w, '_, S> {
    pub(super) fn why_shut(self, item: ItemId) -> Refusal<'w> {
        if self.is_set(item, Setting::Locked) { Refusal::Locked(item) } else { Refusal::Closed(item) }
    }

    #[inline]
    fn destination(self, direction: Direction) -> Allowed<'w, RoomId> {
        let (room, link) = self.way_out(direction).ok_or(Refusal::NoExit)?;
        let Some(link) = link else { return Ok(room) };
        if let Some(door) = link.door.filter(|&door| self.is_shut(door)) {
            return Err(self.why_shut(door));
        }
        require(self.all(&link.when), link.refusal.as_deref().map_or(Refusal::Barred, Refusal::Authored))?;
        Ok(room)
    }

    #[inline]
    fn place_after(self, verb: Verb, id: ItemId) -> Allowed<'w, Place> {
        let item = &self.world.items[id];
        match verb {
            Verb::Take => {
                require(!self.is_held_or_worn(id), Refusal::AlreadyHeld(id))?;
                require(item.is_portable(), Refusal::Immovable(id))?;
                require(self.has_free_hand(), Refusal::HandsFull).map(|()| Place::Held)
            }
            Verb::Wear => {
                require(item.traits.has(Trait::Wearable), Refusal::Unsuited(id))?;
                require(!self.is_at(id, Place::Worn), Refusal::AlreadyWorn(id))?;
                require(self.is_at(id, Place::Held), Refusal::NotHeld(id)).map(|()| Place::Worn)
            }
            Verb::Remove => {
                require(self.is_at(id, Place::Worn), Refusal::NotWorn(id))?;
                require(self.has_free_hand(), Refusal::HandsFull).map(|()| Place::Held)
            }
            _ => require(self.is_held_or_worn(id), Refusal::NotHeld(id)).map(|()| Place::Room(self.here())),
        }
    }

    #[inline]
    fn setting_after(self, verb: Verb, item: ItemId) -> Allowed<'w, Setting> {
        let (from, to) = match verb {
            Verb::Open => (Setting::Closed, Setting::Open),
            Verb::Close => (Setting::Open, Setting::Closed),
            Verb::Light => (Setting::Off, Setting::On),
            _ => (Setting::On, Setting::Off),
        };
        require(self.world.items[item].var_for(to).is_some(), Refusal::Unsuited(item))?;
        if self.is_set(item, from) {
            Ok(to)
        } else if verb == Verb::Open && self.is_set(item, Setting::Locked) {
            Err(Refusal::Locked(item))
        } else {
            Err(Refusal::AlreadySo(item))
        }
    }

    #[inline]
    fn setting_after_key(self, verb: Verb, item: ItemId, key: ItemId) -> Allowed<'w, Setting> {
        let fitting = self.world.items[item].key.ok_or(Refusal::Unsuited(item))?;
        let locking = verb == Verb::Lock;
        require(self.is_set(item, Setting::Locked) != locking, Refusal::AlreadySo(item))?;
        require(self.is_held_or_worn(key), Refusal::NotHeld(key))?;
        require(key == fitting, Refusal::WrongKey(key))?;
        require(!locking || self.is_shut(item), Refusal::StandsOpen(item))?;
        Ok(if locking { Setting::Locked } else { Setting::Closed })
    }
}
