//! The prover: whether a world of rooms can be won, and whether it always still can be.
//!
//! `docs/checking.md` says why each method is sound.

mod exhaustive;
mod findings;
mod greedy;
mod mishaps;
mod model;
mod outlook;
mod polish;
mod regions;
mod relevance;
mod repertoire;
mod table;
mod thrift;
mod traps;
mod values;
mod walkthrough;

pub use self::findings::{Doubt, Findings, Methods, count_states, examine};
pub use self::model::is_allowed;
pub use self::outlook::{Moment, Outlook};
pub use self::repertoire::every_action;
pub use self::traps::Trap;
pub use self::walkthrough::{Effort, Prospect, prospect};
