//! An optimistic forecast: what could ever happen if nothing, once possible, stopped being possible.
//!
//! It errs only towards "could". So what it rules out is proved: a room never entered, a rule that never
//! fires, a game that can no longer be won.

use super::values::Values;
use crate::budget::{Budget, Exhausted};
use crate::engine::{State, can_leave};
use crate::world::{
    Condition, Counter, CounterId, Direction, Effect, Exit, FlagId, Holder, Item, ItemId, Phase, Place,
    RoomId, Rule, RuleId, Setting, Table, Trait, Verb, World,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prospects {
    /// Where it may be now, or be put by a rule.
    pub places: Vec<Place>,
    /// It may turn up in any room that the player enters.
    pub roams: bool,
    /// Held or worn.
    pub in_hand: bool,
    /// On the player, at any depth.
    pub carried: bool,
    /// In a room with the player, even if shut away.
    pub near: bool,
    /// Near, and not shut away; but it may be too dark to find.
    exposed: bool,
    pub reachable: bool,
    /// A bit for each `Setting`.
    settings: u8,
}

impl Prospects {
    pub fn may_be(&self, setting: Setting) -> bool {
        self.settings >> setting as u8 & 1 == 1
    }

    fn allow(&mut self, setting: Setting) {
        self.settings |= 1 << setting as u8;
    }

    fn allow_place(&mut self, place: Place) {
        if !self.places.contains(&place) {
            self.places.push(place);
        }
    }
}

pub struct Outlook<'w> {
    world: &'w World,
    pub rooms: Table<RoomId, bool>,
    pub items: Table<ItemId, Prospects>,
    pub rules: Table<RuleId, bool>,
    pub can_win: bool,
    /// Whether each flag may be clear, and may be set.
    flags: Table<FlagId, [bool; 2]>,
    counters: Table<CounterId, (u32, u32)>,
    unspent: Table<RuleId, bool>,
    /// Exits of rooms that can be entered, which so far cannot be passed.
    pub blocked: Vec<(RoomId, Exit)>,
    has_grown: bool,
}

/// What is known about the move in which a condition is tested.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub room: Option<RoomId>,
    going: Option<Direction>,
}

impl Moment {
    pub fn in_room(room: RoomId) -> Moment {
        Moment { room: Some(room), going: None }
    }
}

impl<'w> Outlook<'w> {
    pub fn of_state(world: &'w World, state: &State, budget: &mut Budget) -> Result<Self, Exhausted> {
        Outlook::of(world, &Values::of(world, state), budget)
    }

    /// Clocks may also be back at their start, as the definition of a dead end allows.
    pub fn of(world: &'w World, values: &Values, budget: &mut Budget) -> Result<Self, Exhausted> {
        let range = |counter: &Counter| {
            let all = || {
                values
                    .get(counter.var.id)
                    .iter()
                    .copied()
                    .chain(counter.is_clock.then_some(counter.var.start))
            };
            (all().min().unwrap_or(0), all().max().unwrap_or(0))
        };
        let mut outlook = Outlook {
            world,
            rooms: Table::filled(false, world.rooms.len()),
            items: world.items.iter().map(|item| starting_prospects(item, values)).collect(),
            rules: Table::filled(false, world.rules.len()),
            can_win: false,
            flags: world
                .flags
                .iter()
                .map(|flag| [0, 1].map(|value| values.get(flag.var.id).contains(&value)))
                .collect(),
            counters: world.counters.iter().map(range).collect(),
            unspent: world
                .rules
                .iter()
                .map(|rule| rule.spent.is_none_or(|spent| values.get(spent.id).contains(&0)))
                .collect(),
            blocked: Vec::new(),
            has_grown: true,
        };
        for &room in values.get(world.player.id) {
            outlook.enter(RoomId(room));
        }
        while std::mem::take(&mut outlook.has_grown) {
            budget.spend(1 + (outlook.blocked.len() + world.items.len() + world.rules.len()) / 32)?;
            outlook.walk();
            for item in world.items.ids() {
                outlook.handle(item);
            }
            for rule in world.rules.ids() {
                outlook.try_rule(rule);
            }
        }
        Ok(outlook)
    }

    fn enter(&mut self, room: RoomId) {
        if std::mem::replace(&mut self.rooms[room], true) {
            return;
        }
        self.has_grown = true;
        if self.world.goal == Some(room) {
            self.can_win = true;
        }
        self.blocked.extend(self.world.exits(room).iter().map(|&exit| (room, exit)));
    }

    fn walk(&mut self) {
        let mut still_blocked = Vec::new();
        while let Some((room, exit)) = self.blocked.pop() {
            let link = &self.world.links[exit.link];
            let is_showing =
                link.hidden.as_deref().is_none_or(|hidden| self.may_fail(hidden, Moment::in_room(room)));
            if let Some(door) = link.door.filter(|_| is_showing) {
                self.update(door, |door| (door.near, door.exposed, door.reachable) = (true, true, true));
            }
            // Nobody walks out of the goal.
            if is_showing && self.world.goal != Some(room) && self.may_pass(room, exit) {
                self.enter(exit.to);
            } else {
                still_blocked.push((room, exit));
            }
        }
        self.blocked = still_blocked;
    }

    fn may_pass(&self, room: RoomId, exit: Exit) -> bool {
        let (world, link) = (self.world, &self.world.links[exit.link]);
        let moment = Moment { room: Some(room), going: Some(exit.direction) };
        let mut rules =
            world.instead_rules.candidates(room, Verb::Go, [None; 2]).map(|rule| &world.rules[rule]);
        let always_steps_in = |rule: &Rule| {
            rule.is_about_walking() && rule.spent.is_none() && !self.may_fail(&rule.when, moment)
        };
        can_leave(world.behaviour(room), exit.direction)
            && link.door.is_none_or(|door| self.items[door].may_be(Setting::Open))
            && self.may_hold(&link.when, moment)
            && !rules.any(always_steps_in)
    }

    fn update(&mut self, item: ItemId, change: impl FnOnce(&mut Prospects)) {
        let summary = |item: &Prospects| {
            (
                item.places.len(),
                item.settings,
                [item.roams, item.in_hand, item.carried, item.near, item.exposed, item.reachable],
            )
        };
        let before = summary(&self.items[item]);
        change(&mut self.items[item]);
        self.has_grown |= summary(&self.items[item]) != before;
    }

    fn may_be_lit(&self, room: RoomId) -> bool {
        let may_light = |lamp: ItemId| {
            let (item, prospects) = (&self.world.items[lamp], &self.items[lamp]);
            let may_be_here = |place: &Place| matches!(place, Place::Item(_)) || *place == Place::Room(room);
            prospects.exposed
                && (prospects.roams || prospects.places.iter().any(may_be_here))
                && (item.switch.is_none() || prospects.may_be(Setting::On))
                && item.shines.as_deref().is_some_and(|when| self.may_hold(when, Moment::in_room(room)))
        };
        let dark = self.world.rooms[room].dark.as_deref();
        dark.is_none_or(|when| self.may_fail(when, Moment::in_room(room)))
            || self.world.lamps_for(room).any(may_light)
    }

    /// What the player could do with one item.
    fn handle(&mut self, id: ItemId) {
        let (item, known) = (&self.world.items[id], &self.items[id]);
        let mut next = Prospects { places: Vec::new(), ..*known };
        for &place in known.places.iter().filter(|_| !known.in_hand) {
            match place {
                Place::OffStage => {}
                Place::Held | Place::Worn => next.in_hand = true,
                Place::Room(room) if !self.rooms[room] => {}
                Place::Room(room) => {
                    (next.near, next.exposed) = (true, true);
                    next.reachable = next.reachable || self.may_be_lit(room);
                }
                Place::Item(holder) => {
                    let (outer, traits) = (&self.items[holder], self.world.items[holder].traits);
                    let may_be_open = traits.has(Trait::Surface)
                        || self.world.items[holder].lid.is_none()
                        || outer.may_be(Setting::Open);
                    let shows = may_be_open && !traits.has(Trait::Person);
                    next.near |= outer.near;
                    next.carried |= outer.carried;
                    next.exposed |= shows && outer.exposed;
                    next.reachable |= shows && outer.reachable;
                }
            }
        }
        next.reachable |= next.roams || next.in_hand || next.exposed && item.shines.is_some();
        next.in_hand |= next.reachable && item.is_portable();
        (next.roams, next.carried) = (next.roams || next.in_hand, next.carried || next.in_hand);
        (next.near, next.exposed) = (next.near || next.reachable, next.exposed || next.reachable);
        if next.reachable {
            let has_key = item.key.is_some_and(|key| self.items[key].in_hand);
            let is_unlocked = has_key || next.may_be(Setting::Open) || next.may_be(Setting::Closed);
            let allowed = [
                (Setting::Open, is_unlocked),
                (Setting::Closed, is_unlocked),
                (Setting::Locked, has_key),
                (Setting::On, true),
                (Setting::Off, true),
            ];
            allowed
                .into_iter()
                .filter(|&(setting, can)| can && item.var_for(setting).is_some())
                .for_each(|(setting, _)| next.allow(setting));
        }
        self.update(id, |known| *known = Prospects { places: std::mem::take(&mut known.places), ..next });
    }

    fn try_rule(&mut self, id: RuleId) {
        let rule = &self.world.rules[id];
        let may_name = |&item: &ItemId| {
            let (prospects, key) = (&self.items[item], self.world.items[item].key);
            let may_do = |verb: &Verb| match (rule.phase, verb) {
                (_, Verb::Give | Verb::Show)
                | (Phase::After, Verb::Take | Verb::Drop | Verb::Put | Verb::Wear | Verb::Remove) => {
                    prospects.in_hand
                }
                (Phase::After, Verb::Open | Verb::Close) => prospects.may_be(Setting::Open),
                (Phase::After, Verb::Lock | Verb::Unlock) => key.is_some_and(|key| self.items[key].in_hand),
                _ => true,
            };
            prospects.reachable && (rule.verbs.is_empty() || rule.verbs.iter().any(may_do))
        };
        let may_fire = self.rules[id]
            || self.unspent[id]
                && (rule.items.is_empty() || rule.items.iter().any(may_name))
                && (rule.seconds.is_empty() || rule.seconds.iter().any(|&item| self.items[item].reachable))
                && self.may_hold(&rule.when, Moment::default());
        if may_fire {
            self.rules[id] = true;
            self.apply(&rule.effects);
        }
    }

    fn apply(&mut self, effects: &[Effect]) {
        for effect in effects {
            match *effect {
                Effect::Say(_) | Effect::Score(_) => {}
                Effect::Set(flag) => self.has_grown |= !std::mem::replace(&mut self.flags[flag][1], true),
                Effect::Clear(flag) => self.has_grown |= !std::mem::replace(&mut self.flags[flag][0], true),
                Effect::Add(_, 0) => {}
                Effect::Add(counter, amount) => {
                    self.widen(counter, if amount > 0 { self.world.counters[counter].max } else { 0 });
                }
                Effect::SetTo(counter, value) => self.widen(counter, value),
                Effect::Move(item, Holder::Here) => self.update(item, |item| item.roams = true),
                Effect::Move(item, Holder::Player) => self.update(item, |item| item.allow_place(Place::Held)),
                Effect::Move(item, Holder::Room(room)) => {
                    self.update(item, |item| item.allow_place(Place::Room(room)));
                }
                Effect::Move(item, Holder::Item(holder)) => {
                    self.update(item, |item| item.allow_place(Place::Item(holder)));
                }
                Effect::Destroy(item) => self.update(item, |item| item.allow_place(Place::OffStage)),
                Effect::Swap(a, b) => {
                    self.inherit_places(a, b);
                    self.inherit_places(b, a);
                }
                Effect::Make(item, setting) => self.update(item, |item| item.allow(setting)),
                Effect::Goto(room) => self.enter(room),
                Effect::If(ref when, ref then, ref otherwise) => {
                    if self.may_hold(when, Moment::default()) {
                        self.apply(then);
                    }
                    if self.may_fail(when, Moment::default()) {
                        self.apply(otherwise);
                    }
                }
                Effect::Win(_) => return self.can_win = true,
                Effect::Lose(_) => return,
            }
        }
    }

    fn inherit_places(&mut self, to: ItemId, from: ItemId) {
        let from = self.items[from].clone();
        self.update(to, |item| {
            for place in from.places.into_iter().chain(from.in_hand.then_some(Place::Held)) {
                item.allow_place(place);
            }
            item.roams |= from.roams;
        });
    }

    fn widen(&mut self, counter: CounterId, value: u32) {
        let (low, high) = self.counters[counter];
        self.counters[counter] = (low.min(value), high.max(value));
        self.has_grown |= !(low..=high).contains(&value);
    }

    pub fn may_hold(&self, conditions: &[Condition], moment: Moment) -> bool {
        conditions.iter().all(|condition| self.may_be(true, condition, moment))
    }

    pub fn may_fail(&self, conditions: &[Condition], moment: Moment) -> bool {
        conditions.iter().any(|condition| self.may_be(false, condition, moment))
    }

    fn may_be(&self, wanted: bool, condition: &Condition, moment: Moment) -> bool {
        match *condition {
            Condition::Not(ref inner) => self.may_be(!wanted, inner, moment),
            Condition::All(ref parts) | Condition::Any(ref parts) => {
                let may = |part| self.may_be(wanted, part, moment);
                if wanted == matches!(condition, Condition::All(_)) {
                    parts.iter().all(may)
                } else {
                    parts.iter().any(may)
                }
            }
            Condition::At(room) => {
                moment.room.map_or(!wanted || self.rooms[room], |here| (here == room) == wanted)
            }
            Condition::Going(way) => moment.going.is_none_or(|going| (going == way) == wanted),
            Condition::Flag(flag) => self.flags[flag][usize::from(wanted)],
            Condition::AtLeast(counter, least) if wanted => self.counters[counter].1 >= least,
            Condition::AtLeast(counter, least) => self.counters[counter].0 < least,
            Condition::Exactly(counter, value) if wanted => {
                (self.counters[counter].0..=self.counters[counter].1).contains(&value)
            }
            Condition::Exactly(counter, value) => self.counters[counter] != (value, value),
            Condition::Is(item, setting) if wanted => self.items[item].may_be(setting),
            Condition::Is(item, setting) => {
                let var_for = |setting| self.world.items[item].var_for(setting);
                Setting::ALL.into_iter().any(|other| {
                    other != setting && var_for(other) == var_for(setting) && self.items[item].may_be(other)
                })
            }
            Condition::In(item, holder) => self.may_be_in(wanted, item, holder),
            _ if !wanted => true,
            Condition::Entered(room) => self.rooms[room],
            Condition::Spun => true,
            Condition::Has(item) => self.items[item].carried,
            Condition::Worn(item) => self.items[item].in_hand,
            Condition::Reachable(item) => self.items[item].reachable,
            Condition::Dark => moment.room.is_none_or(|room| self.world.rooms[room].dark.is_some()),
        }
    }

    fn may_be_in(&self, wanted: bool, item: ItemId, holder: Holder) -> bool {
        let item = &self.items[item];
        let (place, could_be_taken_there) = match holder {
            Holder::Player => return !wanted || item.in_hand,
            Holder::Here => return !wanted || item.near,
            Holder::Room(room) => (Place::Room(room), item.roams && self.rooms[room]),
            Holder::Item(holder) => (
                Place::Item(holder),
                item.in_hand && self.items[holder].reachable && self.world.items[holder].is_receptacle(),
            ),
        };
        if wanted {
            could_be_taken_there || item.places.contains(&place)
        } else {
            item.roams || item.places != [place]
        }
    }
}

fn starting_prospects(item: &Item, values: &Values) -> Prospects {
    let mut prospects = Prospects {
        places: values.get(item.place.id).iter().map(|&code| Place::from_code(code)).collect(),
        ..Prospects::default()
    };
    for setting in Setting::ALL {
        if item.var_for(setting).is_some_and(|var| values.get(var.id).contains(&setting.code())) {
            prospects.allow(setting);
        }
    }
    prospects
}
