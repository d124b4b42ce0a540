//! What the game says, as blocks of text that a front end can style and wrap.

use std::fmt;
use std::ops::Range;

use crate::engine::{Narrator, Passage, Picture, Store};
use crate::world::{Emphasis, Text, TextId};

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
    /// One numbered line of a conversation menu.
    Choice,
    /// Words that stand for a [picture](Block::picture), for a front end that cannot show it.
    Picture,
}

#[derive(Clone, Copy, Debug)]
enum Provenance {
    Engine,
    Author(TextId),
    /// The text depends on the window or on where saves live.
    Machine,
}

/// A paragraph or two of output, with no control characters but line breaks. Blocks that read alike are equal.
#[derive(Clone, Debug)]
pub struct Block {
    style: Style,
    text: String,
    emphasis: Vec<(Range<usize>, Emphasis)>,
    origin: Provenance,
    picture: Option<Box<Picture>>,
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

    /// The stressed parts of [`Block::text`], as byte ranges, in order. Where two overlap, one lies within the other.
    pub fn emphasis(&self) -> &[(Range<usize>, Emphasis)] {
        &self.emphasis
    }

    /// The picture, if the style is [`Style::Picture`].
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_deref()
    }

    /// The author's text that it shows. `None` if the engine composed it.
    pub fn source(&self) -> Option<TextId> {
        if let Provenance::Author(text) = self.origin { Some(text) } else { None }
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

    pub(crate) fn add(&mut self, style: Style, passage: impl Into<Passage>) {
        let Passage { text, emphasis, source, picture } = passage.into();
        if !text.is_empty() {
            self.0.push(Block {
                style: if picture.is_some() { Style::Picture } else { style },
                picture,
                text,
                emphasis,
                origin: source.map_or(Provenance::Engine, Provenance::Author),
            });
        }
    }

    pub(super) fn remove(&mut self, blocks: Range<usize>) {
        self.0.drain(blocks);
    }

    /// Notes that the blocks from `start` on would not read the same on another machine.
    pub(crate) fn mark_local(&mut self, start: usize) {
        self.0[start..].iter_mut().for_each(|block| block.origin = Provenance::Machine);
    }

    pub(crate) fn is_portable(&self) -> bool {
        !self.0.iter().any(|block| matches!(block.origin, Provenance::Machine))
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

impl<'w, S: Store> Narrator<'w, '_, S> {
    pub fn tell(&self, style: Style, text: &'w Text, reply: &mut Reply) {
        reply.add(style, self.passage(text));
    }
}
