//! The built-in verbs, and a world's own.

use std::mem::discriminant;

use serde::Deserialize;

use super::direction::Direction;
use super::ids::{ItemId, OwnVerbId};
use super::shape::Shape;
use super::stock::Stock;
use crate::base::problem::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Verb {
    Go,
    Take,
    Drop,
    Put,
    Open,
    Close,
    Unlock,
    Lock,
    Wear,
    Remove,
    Light,
    Douse,
    Examine,
    Read,
    Wait,
    Talk,
    Ask,
    Say,
    Give,
    Show,
    Use,
    Eat,
    Push,
    Pull,
    #[serde(skip)]
    Own(OwnVerbId),
}

pub const BUILT_IN_VERBS: [(Verb, &str, &[Shape]); 24] = [
    (Verb::Go, "go", &[Shape::Nothing]),
    (Verb::Take, "take", &[Shape::Item]),
    (Verb::Drop, "drop", &[Shape::Item]),
    (Verb::Put, "put", &[Shape::TwoItems]),
    (Verb::Open, "open", &[Shape::Item]),
    (Verb::Close, "close", &[Shape::Item]),
    (Verb::Unlock, "unlock", &[Shape::TwoItems]),
    (Verb::Lock, "lock", &[Shape::TwoItems]),
    (Verb::Wear, "wear", &[Shape::Item]),
    (Verb::Remove, "remove", &[Shape::Item]),
    (Verb::Light, "light", &[Shape::Item]),
    (Verb::Douse, "douse", &[Shape::Item]),
    (Verb::Examine, "examine", &[Shape::Item]),
    (Verb::Read, "read", &[Shape::Item]),
    (Verb::Wait, "wait", &[Shape::Nothing]),
    (Verb::Talk, "talk", &[Shape::Item]),
    (Verb::Ask, "ask", &[Shape::ItemAndTopic]),
    (Verb::Say, "say", &[Shape::Topic]),
    (Verb::Give, "give", &[Shape::TwoItems]),
    (Verb::Show, "show", &[Shape::TwoItems]),
    (Verb::Use, "use", &[Shape::Item, Shape::TwoItems]),
    (Verb::Eat, "eat", &[Shape::Item]),
    (Verb::Push, "push", &[Shape::Item]),
    (Verb::Pull, "pull", &[Shape::Item]),
];

impl Verb {
    /// The built-in verb that takes this one back, if no rule has a say.
    pub fn opposite(self) -> Option<Verb> {
        const PAIRS: [(Verb, Verb); 6] = [
            (Verb::Take, Verb::Drop),
            (Verb::Wear, Verb::Remove),
            (Verb::Open, Verb::Close),
            (Verb::Lock, Verb::Unlock),
            (Verb::Light, Verb::Douse),
            (Verb::Push, Verb::Pull),
        ];
        PAIRS.into_iter().find_map(|(a, b)| if self == a { Some(b) } else { (self == b).then_some(a) })
    }

    /// The verb's number. The built-in verbs come first, and then the world's own.
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Verb::Own(own) => BUILT_IN_VERBS.len() + own.0 as usize,
            verb => {
                BUILT_IN_VERBS.iter().take_while(|row| discriminant(&row.0) != discriminant(&verb)).count()
            }
        }
    }
}

/// A verb that a world declares, a stock verb that it does not, or an order to a person.
#[derive(Clone, Debug, Default)]
pub struct OwnVerb {
    pub id: Box<str>,
    pub span: Span,
    pub shapes: Vec<Shape>,
    /// `None` if the world declares it.
    pub stock: Option<Stock>,
    /// The verb is `enter` or `exit`, which work on enterable items without an `instead` rule.
    pub boards: bool,
    /// No rule names this stock verb or order, and other such verbs cover its shapes, so a search need not try it.
    pub is_redundant: bool,
    /// The verb has `grammar` lines, and can be typed only as they say.
    pub has_grammar: bool,
    /// One of those lines has a `{number}`.
    pub takes_number: bool,
    pub order: Option<Order>,
}

/// A piece of one of a verb's `grammar` lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Words(String),
    Item,
    Second,
    /// Also `{number}`, since a number is a topic.
    Topic,
    /// No part of the verb's shape: it adds a `go` to the command.
    Direction,
}

impl Piece {
    pub fn words(&self) -> Option<&str> {
        if let Piece::Words(words) = self { Some(words) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    pub actor: ItemId,
    pub command: Ordered,
}

/// What a person is told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ordered {
    Go(Direction),
    Do(Verb),
    /// `give` or `show`, with the player in place of the second item.
    ToPlayer(Verb),
}

impl Ordered {
    /// The verb by which rules know it.
    pub fn verb(self) -> Verb {
        match self {
            Ordered::Go(_) => Verb::Go,
            Ordered::Do(verb) | Ordered::ToPlayer(verb) => verb,
        }
    }
}
