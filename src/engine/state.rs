//! Everything that decides future moves, and nothing else.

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

    /// The same, for a question about reach, light or carrying. It may give `None` in place of a holder that
    /// [is fixed elsewhere](super::Scene::is_fixed_elsewhere), since the answer is "no" either way.
    #[inline]
    fn holder_at_hand(&self, place: Var) -> Option<ItemId> {
        self.holder(place)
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
        let fixed = world.room(RoomId(self.get(world.player))).into_iter().flat_map(|room| &room.fixed_lamps);
        fixed.chain(&world.other_lamps).copied().any(test)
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
