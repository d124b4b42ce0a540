//! What rules, links and descriptions can ask.

use std::sync::Arc;

use super::direction::Direction;
use super::ids::{CounterId, FlagId, ItemId, RoomId};
use super::setting::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Player,
    Here,
    Room(RoomId),
    Item(ItemId),
}

impl Holder {
    pub(super) fn item(self) -> Option<ItemId> {
        if let Holder::Item(item) = self { Some(item) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    At(RoomId),
    Entered(RoomId),
    Has(ItemId),
    In(ItemId, Holder),
    /// As `In`, at any depth.
    Within(ItemId, Holder),
    OffStage(ItemId),
    /// It lies in the room in which this move began.
    LeftBehind(ItemId),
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
    /// The parts are shared, since many rules may ask whether one holder is full.
    AtLeastOf(u32, Arc<[Condition]>),
}

impl Condition {
    pub fn negated(self) -> Condition {
        Condition::Not(Box::new(self))
    }

    /// Visits the simple conditions within it.
    pub fn each_part(&self, visit: &mut impl FnMut(&Condition)) {
        match self {
            Condition::Not(inner) => inner.each_part(visit),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| part.each_part(visit))
            }
            Condition::AtLeastOf(_, parts) => parts.iter().for_each(|part| part.each_part(visit)),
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
            Condition::In(item, holder) | Condition::Within(item, holder) => [Some(item), holder.item()],
            Condition::Has(item)
            | Condition::OffStage(item)
            | Condition::LeftBehind(item)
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
            | Condition::Any(_)
            | Condition::AtLeastOf(..) => [None; 2],
        };
        named.into_iter().flatten()
    }

    pub fn is_about_the_move(&self) -> bool {
        self.has_part(|part| {
            matches!(
                part,
                Condition::Entered(_) | Condition::Going(_) | Condition::Spun | Condition::LeftBehind(_)
            )
        })
    }

    pub fn reads_only_flags_and_counters(&self) -> bool {
        !self.has_part(|part| {
            !matches!(part, Condition::Flag(_) | Condition::AtLeast(..) | Condition::Exactly(..))
        })
    }
}
