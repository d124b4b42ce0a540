//! Faults and warnings, and the places in source files that they point at.

mod advice;
mod code;
mod location;
mod source;

use std::fmt;

pub use self::advice::{AS_FIELDS, Advice, Spelling};
pub use self::code::{Code, Severity};
pub use self::location::Location;
pub use self::source::{Source, Span};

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
