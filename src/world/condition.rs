//! What rules, links and descriptions can ask.

use std::sync::Arc;

use self::Condition::*;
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
    /// The item lies in the room in which this move began.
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
        Not(Box::new(self))
    }

    /// Visits each simple condition: one that is not made of others.
    pub fn each_part(&self, visit: &mut impl FnMut(&Condition)) {
        let parts: &[Condition] = match self {
            Not(inner) => std::slice::from_ref(inner),
            All(parts) | Any(parts) => parts,
            AtLeastOf(_, parts) => parts,
            At(_) | Entered(_) | Has(_) | In(..) | Within(..) | OffStage(_) | LeftBehind(_)
            | Reachable(_) | Worn(_) | Is(..) | Flag(_) | AtLeast(..) | Exactly(..) | Dark | Going(_)
            | Spun => return visit(self),
        };
        parts.iter().for_each(|part| part.each_part(visit));
    }

    pub fn has_part(&self, test: impl Fn(&Condition) -> bool) -> bool {
        let mut found = false;
        self.each_part(&mut |part| found |= test(part));
        found
    }

    /// The items that a simple condition names.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        let named = match *self {
            In(item, holder) | Within(item, holder) => [Some(item), holder.item()],
            Has(item) | OffStage(item) | LeftBehind(item) | Reachable(item) | Worn(item) | Is(item, _) => {
                [Some(item), None]
            }
            At(_) | Entered(_) | Flag(_) | AtLeast(..) | Exactly(..) | Dark | Going(_) | Spun | Not(_)
            | All(_) | Any(_) | AtLeastOf(..) => [None; 2],
        };
        named.into_iter().flatten()
    }

    /// Whether the answer depends on the move being made, and not on the state alone.
    pub fn is_about_the_move(&self) -> bool {
        self.has_part(|part| match part {
            Entered(_) | Going(_) | Spun | LeftBehind(_) => true,
            At(_) | Has(_) | In(..) | Within(..) | OffStage(_) | Reachable(_) | Worn(_) | Is(..)
            | Flag(_) | AtLeast(..) | Exactly(..) | Dark | Not(_) | All(_) | Any(_) | AtLeastOf(..) => false,
        })
    }

    pub fn reads_only_flags_and_counters(&self) -> bool {
        !self.has_part(|part| !matches!(part, Flag(_) | AtLeast(..) | Exactly(..)))
    }
}
