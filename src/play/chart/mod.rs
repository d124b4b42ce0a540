//! Maps of room worlds, laid out by compass direction.

pub mod graph;
pub mod layout;
mod text;

pub use self::graph::{Chart, MAX_CHART_ROOMS};
