//! Reading within limits.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::paths::{folder_of, shown};
use crate::base::lang::words::{nearest, quotable};
use crate::base::lang::{Lang, Msg, say};
use crate::cli::failure::Failure;
use crate::load::is_asset;
use crate::{Code, Loader, Problem};

/// Enough of a file's first bytes to tell what kind it is.
const HEAD: u64 = 4096;

pub fn cannot_read(path: &Path, error: &io::Error, lang: Lang) -> Failure {
    let message = match error.kind() {
        io::ErrorKind::NotFound => say!(lang, NoSuchFile, file = shown(path)),
        _ => say!(lang, CannotRead, file = shown(path), reason = error),
    };
    Failure::unreadable(message, None)
}

fn too_large(path: &Path, limit: u64, lang: Lang) -> Failure {
    Problem::new(Code::TooLarge, say!(lang, FileTooLarge, file = shown(path), limit = limit >> 20)).into()
}

/// Reads a regular file. Devices and named pipes might never end, so they are refused unopened.
pub fn read(path: &Path, limit: u64, lang: Lang) -> Result<Vec<u8>, Failure> {
    let failed = |error| cannot_read(path, &error, lang);
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        let message = if metadata.is_dir() { Msg::IsAFolder } else { Msg::NotARegularFile };
        return Err(Failure::unreadable(message.fill(lang, &[("file", &shown(path))]), None));
    }
    if metadata.len() > limit {
        return Err(too_large(path, limit, lang));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(metadata.len() as usize + 1).map_err(|error| failed(error.into()))?;
    File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(failed)?;
    Ok(bytes)
}

/// `limit` is told how the input starts, since that says what kind of file it is.
pub fn read_standard_input(limit: impl FnOnce(&[u8]) -> u64, lang: Lang) -> Result<Vec<u8>, Failure> {
    const LONGEST_LINE: u64 = 64 << 20;
    let (path, mut bytes) = (Path::new("-"), Vec::new());
    let failed = |error| cannot_read(path, &error, lang);
    io::stdin().take(HEAD).read_to_end(&mut bytes).map_err(failed)?;
    // At a terminal, reading on after the end would wait for a second Ctrl-D.
    if (bytes.len() as u64) < HEAD {
        return Ok(bytes);
    }
    let limit = limit(&bytes);
    loop {
        let start = bytes.len();
        let wanted = LONGEST_LINE.min(limit + 1 - start as u64);
        bytes.try_reserve_exact(wanted as usize).map_err(|error| failed(error.into()))?;
        io::stdin().take(wanted).read_to_end(&mut bytes).map_err(failed)?;
        let block = &bytes[start..];
        if bytes.len() as u64 > limit {
            return Err(too_large(path, limit, lang));
        } else if (block.len() as u64) < wanted {
            return Ok(bytes);
        } else if !block.iter().any(|byte| b"\n\r".contains(byte)) {
            return Err(Failure::unreadable(say!(lang, NotText, file = "-"), None));
        }
    }
}

/// The first bytes of a file, if it is a regular one.
pub fn head(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut bytes));
    }
    bytes
}

/// A world's file, which may be as large as its kind allows.
pub fn read_of_world(path: &Path, lang: Lang) -> Result<Vec<u8>, Failure> {
    read(path, Loader::new(lang).size_limit(&path.to_string_lossy(), &head(path)), lang)
}

/// A file that is named by the world in `folder`. A picture or style sheet is published as it is, so a symbolic link
/// must not lead to one outside the folder.
pub fn read_named_by_world(path: &Path, folder: &Path, lang: Lang) -> Result<Vec<u8>, Failure> {
    if is_asset(&path.to_string_lossy()) {
        let target = fs::canonicalize(path).map_err(|error| match similar_file(path) {
            Some(name) if error.kind() == io::ErrorKind::NotFound => Failure::unreadable(
                say!(lang, NoSuchFileButSimilar, file = shown(path), name = quotable(&name)),
                None,
            ),
            _ => cannot_read(path, &error, lang),
        })?;
        let is_inside = fs::canonicalize(folder).is_ok_and(|folder| target.starts_with(folder));
        if !is_inside || !is_asset(&target.to_string_lossy()) {
            return Err(Failure::unreadable(say!(lang, LinkLeavesFolder, file = shown(path)), None));
        }
    }
    read_of_world(path, lang)
}

/// The picture or style sheet in the same folder whose name is nearest.
fn similar_file(path: &Path) -> Option<String> {
    let names =
        fs::read_dir(folder_of(path)).ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    nearest(path.file_name()?.to_str()?, names.filter(|name| is_asset(name)))
}
