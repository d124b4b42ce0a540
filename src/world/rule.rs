//! Rules, with their conditions and effects; flags, counters and hints.

use super::direction::Direction;
use super::ids::{CounterId, FlagId, ItemId, RoomId, TopicId};
use super::setting::Setting;
use super::text::{Localized, Text};
use super::vars::Var;
use super::verb::Verb;
use crate::problem::Span;

#[derive(Debug)]
pub struct Flag {
    pub id: Box<str>,
    pub span: Span,
    pub var: Var,
}

#[derive(Debug)]
pub struct Counter {
    pub id: Box<str>,
    pub span: Span,
    pub max: u32,
    /// Running out of it is the author's design, not a dead end.
    pub is_clock: bool,
    pub var: Var,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Player,
    Here,
    Room(RoomId),
    Item(ItemId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    At(RoomId),
    Entered(RoomId),
    Has(ItemId),
    In(ItemId, Holder),
    Reachable(ItemId),
    Worn(ItemId),
    Is(ItemId, Setting),
    Flag(FlagId),
    AtLeast(CounterId, u32),
    Exactly(CounterId, u32),
    Dark,
    Going(Direction),
    /// This move is a spin in a dizzy room.
    Spun,
    Not(Box<Condition>),
    All(Box<[Condition]>),
    Any(Box<[Condition]>),
}

impl Condition {
    /// Whether any of the simple conditions within it passes the test.
    fn has_part(&self, test: fn(&Condition) -> bool) -> bool {
        match self {
            Condition::Not(inner) => inner.has_part(test),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().any(|part| part.has_part(test)),
            simple => test(simple),
        }
    }

    pub fn is_about_the_move(&self) -> bool {
        self.has_part(|part| matches!(part, Condition::Entered(_) | Condition::Going(_) | Condition::Spun))
    }

    pub fn reads_only_flags_and_counters(&self) -> bool {
        !self.has_part(|part| {
            !matches!(part, Condition::Flag(_) | Condition::AtLeast(..) | Condition::Exactly(..))
        })
    }
}

#[derive(Debug)]
pub enum Effect {
    Say(Text),
    Score(i32),
    Set(FlagId),
    Clear(FlagId),
    Add(CounterId, i64),
    SetTo(CounterId, u32),
    Move(ItemId, Holder),
    Destroy(ItemId),
    Swap(ItemId, ItemId),
    Make(ItemId, Setting),
    Goto(RoomId),
    If(Box<[Condition]>, Box<[Effect]>, Box<[Effect]>),
    Win(Text),
    Lose(Text),
}

/// Visits each effect, and those in both branches of every `If`.
pub fn each_effect<'w>(effects: &'w [Effect], visit: &mut impl FnMut(&'w Effect)) {
    for effect in effects {
        visit(effect);
        if let Effect::If(_, then, otherwise) = effect {
            each_effect(then, visit);
            each_effect(otherwise, visit);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Instead,
    After,
}

/// Each list narrows the moves that the rule matches; an empty one matches all.
#[derive(Debug)]
pub struct Rule {
    pub span: Span,
    pub phase: Phase,
    pub verbs: Box<[Verb]>,
    pub items: Box<[ItemId]>,
    pub seconds: Box<[ItemId]>,
    pub topics: Box<[TopicId]>,
    pub when: Box<[Condition]>,
    /// For `once: true`, the variable that records that it has fired.
    pub spent: Option<Var>,
    /// If there is one, there are no effects.
    pub refusal: Option<Text>,
    pub effects: Box<[Effect]>,
}

impl Rule {
    /// Whether it gives no item and no topic.
    pub fn names_nothing(&self) -> bool {
        self.items.is_empty() && self.seconds.is_empty() && self.topics.is_empty()
    }

    /// Whether one command could match both rules, whatever their conditions.
    pub fn overlaps(&self, other: &Rule) -> bool {
        fn meet<T>(a: &[T], b: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
            a.is_empty() || b.is_empty() || a.iter().any(|x| b.iter().any(|y| same(x, y)))
        }
        let is_looking = |verb: &Verb| matches!(verb, Verb::Read | Verb::Examine);
        meet(&self.items, &other.items, PartialEq::eq)
            && meet(&self.verbs, &other.verbs, |x, y| x == y || is_looking(x) && is_looking(y))
            && meet(&self.seconds, &other.seconds, PartialEq::eq)
            && meet(&self.topics, &other.topics, PartialEq::eq)
    }

    pub fn has_effect(&self, test: impl Fn(&Effect) -> bool) -> bool {
        let mut found = false;
        each_effect(&self.effects, &mut |effect| found |= test(effect));
        found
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

#[derive(Debug)]
pub struct Hint {
    pub when: Box<[Condition]>,
    pub texts: Localized<Vec<Text>>,
}
