//! The shapes that a command can have.

use serde::Deserialize;

/// What follows the verb in a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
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
