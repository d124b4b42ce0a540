//! What a typed line comes to: a command, a question for the player, or a complaint.

use super::places::Destination;
use super::words_file::Meta;
use crate::engine::Action;
use crate::world::{Direction, ItemId, Piece, Verb, World};

#[derive(Clone, Debug)]
pub enum Command {
    Meta(Meta),
    Save(Option<String>),
    Load(Option<String>),
    GoTo(Destination),
    LookTowards(Direction),
    /// A number from a conversation menu.
    Choose(usize),
    /// `inferred` is a key or a person that the player did not name.
    Act {
        actions: Vec<Action>,
        inferred: Option<ItemId>,
    },
}

#[derive(Clone)]
pub enum Parsed {
    Command(Command),
    Question(Question),
    Complaint(Complaint),
}

impl Parsed {
    /// The person whom it orders to do something.
    pub fn actor(&self, world: &World) -> Option<ItemId> {
        let Parsed::Command(Command::Act { actions, .. }) = self else { return None };
        world.actor(actions.first()?.phrase().verb)
    }
}

#[derive(Clone, Debug)]
pub enum Question {
    Which(Vec<ItemId>),
    What {
        verb: Verb,
        typed: String,
    },
    /// What is to be given or shown to this person.
    Gift(Verb, ItemId),
    Second(Verb),
    Topic(Verb),
    Gap(Gap),
}

/// A missing part of one of a world's grammar lines, which is asked for in the line's own words.
#[derive(Clone, Debug)]
pub struct Gap {
    pub verb: Verb,
    pub before: Vec<Piece>,
    pub after: Vec<Piece>,
    /// The item and the second item, as far as they are known.
    pub items: [Option<ItemId>; 2],
    pub topic: String,
}

/// Why a line is not a command. None of these tells of anything that the player has not seen.
#[derive(Clone, Debug)]
pub enum Complaint {
    UnknownWord {
        word: String,
        suggestion: Option<String>,
    },
    NotHere {
        words: String,
        suggestion: Option<String>,
    },
    /// The first word is known, but the rest fits no phrasing of it.
    Muddled,
    /// More words follow the name of an item.
    Leftover {
        understood: String,
        rest: String,
    },
    /// More words follow a verb that takes none.
    TakesNoObject(String),
    /// The whole line is the name of something here.
    LacksVerb(String),
    NoReferent(String),
    NothingSuits,
    OneAtATime,
    /// More were asked for than this.
    TooFew(usize),
    NotInside(ItemId),
    /// The player has seen that this person has it.
    WithAPerson {
        item: ItemId,
        person: ItemId,
    },
    NotAWay(ItemId),
    NotASeat(ItemId),
    NotAVehicle(ItemId),
    /// No rule answers an order to this person.
    Declines(ItemId),
    NoSeat,
    Yourself,
    /// A look at something, in a world that has no items.
    NothingMore,
    /// Any other verb, in a maze.
    OnlyWalking,
    NotCompass,
    /// `leave` does not say which exit.
    NoOneWay,
    AlreadyThere,
    UnknownPlace(String),
    NeedlessVerb(String),
    NothingToRepeat,
    NothingToCorrect,
}

/// A command that is one action.
pub fn act(action: Action) -> Parsed {
    Parsed::Command(Command::Act { actions: vec![action], inferred: None })
}
