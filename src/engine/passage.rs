//! A piece of text, with its emphasis and where it is written.

use std::ops::Range;

use crate::world::{Emphasis, TextId};

/// A picture that a [`Block`](crate::Block) shows.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Picture {
    /// Its path from the folder of the world's main file, with `/` between the parts.
    pub file: String,
    /// What it shows, in the author's words.
    pub alt: String,
}

/// Words that have no style yet.
#[derive(Default)]
pub struct Passage {
    pub text: String,
    pub emphasis: Vec<(Range<usize>, Emphasis)>,
    pub source: Option<TextId>,
    pub picture: Option<Box<Picture>>,
}

impl Passage {
    pub fn after(mut self, prefix: &str) -> Passage {
        self.text.insert_str(0, prefix);
        for (range, _) in &mut self.emphasis {
            *range = range.start + prefix.len()..range.end + prefix.len();
        }
        self
    }
}

impl<T: Into<String>> From<T> for Passage {
    fn from(text: T) -> Passage {
        Passage { text: text.into(), ..Passage::default() }
    }
}
