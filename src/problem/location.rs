//! A place in a file, with enough of its line to show.

use std::fmt;

use crate::lang::words::printable;

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    file: String,
    line: usize,
    column: usize,
    excerpt: [String; 3],
}

impl Location {
    /// Marks `length` bytes at `offset` of one line, which is line number `line`.
    pub(crate) fn in_line(file: &str, line: usize, text: &str, offset: usize, length: usize) -> Location {
        Location::new(file, line, text[..offset].chars().count() + 1, text, offset, length)
    }

    pub(super) fn new(
        file: &str,
        line: usize,
        column: usize,
        text: &str,
        offset: usize,
        length: usize,
    ) -> Location {
        // A generated file may be one enormous line.
        const CONTEXT: usize = 120;
        let cut_after = |text: &str| text.char_indices().nth(CONTEXT).map_or(text.len(), |(at, _)| at);
        let (before, rest) = text.split_at(offset);
        let (marked, after) = rest.split_at(length.min(cut_after(rest)));
        let start = before.char_indices().nth_back(CONTEXT).map_or(0, |(at, _)| at);
        let excerpt = [&before[start..], marked, &after[..cut_after(after)]];
        let excerpt = excerpt.map(|part| printable(part).into_owned());
        Location { file: printable(file).into_owned(), line, column, excerpt }
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// `file:line`, for a message that mentions a second place.
    pub(crate) fn file_and_line(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }

    /// The source line in three parts: before the place, the place itself, and after it.
    pub fn excerpt(&self) -> [&str; 3] {
        self.excerpt.each_ref().map(String::as_str)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
