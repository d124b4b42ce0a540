//! The kinds of problem, and how much each matters.

use std::fmt;

use serde::Serialize;

macro_rules! codes {
    ($($severity:ident: $($variant:ident = $name:literal),+;)+) => {
        /// The kind of a problem. The manual explains each by its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[non_exhaustive]
        pub enum Code { $($(#[doc = $name] #[serde(rename = $name)] $variant),+),+ }

        impl Code {
            /// Every kind.
            pub const ALL: &[Code] = &[$($(Code::$variant),+),+];

            /// As [`Problem::code`](super::Problem::code) gives it.
            pub fn name(self) -> &'static str {
                match self { $($(Code::$variant => $name),+),+ }
            }

            pub(super) fn severity(self) -> Severity {
                match self { $($(Code::$variant)|+ => Severity::$severity),+ }
            }
        }
    };
}

codes! {
    Error: Usage = "usage", Unreadable = "unreadable", Unwritable = "unwritable", TooLarge = "too-large", Encoding = "encoding", Syntax = "syntax",
        Version = "version", BadId = "bad-id", Duplicate = "duplicate", UnknownName = "unknown-name",
        BadLink = "bad-link", BadItem = "bad-item", BadRule = "bad-rule", BadValue = "bad-value",
        BadMap = "bad-map", BadLog = "bad-log",
        BadWalkthrough = "bad-walkthrough", Unwinnable = "unwinnable", DeadEnd = "dead-end";
    Warning: Undecided = "undecided", RuleHeldByClock = "rule-held-by-clock",
        NoEnding = "no-ending", UnreachableRoom = "unreachable-room",
        UnreachableItem = "unreachable-item", UnreachableEnding = "unreachable-ending", RuleNeverFires = "rule-never-fires", FlagNeverSet = "flag-never-set",
        CounterNeverChanges = "counter-never-changes", UnusedVerb = "unused-verb", HiddenRule = "hidden-rule",
        OnceWithRefuse = "once-with-refuse", SameWords = "same-words", RouteThroughLock = "route-through-lock",
        MissingTranslation = "missing-translation", LowContrast = "low-contrast";
}

/// How much a [`Problem`](super::Problem) matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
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
