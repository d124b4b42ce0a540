//! The questions of `engine::Scene`, as formulas: light, reach and conditions.

use rustc_hash::FxHashMap;

use super::domains::{Domains, Scope, holders};
use super::formula::{Area, Atom, Formula, Formulas};
use super::frame::{Frame, Logic};
use super::tallies::{Tally, tallies};
use crate::world::{
    Condition, CounterId, Direction, Holder, ItemId, LinkId, Place, RoomId, Setting, Table, Trait, Var,
    VarId, World,
};

/// What conditions can ask about the move that is being made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Motion {
    pub going: Option<Direction>,
    pub spun: bool,
}

/// A question that is answered by working outwards through whatever holds an item.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Query {
    Carried,
    Reached,
    /// Reached, with a lamp on the way, which can be found by touch.
    Felt,
    /// Its light would get into the room.
    Exposed,
    Within(ItemId),
    /// It lies in that room, at any depth; `None` is the player's.
    InRoom(Option<RoomId>),
}

pub struct Encoder<'w> {
    pub world: &'w World,
    pub logic: Logic,
    /// Whether a condition has asked where the player is, since this was last cleared.
    pub has_asked_where: bool,
    pub hands_are_full: Formula,
    /// For guiding only: what a flag records, if it is set afresh after every move.
    pub meanings: FxHashMap<VarId, Formula>,
    pub dark: Formula,
    doorways: FxHashMap<ItemId, Vec<(RoomId, LinkId)>>,
    tallies: Table<CounterId, Option<Tally>>,
    answers: FxHashMap<(Query, ItemId, usize), Formula>,
    /// How many holders deep a query is followed, and whether nothing can be deeper.
    depth: usize,
    is_depth_enough: bool,
    nesting: Option<Formula>,
}

impl<'w> Encoder<'w> {
    pub fn new(world: &'w World, scope: Scope, domains: Domains) -> Self {
        let nestable =
            holders(world).filter(|&holder| domains.places[holder].holders().next().is_some()).count();
        let branching =
            holders(world).map(|holder| domains.places[holder].holders().count()).max().unwrap_or(0);
        // Each level multiplies the size of a formula by the number of holders, unless few can be nested.
        let (size, most_shifts) = if scope == Scope::Exact { (2000, 200) } else { (120, 4) };
        let affordable = (size / (branching * nestable.min(branching)).max(1)).clamp(1, 64);
        let mut doorways = FxHashMap::<_, Vec<_>>::default();
        for (id, room) in world.rooms().entries() {
            for exit in &room.exits {
                if let Some(door) = world.links()[exit.link].door {
                    doorways.entry(door).or_default().push((id, exit.link));
                }
            }
        }
        let areas = Table::filled(Area(0), world.rooms().len());
        let mut encoder = Encoder {
            world,
            logic: Logic { formulas: Formulas::new(world.player.id, most_shifts), domains, areas },
            has_asked_where: false,
            hands_are_full: Formula::FALSE,
            meanings: FxHashMap::default(),
            dark: Formula::FALSE,
            doorways,
            tallies: tallies(world),
            answers: FxHashMap::default(),
            depth: if nestable < affordable { nestable + 1 } else { affordable },
            is_depth_enough: nestable < affordable,
            nesting: None,
        };
        encoder.dark = encoder.darkness();
        if let Some(limit) = world.carry_limit.filter(|_| scope != Scope::Guiding) {
            let held: Vec<Formula> = world.items.ids().map(|item| encoder.is_at(item, Place::Held)).collect();
            // Hands that can hold everything are full only when there is nothing left to take.
            if held.iter().filter(|&&is_held| is_held != Formula::FALSE).count() > limit as usize {
                encoder.hands_are_full = encoder.logic.formulas.hands_are_full(limit, held);
            }
        }
        encoder
    }

    /// Also sorts the rooms into areas.
    fn darkness(&mut self) -> Formula {
        let world = self.world;
        let (mut areas, mut unlit) = (FxHashMap::from_iter([(Formula::FALSE, Area(0))]), Vec::new());
        for (id, room) in world.rooms().entries() {
            let Some(when) = &room.dark else { continue };
            let frame = Frame::starting_in(Some(id), world.player.id);
            let mut parts = vec![self.all(&frame, Motion::default(), when)];
            parts.extend(room.fixed_lamps.iter().map(|&lamp| !self.is_shining(&frame, lamp)));
            let (is_unlit, next) = (self.logic.formulas.all(parts), Area(areas.len() as u32));
            self.logic.areas[id] = *areas.entry(is_unlit).or_insert(next);
            if self.logic.areas[id] == next {
                let is_there = self.logic.atom(Atom::InArea(next));
                unlit.push(self.logic.formulas.and(is_there, is_unlit));
            }
        }
        let mut parts = vec![self.logic.formulas.any(unlit)];
        for &lamp in world.other_lamps.iter().take_while(|_| areas.len() > 1) {
            let [shines, shows] = [self.is_shining(&Frame::default(), lamp), self.ask(Query::Exposed, lamp)];
            parts.push(!self.logic.formulas.and(shines, shows));
        }
        self.logic.formulas.all(parts)
    }

    fn is_shining(&mut self, frame: &Frame, lamp: ItemId) -> Formula {
        let when = self.world.items[lamp].shines.as_deref().unwrap_or_default();
        let [is_off, holds] = [self.is_set(lamp, Setting::Off), self.all(frame, Motion::default(), when)];
        self.logic.formulas.and(!is_off, holds)
    }

    pub fn is(&mut self, var: Var, value: u32) -> Formula {
        self.logic.atom(Atom::Is(var.id, value))
    }

    pub fn is_at(&mut self, item: ItemId, place: Place) -> Formula {
        self.is(self.world.items[item].place, place.code())
    }

    pub fn is_set(&mut self, item: ItemId, setting: Setting) -> Formula {
        self.world.items[item].var_for(setting).map_or(Formula::FALSE, |var| self.is(var, setting.code()))
    }

    pub fn is_held_or_worn(&mut self, item: ItemId) -> Formula {
        let [held, worn] = [Place::Held, Place::Worn].map(|place| self.is_at(item, place));
        self.logic.formulas.or(held, worn)
    }

    pub fn is_shut(&mut self, item: ItemId) -> Formula {
        if self.world.items[item].lid.is_some() { !self.is_set(item, Setting::Open) } else { Formula::FALSE }
    }

    pub fn exposes_contents(&mut self, holder: ItemId) -> Formula {
        let traits = self.world.items[holder].traits;
        match (traits.has(Trait::Person), traits.has(Trait::Surface)) {
            (true, _) => Formula::FALSE,
            (false, true) => Formula::TRUE,
            (false, false) => !self.is_shut(holder),
        }
    }

    fn is_inside(&mut self, item: ItemId) -> Formula {
        let world = self.world;
        world.seat_in(item).map_or(Formula::FALSE, |(seat, number)| self.is(world.counters[seat].var, number))
    }

    fn is_in_some_room(&mut self, item: ItemId) -> Formula {
        let holders: Vec<Place> = self.logic.domains.places[item].holders().map(Place::Item).collect();
        let others = [Place::OffStage, Place::Held, Place::Worn].into_iter().chain(holders);
        let elsewhere: Vec<Formula> = others.map(|place| self.is_at(item, place)).collect();
        !self.logic.formulas.any(elsewhere)
    }

    fn lies_in(&mut self, item: ItemId, room: RoomId) -> Formula {
        if self.world.items[item].also_in.binary_search(&room).is_ok() {
            return self.is_in_some_room(item);
        }
        self.is_at(item, Place::Room(room))
    }

    fn is_here(&mut self, item: ItemId) -> Formula {
        let world = self.world;
        if world.items[item].also_in.is_empty() {
            return self.is_placed_here(item);
        }
        let rooms: Vec<Formula> =
            world.items[item].also_in.iter().map(|room| self.is(world.player, room.0)).collect();
        let [is_in_one, is_showing] = [self.logic.formulas.any(rooms), self.is_in_some_room(item)];
        let [is_backdrop, is_placed] =
            [self.logic.formulas.and(is_in_one, is_showing), self.is_placed_here(item)];
        self.logic.formulas.or(is_placed, is_backdrop)
    }

    fn is_placed_here(&mut self, item: ItemId) -> Formula {
        let places = self.logic.domains.places[item].clone();
        if places.roams {
            return self.logic.atom(Atom::Here(self.world.items[item].place.id));
        }
        let mut choices = Vec::new();
        for place in places.iter() {
            if let Place::Room(room) = place {
                let [player, item] = [self.is(self.world.player, room.0), self.is_at(item, place)];
                choices.push(self.logic.formulas.and(player, item));
            }
        }
        self.logic.formulas.any(choices)
    }

    pub fn is_showing(&mut self, frame: &Frame, link: LinkId) -> Formula {
        let hidden = self.world.links()[link].hidden.as_deref();
        hidden.map_or(Formula::TRUE, |when| !self.all(frame, Motion::default(), when))
    }

    fn has_door(&mut self, door: ItemId) -> Formula {
        let mut choices = Vec::new();
        for (room, link) in self.doorways.get(&door).cloned().unwrap_or_default() {
            let frame = Frame::starting_in(Some(room), self.world.player.id);
            let [is_there, shows] = [self.is(self.world.player, room.0), self.is_showing(&frame, link)];
            choices.push(self.logic.formulas.and(is_there, shows));
        }
        self.logic.formulas.any(choices)
    }

    pub fn reaches(&mut self, item: ItemId) -> Formula {
        self.ask(Query::Reached, item)
    }

    /// When a command can name the item. An order can also name what the person holds.
    pub fn can_name(&mut self, item: ItemId, actor: Option<ItemId>) -> Formula {
        let is_held = actor.map_or(Formula::FALSE, |actor| self.is_at(item, Place::Item(actor)));
        let is_reached = self.reaches(item);
        self.logic.formulas.or(is_reached, is_held)
    }

    /// Whether putting the item in the holder would put it inside itself.
    pub fn would_nest(&mut self, item: ItemId, holder: ItemId) -> Formula {
        if self.world.items[item].traits.can_hold_things() {
            self.ask(Query::Within(item), holder)
        } else {
            Formula::FALSE
        }
    }

    fn ask(&mut self, query: Query, item: ItemId) -> Formula {
        self.ask_to_depth(query, item, self.depth)
    }

    fn ask_to_depth(&mut self, query: Query, item: ItemId, depth: usize) -> Formula {
        let is_lamp = self.world.items[item].shines.is_some();
        let query = if query == Query::Reached && is_lamp { Query::Felt } else { query };
        let holders: Vec<ItemId> = self.logic.domains.places[item].holders().collect();
        if let Some(&known) = self.answers.get(&(query, item, depth)) {
            return known;
        }
        let mut choices = match query {
            Query::Within(outer) => vec![Formula::of(item == outer)],
            Query::InRoom(Some(room)) => vec![self.lies_in(item, room)],
            Query::InRoom(None) => vec![self.is_here(item)],
            Query::Carried => vec![self.is_held_or_worn(item)],
            Query::Exposed => vec![self.is_held_or_worn(item), self.is_here(item)],
            Query::Felt => vec![self.is_held_or_worn(item), self.is_here(item), self.has_door(item)],
            Query::Reached => {
                let [is_here, is_inside] = [self.is_here(item), self.is_inside(item)];
                let is_noticed = self.logic.formulas.or(!self.dark, is_inside);
                let is_found = self.logic.formulas.and(is_here, is_noticed);
                vec![self.is_held_or_worn(item), is_found, self.has_door(item)]
            }
        };
        if depth == 0 && !holders.is_empty() && !self.is_depth_enough {
            let places: Vec<Formula> =
                holders.iter().map(|&holder| self.is_at(item, Place::Item(holder))).collect();
            let (is_nested, answer) = (self.logic.formulas.any(places), self.too_deep(query, item));
            choices.push(self.logic.formulas.and(is_nested, answer));
        }
        for &holder in holders.iter().filter(|_| depth > 0) {
            let lets_through = match query {
                Query::Carried | Query::Within(_) | Query::InRoom(_) => Formula::TRUE,
                Query::Reached | Query::Felt | Query::Exposed => self.exposes_contents(holder),
            };
            let outer = self.ask_to_depth(query, holder, depth - 1);
            let is_inside = self.is_at(item, Place::Item(holder));
            choices.push(self.logic.formulas.all([is_inside, lets_through, outer]));
        }
        let answer = self.logic.formulas.any(choices);
        if !holders.is_empty() {
            self.answers.insert((query, item, depth), answer);
        }
        answer
    }

    /// Stands for the answer, and depends on all that the answer could.
    fn too_deep(&mut self, query: Query, holder: ItemId) -> Formula {
        let nesting = self.nesting.unwrap_or_else(|| {
            let mut inputs = Vec::new();
            for item in holders(self.world) {
                let places = self.logic.domains.places[item].clone();
                inputs.extend(places.holders().map(|outer| self.is_at(item, Place::Item(outer))));
                inputs.extend([self.is_held_or_worn(item), self.is_here(item)]);
                inputs.extend([self.exposes_contents(item), self.has_door(item), self.is_inside(item)]);
            }
            self.logic.formulas.unknown([0; 4], None, &inputs)
        });
        self.nesting = Some(nesting);
        let mut inputs = vec![nesting, if query == Query::Reached { self.dark } else { Formula::TRUE }];
        if let Query::InRoom(Some(room)) = query {
            inputs.extend(holders(self.world).map(|item| self.lies_in(item, room)));
        }
        let [kind, outer] = match query {
            Query::Carried => [1, 0],
            Query::Reached => [2, 0],
            Query::Felt => [3, 0],
            Query::Exposed => [4, 0],
            Query::Within(outer) => [5, outer.0.into()],
            Query::InRoom(None) => [6, 0],
            Query::InRoom(Some(room)) => [7, room.0.into()],
        };
        self.logic.formulas.unknown([kind, outer, holder.0.into(), 0], None, &inputs)
    }

    pub fn all(&mut self, frame: &Frame, motion: Motion, conditions: &[Condition]) -> Formula {
        let mut parts = Vec::new();
        let had_asked_where = self.has_asked_where;
        for condition in conditions {
            parts.push(self.holds(frame, motion, condition));
            if parts.last() == Some(&Formula::FALSE) {
                self.has_asked_where = had_asked_where;
                return Formula::FALSE;
            }
        }
        self.logic.formulas.all(parts)
    }

    /// Whether the conditions hold before a move that goes some way or other, or none.
    pub fn in_some_move(&mut self, conditions: &[Condition]) -> Formula {
        let ways =
            Direction::CLOCKWISE.into_iter().filter(|_| conditions.iter().any(Condition::is_about_the_move));
        let motions = ways.map(Some).chain([None]).map(|going| Motion { going, spun: false });
        let choices: Vec<Formula> =
            motions.map(|motion| self.all(&Frame::default(), motion, conditions)).collect();
        self.logic.formulas.any(choices)
    }

    /// Whether it holds at this point of the move, in terms of the state before the move.
    pub fn holds(&mut self, frame: &Frame, motion: Motion, condition: &Condition) -> Formula {
        let world = self.world;
        self.logic.formulas.work += 1;
        let now = match *condition {
            Condition::At(room) => {
                self.has_asked_where = true;
                return self.logic.atom_in(frame, Atom::Is(world.player.id, room.0));
            }
            Condition::Entered(room) => {
                let atom = Atom::Is(world.player.id, room.0);
                let [is_there, was_there] =
                    [self.logic.atom_in(frame, atom), self.logic.atom_before(frame, atom)];
                return self.logic.formulas.and(is_there, !was_there);
            }
            Condition::Going(way) => return Formula::of(motion.going == Some(way)),
            Condition::Spun => return Formula::of(motion.spun),
            Condition::Not(ref inner) => return !self.holds(frame, motion, inner),
            Condition::All(ref parts) => return self.all(frame, motion, parts),
            Condition::Any(ref choices) => {
                let choices: Vec<Formula> =
                    choices.iter().map(|one| self.holds(frame, motion, one)).collect();
                return self.logic.formulas.any(choices);
            }
            Condition::AtLeastOf(least, ref parts) => {
                let parts: Vec<Formula> = parts.iter().map(|one| self.holds(frame, motion, one)).collect();
                return self.logic.formulas.count(least, parts);
            }
            // Only rules about walking ask this, and never for its opposite. Every walk has its room.
            Condition::LeftBehind(item) => {
                frame.origin.map_or(Formula::TRUE, |room| self.is_at(item, Place::Room(room)))
            }
            Condition::Has(item) | Condition::Within(item, Holder::Player) => self.ask(Query::Carried, item),
            Condition::Within(item, Holder::Item(outer)) if item == outer => Formula::FALSE,
            Condition::Within(item, Holder::Item(outer)) => self.ask(Query::Within(outer), item),
            Condition::Within(item, Holder::Room(room)) => self.ask(Query::InRoom(Some(room)), item),
            Condition::Within(item, Holder::Here) => {
                self.has_asked_where = true;
                self.ask(Query::InRoom(None), item)
            }
            Condition::OffStage(item) => self.is_at(item, Place::OffStage),
            Condition::In(item, Holder::Player) => self.is_held_or_worn(item),
            Condition::In(item, Holder::Here) => {
                self.has_asked_where = true;
                self.is_here(item)
            }
            Condition::In(item, Holder::Room(room)) => self.lies_in(item, room),
            Condition::In(item, Holder::Item(holder)) => self.is_at(item, Place::Item(holder)),
            Condition::Reachable(item) => self.reaches(item),
            Condition::Worn(item) => self.is_at(item, Place::Worn),
            Condition::Is(item, setting) => self.is_set(item, setting),
            Condition::Flag(flag) => match self.meanings.get(&world.flags[flag].var.id) {
                Some(&meaning) if frame.cases(world.flags[flag].var.id).is_empty() => {
                    return self.logic.regress(&Frame::starting_in(frame.origin, world.player.id), meaning);
                }
                _ => self.is(world.flags[flag].var, 1),
            },
            Condition::AtLeast(counter, least) => {
                self.counts(counter, Atom::AtLeast(world.counters[counter].var.id, least), least)
            }
            Condition::Exactly(counter, value) => {
                self.counts(counter, Atom::Is(world.counters[counter].var.id, value), value)
            }
            Condition::Dark => self.dark,
        };
        self.logic.regress(frame, now)
    }

    /// An atom that puts a counter at `least` or more, together with what that says about the rules that raise it.
    fn counts(&mut self, counter: CounterId, atom: Atom, least: u32) -> Formula {
        let atom = self.logic.atom(atom);
        let Some(Tally { unit, marks }) = self.tallies[counter].clone() else { return atom };
        let gain = least.saturating_sub(self.world.counters[counter].var.start);
        let marks: Vec<Formula> = marks.into_iter().map(|mark| self.is(mark, 1)).collect();
        let enough = self.logic.formulas.count(gain.div_ceil(unit), marks);
        self.logic.formulas.and(atom, enough)
    }
}
