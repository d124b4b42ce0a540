//! Reading within limits, and writing without losing anything.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};

use mazewright::Lang;
use mazewright::unstable::{Code, Msg, problem, quotable, say};

use crate::failure::Failure;

/// Enough of a file's first bytes to tell what kind it is.
const HEAD: u64 = 4096;

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A path as it is safe to print.
pub fn shown(path: &Path) -> String {
    path.to_string_lossy().chars().map(|c| quotable(c.encode_utf8(&mut [0; 4]))).collect()
}

pub fn cannot_read(path: &Path, error: &io::Error, lang: Lang) -> Failure {
    let message = match error.kind() {
        io::ErrorKind::NotFound => say!(lang, NoSuchFile, file = shown(path)),
        _ => say!(lang, CannotRead, file = shown(path), reason = error),
    };
    Failure::unreadable(message, None)
}

pub fn cannot_write(path: &Path, error: &io::Error, lang: Lang) -> Failure {
    Failure::unwritable(say!(lang, CannotWrite, file = shown(path), reason = error), None)
}

fn too_large(path: &Path, limit: u64, lang: Lang) -> Failure {
    problem(Code::TooLarge, say!(lang, FileTooLarge, file = shown(path), limit = limit >> 20), None).into()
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

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Replace,
    Keep,
}

impl Existing {
    pub fn replaced_if(condition: bool) -> Existing {
        if condition { Existing::Replace } else { Existing::Keep }
    }

    /// Fails now, before any long work, if the file is there and must be kept.
    pub fn check(self, path: &Path, lang: Lang) -> Result<(), Failure> {
        if self == Existing::Keep && path.is_file() {
            return Err(Failure::unwritable(
                say!(lang, FileExists, file = shown(path)),
                Some(say!(lang, UseForce)),
            ));
        }
        Ok(())
    }
}

/// Writes beside the file and then renames, so that a crash or a full disk leaves the old one whole.
/// Gives the file back, open at its end.
pub fn write_atomically(
    path: &Path,
    existing: Existing,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<File> {
    let buffered = |file: &File| {
        let mut writer = BufWriter::new(file);
        contents(&mut writer).and_then(|()| writer.flush())
    };
    // Renaming would replace a link or a device, not write to it.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        let file = File::options().write(true).open(&path)?;
        return buffered(&file).map(|()| file);
    }
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let temporary = tempfile::Builder::new().prefix(".mazewright-").make_in(folder_of(&path), create)?;
    buffered(temporary.as_file())?;
    old.map_or(Ok(()), |old| temporary.as_file().set_permissions(old.permissions()))?;
    temporary.as_file().sync_all()?;
    let kept = if existing == Existing::Replace {
        temporary.persist(&path)
    } else {
        temporary.persist_noclobber(&path)
    };
    kept.map_err(|error| error.error)
}

pub fn save(
    path: &Path,
    existing: Existing,
    lang: Lang,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    write_atomically(path, existing, contents).map(drop).map_err(|error| cannot_write(path, &error, lang))
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The way from a folder to a file. Both must be canonical.
pub fn relative_path(folder: &Path, file: &Path) -> PathBuf {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    if shared == 0 { file.to_owned() } else { up.chain(file.components().skip(shared)).collect() }
}
