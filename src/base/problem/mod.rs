//! Faults and warnings, and the places in source files that they point at.

mod advice;
mod code;
mod location;
mod source;

use std::fmt;

use serde::Serialize;

pub use self::advice::{AS_FIELDS, Advice, Spelling};
pub use self::code::{Code, Severity};
pub use self::location::Location;
pub use self::source::{Source, Span};

/// One thing that is wrong with a file or a world. It serialises with only the keys that apply to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
pub struct Problem {
    code: Code,
    severity: Severity,
    message: String,
    #[serde(flatten)]
    details: Box<Details>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    #[serde(flatten)]
    location: Option<Location>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subject: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    commands: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related: Vec<Related>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fixes: Vec<Fix>,
}

/// Another place that bears on a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Related {
    /// Where it is.
    #[serde(flatten)]
    pub location: Location,
    /// What is there.
    pub message: String,
}

/// An edit that probably mends a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// The range to replace, which is empty for an insertion.
    #[serde(flatten)]
    pub location: Location,
    /// What to put there.
    pub replacement: String,
}

impl Problem {
    /// A problem of a front end's own, such as a file that it cannot read, to be shown like the library's.
    pub fn new(code: Code, message: String) -> Problem {
        Problem { code, severity: code.severity(), message, details: Box::default() }
    }

    pub(crate) fn at(mut self, location: impl Into<Option<Location>>) -> Problem {
        self.details.location = location.into();
        self
    }

    pub(crate) fn reworded(self, code: Code, message: String) -> Problem {
        Problem { details: self.details, ..Problem::new(code, message) }
    }

    /// Adds how to mend it.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<Option<String>>) -> Problem {
        self.details.help = help.into();
        self
    }

    pub(crate) fn with_related(mut self, location: Location, message: String) -> Problem {
        self.details.related.push(Related { location, message });
        self
    }

    /// Adds a fix that replaces the text at the problem's location.
    pub(crate) fn with_replacement(mut self, replacement: Option<&str>) -> Problem {
        if let (Some(replacement), Some(location)) = (replacement, &self.details.location) {
            self.details.fixes.push(Fix { location: location.clone(), replacement: replacement.into() });
        }
        self
    }

    pub(crate) fn about(mut self, subject: &str) -> Problem {
        self.details.subject = Some(subject.to_owned());
        self
    }

    pub(crate) fn with_commands(mut self, commands: Vec<String>) -> Problem {
        self.details.commands = Some(commands);
        self
    }

    /// The kind of problem, such as `dead-end`. Codes never change.
    pub fn code(&self) -> &'static str {
        self.code.name()
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong, in the language that was asked for.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it.
    pub fn help(&self) -> Option<&str> {
        self.details.help.as_deref()
    }

    /// Where it is written.
    pub fn location(&self) -> Option<&Location> {
        self.details.location.as_ref()
    }

    /// Other places that bear on it.
    pub fn related(&self) -> &[Related] {
        &self.details.related
    }

    /// Edits, any one of which may mend it.
    pub fn fixes(&self) -> &[Fix] {
        &self.details.fixes
    }

    /// The id of the room, item, flag or counter concerned.
    pub fn subject(&self) -> Option<&str> {
        self.details.subject.as_deref()
    }

    /// Canonical commands that lead from the start into the problem.
    pub fn commands(&self) -> Option<&[String]> {
        self.details.commands.as_deref()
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
