//! Rules, flags, counters and hints.

use super::condition::Condition;
use super::effect::{Effect, each_effect};
use super::ids::{ItemId, TopicId};
use super::text::{Localized, Text};
use super::vars::Var;
use super::verb::Verb;
use crate::base::problem::Span;

/// Who made a flag, counter or rule. Messages to an author mention only what the author wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    Authored,
    /// One item's own flag for a mark.
    Mark,
    /// Made while loading, to express a feature such as a route in rules, flags and counters.
    #[default]
    Derived,
    /// Derived from `time` or from an entry of a `schedule`, either of which can be to blame for a dead end.
    Timetable,
}

#[derive(Clone, Debug)]
pub struct Flag {
    pub origin: Origin,
    pub id: Box<str>,
    pub span: Span,
    pub var: Var,
}

#[derive(Clone, Debug, Default)]
pub struct Counter {
    pub origin: Origin,
    pub id: Box<str>,
    pub span: Span,
    pub max: u32,
    /// Running out of it is the author's design, not a dead end.
    pub is_clock: bool,
    pub var: Var,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Instead,
    After,
}

#[derive(Clone, Debug)]
pub enum RuleRefusal {
    Text(Text),
    /// The engine's own objection about this item.
    Because(Hindrance, ItemId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    /// The player would first have to get out of the item.
    Inside,
    AlreadyInside,
    NotInside,
    NotOnTheFloor,
    Shut,
    Full,
    /// The player has no hand for what someone would give.
    HandsFull,
}

/// Each list narrows the moves that the rule matches; an empty one matches all. A written rule that uses `$item` or
/// another variable is one of these for each value, side by side and with one span.
#[derive(Clone, Debug, Default)]
pub struct Rule {
    pub span: Span,
    pub origin: Origin,
    pub phase: Phase,
    pub verbs: Box<[Verb]>,
    pub items: Box<[ItemId]>,
    pub seconds: Box<[ItemId]>,
    pub topics: Box<[TopicId]>,
    pub when: Box<[Condition]>,
    /// For `once: true`, the variable that records that it has fired.
    pub spent: Option<Var>,
    /// A rule that refuses has no effects.
    pub refusal: Option<RuleRefusal>,
    pub effects: Box<[Effect]>,
    /// Leave out the action's stock reply.
    pub is_quiet: bool,
    /// The topic must be the whole of what was typed.
    pub is_exact: bool,
    /// It is written for `"any"` verb of an `actor`, and `verbs` lists them all.
    pub is_for_any_verb: bool,
    /// It does what a person `obeys`, and so counts as the order's built-in action.
    pub is_obeying: bool,
}

impl Rule {
    /// A rule that the author did not write, as yet with no conditions and no effects.
    pub fn derived(span: Span, phase: Phase, verbs: &[Verb]) -> Rule {
        Rule { span, phase, verbs: verbs.into(), ..Rule::default() }
    }

    pub fn is_authored(&self) -> bool {
        self.origin == Origin::Authored
    }

    /// Whether its author picked out its verbs, and did not write `"any"`.
    pub fn names_verbs(&self) -> bool {
        !self.verbs.is_empty() && !self.is_for_any_verb
    }

    /// Whether the rule names no item and no topic.
    pub fn names_nothing(&self) -> bool {
        self.items.is_empty() && self.seconds.is_empty() && self.topics.is_empty()
    }

    pub fn has_effect(&self, test: impl Fn(&Effect) -> bool) -> bool {
        let mut found = false;
        each_effect(&self.effects, &mut |effect| found |= test(effect));
        found
    }

    /// Whether firing it can do more than show text and award points.
    pub fn changes_state(&self) -> bool {
        self.spent.is_some()
            || self.has_effect(|effect| effect.writes().next().is_some() || effect.ends_game())
    }

    pub fn can_win(&self) -> bool {
        self.has_effect(|effect| matches!(effect, Effect::Win(_)))
    }

    pub fn is_about_walking(&self) -> bool {
        self.names_nothing() && (self.verbs.is_empty() || self.verbs.contains(&Verb::Go))
    }

    pub fn is_after_every_move(&self) -> bool {
        self.phase == Phase::After && self.verbs.is_empty() && self.names_nothing()
    }
}

#[derive(Clone, Debug)]
pub struct Hint {
    pub when: Box<[Condition]>,
    pub texts: Localized<Vec<Text>>,
}
