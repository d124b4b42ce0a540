//! Maps of room worlds, laid out by compass direction.

#[cfg(feature = "pictures")]
mod dot;
mod graph;
mod layout;
#[cfg(feature = "pictures")]
mod svg;
mod text;

pub use self::graph::{Chart, MAX_CHART_ROOMS};
