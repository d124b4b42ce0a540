//! Questions about a state: light, reach, exits and conditions.

use super::action::VerbPhrase;
use super::indexed::IndexedState;
use super::state::Store;
use super::travel::typed_for;
use crate::world::{
    Amount, Cell, Condition, Description, Direction, Exit, Holder, ItemId, Link, Place, RoomId, Rule,
    Setting, Text, Trait, Variant, World,
};

pub struct Scene<'w, 's, S> {
    pub world: &'w World,
    pub state: &'s S,
    pub(super) motion: Option<Motion>,
}

/// What conditions can ask about the move that is being made.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub origin: RoomId,
    pub going: Option<Direction>,
    pub spun: bool,
}

impl<S> Clone for Scene<'_, '_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Scene<'_, '_, S> {}

impl<'w, 's, S: Store> Scene<'w, 's, S> {
    #[inline]
    pub fn new(world: &'w World, state: &'s S) -> Self {
        Scene { world, state, motion: None }
    }

    #[inline]
    pub fn here(self) -> RoomId {
        RoomId(self.state.get(self.world.player))
    }

    #[inline]
    pub fn place(self, item: ItemId) -> Place {
        Place::from_code(self.state.get(self.world.items[item].place))
    }

    #[inline]
    pub fn is_at(self, item: ItemId, place: Place) -> bool {
        self.state.is(self.world.items[item].place, place.code())
    }

    #[inline]
    pub fn is_set(self, item: ItemId, setting: Setting) -> bool {
        self.world.items[item].var_for(setting).is_some_and(|var| self.state.is(var, setting.code()))
    }

    #[inline]
    pub fn is_held_or_worn(self, item: ItemId) -> bool {
        self.is_at(item, Place::Held) || self.is_at(item, Place::Worn)
    }

    #[inline]
    pub fn lies_in(self, item: ItemId, room: RoomId) -> bool {
        if self.world.items[item].also_in.binary_search(&room).is_ok() {
            return self.is_in_some_room(item);
        }
        self.is_at(item, Place::Room(room))
    }

    fn is_in_some_room(self, item: ItemId) -> bool {
        !self.is_at(item, Place::OffStage) && !self.is_held_or_worn(item) && self.holder(item).is_none()
    }

    /// What the player is in or on.
    pub fn inside(self) -> Option<ItemId> {
        let seat = self.state.get(self.world.counters[self.world.seat?].var);
        self.world.enterables.get(seat.checked_sub(1)? as usize).copied()
    }

    pub fn is_shut(self, item: ItemId) -> bool {
        self.world.items[item].lid.is_some() && !self.is_set(item, Setting::Open)
    }

    /// Whether the holder's contents can be seen and reached.
    pub fn exposes_contents(self, holder: ItemId) -> bool {
        let traits = self.world.items[holder].traits;
        !traits.has(Trait::Person) && (traits.has(Trait::Surface) || !self.is_shut(holder))
    }

    #[inline]
    fn holder(self, item: ItemId) -> Option<ItemId> {
        self.state.holder(self.world.items[item].place)
    }

    #[inline]
    fn holder_at_hand(self, item: ItemId) -> Option<ItemId> {
        self.state.holder_at_hand(self.world.items[item].place)
    }

    /// Whether the item lies for good in another room, and has no presence in this one.
    pub fn is_fixed_elsewhere(self, id: ItemId) -> bool {
        let item = &self.world.items[id];
        !item.place.can_change()
            && matches!(Place::from_code(item.place.start), Place::Room(room) if room != self.here())
            && item.also_in.binary_search(&self.here()).is_err()
    }

    /// The item, then what it is in or on, and so on outwards.
    pub fn outwards(self, item: ItemId) -> impl Iterator<Item = ItemId> {
        std::iter::successors(Some(item), move |&inner| self.holder(inner))
    }

    pub fn is_carried(self, item: ItemId) -> bool {
        let outwards = std::iter::successors(Some(item), |&inner| self.holder_at_hand(inner));
        outwards.last().is_some_and(|outermost| self.is_held_or_worn(outermost))
    }

    /// The item's key, if the player has it and can get at it.
    pub fn key_at_hand(self, item: ItemId) -> Option<ItemId> {
        self.world.items[item].key.filter(|&key| self.is_carried(key) && self.reaches(key))
    }

    /// The exit that entering or climbing this item means.
    pub fn exit_by(self, item: ItemId) -> Option<&'w Exit> {
        self.exits().find(|exit| {
            let link = &self.world.links()[exit.link];
            [link.via, link.door].contains(&Some(item))
        })
    }

    #[inline]
    pub fn reaches(self, mut item: ItemId) -> bool {
        // A lamp, and whatever it holds, can be found by touch in the dark.
        let mut by_touch = false;
        loop {
            // A door is within reach from its link even if a rule has also put it somewhere.
            if self.is_door_here(item) {
                return true;
            }
            by_touch |= self.world.items[item].shines.is_some();
            match self.holder_at_hand(item) {
                Some(holder) if self.exposes_contents(holder) => item = holder,
                Some(_) => return false,
                None => break,
            }
        }
        self.is_held_or_worn(item)
            || self.lies_in(item, self.here()) && (by_touch || !self.is_dark() || self.is_inside(item))
    }

    /// The first thing that the command names and cannot. An order can also name what the person holds.
    #[inline]
    pub fn out_of_reach(self, phrase: VerbPhrase) -> Option<ItemId> {
        let actor = self.world.actor(phrase.verb);
        let is_held = |item| actor.is_some_and(|actor| self.is_at(item, Place::Item(actor)));
        [actor, phrase.item, phrase.second]
            .into_iter()
            .flatten()
            .find(|&item| !self.reaches(item) && !is_held(item))
    }

    fn is_inside(self, item: ItemId) -> bool {
        let seat = self.world.seat_in(item);
        seat.is_some_and(|(counter, number)| self.state.is(self.world.counters[counter].var, number))
    }

    #[inline]
    fn is_door_here(self, item: ItemId) -> bool {
        let has_door = |link: &Link| link.door == Some(item) && self.is_showing(link);
        self.world.items[item].is_door
            && self.world.exits(self.here()).iter().any(|exit| has_door(&self.world.links()[exit.link]))
    }

    pub fn is_shining(self, item: ItemId) -> bool {
        let shines = self.world.items[item].shines.as_deref();
        shines.is_some_and(|when| !self.is_set(item, Setting::Off) && self.all(when))
    }

    #[inline]
    pub fn is_dark(self) -> bool {
        let dark = self.world.room(self.here()).and_then(|room| room.dark.as_deref());
        dark.is_some_and(|when| {
            self.all(when)
                && !self.state.any_lamp(self.world, |lamp| self.is_shining(lamp) && self.is_exposed(lamp))
        })
    }

    /// Whether the item is on the player or in the room, and not shut inside anything.
    fn is_exposed(self, mut item: ItemId) -> bool {
        while let Some(holder) = self.holder_at_hand(item) {
            if !self.exposes_contents(holder) {
                return false;
            }
            item = holder;
        }
        self.is_held_or_worn(item) || self.lies_in(item, self.here())
    }

    pub fn has_free_hand(self) -> bool {
        self.world.carry_limit.is_none_or(|limit| !self.state.holds_at_least(self.world, limit as usize))
    }

    #[inline]
    pub fn is_showing(self, link: &Link) -> bool {
        link.hidden.as_deref().is_none_or(|when| !self.all(when))
    }

    /// The written exits that exist for the player now.
    pub fn exits(self) -> impl Iterator<Item = &'w Exit> {
        let written = self.world.exits(self.here());
        written.iter().filter(move |exit| self.is_showing(&self.world.links()[exit.link]))
    }

    /// Where the exit that lies this way leads. Steps across a grid have no link.
    #[inline]
    pub fn way_out(self, way: Direction) -> Option<(RoomId, Option<&'w Link>)> {
        if let Some(grid) = self.world.grid() {
            return grid.neighbour(Cell::of(self.here()), way).map(|cell| (cell.room(), None));
        }
        let this_way = self.world.exits(self.here()).iter().filter(|exit| exit.direction == way);
        let mut links = this_way.map(|exit| (exit.to, &self.world.links()[exit.link]));
        links.find(|(_, link)| self.is_showing(link)).map(|(to, link)| (to, Some(link)))
    }

    /// What can be typed to try each exit, in listing order, with the room that lies there.
    pub fn choices(self) -> impl Iterator<Item = (Direction, RoomId, Option<&'w Link>)> {
        let behaviour = self.world.behaviour(self.here());
        // A mirror is its own inverse, so `typed_for` also turns what is typed into the way it goes.
        let exits =
            self.world.exits(self.here()).iter().map(|exit| 1 << typed_for(behaviour, exit.direction) as u16);
        let possible = if self.world.is_grid() { u16::MAX } else { exits.fold(0, |all, one| all | one) };
        Direction::LISTED.into_iter().filter(move |&typed| possible >> typed as u16 & 1 == 1).filter_map(
            move |typed| self.way_out(typed_for(behaviour, typed)).map(|(to, link)| (typed, to, link)),
        )
    }

    #[inline]
    pub fn all(self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds(condition))
    }

    /// Whether the rule's conditions hold, and it is not a `once` rule that has fired.
    pub fn is_ready(self, rule: &Rule) -> bool {
        rule.spent.is_none_or(|spent| self.state.is(spent, 0)) && self.all(&rule.when)
    }

    pub fn holds(self, condition: &Condition) -> bool {
        let counter = |id| self.world.counters[id].var;
        match *condition {
            Condition::At(room) => self.here() == room,
            Condition::Entered(room) => {
                self.here() == room && self.motion.is_some_and(|motion| motion.origin != room)
            }
            Condition::Has(item) => self.is_carried(item),
            Condition::In(item, Holder::Player) => self.is_held_or_worn(item),
            Condition::In(item, Holder::Here) => self.lies_in(item, self.here()),
            Condition::In(item, Holder::Room(room)) => self.lies_in(item, room),
            Condition::In(item, Holder::Item(holder)) => self.is_at(item, Place::Item(holder)),
            Condition::Within(item, Holder::Item(holder)) => {
                self.outwards(item).skip(1).any(|outer| outer == holder)
            }
            Condition::Within(item, holder) => {
                self.outwards(item).any(|outer| self.holds(&Condition::In(outer, holder)))
            }
            Condition::OffStage(item) => self.is_at(item, Place::OffStage),
            Condition::LeftBehind(item) => {
                self.motion.is_some_and(|motion| self.is_at(item, Place::Room(motion.origin)))
            }
            Condition::Reachable(item) => self.reaches(item),
            Condition::Worn(item) => self.is_at(item, Place::Worn),
            Condition::Is(item, setting) => self.is_set(item, setting),
            Condition::Flag(flag) => self.state.is(self.world.flags[flag].var, 1),
            Condition::AtLeast(id, least) => self.state.get(counter(id)) >= least,
            Condition::Exactly(id, value) => self.state.is(counter(id), value),
            Condition::Dark => self.is_dark(),
            Condition::Going(way) => self.motion.is_some_and(|motion| motion.going == Some(way)),
            Condition::Spun => self.motion.is_some_and(|motion| motion.spun),
            Condition::Not(ref inner) => !self.holds(inner),
            Condition::All(ref parts) => self.all(parts),
            Condition::Any(ref choices) => choices.iter().any(|choice| self.holds(choice)),
            Condition::AtLeastOf(least, ref parts) => {
                parts.iter().filter(|part| self.holds(part)).take(least as usize).count() == least as usize
            }
        }
    }

    pub fn amount(self, amount: Amount) -> u32 {
        match amount {
            Amount::Constant(value) => value,
            Amount::Counter(counter) => self.state.get(self.world.counters[counter].var),
        }
    }

    /// The first variant that holds, with its position.
    pub fn variant(self, description: &'w Description) -> Option<(usize, &'w Variant)> {
        description.variants.iter().enumerate().find(|(_, variant)| self.all(&variant.when))
    }

    pub fn variant_name(self, description: &'w Description) -> &'w Text {
        self.variant(description).and_then(|(_, variant)| variant.name.as_ref()).unwrap_or(&description.name)
    }
}

impl Scene<'_, '_, IndexedState> {
    /// The scenery of other rooms that is present here too.
    pub fn backdrops(self) -> impl Iterator<Item = ItemId> {
        let listed = self.world.room(self.here()).into_iter().flat_map(|room| &room.backdrops).copied();
        listed.filter(move |&item| self.is_in_some_room(item) && !self.is_at(item, Place::Room(self.here())))
    }

    /// Every item within reach, in file order.
    pub fn within_reach(self) -> Vec<ItemId> {
        let mut items = self.state.at_hand(self.here()).concat();
        items.extend(self.backdrops());
        items.extend(self.exits().filter_map(|exit| self.world.links()[exit.link].door));
        // Working inwards asks about each holder once, however deeply things are nested.
        let mut pending: Vec<(ItemId, bool)> =
            items.drain(..).map(|item| (item, self.reaches(item))).collect();
        while let Some((item, is_reached)) = pending.pop() {
            if is_reached {
                items.push(item);
            }
            if self.exposes_contents(item) {
                let contents = self.state.contents(Place::Item(item)).iter().copied();
                let loose = contents.filter(|&inner| !self.is_door_here(inner));
                pending.extend(
                    loose.map(|inner| (inner, is_reached || self.world.items[inner].shines.is_some())),
                );
            }
        }
        items.sort_unstable();
        items.dedup();
        items
    }
}
