//! The exact method for games that are too large to search: every state that can be reached, and every one that can be
//! won, as decision diagrams. `docs/proofs.md` has the argument.

mod encoding;
mod exploration;
mod fatal_moves;
mod influence;
mod order;
mod projection;
mod routes;
mod solver;
mod strategy;
mod system;
#[cfg(test)]
mod tests;
mod writes;

pub use self::solver::Saturation;
