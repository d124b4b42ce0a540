//! What the game says, as blocks of text that a front end can style and wrap.

use std::fmt;

/// What kind of text a [`Block`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// The title of the world, or the name of a room.
    Heading,
    /// The story.
    Text,
    /// The game speaking for itself: exits, points, steps that it took for the player.
    Note,
    /// A command that was refused or not understood.
    Refusal,
    /// The announcement that the game is won or lost.
    Ending,
    /// A drawing or a table, which must not be wrapped.
    Art,
}

/// A paragraph or two of output, with no control characters but line breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    style: Style,
    text: String,
}

impl Block {
    /// What kind of text it is.
    pub fn style(&self) -> Style {
        self.style
    }

    /// The text, not wrapped.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// The game's answer to one line of input. Its `Display` form is the plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reply(Vec<Block>);

impl Reply {
    /// The blocks, in order.
    pub fn blocks(&self) -> &[Block] {
        &self.0
    }

    pub(crate) fn add(&mut self, style: Style, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.0.push(Block { style, text });
        }
    }

    pub(crate) fn insert(&mut self, at: usize, other: Reply) {
        self.0.splice(at..at, other.0);
    }

    pub(crate) fn append(&mut self, other: Reply) {
        self.0.extend(other.0);
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|block| writeln!(f, "{}", block.text))
    }
}
