//! Grids as pictures. Text pictures use only ASCII for lines, whose width no terminal disputes.

#[cfg(feature = "pictures")]
mod image;
mod picture;
mod text;
mod tiles;

#[cfg(feature = "pictures")]
pub use self::image::MAX_SVG_CELLS;
pub use self::picture::{GridPicture, Mark};
pub use self::text::{explored, surroundings};
pub use self::tiles::{SIGHT, Tile, tiles};
