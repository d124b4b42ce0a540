//! Where saves and journals live, and how they are named and found.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use etcetera::BaseStrategy;
use mazewright::unstable::{Header, MAX_LOG_BYTES, MoveLog, Playback, nearest, quotable, say};
use mazewright::{Lang, Outcome, Session};

use crate::failure::Failure;
use crate::files::{self, Existing};
use crate::problems;
use crate::worlds::{Opened, Origin};

const JOURNAL_PREFIX: &str = "journal-";
const JOURNALS_KEPT: usize = 20;

/// Saves are written to the first, and looked for in all.
fn folders() -> Vec<PathBuf> {
    let chosen = std::env::var_os("MAZEWRIGHT_SAVES").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let local = Some(PathBuf::from("saves")).filter(|folder| folder.is_dir());
    let platform = etcetera::base_strategy::choose_native_strategy()
        .map(|base| base.data_dir().join("mazewright").join("saves"));
    [chosen, local, Some(platform.unwrap_or_else(|_| "saves".into()))].into_iter().flatten().collect()
}

/// The logs in a folder, newest first.
fn logs_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut logs: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "log")).collect();
    logs.sort_by_cached_key(|path| {
        std::cmp::Reverse((fs::metadata(path).and_then(|data| data.modified()).ok(), path.clone()))
    });
    logs
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a running game is writing to it.
fn is_in_use(path: &Path) -> bool {
    path.is_file()
        && File::open(path)
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
}

/// A name, never a path, and one that every platform can store.
fn file_name(name: &str, lang: Lang) -> Result<String, Failure> {
    let name = name.trim_matches('"');
    let name = name.strip_suffix(".log").unwrap_or(name);
    let is_allowed = |c: char| c.is_alphanumeric() || " -_.'".contains(c) || !c.is_ascii() && !c.is_control();
    let device = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .to_ascii_lowercase();
    let is_device = cfg!(windows) && ["con", "prn", "aux", "nul", "com", "lpt"].contains(&&*device);
    if name.is_empty()
        || name.len() > 200
        || name.starts_with('.')
        || is_device
        || !name.chars().all(is_allowed)
    {
        return Err(Failure::new(say!(lang, BadSaveName, name = quotable(name))));
    }
    Ok(format!("{name}.log"))
}

fn find(name: &str, lang: Lang) -> Result<PathBuf, Failure> {
    let file = file_name(name, lang)?;
    folders().into_iter().map(|folder| folder.join(&file)).find(|path| path.is_file()).ok_or_else(|| {
        let known = folders().into_iter().flat_map(|folder| logs_in(&folder)).map(|path| stem(&path));
        let known: Vec<String> = known.filter(|name| !name.starts_with(JOURNAL_PREFIX)).take(12).collect();
        let message = say!(lang, NoSuchSave, name = quotable(name));
        match nearest(name, &known) {
            Some(near) => Failure::with_help(message, say!(lang, DidYouMean, name = near)),
            None if known.is_empty() => Failure::new(message),
            None => Failure::with_help(message, say!(lang, SavesAre, names = known.join(", "))),
        }
    })
}

/// Reads a log by its path, or else a save by its name.
pub fn read_log(path: &Path, lang: Lang) -> Result<MoveLog, Failure> {
    let saved = (!path.exists()).then(|| find(&path.to_string_lossy(), lang).ok()).flatten();
    let path = saved.as_deref().unwrap_or(path);
    let bytes = if files::is_standard_stream(path) {
        files::read_standard_input(|_| MAX_LOG_BYTES, lang)
    } else {
        files::read(path, MAX_LOG_BYTES, lang)
    };
    let log = MoveLog::parse(&path.to_string_lossy(), bytes?, lang)?;
    for note in &log.notes {
        problems::note(note, lang);
    }
    Ok(log)
}

/// A log may be written over, but anything else only with `--force`.
fn log_overwriting(path: &Path, force: bool) -> Existing {
    let head = files::head(path);
    Existing::replaced_if(force || head.is_empty() || Header::starts(&head))
}

/// Checks that a log may be written here.
pub fn claim_log(path: &Path, force: bool, lang: Lang) -> Result<Existing, Failure> {
    if is_in_use(path) {
        return Err(Failure::unwritable(say!(lang, LogInUse, file = files::shown(path)), None));
    }
    let existing = log_overwriting(path, force);
    existing.check(path, lang).map(|()| existing)
}

/// The saves of one world.
pub struct Saves<'a> {
    pub opened: &'a Opened,
    pub lang: Lang,
}

impl Saves<'_> {
    /// Whether the file is a log of this world, or of none in particular. `None` if that cannot be told.
    fn owns(&self, path: &Path) -> Option<bool> {
        let head = files::head(path);
        let whole_lines = head.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let log = MoveLog::parse("", head[..whole_lines].to_vec(), self.lang).ok()?;
        let Some(reference) = &log.header.world else { return Some(true) };
        if log.header.matches(&self.opened.world) {
            return Some(true);
        }
        // A world that cannot be found may have been moved and edited, and be this one.
        Origin::of_reference(reference, path, self.lang)
            .ok()
            .map(|origin| origin.is_same(&self.opened.origin))
    }

    pub fn save(&self, name: Option<&str>, session: &Session) -> Result<PathBuf, Failure> {
        let (lang, folder) = (self.lang, folders().swap_remove(0));
        let path = folder.join(file_name(name.unwrap_or(&self.opened.origin.slug()), lang)?);
        if stem(&path).starts_with(JOURNAL_PREFIX)
            || is_in_use(&path)
            || self.owns(&path) != Some(true)
            || log_overwriting(&path, false) == Existing::Keep
        {
            return Err(Failure::new(say!(lang, SaveNameTaken, name = stem(&path))));
        }
        let write = |out: &mut dyn io::Write| {
            write!(out, "{}", self.opened.header_for(&path))?;
            session.commands().try_for_each(|command| writeln!(out, "{command}"))
        };
        let written = fs::create_dir_all(&folder)
            .and_then(|()| files::write_atomically(&path, Existing::Replace, write));
        written.map_err(|error| {
            Failure::new(say!(lang, SaveFailed, file = files::shown(&path), reason = error))
        })?;
        Ok(path)
    }

    /// With no name: the save that was made without one, or else the latest log of this world.
    pub fn load(&self, name: Option<&str>) -> Result<MoveLog, Failure> {
        let path = match name {
            Some(name) => find(name, self.lang)?,
            None => find(&self.opened.origin.slug(), self.lang)
                .ok()
                .or_else(|| self.latest(""))
                .ok_or_else(|| Failure::new(say!(self.lang, NoSavesYet)))?,
        };
        if self.owns(&path) == Some(false) {
            return Err(Failure::new(say!(self.lang, SaveOfAnotherWorld, file = files::shown(&path))));
        }
        read_log(&path, self.lang)
    }

    fn latest(&self, prefix: &str) -> Option<PathBuf> {
        let logs = folders().into_iter().flat_map(|folder| logs_in(&folder));
        let mut candidates =
            logs.filter(|path| stem(path).starts_with(prefix) && !stem(path).starts_with("example-"));
        candidates.find(|path| !is_in_use(path) && self.owns(path) == Some(true))
    }

    /// The name of this world's latest journal, if its game was cut off.
    pub fn interrupted_game(&self) -> Option<String> {
        let path = self.latest(JOURNAL_PREFIX)?;
        let log = read_log(&path, self.lang).ok()?;
        let mut trial = Session::new(self.opened.world.clone(), self.lang);
        trial.play_log(&log, Playback::Silent).ok()?;
        (trial.outcome() == Outcome::Playing && trial.moves() > 0).then(|| stem(&path))
    }

    /// Makes room for a new journal, and gives a path that no other game has.
    pub fn new_journal(&self) -> io::Result<PathBuf> {
        let folder = folders().swap_remove(0);
        fs::create_dir_all(&folder)?;
        let journals = logs_in(&folder)
            .into_iter()
            .filter(|path| stem(path).starts_with(JOURNAL_PREFIX) && Header::starts(&files::head(path)));
        for old in journals.skip(JOURNALS_KEPT - 1).filter(|path| !is_in_use(path)) {
            // One that cannot be removed does no harm.
            let _ = fs::remove_file(old);
        }
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Ok(folder.join(format!(
            "{JOURNAL_PREFIX}{}-{now}-{}.log",
            self.opened.origin.slug(),
            std::process::id()
        )))
    }
}
