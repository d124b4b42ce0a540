//! Which rules are about a command.

use super::action::Deed;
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

/// Whether a rule is about this deed.
pub fn concerns(rule: &Rule, deed: Deed, verbs: Verbs) -> bool {
    fn admits<T: PartialEq>(listed: &[T], named: Option<T>) -> bool {
        listed.is_empty() || named.is_some_and(|named| listed.contains(&named))
    }
    let verbs = if rule.is_for_any_verb { Verbs::One(deed.verb) } else { verbs };
    (rule.verbs.is_empty() || rule.verbs.iter().any(|&verb| verbs.contains(verb)))
        && admits(&rule.items, deed.item)
        && admits(&rule.seconds, deed.second)
        && admits(&rule.topics, deed.topic)
}

/// The `instead` rules that fit this deed, whatever their conditions.
fn fitting_rules(world: &World, room: RoomId, deed: Deed) -> impl Iterator<Item = &Rule> {
    let candidates = world.instead_rules.candidates(room, deed.verb, [deed.item, deed.second]);
    candidates.map(|id| &world.rules[id]).filter(move |rule| concerns(rule, deed, Verbs::One(deed.verb)))
}

/// The same, without the rules for any verb.
pub fn rules_about(world: &World, room: RoomId, deed: Deed) -> impl Iterator<Item = &Rule> {
    fitting_rules(world, room, deed).filter(|rule| rule.names_verbs())
}

/// Whether one of the author's rules for this verb would fire for the deed now.
pub fn has_rule_for(scene: Scene<impl Store>, deed: Deed) -> bool {
    rules_about(scene.world, scene.here(), deed).any(|rule| rule.is_authored() && scene.is_ready(rule))
}

/// The `instead` rule that would fire for the deed now, even one for every verb.
pub fn intercepting_rule<'w>(scene: Scene<'w, '_, impl Store>, deed: Deed) -> Option<&'w Rule> {
    fitting_rules(scene.world, scene.here(), deed).find(|rule| scene.is_ready(rule))
}

/// The lowest and highest number of the widest range that a rule has for this command. A single number may be a
/// secret, and so does not count.
pub fn number_range(world: &World, deed: Deed) -> Option<(u32, u32)> {
    let fits = |rule: &Rule| {
        concerns(rule, Deed { topic: rule.topics.first().copied(), ..deed }, Verbs::One(deed.verb))
    };
    let written = world.rules.chunk_by(|a, b| a.span == b.span).filter(|_| world.takes_number(deed.verb));
    let ranges = written.filter_map(|copies| {
        let topics = copies.iter().filter(|rule| rule.is_exact && fits(rule)).flat_map(|rule| &rule.topics);
        let numbers = topics.filter_map(|&topic| world.number_in(Some(topic)));
        Some((numbers.clone().min()?, numbers.max()?))
    });
    ranges.filter(|(low, high)| low < high).max_by_key(|(low, high)| high - low)
}

pub fn is_intercepted(scene: Scene<impl Store>, deed: Deed) -> bool {
    intercepting_rule(scene, deed).is_some()
}

/// Whether the rule is about this deed, and names its topic. A topic that no rule so names does just what
/// [`World::other_topic`] does.
pub fn names_topic(rule: &Rule, deed: Deed) -> bool {
    !rule.topics.is_empty() && concerns(rule, deed, Verbs::One(deed.verb))
}
