//! A state with indexes, so that a turn never scans the whole world.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::state::{State, Store};
use crate::world::{Condition, ItemId, Place, RoomId, Setting, Var, VarId, World};

/// With no more movable lamps than this, it is quickest to test each.
const FEW_LAMPS: usize = 8;

#[derive(Clone, Debug)]
pub struct IndexedState {
    state: State,
    /// Each list is in file order.
    contents: FxHashMap<Place, Vec<ItemId>>,
    lamps: Option<Box<LampIndex>>,
}

/// The lamps that no switch, lid or flag is keeping dark.
#[derive(Clone, Debug, Default)]
struct LampIndex {
    /// For each variable, the lamps that need it to have some value.
    needs: FxHashMap<VarId, Vec<(ItemId, u32)>>,
    unmet: FxHashMap<ItemId, usize>,
    ready: BTreeSet<ItemId>,
}

impl LampIndex {
    fn new(world: &World, state: &State) -> LampIndex {
        let mut index = LampIndex::default();
        for &lamp in &world.lamps {
            let item = &world.items[lamp];
            let literals = item.shines.iter().flatten().filter_map(|condition| {
                if let Condition::Flag(flag) = *condition {
                    return Some((world.flags[flag].var, 1));
                }
                let Condition::Is(other, setting) = *condition else { return None };
                Some((world.items[other].var_for(setting)?, setting.code()))
            });
            index.count(lamp, 0);
            for (var, value) in literals.chain(item.switch.map(|switch| (switch, Setting::On.code()))) {
                index.needs.entry(var.id).or_default().push((lamp, value));
                index.count(lamp, isize::from(!state.is(var, value)));
            }
        }
        index
    }

    fn count(&mut self, lamp: ItemId, more_unmet: isize) {
        let unmet = self.unmet.entry(lamp).or_default();
        *unmet = unmet.saturating_add_signed(more_unmet);
        let _ = if *unmet == 0 { self.ready.insert(lamp) } else { self.ready.remove(&lamp) };
    }

    fn change(&mut self, var: Var, old: u32, new: u32) {
        for (lamp, value) in self.needs.get(&var.id).cloned().unwrap_or_default() {
            self.count(lamp, isize::from(old == value) - isize::from(new == value));
        }
    }
}

impl IndexedState {
    pub fn new(world: &World, state: State) -> IndexedState {
        let mut contents = FxHashMap::<Place, Vec<ItemId>>::default();
        for (id, item) in world.items.entries() {
            contents.entry(Place::from_code(state.get(item.place))).or_default().push(id);
        }
        contents.remove(&Place::OffStage);
        let lamps = (world.other_lamps.len() > FEW_LAMPS).then(|| Box::new(LampIndex::new(world, &state)));
        IndexedState { state, contents, lamps }
    }

    pub fn packed(&self) -> &State {
        &self.state
    }

    pub fn contents(&self, place: Place) -> &[ItemId] {
        self.contents.get(&place).map_or(&[], Vec::as_slice)
    }

    /// All that is in or on these items, at any depth.
    pub fn packed_in(&self, holders: impl Iterator<Item = ItemId>) -> FxHashSet<ItemId> {
        let mut found = FxHashSet::default();
        let mut pending = Vec::from_iter(holders);
        while let Some(holder) = pending.pop() {
            pending.extend(self.contents(Place::Item(holder)).iter().filter(|&&item| found.insert(item)));
        }
        found
    }

    /// What is directly on the player or in the room.
    pub fn at_hand(&self, room: RoomId) -> [&[ItemId]; 3] {
        [Place::Held, Place::Worn, Place::Room(room)].map(|place| self.contents(place))
    }
}

impl Store for IndexedState {
    #[inline]
    fn get(&self, var: Var) -> u32 {
        self.state.get(var)
    }

    #[inline]
    fn set(&mut self, var: Var, value: u32) {
        if let Some(lamps) = &mut self.lamps {
            lamps.change(var, self.state.get(var), value);
        }
        self.state.set(var, value);
    }

    fn put(&mut self, world: &World, item: ItemId, place: Place) {
        let old = Place::from_code(self.get(world.items[item].place));
        if let Some(items) = self.contents.get_mut(&old)
            && let Ok(at) = items.binary_search(&item)
        {
            items.remove(at);
        }
        if place != Place::OffStage {
            let items = self.contents.entry(place).or_default();
            items.insert(items.partition_point(|&other| other < item), item);
        }
        self.state.put(world, item, place);
    }

    /// A lamp that lights the room is both ready and here, so either list is enough. The two are searched side by
    /// side, to stop at the end of the shorter.
    fn any_lamp(&self, world: &World, mut test: impl FnMut(ItemId) -> bool) -> bool {
        let Some(lamps) = &self.lamps else { return self.state.any_lamp(world, test) };
        let room = RoomId(self.get(world.player));
        let mut lists = Vec::from(self.at_hand(room));
        lists.push(&world.rooms()[room].backdrops);
        let here = std::iter::from_fn(|| {
            loop {
                if let Some((&item, rest)) = lists.pop()?.split_first() {
                    lists.extend([rest, self.contents(Place::Item(item))]);
                    return Some(item);
                }
            }
        });
        lamps.ready.iter().zip(here).any(|(&ready, near)| test(ready) || test(near))
    }

    fn holds_at_least(&self, _: &World, count: usize) -> bool {
        self.contents(Place::Held).len() >= count
    }
}
