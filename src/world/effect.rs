//! What rules can do.

use self::Effect::*;
use super::condition::{Condition, Holder};
use super::ids::{CounterId, EndingId, FlagId, ItemId, RoomId, SeriesId};
use super::setting::Setting;
use super::text::Text;

#[derive(Clone, Debug)]
pub enum Effect {
    Say(Text),
    Tell(Notice),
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
pub enum Notice {
    /// The next text of a series.
    TextSeries(SeriesId),
    /// The same, but only about one time in so many.
    Sometimes(SeriesId, u32),
    /// The game is about to end in this way.
    Ending(EndingId),
    /// The person has done as the command told them.
    Obeys,
    /// The item has just followed the player.
    Follows(ItemId),
    /// The item is about to go to this room.
    Leaves(ItemId, RoomId),
    /// The item has just come from this room.
    Arrives(ItemId, RoomId),
}

/// Texts that take turns.
#[derive(Clone, Debug)]
pub struct TextSeries {
    /// Never empty.
    pub texts: Vec<Text>,
    pub order: SeriesOrder,
}

#[derive(Clone, Copy, Debug)]
pub enum SeriesOrder {
    Cycle,
    /// It stays on the last text.
    Sequence,
    Shuffled,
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
    /// An `If` with no `else`.
    pub fn when(conditions: impl Into<Box<[Condition]>>, then: impl Into<Box<[Effect]>>) -> Effect {
        If(conditions.into(), then.into(), [].into())
    }

    /// All that the effect can change, leaving aside the branches of an `If`. Code that reasons about effects asks
    /// this, so that it cannot pass over a new one.
    pub fn writes(&self) -> impl Iterator<Item = Written> + use<> {
        let (first, second) = match *self {
            Set(flag) | Clear(flag) => (Some(Written::Flag(flag)), None),
            Add(counter, _) | SetTo(counter, _) => (Some(Written::Counter(counter)), None),
            Move(item, _) | Wear(item) | Destroy(item) => (Some(Written::Place(item)), None),
            Swap(a, b) => (Some(Written::Place(a)), Some(Written::Place(b))),
            Make(item, setting) => (Some(Written::Setting(item, setting)), None),
            Goto(_) => (Some(Written::PlayersRoom), None),
            Say(_) | Tell(_) | Score(_) | If(..) | Win(_) | Lose(_) => (None, None),
        };
        first.into_iter().chain(second)
    }

    pub fn ends_game(&self) -> bool {
        match self {
            Win(_) | Lose(_) => true,
            Say(_) | Tell(_) | Score(_) | Set(_) | Clear(_) | Add(..) | SetTo(..) | Move(..) | Wear(_)
            | Destroy(_) | Swap(..) | Make(..) | Goto(_) | If(..) => false,
        }
    }

    pub fn moved_items(&self) -> impl Iterator<Item = ItemId> + use<> {
        self.writes().filter_map(|written| if let Written::Place(item) = written { Some(item) } else { None })
    }

    /// The items that the effect names, leaving aside the branches of an `If`.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        let holder = if let Move(_, holder) = self { holder.item() } else { None };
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
        if let If(_, then, otherwise) = effect {
            each_effect(then, visit);
            each_effect(otherwise, visit);
        }
    }
}
