//! Maps as pictures. Text pictures use only ASCII for lines, whose width no terminal disputes.

mod grid_picture;
mod grid_text;

pub use self::grid_picture::{GridPicture, Mark};
pub use self::grid_text::surroundings;
