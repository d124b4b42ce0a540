//! Leaves out the moves that a shortest win cannot need: putting down, shutting or putting out something that
//! only ever helps. Any win that makes such a move still wins with `wait` in its place.
//!
//! This is sound for wins only. These are the very moves that cause dead ends.

use super::model::Model;
use super::relevance::Weight;
use crate::world::{
    Condition, Effect, Holder, ItemId, Phase, Rule, Setting, Table, Trait, Verb, World, each_effect,
};

/// Whether it is good for the player that a condition holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Good {
    IfTrue,
    IfFalse,
    Unclear,
}

struct Touchiness<'w> {
    world: &'w World,
    /// Items that it could pay to put down, and to shut or put out.
    place: Table<ItemId, bool>,
    setting: Table<ItemId, bool>,
}

pub fn thrifty<'w>(model: &Model<'w>) -> Model<'w> {
    let (world, relevance) = (model.world, &model.relevance);
    let mut thrifty = model.clone();
    let nothing = Table::filled(false, world.items.len());
    let mut touchy = Touchiness { world, place: nothing.clone(), setting: nothing };
    let rules: Vec<(&Rule, Weight)> = world
        .rules
        .entries()
        .map(|(id, rule)| (rule, relevance.rules[id]))
        .filter(|&(_, weight)| weight > Weight::Nothing)
        .collect();
    if relevance.hands_can_fill
        || relevance.every_action_matters
        || !rules.iter().all(|&(rule, weight)| touchy.read_rule(rule, weight, &rules))
    {
        return thrifty;
    }
    for link in world.links.iter() {
        touchy.read(&link.when, Good::IfTrue);
        touchy.read(link.hidden.as_deref().unwrap_or_default(), Good::Unclear);
    }
    let sight = world.rooms.iter().map(|room| &room.dark).chain(world.items.iter().map(|item| &item.shines));
    for when in sight.flatten() {
        touchy.read(when, Good::Unclear);
    }
    // A thing that is worn cannot be given, and a thing that is put down comes back unworn.
    world
        .items
        .ids()
        .filter(|&item| world.items[item].traits.has(Trait::Wearable))
        .for_each(|item| touchy.place[item] = true);
    // What is in a holder goes where it goes, and is shut in with it.
    if touchy.place.contains(&true) {
        for holder in world.items.ids().filter(|&item| world.items[item].traits.can_hold_things()) {
            (touchy.place[holder], touchy.setting[holder]) = (true, true);
        }
    }
    thrifty.repertoire.retain(|deed| match (deed.verb, deed.item) {
        (Verb::Drop | Verb::Put, Some(item)) => touchy.place[item],
        (Verb::Close | Verb::Lock | Verb::Douse, Some(item)) => touchy.setting[item],
        _ => true,
    });
    thrifty
}

impl Touchiness<'_> {
    /// False if the rule could make any item touchy.
    fn read_rule(&mut self, rule: &Rule, weight: Weight, rules: &[(&Rule, Weight)]) -> bool {
        let is_about =
            |test: fn(Verb) -> bool| rule.verbs.is_empty() || rule.verbs.iter().any(|&verb| test(verb));
        let handles_things =
            is_about(|verb| (Verb::Take..Verb::Examine).contains(&verb)) && !rule.is_after_every_move();
        let only_wins = weight == Weight::Effective
            && matches!(rule.effects.last(), Some(Effect::Win(_)))
            && rule
                .effects
                .iter()
                .all(|effect| matches!(effect, Effect::Win(_) | Effect::Say(_) | Effect::Score(_)));
        // With no built-in action and no rival rule, not firing is the same as waiting.
        let is_optional = || {
            let is_rival = |&(other, weight): &(&Rule, Weight)| {
                !std::ptr::eq(rule, other)
                    && weight == Weight::Effective
                    && !other.is_after_every_move()
                    && rule.overlaps(other)
            };
            rule.phase == Phase::Instead
                && !is_about(Verb::has_built_in_action)
                && !rules.iter().any(is_rival)
        };
        let good = match weight {
            Weight::Effective if only_wins || is_optional() => Good::IfTrue,
            Weight::Obstacle if rule.refusal.is_some() => Good::IfFalse,
            _ => Good::Unclear,
        };
        self.read(&rule.when, good);
        each_effect(&rule.effects, &mut |effect| match *effect {
            Effect::If(ref when, ..) => self.read(when, Good::Unclear),
            Effect::Swap(a, b) => (self.place[a], self.place[b]) = (true, true),
            // Whether this does anything depends on what is inside what.
            Effect::Move(item, Holder::Item(_)) if self.world.items[item].traits.can_hold_things() => {
                self.place[item] = true;
            }
            _ => {}
        });
        if handles_things && (weight == Weight::Effective || rule.spent.is_some()) {
            for &item in &rule.items {
                (self.place[item], self.setting[item]) = (true, true);
            }
            return !rule.items.is_empty();
        }
        true
    }

    fn read(&mut self, conditions: &[Condition], good: Good) {
        for condition in conditions {
            match *condition {
                Condition::Not(ref inner) => {
                    let flipped = [Good::IfFalse, Good::IfTrue, Good::Unclear][good as usize];
                    self.read(std::slice::from_ref(inner), flipped);
                }
                Condition::All(ref parts) | Condition::Any(ref parts) => self.read(parts, good),
                Condition::Has(_) | Condition::In(_, Holder::Player) | Condition::Reachable(_)
                    if good == Good::IfTrue => {}
                Condition::Is(_, Setting::Open | Setting::On) if good == Good::IfTrue => {}
                Condition::Dark if good == Good::IfFalse => {}
                Condition::Has(item) | Condition::In(item, _) | Condition::Worn(item) => {
                    self.place[item] = true;
                }
                Condition::Is(item, _) => self.setting[item] = true,
                Condition::Reachable(item) => {
                    self.place[item] = true;
                    self.read(&[Condition::Dark], Good::Unclear);
                }
                Condition::Dark => self
                    .world
                    .lamps
                    .iter()
                    .for_each(|&lamp| (self.place[lamp], self.setting[lamp]) = (true, true)),
                _ => {}
            }
        }
    }
}
