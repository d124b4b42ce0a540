//! A place in a file, with enough of its line to show.

use std::fmt;
use std::ops::Range;

use crate::base::lang::words::printable;

/// A range in a file.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Location {
    file: String,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    #[serde(skip)]
    excerpt: [String; 3],
}

impl Location {
    /// Marks `length` bytes at `offset` of one line, which is line number `line`.
    pub(crate) fn in_line(file: &str, line: usize, text: &str, offset: usize, length: usize) -> Location {
        let ends = [offset, offset + length].map(|at| (line, text[..at].chars().count() + 1));
        Location::new(file, ends, text, offset..offset + length)
    }

    /// `text` is the line on which the range starts, and `marked` counts bytes from the start of that line.
    pub(super) fn new(file: &str, ends: [(usize, usize); 2], text: &str, marked: Range<usize>) -> Location {
        let [(line, column), (end_line, end_column)] = ends;
        // A generated file may be one enormous line.
        const CONTEXT: usize = 120;
        let cut_after = |text: &str| text.char_indices().nth(CONTEXT).map_or(text.len(), |(at, _)| at);
        let (before, rest) = text.split_at(marked.start);
        let (marked, after) = rest.split_at(marked.len().min(cut_after(rest)));
        let start = before.char_indices().nth_back(CONTEXT).map_or(0, |(at, _)| at);
        let excerpt = [&before[start..], marked, &after[..cut_after(after)]];
        let excerpt = excerpt.map(|part| printable(part).into_owned());
        Location { file: printable(file).into_owned(), line, column, end_line, end_column, excerpt }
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

    /// The line and column just past its last character.
    pub fn end(&self) -> (usize, usize) {
        (self.end_line, self.end_column)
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
