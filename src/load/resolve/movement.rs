//! Lowers followers, routes and `Visited` to `after` rules.

use super::conditions::Usage;
use super::resolver::Resolver;
use crate::load::syntax::schema;
use crate::world::{Condition, Effect, Holder, ItemId, Notice, Phase, Place, RoomId, Rule, Verb};

impl Resolver<'_> {
    pub fn follower_rule(&mut self, item: ItemId, written: &schema::Item) -> Option<Rule> {
        let when = self.conditions(written.follows.conditions()?, Usage::Rule);
        Some(Rule {
            when: [Condition::LeftBehind(item)].into_iter().chain(when).collect(),
            effects: [Effect::Move(item, Holder::Here), Effect::Tell(Notice::Follows(item))].into(),
            ..Rule::derived(self.world.items[item].span, Phase::After, &[Verb::Go])
        })
    }

    /// A counter holds the position on the route, which may pass through a room twice. `is_handled` is whether
    /// the player or a rule can move the item too.
    pub fn route_rule(&mut self, item: ItemId, written: &schema::Item, is_handled: bool) -> Option<Rule> {
        if written.route.is_empty() {
            return None;
        }
        // The first room has been looked up already, as its place.
        let rest: Vec<RoomId> = written.route.iter().skip(1).filter_map(|room| self.room(room)).collect();
        let roams = self.conditions(written.roams.as_deref().unwrap_or_default(), Usage::Rule);
        let Place::Room(first) = Place::from_code(self.world.items[item].place.start) else { return None };
        let (rooms, span) = ([vec![first], rest].concat(), self.world.items[item].span);
        let length = rooms.len() as u32;
        let position = self.derived_counter(span, length);
        let on = |number, effects: Vec<Effect>| Effect::when([Condition::Exactly(position, number)], effects);
        let mut effects = vec![Effect::Add(position, 1), on(length, vec![Effect::SetTo(position, 0)])];
        for ((&to, &from), number) in rooms.iter().zip(rooms.iter().cycle().skip(rooms.len() - 1)).zip(0..) {
            effects.push(on(number, self.walk(item, from, to)));
        }
        let mut elsewhere = vec![Condition::OffStage(item), Condition::In(item, Holder::Player)];
        if is_handled {
            let holders = self.world.items.entries().filter(|(_, holder)| holder.traits.can_hold_things());
            elsewhere.extend(holders.map(|(holder, _)| Condition::In(item, Holder::Item(holder))));
        }
        if !self.may_copy(elsewhere.len()) {
            return None;
        }
        let when = elsewhere.into_iter().map(Condition::negated).chain(roams).collect();
        Some(Rule { when, effects: effects.into(), ..Rule::derived(span, Phase::After, &[]) })
    }

    /// The effects that take an item from one room to the next, and tell the player of it.
    pub fn walk(&self, item: ItemId, from: RoomId, to: RoomId) -> Vec<Effect> {
        let mut effects = vec![Effect::Tell(Notice::Leaves(item, to))];
        self.push_unseating(Effect::Move(item, Holder::Room(to)), &mut effects);
        if from != to {
            effects.push(Effect::Tell(Notice::Arrives(item, from)));
        }
        effects
    }

    pub fn visit_rules(&self) -> impl Iterator<Item = Rule> {
        self.lowering.visited.iter().map(|(&room, &flag)| Rule {
            when: [Condition::Entered(room)].into(),
            effects: [Effect::Set(flag)].into(),
            ..Rule::derived(self.world.rooms()[room].span, Phase::After, &[])
        })
    }
}
