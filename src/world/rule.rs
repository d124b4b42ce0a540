//! Rules, with their conditions and effects; flags, counters and hints.

use super::direction::Direction;
use super::ids::{CounterId, FlagId, ItemId, RoomId, TopicId};
use super::setting::Setting;
use super::text::{Localized, Text};
use super::vars::Var;
use super::verb::Verb;
use crate::problem::Span;

#[derive(Clone, Debug)]
pub struct Flag {
    pub id: Box<str>,
    pub span: Span,
    pub var: Var,
}

#[derive(Clone, Debug)]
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

impl Holder {
    fn item(self) -> Option<ItemId> {
        if let Holder::Item(item) = self { Some(item) } else { None }
    }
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
    /// Visits the simple conditions within it.
    pub fn each_part(&self, visit: &mut impl FnMut(&Condition)) {
        match self {
            Condition::Not(inner) => inner.each_part(visit),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| part.each_part(visit))
            }
            simple => visit(simple),
        }
    }

    fn has_part(&self, test: fn(&Condition) -> bool) -> bool {
        let mut found = false;
        self.each_part(&mut |part| found |= test(part));
        found
    }

    /// The items that a simple condition names.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        let named = match *self {
            Condition::In(item, holder) => [Some(item), holder.item()],
            Condition::Has(item)
            | Condition::Reachable(item)
            | Condition::Worn(item)
            | Condition::Is(item, _) => [Some(item), None],
            Condition::At(_)
            | Condition::Entered(_)
            | Condition::Flag(_)
            | Condition::AtLeast(..)
            | Condition::Exactly(..)
            | Condition::Dark
            | Condition::Going(_)
            | Condition::Spun
            | Condition::Not(_)
            | Condition::All(_)
            | Condition::Any(_) => [None; 2],
        };
        named.into_iter().flatten()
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

#[derive(Clone, Debug)]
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

impl Effect {
    /// The items that it names, leaving aside the parts of an `If`.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        let named = match *self {
            Effect::Move(item, holder) => [Some(item), holder.item()],
            Effect::Swap(a, b) => [Some(a), Some(b)],
            Effect::Destroy(item) | Effect::Make(item, _) => [Some(item), None],
            Effect::Say(_)
            | Effect::Score(_)
            | Effect::Set(_)
            | Effect::Clear(_)
            | Effect::Add(..)
            | Effect::SetTo(..)
            | Effect::Goto(_)
            | Effect::If(..)
            | Effect::Win(_)
            | Effect::Lose(_) => [None; 2],
        };
        named.into_iter().flatten()
    }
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
#[derive(Clone, Debug)]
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

    pub fn has_effect(&self, test: impl Fn(&Effect) -> bool) -> bool {
        let mut found = false;
        each_effect(&self.effects, &mut |effect| found |= test(effect));
        found
    }

    /// Whether firing it can do more than show text and award points.
    pub fn changes_state(&self) -> bool {
        self.spent.is_some()
            || self.has_effect(|effect| !matches!(effect, Effect::Say(_) | Effect::Score(_) | Effect::If(..)))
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
