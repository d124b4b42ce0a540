//! Turns what the prover finds, and what the lints find, into problems that an author can act on.

mod check;
mod clocks;
mod dead_ends;
mod endings;
mod explain;
mod lints;
mod outlook;
mod undecided;
mod unused;
mod variables;

#[cfg(test)]
pub use self::check::check_by;
pub use self::check::{DeadEnds, Report, check};
pub use self::endings::EndingReport;
pub use self::lints::lints;
pub use self::outlook::{Clocks, Outlook, outlook};
