//! What the game says, as blocks of text that a front end can style and wrap.

use std::fmt;

use crate::world::TextId;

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

#[derive(Clone, Copy, Debug)]
enum Origin {
    Engine,
    Author(TextId),
    /// It depends on the window or on where saves live.
    Machine,
}

/// A paragraph or two of output, with no control characters but line breaks. Blocks that read alike are equal.
#[derive(Clone, Debug)]
pub struct Block {
    style: Style,
    text: String,
    origin: Origin,
}

impl PartialEq for Block {
    fn eq(&self, other: &Block) -> bool {
        (self.style, &self.text) == (other.style, &other.text)
    }
}

impl Eq for Block {}

impl Block {
    /// What kind of text it is.
    pub fn style(&self) -> Style {
        self.style
    }

    /// The text, not wrapped.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The author's text that it shows. `None` if the engine composed it.
    pub fn source(&self) -> Option<TextId> {
        if let Origin::Author(text) = self.origin { Some(text) } else { None }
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
        self.push(Block { style, text: text.into(), origin: Origin::Engine });
    }

    pub(super) fn quote(&mut self, style: Style, text: String, source: TextId) {
        self.push(Block { style, text, origin: Origin::Author(source) });
    }

    fn push(&mut self, block: Block) {
        self.0.extend((!block.text.is_empty()).then_some(block));
    }

    /// Notes that the blocks from `start` on would not read the same on another machine.
    pub(crate) fn mark_local(&mut self, start: usize) {
        self.0[start..].iter_mut().for_each(|block| block.origin = Origin::Machine);
    }

    pub(crate) fn is_portable(&self) -> bool {
        !self.0.iter().any(|block| matches!(block.origin, Origin::Machine))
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
