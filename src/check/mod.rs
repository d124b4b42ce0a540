//! Turns what the prover finds, and what the lints find, into problems that an author can act on.

mod dead_ends;
mod explain;
mod lints;
mod report;
mod undecided;
mod unused;

pub use self::lints::lints;
pub use self::report::{DeadEnds, Report, check, check_by};
