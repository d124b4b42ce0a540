//! The pictures and the style sheet that a world names. `export` publishes them, so each must lie in the world's
//! folder and be what its name says.

mod css;
mod svg;

use std::path::Path;

use imagesize::ImageType;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::decode::decode;
use super::syntax::Str;
use crate::base::lang::words::quotable;
use crate::base::lang::{Lang, say};
use crate::base::problem::{Code, Problem};
use crate::world::{Image, PictureId, Table};

pub const MAX_ASSET_BYTES: u64 = 8 << 20;
pub const MAX_TOTAL_ASSET_BYTES: usize = 64 << 20;

/// Each extension that a picture may have, and its media type.
const PICTURE_TYPES: [(&str, &str); 6] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("webp", "image/webp"),
    ("gif", "image/gif"),
    ("svg", svg::MEDIA_TYPE),
];

/// The files that resolving has come across: each one's path from the world's folder, and where it is first written.
#[derive(Default)]
pub struct AssetPaths {
    pub pictures: Table<PictureId, Str>,
    pub style_sheet: Option<Str>,
    pub bytes_read: usize,
    ids: FxHashMap<SmolStr, PictureId>,
}

impl AssetPaths {
    pub fn add_picture(&mut self, picture: Str) -> PictureId {
        *self.ids.entry(picture.value.clone()).or_insert_with(|| self.pictures.push(picture))
    }
}

pub fn has_extension(path: &str, wanted: &str) -> bool {
    Path::new(path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The media type that a picture's name claims.
pub fn picture_type(path: &str) -> Option<&'static str> {
    PICTURE_TYPES.into_iter().find(|(extension, _)| has_extension(path, extension)).map(|(_, media)| media)
}

/// Whether a file of this name is a picture or a style sheet.
pub fn is_asset(path: &str) -> bool {
    picture_type(path).is_some() || has_extension(path, "css")
}

/// The path in one spelling, or `None` if on some system it could lead out of the folder that it starts from.
pub fn path_within_folder(written: &str) -> Option<String> {
    let parts: Vec<&str> = written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let escapes = written.starts_with(['/', '\\']) || written.contains(':') || parts.contains(&"..");
    (!escapes).then(|| parts.join("/"))
}

/// From an asset's path and bytes to what the world keeps of it.
pub type Parse<T> = fn(&str, Vec<u8>, Lang) -> Result<T, Problem>;

pub fn read_picture(path: &str, bytes: Vec<u8>, lang: Lang) -> Result<Image, Problem> {
    let message = || say!(lang, NotThatPicture, file = quotable(path));
    let refuse = |help: String| Problem::new(Code::BadValue, message()).with_help(help);
    if picture_type(path) == Some(svg::MEDIA_TYPE) {
        return svg::read(&bytes, lang).map_err(refuse);
    }
    let (extension, media_type) = match imagesize::image_type(&bytes) {
        Ok(ImageType::Png) => ("png", "image/png"),
        Ok(ImageType::Jpeg) => ("jpg", "image/jpeg"),
        Ok(ImageType::Webp) => ("webp", "image/webp"),
        Ok(ImageType::Gif) => ("gif", "image/gif"),
        _ => return Err(refuse(say!(lang, PictureKinds))),
    };
    if picture_type(path) != Some(media_type) {
        return Err(refuse(say!(lang, RenamePicture, extension = extension)));
    }
    let size = imagesize::blob_size(&bytes).map_err(|_| refuse(say!(lang, PictureKinds)))?;
    Ok(Image { media_type, size: Some((size.width as u32, size.height as u32)), bytes: bytes.into() })
}

/// Gives the sheet without its comments.
pub fn read_style_sheet(path: &str, bytes: Vec<u8>, lang: Lang) -> Result<String, Problem> {
    let file = quotable(path);
    let refuse = |message, help: String| Err(Problem::new(Code::BadValue, message).with_help(help));
    let Some(sheet) = css::without_comments(&decode(path, &bytes, lang, &mut Vec::new())?) else {
        return refuse(say!(lang, NotAStyleSheet, file = file), say!(lang, NotAStyleSheetHelp));
    };
    let Some(request) = css::first_request(&sheet).map(quotable) else { return Ok(sheet) };
    refuse(say!(lang, StyleSheetFetches, file = file, request = request), say!(lang, StyleSheetFetchesHelp))
}
