//! Maps of room worlds, laid out by compass direction.

mod dot;
mod graph;
mod layout;
mod svg;
mod text;

pub use self::graph::{Chart, MAX_CHART_ROOMS};
