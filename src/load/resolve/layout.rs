//! Gives bits to places, and builds a world's indexes.

use crate::base::lang::words::fold;
use crate::world::{Effect, Id, ItemId, Kind, Place, RoomId, Rooms, Table, World, each_effect};

/// Whether each item can ever leave its place.
pub type Movable = Table<ItemId, bool>;

pub fn movable<'e>(world: &World, effects: impl Iterator<Item = &'e [Effect]>) -> Movable {
    let starts_on_player = |place| matches!(Place::from_code(place), Place::Held | Place::Worn);
    let mut movable: Movable =
        world.items.iter().map(|item| item.is_portable() || starts_on_player(item.place.start)).collect();
    for effects in effects {
        each_effect(effects, &mut |effect| effect.moved_items().for_each(|item| movable[item] = true));
    }
    movable
}

/// Gives bits to the player's place, and to that of each item that can ever move.
pub fn lay_out_places(world: &mut World, start: RoomId, opening: &[Effect]) {
    let movable = movable(world, world.rules.iter().map(|rule| &*rule.effects).chain([opening]));
    let last_room = RoomId::new(world.rooms().len() - 1);
    let last_holder = world.items.ids().rev().find(|&item| world.items[item].traits.can_hold_things());
    let highest = Place::Room(last_room).code().max(last_holder.map_or(0, |item| Place::Item(item).code()));
    world.player = world.vars.add(start.0, last_room.0);
    for item in world.items.ids() {
        let start = world.items[item].place.start;
        world.items[item].place = world.vars.add(start, if movable[item] { highest } else { 0 });
    }
}

pub fn index(world: &mut World) {
    world.index_rules();
    world.item_ids = world.items.entries().map(|(id, item)| (fold(&item.id).into(), id)).collect();
    let Kind::Rooms(Rooms { rooms, .. }) = &mut world.kind else { return };
    for (id, item) in world.items.entries() {
        item.also_in.iter().for_each(|&room| rooms[room].backdrops.push(id));
        if item.shines.is_some() {
            world.lamps.push(id);
            let is_fixed = !item.place.can_change() && item.also_in.is_empty();
            match Place::from_code(item.place.start) {
                Place::Room(room) if is_fixed => rooms[room].fixed_lamps.push(id),
                _ => world.other_lamps.push(id),
            }
        }
    }
}
