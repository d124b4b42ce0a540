//! What each verb does when no rule steps in.

use super::action::{Action, Deed};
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

#[inline]
pub(super) fn run<'w, S: Store>(
    turn: &mut Turn<'w, '_, S, impl Observer<'w, S>>,
    action: Action,
    deed: Deed,
) -> Allowed<'w> {
    let world = turn.world;
    if let Some(direction) = turn.motion.going {
        let room = destination(turn.scene(), direction)?;
        turn.state.set(world.player, room.0);
        turn.emit(Event::Walked { direction, mirrored: action != Action::Go(direction) });
        return Ok(());
    }
    match (deed.verb, deed.item, deed.second) {
        (Verb::Wait | Verb::Examine, ..) => {}
        (verb, Some(item), None) if deed.topic.is_none() && world.boards(verb, item) => {}
        (Verb::Take | Verb::Drop | Verb::Wear | Verb::Remove, Some(item), _) => {
            let place = carrying(turn.scene(), deed.verb, item)?;
            turn.state.put(world, item, place);
        }
        (Verb::Put, Some(item), Some(holder)) => {
            require(world.items[holder].is_receptacle(), Refusal::Unsuited(holder))?;
            require(turn.scene().is_held_or_worn(item), Refusal::NotHeld(item))?;
            require(!turn.would_nest(item, Place::Item(holder)), Refusal::InsideItself(item))?;
            if !turn.scene().exposes_contents(holder) {
                return Err(shut(turn.scene(), holder));
            }
            turn.state.put(world, item, Place::Item(holder));
        }
        (Verb::Open | Verb::Close | Verb::Light | Verb::Douse, Some(item), _) => {
            let setting = toggling(turn.scene(), deed.verb, item)?;
            turn.make(item, setting);
        }
        (Verb::Unlock | Verb::Lock, Some(item), Some(key)) => {
            let setting = turning_key(turn.scene(), deed.verb, item, key)?;
            turn.make(item, setting);
        }
        _ => return Err(Refusal::NoEffect),
    }
    turn.emit(Event::Did(deed));
    Ok(())
}

pub(super) fn shut<'w>(scene: Scene<'w, '_, impl Store>, item: ItemId) -> Refusal<'w> {
    if scene.is_set(item, Setting::Locked) { Refusal::Locked(item) } else { Refusal::Closed(item) }
}

#[inline]
fn destination<'w>(scene: Scene<'w, '_, impl Store>, direction: Direction) -> Allowed<'w, RoomId> {
    let (room, link) = scene.way_out(direction).ok_or(Refusal::NoExit)?;
    let Some(link) = link else { return Ok(room) };
    if let Some(door) = link.door.filter(|&door| scene.is_shut(door)) {
        return Err(shut(scene, door));
    }
    require(scene.all(&link.when), link.refusal.as_deref().map_or(Refusal::Barred, Refusal::Authored))?;
    Ok(room)
}

#[inline]
fn carrying<'w>(scene: Scene<'w, '_, impl Store>, verb: Verb, id: ItemId) -> Allowed<'w, Place> {
    let item = &scene.world.items[id];
    match verb {
        Verb::Take => {
            require(!scene.is_held_or_worn(id), Refusal::AlreadyHeld(id))?;
            require(item.is_portable(), Refusal::Immovable(id))?;
            require(scene.has_free_hand(), Refusal::HandsFull).map(|()| Place::Held)
        }
        Verb::Wear => {
            require(item.traits.has(Trait::Wearable), Refusal::Unsuited(id))?;
            require(!scene.is_at(id, Place::Worn), Refusal::AlreadyWorn(id))?;
            require(scene.is_at(id, Place::Held), Refusal::NotHeld(id)).map(|()| Place::Worn)
        }
        Verb::Remove => {
            require(scene.is_at(id, Place::Worn), Refusal::NotWorn(id))?;
            require(scene.has_free_hand(), Refusal::HandsFull).map(|()| Place::Held)
        }
        _ => require(scene.is_held_or_worn(id), Refusal::NotHeld(id)).map(|()| Place::Room(scene.here())),
    }
}

#[inline]
fn toggling<'w>(scene: Scene<'w, '_, impl Store>, verb: Verb, item: ItemId) -> Allowed<'w, Setting> {
    let (from, to) = match verb {
        Verb::Open => (Setting::Closed, Setting::Open),
        Verb::Close => (Setting::Open, Setting::Closed),
        Verb::Light => (Setting::Off, Setting::On),
        _ => (Setting::On, Setting::Off),
    };
    require(scene.world.items[item].var_for(to).is_some(), Refusal::Unsuited(item))?;
    if scene.is_set(item, from) {
        Ok(to)
    } else if verb == Verb::Open && scene.is_set(item, Setting::Locked) {
        Err(Refusal::Locked(item))
    } else {
        Err(Refusal::AlreadySo(item))
    }
}

#[inline]
fn turning_key<'w>(
    scene: Scene<'w, '_, impl Store>,
    verb: Verb,
    item: ItemId,
    key: ItemId,
) -> Allowed<'w, Setting> {
    let fitting = scene.world.items[item].key.ok_or(Refusal::Unsuited(item))?;
    let locking = verb == Verb::Lock;
    require(scene.is_set(item, Setting::Locked) != locking, Refusal::AlreadySo(item))?;
    require(scene.is_held_or_worn(key), Refusal::NotHeld(key))?;
    require(key == fitting, Refusal::WrongKey(key))?;
    require(!locking || scene.is_shut(item), Refusal::StandsOpen(item))?;
    Ok(if locking { Setting::Locked } else { Setting::Closed })
}
