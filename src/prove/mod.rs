//! The prover: whether a world of rooms can be won, and whether it always still can be.
//!
//! Each module imports only from those before it: `diagram`, `task`, `analysis`, `search`, `prover`, `witnesses`, `verdict`,
//! `inquiry`, `methods`, `schedule`, `questions`, `untimed`, `loss_bounds`, `endings`, `solve`, `report`.
//! `docs/proofs.md` says why each method is sound.

mod analysis;
mod diagram;
mod endings;
mod inquiry;
mod loss_bounds;
mod methods;
mod prover;
mod questions;
mod report;
mod schedule;
mod search;
mod solve;
mod task;
#[cfg(test)]
pub mod tests;
mod untimed;
mod verdict;
mod witnesses;

pub use self::inquiry::Effort;
pub use self::loss_bounds::LossBounds;
pub use self::prover::{Methods, Prover};
pub use self::report::{Clocks, DeadEnds, EndingReport, Outlook, Report, check, lints, outlook};
pub use self::solve::{find_plan, solve, solve_ending};
pub use self::verdict::PlanResult;
