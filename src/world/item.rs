//! Items, their traits and the places they can be in.

use serde::Deserialize;

use super::amount::Amount;
use super::condition::Condition;
use super::ids::{FlagId, ItemCounterId, ItemId, RoomId, RuleId};
use super::room::Description;
use super::setting::Setting;
use super::text::{Localized, Text};
use super::vars::Var;
use super::verb::Verb;
use crate::base::problem::Span;

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub id: Box<str>,
    pub span: Span,
    pub description: Description,
    pub article: Option<Text>,
    pub words: Localized<Vec<String>>,
    pub traits: Traits,
    pub is_plural: bool,
    /// A paragraph shown while the item lies where it began.
    pub initial: Option<Box<Text>>,
    /// In order: the rooms in which it is present too, while it lies in any room.
    pub also_in: Box<[RoomId]>,
    /// What can be said to it: each choice's words and rule.
    pub choices: Box<[(Text, RuleId)]>,
    /// The first of the items that the world treats exactly like this one. `None` if no other item could be.
    pub kind: Option<ItemId>,
    /// One flag for each mark that the item can have.
    pub marks: Vec<FlagId>,
    /// Its own `counters`.
    pub counters: Vec<(ItemCounterId, Amount)>,
    /// The verbs that it carries out when told to.
    pub obeys: Vec<Verb>,
    pub key: Option<ItemId>,
    /// The item gives light while these hold, unless switched off; `None` is never.
    pub shines: Option<Box<[Condition]>>,
    pub is_door: bool,
    pub place: Var,
    /// Holds `Open`, `Closed` or `Locked`, if the item is openable.
    pub lid: Option<Var>,
    /// Holds `On` or `Off`, if the item is switchable.
    pub switch: Option<Var>,
}

impl Item {
    pub fn is_portable(&self) -> bool {
        !self.is_door && !self.traits.any(&[Trait::Fixed, Trait::Scenery, Trait::Person])
    }

    pub fn is_person(&self) -> bool {
        self.traits.has(Trait::Person)
    }

    pub fn is_enterable(&self) -> bool {
        self.traits.any(&[Trait::Enterable, Trait::Vehicle])
    }

    pub fn counter(&self, name: ItemCounterId) -> Option<Amount> {
        self.counters.iter().find(|(own, _)| *own == name).map(|&(_, amount)| amount)
    }

    /// The variables for the item's place, and for any lid and switch.
    pub fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        [Some(self.place), self.lid, self.switch].into_iter().flatten()
    }

    /// Whether the player can put things in or on it.
    pub fn is_receptacle(&self) -> bool {
        self.traits.any(&[Trait::Container, Trait::Surface])
    }

    /// The variable that can take this setting, if the item has one.
    pub fn var_for(&self, setting: Setting) -> Option<Var> {
        match setting {
            Setting::Open | Setting::Closed | Setting::Locked => self.lid,
            Setting::On | Setting::Off => self.switch,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Trait {
    Fixed,
    Scenery,
    Container,
    Surface,
    Wearable,
    Person,
    Enterable,
    Vehicle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits(u8);

impl Traits {
    pub fn of(traits: &[Trait]) -> Traits {
        Traits(traits.iter().fold(0, |bits, &one| bits | 1 << one as u8))
    }

    pub fn has(self, one: Trait) -> bool {
        self.any(&[one])
    }

    pub fn any(self, traits: &[Trait]) -> bool {
        self.0 & Traits::of(traits).0 != 0
    }

    pub fn can_hold_things(self) -> bool {
        self.any(&[Trait::Container, Trait::Surface, Trait::Person])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    OffStage,
    Held,
    Worn,
    Room(RoomId),
    /// In or on an item, or held by a person.
    Item(ItemId),
}

impl Place {
    /// The number stored in a place variable.
    #[inline]
    pub fn code(self) -> u32 {
        match self {
            Place::OffStage => 0,
            Place::Held => 1,
            Place::Worn => 2,
            Place::Room(room) => 3 + 2 * room.0,
            Place::Item(item) => 4 + 2 * item.0,
        }
    }

    #[inline]
    pub fn from_code(code: u32) -> Place {
        match code {
            0 => Place::OffStage,
            1 => Place::Held,
            2 => Place::Worn,
            _ if code % 2 == 1 => Place::Room(RoomId((code - 3) / 2)),
            _ => Place::Item(ItemId((code - 4) / 2)),
        }
    }
}
