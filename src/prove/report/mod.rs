//! Turns what the prover finds, and what the lints find, into problems that an author can act on.

mod check;
mod dead_ends;
mod explain;
mod lints;
mod undecided;
mod unused;

#[cfg(test)]
pub use self::check::check_by;
pub use self::check::{DeadEnds, Report, check};
pub use self::lints::lints;
