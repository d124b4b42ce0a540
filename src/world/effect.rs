//! What rules can do.

use super::condition::{Condition, Holder};
use super::ids::{CounterId, FlagId, ItemId, RecitalId, RoomId};
use super::setting::Setting;
use super::text::Text;

#[derive(Clone, Debug)]
pub enum Effect {
    Say(Text),
    Tell(Telling),
    Score(i32),
    Set(FlagId),
    Clear(FlagId),
    Add(CounterId, i64),
    SetTo(CounterId, u32),
    Move(ItemId, Holder),
    Wear(ItemId),
    Destroy(ItemId),
    Swap(ItemId, ItemId),
    Make(ItemId, Setting),
    Goto(RoomId),
    If(Box<[Condition]>, Box<[Effect]>, Box<[Effect]>),
    Win(Text),
    Lose(Text),
}

/// Words that depend on more than the state, and change nothing.
#[derive(Clone, Copy, Debug)]
pub enum Telling {
    /// The next text of a `Cycle` or a `Sequence`.
    Recital(RecitalId),
    /// It has just come after the player.
    Follows(ItemId),
    /// It is about to go to this room.
    Leaves(ItemId, RoomId),
    /// It has just come from this room.
    Arrives(ItemId, RoomId),
}

#[derive(Clone, Debug)]
pub struct Recital {
    /// Never empty.
    pub texts: Vec<Text>,
    pub goes_round: bool,
}

impl Recital {
    pub fn after(&self, times: usize) -> &Text {
        &self.texts[if self.goes_round { times % self.texts.len() } else { times.min(self.texts.len() - 1) }]
    }
}

/// A part of the state that an effect can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Flag(FlagId),
    Counter(CounterId),
    Place(ItemId),
    /// The state or the switch that has this setting.
    Setting(ItemId, Setting),
    PlayersRoom,
}

impl Effect {
    /// All that it can change, leaving aside the parts of an `If`. Code that reasons about effects asks this, so that
    /// it cannot pass over a new one.
    pub fn writes(&self) -> impl Iterator<Item = Written> + use<> {
        let (first, second) = match *self {
            Effect::Set(flag) | Effect::Clear(flag) => (Some(Written::Flag(flag)), None),
            Effect::Add(counter, _) | Effect::SetTo(counter, _) => (Some(Written::Counter(counter)), None),
            Effect::Move(item, _) | Effect::Wear(item) | Effect::Destroy(item) => {
                (Some(Written::Place(item)), None)
            }
            Effect::Swap(a, b) => (Some(Written::Place(a)), Some(Written::Place(b))),
            Effect::Make(item, setting) => (Some(Written::Setting(item, setting)), None),
            Effect::Goto(_) => (Some(Written::PlayersRoom), None),
            Effect::Say(_)
            | Effect::Tell(_)
            | Effect::Score(_)
            | Effect::If(..)
            | Effect::Win(_)
            | Effect::Lose(_) => (None, None),
        };
        first.into_iter().chain(second)
    }

    pub fn moved_items(&self) -> impl Iterator<Item = ItemId> + use<> {
        self.writes().filter_map(|written| if let Written::Place(item) = written { Some(item) } else { None })
    }

    /// The items that it names, leaving aside the parts of an `If`.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        let holder = if let Effect::Move(_, holder) = self { holder.item() } else { None };
        let changed = self.writes().filter_map(|written| match written {
            Written::Place(item) | Written::Setting(item, _) => Some(item),
            Written::Flag(_) | Written::Counter(_) | Written::PlayersRoom => None,
        });
        changed.chain(holder)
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
