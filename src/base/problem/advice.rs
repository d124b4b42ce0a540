//! The settings that messages may advise, and how they are written.

use std::fmt;

use crate::base::lang::words::printable;

/// Something that the user could set, to get past a problem. It displays as a world file, or else a program, would have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice<'a> {
    /// These characters of a map are its walls.
    Walls(&'a str),
    /// The cell at which a map starts.
    Start,
    /// The cell at which a map ends.
    Goal,
    /// The time that a search may take.
    Budget,
    /// The memory that a search may take.
    Memory,
    /// A file that shows how to win.
    Walkthrough,
    /// Judging dead ends with the clocks held.
    Untimed,
    /// Playing with a [`Workbench`](crate::Workbench).
    Watch,
}

/// How a front end writes advice, such as with its command-line options.
pub type Spelling = fn(Advice) -> String;

pub const AS_FIELDS: Spelling = |advice| advice.to_string();

impl fmt::Display for Advice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Advice::Walls(walls) => write!(f, "walls: {:?}", printable(walls)),
            Advice::Start => f.write_str("start: (X, Y)"),
            Advice::Goal => f.write_str("goal: (X, Y)"),
            Advice::Budget => f.write_str("Budget"),
            Advice::Memory => f.write_str("Budget::with_memory"),
            Advice::Walkthrough => f.write_str("walkthroughs: […]"),
            Advice::Untimed => f.write_str("untimed: true"),
            Advice::Watch => f.write_str("Workbench"),
        }
    }
}
