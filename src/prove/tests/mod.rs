//! The prover against brute force, and its task against the step.

mod agreement;
mod inspect;
mod judge;
mod task;

pub use self::inspect::every_action;
