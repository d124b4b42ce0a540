//! Verbs, and the shapes of command that each one takes.

use std::mem::discriminant;

use serde::Deserialize;

use super::ids::OwnVerbId;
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

/// What follows the verb in a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Shape {
    Nothing,
    Item,
    TwoItems,
    Topic,
    ItemAndTopic,
}

impl Shape {
    pub fn items(self) -> usize {
        match self {
            Shape::Nothing | Shape::Topic => 0,
            Shape::Item | Shape::ItemAndTopic => 1,
            Shape::TwoItems => 2,
        }
    }

    pub fn has_topic(self) -> bool {
        matches!(self, Shape::Topic | Shape::ItemAndTopic)
    }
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
    /// Its position among the built-in verbs, followed by the world's own.
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Verb::Own(own) => BUILT_IN_VERBS.len() + own.0 as usize,
            verb => BUILT_IN_VERBS
                .iter()
                .take_while(|(earlier, ..)| discriminant(earlier) != discriminant(&verb))
                .count(),
        }
    }
}

/// A verb that a world declares, or a stock verb that it does not.
#[derive(Clone, Debug)]
pub struct OwnVerb {
    pub id: Box<str>,
    pub span: Span,
    pub shapes: Vec<Shape>,
    /// `None` if the world declares it.
    pub stock: Option<Stock>,
    /// It is `enter` or `exit`, and so works on what can be entered with no `instead` rule.
    pub boards: bool,
    /// No rule can tell it from another verb that is not, so a search need not try it.
    pub is_redundant: bool,
    /// If there is any, it is typed in just these ways.
    pub has_grammar: bool,
}

/// A piece of one of a verb's `grammar` lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Words(String),
    Item,
    Second,
    Topic,
    /// No part of the verb's shape: it adds a `go` to the command.
    Direction,
}

impl Piece {
    pub fn words(&self) -> Option<&str> {
        if let Piece::Words(words) = self { Some(words) } else { None }
    }
}
