//! The text of a file, and how byte offsets in it become lines and columns.

use std::ops::Range;
use std::sync::OnceLock;

use super::location::Location;

/// A range of bytes in one of a world's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
pub struct Span {
    pub file: u32,
    pub offset: u32,
    pub length: u32,
}

/// A decoded file, which can turn byte offsets into lines and columns.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    index: OnceLock<LineIndex>,
}

#[derive(Clone, Debug)]
struct LineIndex {
    line_starts: Vec<usize>,
    /// Characters before each block, so that a column in a very long line is still cheap.
    block_chars: Vec<usize>,
}

const BLOCK: usize = 1024;

fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

impl Source {
    pub fn new(name: &str, text: String) -> Source {
        Source { name: name.to_owned(), text, index: OnceLock::new() }
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            let totals = self.text.as_bytes().chunks(BLOCK).scan(0, |total, block| {
                *total += count_chars(block);
                Some(*total)
            });
            LineIndex {
                line_starts: [0].into_iter().chain(breaks).collect(),
                block_chars: [0].into_iter().chain(totals).collect(),
            }
        })
    }

    /// The byte offset of a line and column, both counted from 1.
    pub fn offset(&self, line: usize, column: usize) -> usize {
        let start = self.index().line_starts.get(line.saturating_sub(1)).copied().unwrap_or(self.text.len());
        let within = self.text[start..].char_indices().nth(column.saturating_sub(1));
        within.map_or(self.text.len(), |(at, _)| start + at)
    }

    pub fn locate(&self, offset: usize, length: usize) -> Location {
        let index = self.index();
        let chars_before = |at: usize| {
            index.block_chars[at / BLOCK] + count_chars(&self.text.as_bytes()[at / BLOCK * BLOCK..at])
        };
        let ends = [offset, (offset + length).min(self.text.len())].map(|at| {
            let line = index.line_starts.partition_point(|&start| start <= at);
            (line, chars_before(at) - chars_before(index.line_starts[line - 1]) + 1)
        });
        let start = index.line_starts[ends[0].0 - 1];
        let end = index.line_starts.get(ends[0].0).map_or(self.text.len(), |next| next - 1);
        Location::new(&self.name, ends, &self.text[start..end], offset - start..offset - start + length)
    }
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.offset as usize..self.offset as usize + self.length as usize
    }

    pub fn locate_in(self, source: &Source) -> Location {
        source.locate(self.offset as usize, self.length as usize)
    }
}
