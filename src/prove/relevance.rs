//! Which facts can still make a difference to winning or losing.
//!
//! Two states that agree on these play alike, so a search may ignore the rest, and need not touch an item
//! that does not matter. "Reading" is wide: see `docs/checking.md`.

use super::outlook::{Moment, Outlook};
use crate::budget::{Budget, Exhausted};
use crate::engine::{State, Store};
use crate::world::{
    Condition, Effect, Holder, ItemId, Phase, Place, RoomId, Rule, RuleId, Shape, Table, Var, VarId, Verb,
    World, each_effect,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Weight {
    Nothing,
    /// It changes nothing that matters, but can get in the way of something that does.
    Obstacle,
    Effective,
}

#[derive(Clone, Debug)]
pub struct Relevance {
    vars: Table<VarId, bool>,
    pub rules: Table<RuleId, Weight>,
    /// Places that a condition names or that the player may come near. All others are as good as off stage.
    distinct_rooms: Table<RoomId, bool>,
    distinct_holders: Table<ItemId, bool>,
    /// Every move makes something happen, so merely passing time is worth trying.
    pub time_matters: bool,
    /// `wait` does not stand for all the other ways to pass time.
    pub every_action_matters: bool,
    pub hands_can_fill: bool,
}

impl Relevance {
    /// No reduction: every fact is kept.
    pub fn everything(world: &World) -> Relevance {
        let has_rules = !world.rules.is_empty();
        Relevance {
            vars: Table::filled(true, world.vars.all.len()),
            rules: Table::filled(Weight::Effective, world.rules.len()),
            distinct_rooms: Table::filled(true, world.rooms.len()),
            distinct_holders: Table::filled(true, world.items.len()),
            time_matters: has_rules,
            every_action_matters: has_rules,
            hands_can_fill: world.carry_limit.is_some(),
        }
    }

    pub fn of(world: &World, outlook: &Outlook, budget: &mut Budget) -> Result<Relevance, Exhausted> {
        let in_hand = outlook.items.iter().filter(|item| item.in_hand).count();
        let found = Relevance {
            vars: Table::filled(false, world.vars.all.len()),
            rules: Table::filled(Weight::Nothing, world.rules.len()),
            distinct_rooms: outlook.rooms.clone(),
            distinct_holders: outlook
                .items
                .iter()
                .map(|item| item.near || item.places.iter().any(|place| matches!(place, Place::Item(_))))
                .collect(),
            time_matters: false,
            every_action_matters: false,
            hands_can_fill: world.carry_limit.is_some_and(|limit| in_hand > limit as usize),
        };
        let mut marker = Marker { world, outlook, found, has_grown: true };
        marker.mark_the_map();
        while std::mem::take(&mut marker.has_grown) {
            marker.follow_items();
            budget.spend(1 + (world.items.len() + marker.follow_rules()) / 32)?;
        }
        Ok(marker.found)
    }

    #[inline]
    pub fn keeps(&self, var: Var) -> bool {
        self.vars[var.id]
    }

    pub fn matters(&self, world: &World, item: ItemId) -> bool {
        self.keeps(world.items[item].place)
    }

    /// The code of a place, with every place that is lost for good made the same.
    pub fn merged_place(&self, code: u32) -> u32 {
        match Place::from_code(code) {
            Place::Room(room) if !self.distinct_rooms[room] => Place::OffStage.code(),
            Place::Item(holder) if !self.distinct_holders[holder] => Place::OffStage.code(),
            _ => code,
        }
    }

    /// A state whose set bits are those that matter.
    pub fn mask(&self, world: &World) -> State {
        let mut mask = State::start(world);
        world.vars.all.iter().filter(|&&var| self.keeps(var)).for_each(|&var| mask.set(var, !var.start));
        mask
    }

    /// Equal for two states only if they play alike, even when each has its own relevance. Lost places are not merged
    /// here: a move from one to another would be harmless in one of the states and not in the other.
    pub fn signature(&self, world: &World, state: &State) -> Box<[u32]> {
        let facts = world.vars.all.iter().map(|&var| if self.keeps(var) { state.get(var) } else { u32::MAX });
        facts.chain(self.rules.iter().map(|&weight| weight as u32)).collect()
    }
}

/// For a rule that takes any second item: whether naming the first item again fires it as well as any other would.
/// It does not if another rule singles that out. What a built-in action needs for its second item is kept anyway.
pub fn first_will_do_as_second(world: &World, rule: &Rule) -> bool {
    let singles_out =
        |other: &Rule| other.seconds.iter().any(|second| rule.items.contains(second)) && other.overlaps(rule);
    if rule.phase == Phase::After { !rule.verbs.is_empty() } else { !world.rules.iter().any(singles_out) }
}

struct Marker<'a> {
    world: &'a World,
    outlook: &'a Outlook<'a>,
    found: Relevance,
    has_grown: bool,
}

impl Marker<'_> {
    fn keep(&mut self, var: impl Into<Option<Var>>) {
        if let Some(var) = var.into() {
            self.has_grown |= !std::mem::replace(&mut self.found.vars[var.id], true);
        }
    }

    fn keep_item(&mut self, item: ItemId) {
        self.keep(self.world.items[item].place);
    }

    fn keep_whole_item(&mut self, item: ItemId) {
        for var in self.world.items[item].vars() {
            self.keep(var);
        }
    }

    fn keep_holder(&mut self, holder: ItemId) {
        self.keep_item(holder);
        self.keep(self.world.items[holder].lid.filter(|_| self.outlook.items[holder].near));
    }

    fn each_item(&mut self, test: impl Fn(&Self, ItemId) -> bool, mark: fn(&mut Self, ItemId)) {
        for item in self.world.items.ids() {
            if test(self, item) {
                mark(self, item);
            }
        }
    }

    fn mark_the_map(&mut self) {
        let world = self.world;
        self.keep(world.player);
        for when in &world.allowed_dead_ends {
            self.read(when);
        }
        for (_, room) in world.rooms.entries().filter(|&(id, _)| self.outlook.rooms[id]) {
            for link in room.exits.iter().map(|exit| &world.links[exit.link]) {
                self.read(&link.when);
                self.read(link.hidden.as_deref().unwrap_or_default());
                self.keep(link.door.and_then(|door| world.items[door].lid));
            }
        }
        let mut may_be_dark = false;
        for (id, room) in world.rooms.entries().filter(|&(id, _)| self.outlook.rooms[id]) {
            let Some(when) = &room.dark else { continue };
            self.read(when);
            may_be_dark |= self.outlook.may_hold(when, Moment::in_room(id));
        }
        for &lamp in world.lamps.iter().filter(|&&lamp| may_be_dark && self.outlook.items[lamp].near) {
            self.keep_item(lamp);
            self.keep(world.items[lamp].switch);
            self.read(world.items[lamp].shines.as_deref().unwrap_or_default());
        }
    }

    fn read(&mut self, conditions: &[Condition]) {
        let world = self.world;
        for condition in conditions {
            match *condition {
                Condition::At(_)
                | Condition::Entered(_)
                | Condition::Going(_)
                | Condition::Spun
                | Condition::Dark => {}
                Condition::Has(item) | Condition::Reachable(item) | Condition::Worn(item) => {
                    self.keep_item(item);
                }
                Condition::In(item, holder) => {
                    self.keep_item(item);
                    match holder {
                        Holder::Room(room) => self.found.distinct_rooms[room] = true,
                        Holder::Item(holder) => self.distinguish(holder),
                        Holder::Player | Holder::Here => {}
                    }
                }
                Condition::Is(item, setting) => self.keep(world.items[item].var_for(setting)),
                Condition::Flag(flag) => self.keep(world.flags[flag].var),
                Condition::AtLeast(counter, _) | Condition::Exactly(counter, _) => {
                    self.keep(world.counters[counter].var);
                }
                Condition::Not(ref inner) => self.read(std::slice::from_ref(inner)),
                Condition::All(ref parts) | Condition::Any(ref parts) => self.read(parts),
            }
        }
    }

    fn distinguish(&mut self, holder: ItemId) {
        self.has_grown |= !std::mem::replace(&mut self.found.distinct_holders[holder], true);
    }

    /// An item that matters brings in its key, and whatever it could be shut in or crowded out by.
    fn follow_items(&mut self) {
        let (world, outlook) = (self.world, self.outlook);
        let mut is_any_in_hand = false;
        for (id, item) in world.items.entries() {
            let prospects = &outlook.items[id];
            if [item.lid, item.switch].into_iter().flatten().any(|var| self.found.keeps(var)) {
                self.keep_item(id);
            }
            if let Some(key) =
                item.key.filter(|_| prospects.reachable && item.lid.is_some_and(|lid| self.found.keeps(lid)))
            {
                self.keep_item(key);
            }
            if self.found.keeps(item.place) {
                is_any_in_hand |= prospects.in_hand;
                for place in &prospects.places {
                    if let Place::Item(holder) = *place
                        && self.found.distinct_holders[holder]
                    {
                        self.keep_holder(holder);
                    }
                }
            }
        }
        if is_any_in_hand {
            self.each_item(
                |this, item| this.outlook.items[item].reachable && this.world.items[item].is_receptacle(),
                Self::keep_holder,
            );
            self.each_item(
                |this, item| this.found.hands_can_fill && this.outlook.items[item].in_hand,
                Self::keep_item,
            );
        }
    }

    /// Returns a measure of the work done.
    fn follow_rules(&mut self) -> usize {
        let world = self.world;
        let live: Vec<(RuleId, &Rule)> =
            world.rules.entries().filter(|&(id, _)| self.outlook.rules[id]).collect();
        let mut effective = Vec::new();
        for &(id, rule) in &live {
            if self.follow_effects(&rule.effects) {
                self.weigh(id, Weight::Effective);
                self.keep_what_triggers(rule);
                effective.push((id, rule));
            }
        }
        let mut work = live.len();
        for &(id, rule) in &live {
            if rule.phase == Phase::Instead && self.found.rules[id] == Weight::Nothing {
                // A later `read` rule also hides an earlier `examine` one.
                let may_come_first = |other| id < other || rule.verbs.contains(&Verb::Read);
                let hides = |&(other_id, other): &(RuleId, &Rule)| {
                    (other.phase == Phase::After || may_come_first(other_id))
                        && !other.is_after_every_move()
                        && rule.overlaps(other)
                };
                if self.stops_a_change(rule)
                    || self.found.every_action_matters
                    || effective.iter().inspect(|_| work += 1).any(hides)
                {
                    self.weigh(id, Weight::Obstacle);
                }
            }
        }
        // An action on an item that does not matter only passes time, and `wait` can do that unless a rule minds it.
        self.found.time_matters = effective.iter().any(|(_, rule)| rule.is_after_every_move());
        let minds_waiting = |&(id, rule): &(RuleId, &Rule)| {
            let is_about_waiting =
                rule.names_nothing() && (rule.verbs.is_empty() || rule.verbs.contains(&Verb::Wait));
            is_about_waiting
                && !rule.is_after_every_move()
                && (rule.refusal.is_some() || self.found.rules[id] == Weight::Effective)
        };
        if self.found.time_matters && live.iter().any(minds_waiting) {
            self.has_grown |= !std::mem::replace(&mut self.found.every_action_matters, true);
            self.each_item(|this, item| this.outlook.items[item].reachable, Self::keep_whole_item);
        }
        work
    }

    fn weigh(&mut self, id: RuleId, weight: Weight) {
        let rule = &self.world.rules[id];
        self.found.rules[id] = weight;
        self.read(&rule.when);
        self.keep(rule.spent);
    }

    /// Whether it could take the place of a built-in action that matters.
    fn stops_a_change(&self, rule: &Rule) -> bool {
        let changes_something = |verb: &Verb| *verb < Verb::Examine;
        (rule.verbs.is_empty() || rule.verbs.iter().any(changes_something))
            && (rule.items.is_empty() || rule.items.iter().any(|&item| self.found.matters(self.world, item)))
    }

    /// Keeps every item that a command which fires this rule could need.
    fn keep_what_triggers(&mut self, rule: &Rule) {
        if rule.is_after_every_move() {
            return;
        }
        let world = self.world;
        let takes = |count| {
            rule.verbs.is_empty()
                || rule
                    .verbs
                    .iter()
                    .flat_map(|&verb| world.shapes(verb))
                    .any(|shape: &Shape| shape.items() >= count)
        };
        // An `after` rule needs the built-in action to work, and that can depend on a lid or a switch.
        let mark = if rule.phase == Phase::After { Self::keep_whole_item } else { Self::keep_item };
        for &item in rule.items.iter().chain(&rule.seconds) {
            mark(self, item);
        }
        if rule.items.is_empty() && takes(1)
            || rule.seconds.is_empty() && takes(2) && !first_will_do_as_second(world, rule)
        {
            self.each_item(|this, item| this.outlook.items[item].reachable, mark);
        }
    }

    /// Whether any of the effects matters. If so, keeps what they read.
    fn follow_effects(&mut self, effects: &[Effect]) -> bool {
        let world = self.world;
        let mut matters = false;
        for effect in effects {
            matters |= match *effect {
                Effect::Say(_) | Effect::Score(_) => false,
                Effect::Goto(_) | Effect::Win(_) | Effect::Lose(_) => true,
                Effect::Set(flag) | Effect::Clear(flag) => self.found.keeps(world.flags[flag].var),
                Effect::Add(counter, _) | Effect::SetTo(counter, _) => {
                    self.found.keeps(world.counters[counter].var)
                }
                Effect::Make(item, setting) => {
                    world.items[item].var_for(setting).is_some_and(|var| self.found.keeps(var))
                }
                Effect::Move(item, _) | Effect::Destroy(item) => self.found.matters(world, item),
                Effect::Swap(a, b) => self.found.matters(world, a) || self.found.matters(world, b),
                Effect::If(ref when, ref then, ref otherwise) => {
                    let matters = self.follow_effects(then) | self.follow_effects(otherwise);
                    self.read(if matters { when } else { &[] });
                    matters
                }
            };
        }
        each_effect(effects, &mut |effect| {
            if let Effect::Swap(a, b) = *effect {
                // Whether a swap happens at all depends on what is inside which.
                for (one, other) in [(a, b), (b, a)] {
                    self.distinguish(one);
                    if self.found.matters(world, one) {
                        self.keep_item(other);
                    }
                }
            }
        });
        matters
    }
}
