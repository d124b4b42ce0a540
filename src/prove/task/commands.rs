//! Which commands a task describes. Any other is refused, or does to the items in play just what one of these does.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::domains::Domains;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, VerbPhrase, Verbs, concerns, names_topic, travel, typed_for};
use crate::world::{
    Direction, ItemId, Phase, Place, RoomId, Rule, Shape, Table, TopicId, Verb, World, each_effect,
};

/// More commands than this are too many to describe, let alone to search.
const MOST_PHRASES: usize = 400_000;

/// Whether a move that changes nothing of its own can do anything that `wait` cannot.
pub fn wait_is_special(world: &World) -> bool {
    let minds_waiting = |rule: &Rule| {
        concerns(rule, VerbPhrase::bare(Verb::Wait), Verbs::One(Verb::Wait))
            && !rule.is_after_every_move()
            && (rule.refusal.is_some() || rule.changes_state())
    };
    world.rules.iter().any(Rule::is_after_every_move) && world.rules.iter().any(minds_waiting)
}

/// Whether the commands that fire the rule must be described for its sake.
fn needs_commands(rule: &Rule, wait_is_special: bool) -> bool {
    match rule.phase {
        Phase::Instead => rule.refusal.is_none() && (wait_is_special || rule.changes_state()),
        Phase::After => !rule.is_after_every_move(),
    }
}

fn verbs_of(world: &World, rule: &Rule) -> Vec<Verb> {
    let listed = rule.verbs.iter().copied().filter(|&verb| !world.is_redundant(verb));
    if rule.verbs.is_empty() { world.distinct_verbs().collect() } else { listed.collect() }
}

/// Handling any other item can only pass time: nothing asks about it, and it holds nothing and takes nobody's place.
pub fn items_in_play(world: &World) -> Table<ItemId, bool> {
    let wait_is_special = wait_is_special(world);
    let takes_any_item = |rule: &Rule| {
        let mut shapes = verbs_of(world, rule).into_iter().flat_map(|verb| world.shapes(verb));
        needs_commands(rule, false) && rule.items.is_empty() && shapes.any(|shape| shape.items() > 0)
    };
    let all = wait_is_special || world.carry_limit.is_some() || world.rules.iter().any(takes_any_item);
    let mut in_play: Table<ItemId, bool> = world
        .items
        .iter()
        .map(|item| all || item.is_door || item.shines.is_some() || item.traits.can_hold_things())
        .collect();
    world.each_condition_of_play(&mut |condition| condition.items().for_each(|item| in_play[item] = true));
    world.items.iter().filter_map(|item| item.key).for_each(|key| in_play[key] = true);
    for rule in world.rules.iter() {
        each_effect(&rule.effects, &mut |effect| effect.items().for_each(|item| in_play[item] = true));
        rule.items.iter().chain(&rule.seconds).for_each(|&item| in_play[item] = true);
    }
    // A rule that takes any second item may be left with only a bystander to name.
    let singled_out: BTreeSet<ItemId> = world.rules.iter().flat_map(|rule| &rule.seconds).copied().collect();
    let needs_a_bystander = |rule: &Rule| {
        let mut shapes = verbs_of(world, rule).into_iter().flat_map(|verb| world.shapes(verb));
        needs_commands(rule, false)
            && rule.seconds.is_empty()
            && rule.items.iter().any(|item| singled_out.contains(item))
            && shapes.any(|shape| shape.items() == 2)
    };
    if world.rules.iter().any(needs_a_bystander) { Table::filled(true, world.items.len()) } else { in_play }
}

/// In order of their first item, with `wait` first of all.
pub fn phrases(
    world: &World,
    domains: &Domains,
    in_play: &Table<ItemId, bool>,
    budget: &mut Budget,
) -> Result<Vec<VerbPhrase>, Exhausted> {
    let wait_is_special = wait_is_special(world);
    let items: Vec<ItemId> = world.items.ids().filter(|&item| in_play[item]).collect();
    let mut phrases = vec![VerbPhrase::bare(Verb::Wait)];
    for &item in &items {
        phrases.extend(built_in_phrases(world, domains, item));
        let looks = [Verb::Examine, Verb::Read].map(|verb| Action::on(verb, item).phrase());
        phrases.extend(looks.into_iter().filter(|_| wait_is_special));
    }
    let triggers = Triggers::new(world, items);
    for rule in world.rules.iter().filter(|rule| needs_commands(rule, wait_is_special)) {
        let before = phrases.len();
        triggers.add(rule, &mut phrases)?;
        budget.spend((phrases.len() - before) / 16)?;
    }
    phrases.sort_unstable_by_key(|phrase| (phrase.item, phrase.verb != Verb::Wait, *phrase));
    phrases.dedup();
    Ok(phrases)
}

fn built_in_phrases(world: &World, domains: &Domains, id: ItemId) -> impl Iterator<Item = VerbPhrase> {
    let (item, places) = (&world.items[id], &domains.places[id]);
    let pairs = [
        (places.contains(Place::Held), [Verb::Take, Verb::Drop]),
        (places.contains(Place::Worn), [Verb::Wear, Verb::Remove]),
        (item.lid.is_some(), [Verb::Open, Verb::Close]),
        (item.switch.is_some(), [Verb::Light, Verb::Douse]),
    ];
    let simple = pairs.into_iter().filter(|&(applies, _)| applies).flat_map(|(_, verbs)| verbs);
    let keyed = item.key.into_iter().flat_map(|key| [(Verb::Unlock, key), (Verb::Lock, key)]);
    let stowed = places.holders().filter(|_| places.contains(Place::Held)).map(|holder| (Verb::Put, holder));
    let with_second = keyed.chain(stowed).map(move |(verb, second)| Action::with(verb, id, second));
    simple.map(move |verb| Action::on(verb, id)).chain(with_second).map(Action::phrase)
}

/// Finds the commands that fire a rule. Where it leaves a slot open, one command stands for all that no rule tells
/// apart.
struct Triggers<'w> {
    world: &'w World,
    items: Vec<ItemId>,
    /// The second items that rules name, by verb; `None` is any verb.
    seconds: FxHashMap<Option<Verb>, BTreeSet<ItemId>>,
    rules_by_topic: Table<TopicId, Vec<&'w Rule>>,
}

impl<'w> Triggers<'w> {
    fn new(world: &'w World, items: Vec<ItemId>) -> Self {
        let mut seconds = FxHashMap::<_, BTreeSet<ItemId>>::default();
        for rule in world.rules.iter().filter(|rule| !rule.seconds.is_empty()) {
            for verb in rule.verbs.iter().copied().map(Some).chain(rule.verbs.is_empty().then_some(None)) {
                seconds.entry(verb).or_default().extend(&rule.seconds);
            }
        }
        let mut rules_by_topic = Table::filled(Vec::new(), world.topics.len());
        for rule in world.rules.iter() {
            rule.topics.iter().for_each(|&topic| rules_by_topic[topic].push(rule));
        }
        Triggers { world, items, seconds, rules_by_topic }
    }

    /// Another conversation's topic is left out: it does nothing new, and the parser may find a shorter one in it.
    fn has_fitting_topic(&self, phrase: VerbPhrase) -> bool {
        let named = phrase.topic.filter(|&topic| topic != self.world.other_topic());
        named.is_none_or(|topic| self.rules_by_topic[topic].iter().any(|rule| names_topic(rule, phrase)))
    }

    /// The first item is within reach whenever any is, so it can stand for the items that no rule names as a second.
    fn open_seconds(&self, verb: Verb, first: ItemId) -> Vec<ItemId> {
        let named =
            || [Some(verb), None].into_iter().filter_map(|verb| self.seconds.get(&verb)).flatten().copied();
        if named().any(|item| item == first) { self.items.clone() } else { named().chain([first]).collect() }
    }

    fn add(&self, rule: &Rule, phrases: &mut Vec<VerbPhrase>) -> Result<(), Exhausted> {
        fn slot<T: Copy>(is_used: bool, values: &[T]) -> Vec<Option<T>> {
            if is_used { values.iter().copied().map(Some).collect() } else { vec![None] }
        }
        let world = self.world;
        let topics: Vec<TopicId> =
            if rule.topics.is_empty() { world.topics.ids().collect() } else { rule.topics.to_vec() };
        let firsts = if rule.items.is_empty() { &self.items[..] } else { &rule.items };
        let named = if rule.seconds.is_empty() { usize::from(!rule.items.is_empty()) } else { 2 };
        let fits = |shape: &&Shape| shape.items() >= named && (shape.has_topic() || rule.topics.is_empty());
        let mut verbs = verbs_of(world, rule);
        // `read` can lead to an `examine` rule, and `after` rules can tell it from `examine`.
        if verbs.contains(&Verb::Examine) {
            verbs.push(Verb::Read);
        }
        for verb in verbs.into_iter().filter(|&verb| verb != Verb::Go) {
            for shape in world.shapes(verb).iter().filter(fits) {
                for item in slot(shape.items() > 0, firsts) {
                    let seconds = match item.filter(|_| shape.items() > 1) {
                        Some(first) if rule.seconds.is_empty() => slot(true, &self.open_seconds(verb, first)),
                        first => slot(first.is_some(), &rule.seconds),
                    };
                    for second in seconds {
                        let each = slot(shape.has_topic(), &topics).into_iter();
                        let each = each.map(|topic| VerbPhrase { verb, item, second, topic });
                        phrases.extend(each.filter(|&phrase| self.has_fitting_topic(phrase)));
                    }
                    if phrases.len() > MOST_PHRASES {
                        return Err(Exhausted::Size);
                    }
                }
            }
        }
        Ok(())
    }
}

/// What can be typed to any effect in a room. With no exit that way, that takes a spin or a rule.
pub fn directions(world: &World, room: RoomId) -> impl Iterator<Item = Direction> {
    let behaviour = world.behaviour(room);
    let mut rules = world.instead_rules.candidates(room, Verb::Go, [None; 2]).map(|rule| &world.rules[rule]);
    let has_rule = rules.any(|rule| rule.is_about_walking() && rule.refusal.is_none());
    Direction::CLOCKWISE.into_iter().filter(move |&typed| {
        has_rule
            || travel(behaviour, typed).is_none()
            || world.exits(room).iter().any(|exit| typed_for(behaviour, exit.direction) == typed)
    })
}
