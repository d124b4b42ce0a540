//! Solvers. Every route that leaves this module has been played through the game's own step.

mod clockwise;
mod fill;
mod route;
mod solve;
mod walker;

pub use self::route::Route;
pub use self::solve::{Method, Solution, solve, walk};
pub use self::walker::Visit;
