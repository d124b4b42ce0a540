//! Multi-valued decision diagrams, and reachability over them by saturation (Ciardo et al.). It knows nothing of games.
//!
//! A state has one value at each *level*. Level 1 is the bottom.

mod arcs;
mod cache;
mod closure;
mod events;
mod forest;
mod plan;
mod probe;
mod row;
mod saturation;
#[cfg(test)]
mod tests;
mod trace;

pub use self::closure::{Closure, Moves};
pub use self::events::{Diagrams, Direction, EventId, Write};
pub use self::forest::{Level, Point};
pub use self::probe::Probe;
pub use self::row::{MOST_VALUES, Set, Values};
