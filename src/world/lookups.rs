//! Questions about a world's rooms, verbs and variables.

use std::borrow::Cow;

use super::*;

impl World {
    #[inline]
    pub(crate) fn grid(&self) -> Option<&Grid> {
        match &self.kind {
            Kind::Grid(grid) => Some(grid),
            Kind::Rooms(_) => None,
        }
    }

    /// The rooms that are written out. A grid has none.
    #[inline]
    pub(crate) fn rooms(&self) -> &Table<RoomId, Room> {
        &self.kind.written().rooms
    }

    #[inline]
    pub(crate) fn links(&self) -> &Table<LinkId, Link> {
        &self.kind.written().links
    }

    /// For loading, and only of a world of rooms.
    pub(crate) fn rooms_mut(&mut self) -> &mut Rooms {
        match &mut self.kind {
            Kind::Rooms(rooms) => rooms,
            Kind::Grid(_) => unreachable!("a grid has no written rooms"),
        }
    }

    pub(crate) fn start(&self) -> RoomId {
        RoomId(self.player.start)
    }

    /// Only for a grid, which always has a goal.
    pub(crate) fn goal_cell(&self) -> Cell {
        Cell::of(self.goal.unwrap_or_default())
    }

    /// Whether the world declares any way to win.
    pub(crate) fn has_ending(&self) -> bool {
        self.goal.is_some() || self.rules.iter().any(Rule::can_win)
    }

    /// Whether walking is all that there is to do.
    pub(crate) fn is_maze(&self) -> bool {
        self.items.is_empty() && self.rules.is_empty()
    }

    pub(crate) fn room(&self, room: RoomId) -> Option<&Room> {
        self.rooms().get(room.index())
    }

    pub(crate) fn room_id(&self, room: RoomId) -> Cow<'_, str> {
        self.room(room).map_or_else(|| Cell::of(room).to_string().into(), |room| (*room.id).into())
    }

    #[inline]
    pub(crate) fn behaviour(&self, room: RoomId) -> Behaviour {
        self.room(room).map_or(Behaviour::Normal, |room| room.behaviour)
    }

    /// Whether maps, exit labels and `go to` may tell of the room.
    pub(crate) fn is_mapped(&self, room: RoomId) -> bool {
        self.room(room).is_none_or(|room| !room.is_unmapped)
    }

    /// The written exits of a room. A grid cell has none: its ways out are computed.
    #[inline]
    pub(crate) fn exits(&self, room: RoomId) -> &[Exit] {
        self.room(room).map_or(&[], |room| &room.exits)
    }

    pub(crate) fn verb_id(&self, verb: Verb) -> &str {
        match verb {
            Verb::Own(own) => &self.own_verbs[own].id,
            built_in => BUILT_IN_VERBS[built_in.index()].1,
        }
    }

    pub(crate) fn shapes(&self, verb: Verb) -> &[Shape] {
        match verb {
            Verb::Own(own) => &self.own_verbs[own].shapes,
            built_in => BUILT_IN_VERBS[built_in.index()].2,
        }
    }

    /// The stock verb, or the world's own of that name. A maze has neither.
    pub(crate) fn stock_verb(&self, stock: Stock) -> Option<Verb> {
        self.verb_ids.get(stock.id()).copied()
    }

    /// The stock verb that this is, unless the world declares the verb itself.
    pub(crate) fn stock_of(&self, verb: Verb) -> Option<Stock> {
        if let Verb::Own(own) = verb { self.own_verbs[own].stock } else { None }
    }

    /// For an enterable item: the seat counter, and its value while the player is in or on the item.
    pub(crate) fn seat_in(&self, item: ItemId) -> Option<(CounterId, u32)> {
        Some((self.seat?, self.enterables.binary_search(&item).ok()? as u32 + 1))
    }

    /// Whether the verb gets the player into or out of this item.
    pub(crate) fn boards(&self, verb: Verb, item: ItemId) -> bool {
        matches!(verb, Verb::Own(own) if self.own_verbs[own].boards) && self.items[item].is_enterable()
    }

    /// Whether other verbs can do all that this one can.
    pub(crate) fn is_redundant(&self, verb: Verb) -> bool {
        matches!(verb, Verb::Own(own) if self.own_verbs[own].is_redundant)
    }

    pub(crate) fn takes_number(&self, verb: Verb) -> bool {
        matches!(verb, Verb::Own(own) if self.own_verbs[own].takes_number)
    }

    /// The number that a topic is, if it is one.
    pub(crate) fn number_in(&self, topic: Option<TopicId>) -> Option<u32> {
        self.topics[topic?].parse().ok()
    }

    /// Whether the verb can be typed only as its `grammar` says.
    pub(crate) fn has_grammar(&self, verb: Verb) -> bool {
        matches!(verb, Verb::Own(own) if self.own_verbs[own].has_grammar)
    }

    /// `None` for a setting that the item cannot have.
    pub(crate) fn var_of(&self, written: Written) -> Option<Var> {
        match written {
            Written::Flag(flag) => Some(self.flags[flag].var),
            Written::Counter(counter) => Some(self.counters[counter].var),
            Written::Place(item) => Some(self.items[item].place),
            Written::Setting(item, setting) => self.items[item].var_for(setting),
            Written::PlayersRoom => Some(self.player),
        }
    }

    pub(crate) fn is_flag_or_counter(&self, var: Var) -> bool {
        self.flags.binary_search_by_key(&var.id, |flag| flag.var.id).is_ok()
            || self.counters.binary_search_by_key(&var.id, |counter| counter.var.id).is_ok()
    }

    pub(crate) fn other_topic(&self) -> TopicId {
        TopicId::new(self.topics.len().saturating_sub(1))
    }

    /// Whether a win in this many moves comes in time.
    pub(crate) fn allows_moves(&self, moves: usize) -> bool {
        self.move_limit.is_none_or(|limit| moves <= limit as usize)
    }
}
