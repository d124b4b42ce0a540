//! The prover: whether a world of rooms can be won, and whether it always still can be.
//!
//! Each module imports only from those before it: `task`, `analysis`, `search`, `prover`, `witnesses`, `verdict`,
//! `inquiry`, `methods`, `schedule`, `questions`. `docs/proofs.md` says why each method is sound.

mod analysis;
mod inquiry;
mod methods;
mod prover;
mod questions;
mod schedule;
mod search;
mod task;
mod testing;
mod verdict;
mod witnesses;

pub use self::analysis::{Obstacle, Reach};
pub use self::inquiry::Effort;
pub use self::prover::{Methods, Prover};
pub use self::search::is_allowed;
pub use self::testing::{count_states, every_action, lines_fired, task_disagreement};
pub use self::verdict::{PlanResult, UnprovedMove, Verdict};
pub use self::witnesses::{Cause, Loss, Witness};
