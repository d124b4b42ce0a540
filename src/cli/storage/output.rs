//! Every file that a command writes goes through here, so that one place decides what may be replaced.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::files;
use super::in_use::{has_writer, is_in_use, mark_in_use};
use super::paths::{folder_of, is_standard_stream, shown};
use crate::base::lang::{Lang, say};
use crate::cli::failure::Failure;
use crate::{Header, Recording};

const DRAFT_PREFIX: &str = ".mazewright-";
const DRAFT_LETTERS: usize = 6;

/// Writes the whole text of a file.
type Contents<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + 'a;

/// What the user has asked to have written over, should it be there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replaces {
    Nothing,
    EmptyFile,
    Log,
    Transcript,
    Anything,
}

impl Replaces {
    pub fn or_anything_if(self, force: bool) -> Replaces {
        if force { Replaces::Anything } else { self }
    }

    fn covers(self, path: &Path, file: &Metadata) -> bool {
        match self {
            Replaces::Nothing => false,
            Replaces::EmptyFile => file.len() == 0,
            Replaces::Log => file.len() == 0 || Header::starts(&files::head(path)),
            Replaces::Transcript => is_named_as_transcript(path) || Recording::starts(&files::head(path)),
            Replaces::Anything => true,
        }
    }
}

pub fn is_named_as_transcript(path: &Path) -> bool {
    path.to_string_lossy().to_ascii_lowercase().trim_end_matches(".txt").ends_with(".transcript")
}

/// Why a path cannot be claimed.
pub enum ClaimError {
    Occupied,
    InUse,
    Io(io::Error),
}

impl From<io::Error> for ClaimError {
    fn from(error: io::Error) -> ClaimError {
        ClaimError::Io(error)
    }
}

enum Target {
    /// A device, a pipe or a file that the shell has opened for us: it is added to, and never replaced.
    Stream(File),
    Free(PathBuf),
    Taken(PathBuf),
}

/// A place that may be written to. Claim it before any long work, so that a refusal comes at once.
pub struct Output {
    /// As the user gave it.
    pub path: PathBuf,
    target: Target,
}

impl Output {
    pub fn try_claim(path: &Path, replaces: Replaces) -> Result<Output, ClaimError> {
        let target = match fs::metadata(path) {
            _ if is_standard_stream(path) => Target::Stream(duplicate(io::stdout())?),
            Err(error) if error.kind() == ErrorKind::NotFound => Target::Free(end_of_links(path)?),
            Err(error) => return Err(error.into()),
            Ok(old) => match stream_at(path, &old)? {
                Some(stream) => Target::Stream(stream),
                None if is_in_use(path) => return Err(ClaimError::InUse),
                None if !replaces.covers(path, &old) => return Err(ClaimError::Occupied),
                None => {
                    // Renaming asks only the folder's permission, so the file's own is asked here.
                    if replaces != Replaces::Anything {
                        ensure_writable(path, &old)?;
                    }
                    Target::Taken(fs::canonicalize(path)?)
                }
            },
        };
        Ok(Output { path: path.to_owned(), target })
    }

    pub fn claim(path: &Path, replaces: Replaces, lang: Lang) -> Result<Output, Failure> {
        let file = shown(path);
        let refusal = |message, help| Failure::unwritable(message, Some(help));
        Output::try_claim(path, replaces).map_err(|error| match error {
            ClaimError::Occupied if replaces == Replaces::Transcript => {
                refusal(say!(lang, NotUpdated, file = file), say!(lang, NameItTranscript))
            }
            ClaimError::Occupied => refusal(say!(lang, FileExists, file = file), say!(lang, UseForce)),
            ClaimError::InUse => Failure::unwritable(say!(lang, LogInUse, file = file), None),
            ClaimError::Io(error) => cannot_write(path, &error, lang),
        })
    }

    /// For `-o`, which is standard output unless a file is named.
    pub fn for_result(path: Option<&Path>, force: bool, lang: Lang) -> Result<Output, Failure> {
        Output::claim(path.unwrap_or(Path::new("-")), Replaces::Nothing.or_anything_if(force), lang)
    }

    /// The file that is written, with every link followed.
    pub fn file(&self) -> Option<&Path> {
        match &self.target {
            Target::Stream(_) => None,
            Target::Free(path) | Target::Taken(path) => Some(path),
        }
    }

    /// The file that writing would replace.
    pub fn old_file(&self) -> Option<&Path> {
        self.file().filter(|_| matches!(self.target, Target::Taken(_)))
    }

    /// Writes a draft and then renames it, so that a crash or a full disk leaves the old file whole. Gives the
    /// file back open at its end, and marked as in use for as long as it is kept. Close that before opening it
    /// again, since Windows cannot rename over an open file.
    pub fn open(&mut self, contents: &Contents) -> io::Result<File> {
        let fill = |file: &File| {
            let mut writer = BufWriter::with_capacity(1 << 16, file);
            contents(&mut writer).and_then(|()| writer.flush())
        };
        let path = match &self.target {
            Target::Stream(stream) => return fill(stream).and_then(|()| stream.try_clone()),
            Target::Free(path) | Target::Taken(path) => path.clone(),
        };
        let draft = draft_in(folder_of(&path))?;
        let is_alike = fs::metadata(&path).map_or(Ok(()), |old| inherit(draft.as_file(), &old)).is_ok();
        fill(draft.as_file()).and_then(|()| draft.as_file().sync_all())?;
        let file = match self.target {
            Target::Free(_) => draft.persist_noclobber(&path)?,
            _ if is_alike => draft.persist(&path)?,
            // Another user's file stays theirs only if it is written in place.
            _ => {
                let (mut draft, mut file) = (draft.as_file(), File::create(&path)?);
                mark_in_use(&file);
                draft.rewind().and_then(|()| io::copy(&mut draft, &mut file))?;
                file
            }
        };
        self.target = Target::Taken(path);
        Ok(file)
    }

    pub fn write(mut self, lang: Lang, contents: &Contents) -> Result<(), Failure> {
        match self.open(contents) {
            // A closed pipe means that the reader wants no more.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(cannot_write(&self.path, &error, lang))
            }
            _ => Ok(()),
        }
    }
}

pub fn cannot_write(path: &Path, error: &io::Error, lang: Lang) -> Failure {
    if is_standard_stream(path) {
        return Failure::unwritable(say!(lang, CannotPrint, reason = error), None);
    }
    Failure::unwritable(say!(lang, CannotWrite, file = shown(path), reason = error), None)
}

fn ensure_writable(path: &Path, old: &Metadata) -> io::Result<()> {
    if old.permissions().readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }
    File::options().write(true).open(path).map(drop)
}

/// Where a file that does not exist yet would be made. Like a shell, this writes through a dangling link.
fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    match fs::read_link(path) {
        Ok(target) => end_of_links(&folder_of(path).join(target)),
        Err(_) => Ok(fs::canonicalize(folder_of(path))?.join(path.file_name().ok_or(ErrorKind::NotFound)?)),
    }
}

/// A temporary file, marked as in use while it is written. Unmarked drafts were left by a crash, and are removed.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    clear_drafts(folder);
    let create = |path: &Path| {
        let file = File::options().read(true).write(true).create_new(true).open(path)?;
        mark_in_use(&file);
        // If another process cleared it just before the mark, this error has another name tried.
        if path.exists() { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
    };
    tempfile::Builder::new().prefix(DRAFT_PREFIX).rand_bytes(DRAFT_LETTERS).make_in(folder, create)
}

pub fn clear_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.as_encoded_bytes().strip_prefix(DRAFT_PREFIX.as_bytes());
        if letters
            .is_some_and(|rest| rest.len() == DRAFT_LETTERS && rest.iter().all(u8::is_ascii_alphanumeric))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && has_writer(&entry.path()) == Some(false)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn inherit(draft: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let new = draft.metadata()?;
        if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
            fchown(draft, Some(old.uid()), Some(old.gid()))?;
        }
    }
    draft.set_permissions(old.permissions())
}

fn stream_at(path: &Path, found: &Metadata) -> io::Result<Option<File>> {
    // Opened again by name, our own output would be written at a second position, over the first.
    #[cfg(unix)]
    for stream in [duplicate(io::stdout()), duplicate(io::stderr())].into_iter().flatten() {
        use std::os::unix::fs::MetadataExt;
        if stream.metadata().is_ok_and(|own| (own.dev(), own.ino()) == (found.dev(), found.ino())) {
            return Ok(Some(stream));
        }
    }
    let is_stream = !found.is_file() || path.starts_with("/dev/fd") || path.starts_with("/proc");
    is_stream.then(|| File::options().append(true).open(path)).transpose()
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
