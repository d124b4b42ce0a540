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

impl Effect {
    /// The items that it names, leaving aside the parts of an `If`.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        let named = match *self {
            Effect::Move(item, holder) => [Some(item), holder.item()],
            Effect::Swap(a, b) => [Some(a), Some(b)],
            Effect::Wear(item) | Effect::Destroy(item) | Effect::Make(item, _) => [Some(item), None],
            Effect::Say(_)
            | Effect::Tell(_)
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
