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
#[derive(Clone, Debug, Default)]
pub struct Reply {
    blocks: Vec<Block>,
    /// The same in the layout of the first release, if that differs. Stored transcripts may expect either.
    first_layout: Option<Vec<Block>>,
}

impl PartialEq for Reply {
    fn eq(&self, other: &Reply) -> bool {
        self.blocks == other.blocks
    }
}

impl Eq for Reply {}

impl Reply {
    /// The blocks, in order.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub(crate) fn add(&mut self, style: Style, passage: impl Into<Passage>) {
        let Passage { text, emphasis, source, picture } = passage.into();
        if !text.is_empty() {
            let block = Block {
                style: if picture.is_some() { Style::Picture } else { style },
                picture,
                text,
                emphasis,
                origin: source.map_or(Provenance::Engine, Provenance::Author),
            };
            self.first_layout.iter_mut().for_each(|blocks| blocks.push(block.clone()));
            self.blocks.push(block);
        }
    }

    pub(super) fn remove(&mut self, blocks: Range<usize>) {
        self.blocks.drain(blocks);
    }

    /// Notes that the blocks from `start` on would not read the same on another machine.
    pub(crate) fn mark_local(&mut self, start: usize) {
        self.blocks[start..].iter_mut().for_each(|block| block.origin = Provenance::Machine);
    }

    pub(crate) fn is_portable(&self) -> bool {
        !self.blocks.iter().any(|block| matches!(block.origin, Provenance::Machine))
    }

    pub(crate) fn insert(&mut self, at: usize, other: Reply) {
        if self.blocks.is_empty() {
            self.blocks = other.blocks;
        } else {
            self.blocks.splice(at..at, other.blocks);
        }
    }

    pub(crate) fn append(&mut self, other: Reply) {
        if self.first_layout.is_some() || other.first_layout.is_some() {
            let blocks = self.first_layout.get_or_insert_with(|| self.blocks.clone());
            blocks.extend(other.first_layout.unwrap_or_else(|| other.blocks.clone()));
        }
        if self.blocks.is_empty() {
            self.blocks = other.blocks;
        } else {
            self.blocks.extend(other.blocks);
        }
    }

    /// Puts the label before the first prose from `start` on.
    pub(crate) fn label(&mut self, start: usize, label: &str) {
        self.first_layout.get_or_insert_with(|| self.blocks.clone());
        let is_prose = |block: &&mut Block| matches!(block.style, Style::Text | Style::Refusal);
        let Some(block) = self.blocks[start..].iter_mut().find(is_prose) else { return };
        block.text.insert_str(0, label);
        for (range, _) in &mut block.emphasis {
            *range = range.start + label.len()..range.end + label.len();
        }
    }

    /// Takes out the notes, in order.
    pub(super) fn take_notes(&mut self) -> Reply {
        let blocks = self.blocks.extract_if(.., |block| block.style == Style::Note).collect();
        Reply { blocks, first_layout: None }
    }

    pub(super) fn with_first_layout(self, first: Reply) -> Reply {
        Reply { first_layout: Some(first.blocks), ..self }
    }

    /// The reply with followers listed in the room too, points told as they were won, and no labels.
    pub(crate) fn in_first_layout(&self) -> Option<Reply> {
        self.first_layout.clone().map(|blocks| Reply { blocks, first_layout: None })
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.blocks.iter().try_for_each(|block| writeln!(f, "{}", block.text))
    }
}

impl<'w, S: Store> Narrator<'w, '_, S> {
    pub fn tell(&self, style: Style, text: &'w Text, reply: &mut Reply) {
        reply.add(style, self.passage(text));
    }
}
