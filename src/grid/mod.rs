//! Grids: the map reader, the maze solvers, the generators and their pictures.

pub mod draw;
#[cfg(feature = "generators")]
pub mod generate;
mod map;
pub mod solve;

pub use self::map::read as read_map;
