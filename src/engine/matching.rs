//! Which rules are about a command.

use super::action::VerbPhrase;
use super::scene::Scene;
use super::state::Store;
use crate::world::{RoomId, Rule, Verb, World};

/// The verbs that a rule may name, if it is to be about a move.
#[derive(Clone, Copy)]
pub enum Verbs {
    /// No built-in action ran, so only rules for any verb apply.
    AnyOnly,
    One(Verb),
    /// `read` may be done as `examine`.
    Either {
        done: Verb,
        typed: Verb,
    },
}

impl Verbs {
    /// The verbs under which to look rules up in an index. `verb` is the command's own.
    pub fn or(self, verb: Verb) -> [Verb; 2] {
        match self {
            Verbs::AnyOnly => [verb; 2],
            Verbs::One(one) => [one; 2],
            Verbs::Either { done, typed } => [done, typed],
        }
    }

    fn contains(self, verb: Verb) -> bool {
        !matches!(self, Verbs::AnyOnly) && self.or(verb).contains(&verb)
    }
}

/// Whether a rule is about this verb phrase.
pub fn concerns(rule: &Rule, phrase: VerbPhrase, verbs: Verbs) -> bool {
    fn admits<T: PartialEq>(listed: &[T], named: Option<T>) -> bool {
        listed.is_empty() || named.is_some_and(|named| listed.contains(&named))
    }
    let verbs = if rule.is_for_any_verb { Verbs::One(phrase.verb) } else { verbs };
    (rule.verbs.is_empty() || rule.verbs.iter().any(|&verb| verbs.contains(verb)))
        && admits(&rule.items, phrase.item)
        && admits(&rule.seconds, phrase.second)
        && admits(&rule.topics, phrase.topic)
}

/// The `instead` rules that fit this verb phrase, whatever their conditions.
fn fitting_rules(world: &World, room: RoomId, phrase: VerbPhrase) -> impl Iterator<Item = &Rule> {
    let candidates = world.instead_rules.candidates(room, phrase.verb, [phrase.item, phrase.second]);
    candidates.map(|id| &world.rules[id]).filter(move |rule| concerns(rule, phrase, Verbs::One(phrase.verb)))
}

/// The same, without the rules for any verb.
pub fn rules_about(world: &World, room: RoomId, phrase: VerbPhrase) -> impl Iterator<Item = &Rule> {
    fitting_rules(world, room, phrase).filter(|rule| rule.names_verbs())
}

/// Whether one of the author's rules for this verb would fire for the verb phrase now.
pub fn has_rule_for(scene: Scene<impl Store>, phrase: VerbPhrase) -> bool {
    rules_about(scene.world, scene.here(), phrase).any(|rule| rule.is_authored() && scene.is_ready(rule))
}

/// The `instead` rule that would fire for the verb phrase now, even one for every verb.
pub fn intercepting_rule<'w>(scene: Scene<'w, '_, impl Store>, phrase: VerbPhrase) -> Option<&'w Rule> {
    fitting_rules(scene.world, scene.here(), phrase).find(|rule| scene.is_ready(rule))
}

/// The lowest and highest number of the widest range that a rule has for this command. A single number may be a
/// secret, and so does not count.
pub fn number_range(world: &World, phrase: VerbPhrase) -> Option<(u32, u32)> {
    let fits = |rule: &Rule| {
        concerns(rule, VerbPhrase { topic: rule.topics.first().copied(), ..phrase }, Verbs::One(phrase.verb))
    };
    let written = world.rules.chunk_by(|a, b| a.span == b.span).filter(|_| world.takes_number(phrase.verb));
    let ranges = written.filter_map(|copies| {
        let topics = copies.iter().filter(|rule| rule.is_exact && fits(rule)).flat_map(|rule| &rule.topics);
        let numbers = topics.filter_map(|&topic| world.number_in(Some(topic)));
        Some((numbers.clone().min()?, numbers.max()?))
    });
    ranges.filter(|(low, high)| low < high).max_by_key(|(low, high)| high - low)
}

pub fn is_intercepted(scene: Scene<impl Store>, phrase: VerbPhrase) -> bool {
    intercepting_rule(scene, phrase).is_some()
}

/// Whether the rule is about this verb phrase, and names its topic. A topic that no rule so names does just what
/// [`World::other_topic`] does.
pub fn names_topic(rule: &Rule, phrase: VerbPhrase) -> bool {
    !rule.topics.is_empty() && concerns(rule, phrase, Verbs::One(phrase.verb))
}
