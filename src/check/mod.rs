//! Turns what the prover finds, and likely slips, into problems that an author can act on.

mod explain;
mod report;
mod slips;
mod unused;

pub use self::report::{DeadEnds, Report, check, check_by};
