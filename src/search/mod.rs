//! Solvers. Every [`Route`] has been played through the game's own step.

mod clockwise;
mod fast;
mod fill;
mod route;
mod solve;
mod walker;

pub use self::fast::{Strategy, fast};
pub use self::route::Route;
pub use self::solve::{Method, Solution, solve, solve_by, walk, way_on};
pub use self::walker::Visit;
