//! What a move reports. Prose is made from these elsewhere.

use super::action::VerbPhrase;
use crate::world::{Direction, Hindrance, ItemId, Notice, RuleId, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    Won,
    Lost,
}

/// What a move adds to the tally that is kept beside the state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moved {
    pub points: i64,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'w> {
    /// The player walked through an exit, which went the way typed unless `mirrored`.
    Walked {
        direction: Direction,
        mirrored: bool,
    },
    Spun,
    /// A rule moved the player.
    Transported,
    /// A built-in action other than `go` ran.
    Did(VerbPhrase),
    Said(&'w Text),
    Told(Notice),
    Scored(i32),
    /// A rule ended the game with these words.
    Ended(&'w Text),
    RanOutOfMoves,
    RuleFired(RuleId),
    RuleSkipped(RuleId, Mismatch),
}

/// Why a rule that is about this move did not fire.
#[derive(Clone, Copy, Debug)]
pub enum Mismatch {
    Spent,
    /// The position in `when` of the first condition that failed.
    Condition(usize),
}

/// Hears each event together with the state at that moment.
pub trait Observer<'w, S> {
    fn notice(&mut self, event: Event<'w>, state: &S);
}

/// For searches, which ignore events.
impl<S> Observer<'_, S> for () {
    #[inline]
    fn notice(&mut self, _: Event<'_>, _: &S) {}
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug)]
pub enum Refusal<'w> {
    GameOver,
    /// A rule or a link refused, in the author's words.
    Authored(&'w Text),
    NoExit,
    Barred,
    OutOfReach(ItemId),
    NotHeld(ItemId),
    NotWorn(ItemId),
    AlreadyHeld(ItemId),
    AlreadyWorn(ItemId),
    Immovable(ItemId),
    HandsFull,
    Closed(ItemId),
    Locked(ItemId),
    StandsOpen(ItemId),
    /// The item already is as the verb would leave it.
    AlreadySo(ItemId),
    /// The verb does not apply to an item of this kind.
    Unsuited(ItemId),
    WrongKey(ItemId),
    InsideItself(ItemId),
    Hindered(Hindrance, ItemId),
    /// The verb means something only where a rule says so.
    NoEffect,
}

impl Refusal<'_> {
    /// The item that the refusal is about.
    pub fn item(self) -> Option<ItemId> {
        use Refusal::*;
        match self {
            GameOver | Authored(_) | NoExit | Barred | HandsFull | NoEffect => None,
            OutOfReach(item) | NotHeld(item) | NotWorn(item) | AlreadyHeld(item) | AlreadyWorn(item)
            | Immovable(item) | Closed(item) | Locked(item) | StandsOpen(item) | AlreadySo(item)
            | Unsuited(item) | WrongKey(item) | InsideItself(item) => Some(item),
            Hindered(_, item) => Some(item),
        }
    }
}
