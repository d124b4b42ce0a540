//! Maps as pictures. Text pictures use only ASCII for lines, whose width no terminal disputes.

mod chart;
#[cfg(feature = "pictures")]
mod grid_image;
mod grid_picture;
mod grid_text;
mod tiles;

pub use self::chart::{Chart, MAX_CHART_ROOMS};
#[cfg(feature = "pictures")]
pub use self::grid_image::MAX_SVG_CELLS;
pub use self::grid_picture::{GridPicture, Mark};
pub use self::grid_text::{explored, surroundings};
pub use self::tiles::{SIGHT, Tile, tiles};
