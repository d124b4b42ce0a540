//! A world's pictures, status line and theme. None of it bears on what can be done.

use std::sync::Arc;

use super::ids::{PictureId, Table};
use super::text::Text;
use super::theme::Theme;

#[derive(Clone, Debug, Default)]
pub struct Looks {
    pub cover: Option<Text>,
    pub status: Option<Text>,
    pub theme: Theme,
    /// One for each file, however often it is shown.
    pub pictures: Table<PictureId, PictureFile>,
    /// The author's style sheet, without its comments.
    pub style_sheet: String,
}

#[derive(Clone, Debug)]
pub struct PictureFile {
    /// Its path from the world's folder, with `/` between the parts.
    pub path: String,
    /// `None` inside an exported page, which keeps its pictures apart from the engine.
    pub image: Option<Image>,
}

#[derive(Clone, Debug)]
pub struct Image {
    pub media_type: &'static str,
    /// Width and height in pixels, if the file gives them.
    pub size: Option<(u32, u32)>,
    pub bytes: Arc<[u8]>,
}
