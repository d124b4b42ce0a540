//! The pictures and the style sheet that a world names. `export` publishes them, so each must lie in the world's
//! folder and be what its name says.

mod css;
mod svg;

use std::path::Path;

use imagesize::ImageType;
use rustc_hash::FxHashMap;

use crate::base::lang::Lang;
use crate::base::lang::say;
use crate::base::lang::words::quotable;
use crate::base::problem::{Code, Problem, Span};
use crate::world::{Image, PictureId, Table};

pub const MAX_ASSET_BYTES: u64 = 8 << 20;
pub const MAX_TOTAL_ASSET_BYTES: usize = 64 << 20;

const SVG: &str = "image/svg+xml";
/// Each extension that a picture may have, and its media type.
const PICTURE_TYPES: [(&str, &str); 6] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("webp", "image/webp"),
    ("gif", "image/gif"),
    ("svg", SVG),
];

/// A path from the world's folder, and where it is first written.
pub struct AssetPath {
    pub path: String,
    pub span: Span,
}

/// The files that resolving has come across.
#[derive(Default)]
pub struct AssetPaths {
    pub pictures: Table<PictureId, AssetPath>,
    pub style_sheet: Option<AssetPath>,
    ids: FxHashMap<String, PictureId>,
}

impl AssetPaths {
    pub fn add_picture(&mut self, picture: AssetPath) -> PictureId {
        *self.ids.entry(picture.path.clone()).or_insert_with(|| self.pictures.push(picture))
    }
}

fn has_extension(path: &str, wanted: &str) -> bool {
    Path::new(path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The media type that a picture's name claims.
pub fn picture_type(path: &str) -> Option<&'static str> {
    PICTURE_TYPES
        .iter()
        .find(|(extension, _)| has_extension(path, extension))
        .map(|&(_, media_type)| media_type)
}

pub fn is_style_sheet(path: &str) -> bool {
    has_extension(path, "css")
}

/// Whether a file of this name is a picture or a style sheet.
pub fn is_asset(path: &str) -> bool {
    picture_type(path).is_some() || is_style_sheet(path)
}

/// The path in one spelling, or `None` if on some system it could lead out of the folder that it starts from.
pub fn path_within_folder(written: &str) -> Option<String> {
    let parts: Vec<&str> = written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let escapes = written.starts_with(['/', '\\']) || written.contains(':') || parts.contains(&"..");
    (!escapes).then(|| parts.join("/"))
}

pub fn read_picture(path: &str, bytes: Vec<u8>, lang: Lang) -> Result<Image, Problem> {
    let file = quotable(path);
    if picture_type(path) == Some(SVG) {
        let drawing = svg::read(&bytes, lang).map_err(|help| {
            Problem::new(Code::BadValue, say!(lang, NotThatPicture, file = file)).with_help(help)
        })?;
        return Ok(Image { media_type: SVG, size: drawing.size, bytes: drawing.text.into_bytes().into() });
    }
    let problem = Problem::new(Code::BadValue, say!(lang, NotThatPicture, file = file));
    let (extension, media_type) = match imagesize::image_type(&bytes) {
        Ok(ImageType::Png) => ("png", "image/png"),
        Ok(ImageType::Jpeg) => ("jpg", "image/jpeg"),
        Ok(ImageType::Webp) => ("webp", "image/webp"),
        Ok(ImageType::Gif) => ("gif", "image/gif"),
        _ => return Err(problem.with_help(say!(lang, PictureKinds))),
    };
    if picture_type(path) != Some(media_type) {
        return Err(problem.with_help(say!(lang, RenamePicture, extension = extension)));
    }
    match imagesize::blob_size(&bytes) {
        Ok(size) => {
            Ok(Image { media_type, size: Some((size.width as u32, size.height as u32)), bytes: bytes.into() })
        }
        Err(_) => Err(problem.with_help(say!(lang, PictureKinds))),
    }
}

/// Gives the sheet without its comments.
pub fn read_style_sheet(path: &str, text: &str, lang: Lang) -> Result<String, Problem> {
    let file = quotable(path);
    let Some(sheet) = css::without_comments(text) else {
        let problem = Problem::new(Code::BadValue, say!(lang, NotAStyleSheet, file = file));
        return Err(problem.with_help(say!(lang, NotAStyleSheetHelp)));
    };
    match css::first_request(&sheet) {
        Some(request) => {
            let message = say!(lang, StyleSheetFetches, file = file, request = quotable(request));
            Err(Problem::new(Code::BadValue, message).with_help(say!(lang, StyleSheetFetchesHelp)))
        }
        None => Ok(sheet),
    }
}
