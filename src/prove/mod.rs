//! The prover: whether a world of rooms can be won, and whether it always still can be.
//!
//! `docs/proofs.md` says why each method is sound.

mod analysis;
mod components;
mod hunt;
mod portfolio;
mod prover;
mod run;
mod search;
mod task;
mod testing;
mod verdict;
mod witnesses;

pub use self::analysis::{Obstacle, Reach};
pub use self::components::UnprovedMove;
pub use self::prover::{Effort, Methods, Prover};
pub use self::search::is_allowed;
pub use self::testing::{count_states, every_action, lines_fired, task_disagreement};
pub use self::verdict::{PlanResult, Verdict};
pub use self::witnesses::{Cause, Loss, Witness};
