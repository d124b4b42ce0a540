//! Faults and warnings, and the places in source files that they point at.

use std::fmt;
use std::sync::OnceLock;

use crate::lang::words::printable;

macro_rules! codes {
    ($($severity:ident: $($variant:ident = $name:literal),+;)+) => {
        /// The kind of a problem. Each has a fixture and a line in the docs.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[doc(hidden)]
        pub enum Code { $($($variant),+),+ }

        impl Code {
            pub const ALL: &[Code] = &[$($(Code::$variant),+),+];

            pub fn name(self) -> &'static str {
                match self { $($(Code::$variant => $name),+),+ }
            }

            fn severity(self) -> Severity {
                match self { $($(Code::$variant)|+ => Severity::$severity),+ }
            }
        }
    };
}

codes! {
    Error: Unreadable = "unreadable", TooLarge = "too-large", Encoding = "encoding", Syntax = "syntax",
        Version = "version", BadId = "bad-id", Duplicate = "duplicate", UnknownName = "unknown-name",
        BadLink = "bad-link", BadItem = "bad-item", BadRule = "bad-rule", BadValue = "bad-value",
        BadMap = "bad-map", BadLog = "bad-log",
        Unwinnable = "unwinnable", DeadEnd = "dead-end";
    Warning: Undecided = "undecided", NoEnding = "no-ending", UnreachableRoom = "unreachable-room",
        UnreachableItem = "unreachable-item", RuleNeverFires = "rule-never-fires", FlagNeverSet = "flag-never-set",
        CounterNeverChanges = "counter-never-changes", UnusedVerb = "unused-verb", HiddenRule = "hidden-rule",
        SameWords = "same-words", MissingTranslation = "missing-translation";
}

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The world cannot be loaded, cannot be won, or has a dead end.
    Error,
    /// Probably a slip, but the world can be played.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

/// One thing that is wrong with a file or a world.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    code: Code,
    message: String,
    help: Option<String>,
    location: Option<Location>,
    subject: Option<String>,
    commands: Option<Vec<String>>,
}

impl Problem {
    pub(crate) fn new(code: Code, message: String) -> Problem {
        Problem(Box::new(Details {
            code,
            message,
            help: None,
            location: None,
            subject: None,
            commands: None,
        }))
    }

    pub(crate) fn at(mut self, location: impl Into<Option<Location>>) -> Problem {
        self.0.location = location.into();
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<Option<String>>) -> Problem {
        self.0.help = help.into();
        self
    }

    pub(crate) fn about(mut self, subject: &str) -> Problem {
        self.0.subject = Some(subject.to_owned());
        self
    }

    pub(crate) fn with_commands(mut self, commands: Vec<String>) -> Problem {
        self.0.commands = Some(commands);
        self
    }

    /// The kind of problem, such as `dead-end`. Codes never change.
    pub fn code(&self) -> &'static str {
        self.0.code.name()
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.code.severity()
    }

    /// What is wrong, in the language that was asked for.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to mend it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Where it is written.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// The id of the room, item, flag or counter concerned.
    pub fn subject(&self) -> Option<&str> {
        self.0.subject.as_deref()
    }

    /// Canonical commands that lead from the start into the problem.
    pub fn commands(&self) -> Option<&[String]> {
        self.0.commands.as_deref()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        write!(f, "{}", self.message())?;
        self.help().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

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

    fn new(file: &str, line: usize, column: usize, text: &str, offset: usize, length: usize) -> Location {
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

/// A range of bytes in one of a world's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: u32,
    pub offset: u32,
    pub length: u32,
}

/// A decoded file, which can turn byte offsets into lines and columns.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    index: OnceLock<LineIndex>,
}

#[derive(Debug)]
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
        let line = index.line_starts.partition_point(|&start| start <= offset);
        let start = index.line_starts[line - 1];
        let end = index.line_starts.get(line).map_or(self.text.len(), |next| next - 1);
        let chars_before = |at: usize| {
            index.block_chars[at / BLOCK] + count_chars(&self.text.as_bytes()[at / BLOCK * BLOCK..at])
        };
        let column = chars_before(offset) - chars_before(start) + 1;
        Location::new(&self.name, line, column, &self.text[start..end], offset - start, length)
    }
}

impl Span {
    pub fn locate_in(self, source: &Source) -> Location {
        source.locate(self.offset as usize, self.length as usize)
    }
}
