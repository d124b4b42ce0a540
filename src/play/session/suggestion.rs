//! What a button offers, and what pressing it leads to.

use serde::Serialize;

/// Something for a button to offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// A word or two, in the session's language.
    pub label: String,
    /// What choosing it leads to.
    pub next: Next,
}

/// What a [`Suggestion`] leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Next {
    /// A whole command.
    #[non_exhaustive]
    Play {
        /// The line to enter.
        command: String,
        /// The same as a player would put it.
        words: String,
    },
    /// Another choice, such as of a second item.
    Choose(Vec<Suggestion>),
    /// The start of a line, to which the player must add words, such as a topic.
    Finish(String),
}
