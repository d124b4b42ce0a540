//! Everything that decides future moves, and nothing else.

use rustc_hash::FxHashMap;

use crate::world::{ItemId, Place, RoomId, RuleId, Var, World};

/// The facts that `step` reads and writes.
///
/// The rules ask the narrowest question that serves (`is` before `get`), because the prover runs
/// them on whole sets of states and has to split a set at each question.
pub trait Store {
    fn get(&self, var: Var) -> u32;

    fn set(&mut self, var: Var, value: u32);

    #[inline]
    fn is(&self, var: Var, value: u32) -> bool {
        self.get(var) == value
    }

    /// The item that a place variable says something is in or on, if any.
    #[inline]
    fn holder(&self, place: Var) -> Option<ItemId> {
        match Place::from_code(self.get(place)) {
            Place::Item(holder) => Some(holder),
            _ => None,
        }
    }

    #[inline]
    fn put(&mut self, world: &World, item: ItemId, place: Place) {
        self.set(world.items[item].place, place.code());
    }

    /// Whether it is already known that this rule's conditions fail, so that they need not be read.
    #[inline]
    fn is_dormant(&self, _: RuleId) -> bool {
        false
    }

    /// Tests at least every lamp that is in the room or on the player, until one passes.
    fn any_lamp(&self, world: &World, test: impl FnMut(ItemId) -> bool) -> bool {
        world.lamps_for(RoomId(self.get(world.player))).any(test)
    }

    fn holds_at_least(&self, world: &World, count: usize) -> bool {
        world.items.iter().filter(|item| self.is(item.place, Place::Held.code())).count() >= count
    }
}

/// A packed state: cheap to copy, compare and hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State(Box<[u64]>);

impl State {
    pub fn start(world: &World) -> State {
        State(vec![0; world.vars.words()].into())
    }

    /// Not a real state: the bits of these variables are set, and no others.
    pub fn mask(world: &World, vars: impl IntoIterator<Item = Var>) -> State {
        let mut mask = State::start(world);
        vars.into_iter().for_each(|var| mask.set(var, !var.start));
        mask
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    /// Running out of a clock is no dead end, so dead ends are judged with every clock back at its start.
    #[must_use]
    pub fn with_clocks_put_back(mut self, world: &World) -> State {
        for clock in world.counters.iter().filter(|counter| counter.is_clock) {
            self.set(clock.var, clock.var.start);
        }
        self
    }

    /// Becomes another state of the same world, without allocating.
    #[inline]
    pub fn copy_from(&mut self, words: &[u64]) {
        match (&mut *self.0, words) {
            ([word], [other]) => *word = *other,
            (own, _) => own.copy_from_slice(words),
        }
    }
}

impl Store for State {
    #[inline]
    fn get(&self, var: Var) -> u32 {
        var.read(&self.0)
    }

    #[inline]
    fn set(&mut self, var: Var, value: u32) {
        var.write(&mut self.0, value);
    }
}

/// A state that also knows what each place holds, so that a turn never scans the whole world.
#[derive(Clone, Debug)]
pub struct IndexedState {
    state: State,
    /// Each list is in file order.
    contents: FxHashMap<Place, Vec<ItemId>>,
}

impl IndexedState {
    pub fn new(world: &World, state: State) -> IndexedState {
        let mut contents = FxHashMap::<Place, Vec<ItemId>>::default();
        for (id, item) in world.items.entries() {
            contents.entry(Place::from_code(state.get(item.place))).or_default().push(id);
        }
        contents.remove(&Place::OffStage);
        IndexedState { state, contents }
    }

    pub fn packed(&self) -> &State {
        &self.state
    }

    pub fn contents(&self, place: Place) -> &[ItemId] {
        self.contents.get(&place).map_or(&[], Vec::as_slice)
    }

    /// What these items are, with all that is in or on them at any depth.
    pub fn with_contents(&self, mut items: Vec<ItemId>) -> Vec<ItemId> {
        let mut next = 0;
        while let Some(&item) = items.get(next) {
            items.extend(self.contents(Place::Item(item)));
            next += 1;
        }
        items
    }

    /// What is directly on the player or in the room.
    pub fn at_hand(&self, room: RoomId) -> Vec<ItemId> {
        [Place::Held, Place::Worn, Place::Room(room)].map(|place| self.contents(place)).concat()
    }
}

impl Store for IndexedState {
    #[inline]
    fn get(&self, var: Var) -> u32 {
        self.state.get(var)
    }

    #[inline]
    fn set(&mut self, var: Var, value: u32) {
        self.state.set(var, value);
    }

    fn put(&mut self, world: &World, item: ItemId, place: Place) {
        let old = Place::from_code(self.get(world.items[item].place));
        if let Some(items) = self.contents.get_mut(&old) {
            items.retain(|&other| other != item);
        }
        if place != Place::OffStage {
            let items = self.contents.entry(place).or_default();
            items.insert(items.partition_point(|&other| other < item), item);
        }
        self.state.put(world, item, place);
    }

    fn any_lamp(&self, world: &World, test: impl FnMut(ItemId) -> bool) -> bool {
        const FEW: usize = 8;
        if world.other_lamps.len() <= FEW {
            return self.state.any_lamp(world, test);
        }
        self.with_contents(self.at_hand(RoomId(self.get(world.player)))).into_iter().any(test)
    }

    fn holds_at_least(&self, _: &World, count: usize) -> bool {
        self.contents(Place::Held).len() >= count
    }
}
