//! Solvers. Every [`Route`] has been played through the game's own step.

mod clockwise;
mod dispatch;
mod fast;
mod fill;
mod route;
mod walker;

pub use self::dispatch::{Method, Solution, find_plan, solve, solve_by, walk};
pub use self::fast::{Strategy, fast};
pub use self::route::Route;
pub use self::walker::Visit;
