//! Where saves and journals live, and how they are named and found.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use etcetera::BaseStrategy;

use super::in_use::is_in_use;
use super::output::{ClaimError, Output, Replaces, cannot_write};
use super::text_file::TextFile;
use super::worlds::{Opened, WorldSource};
use super::{files, paths};
use crate::base::lang::words::{nearest, quotable};
use crate::base::lang::{Lang, say};
use crate::cli::failure::Failure;
use crate::cli::terminal::problems;
use crate::{Header, MoveLog, Outcome, Owner, Playback, Session, WorldRef};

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

fn all_logs() -> impl Iterator<Item = PathBuf> {
    folders().into_iter().flat_map(|folder| logs_in(&folder))
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A name, never a path, and one that every platform can store.
fn file_name(name: &str, lang: Lang) -> Result<String, Failure> {
    let name = name.trim_matches('"');
    let name = name.strip_suffix(".log").unwrap_or(name);
    let is_allowed = |c: char| c.is_alphanumeric() || " -_.'".contains(c) || !c.is_ascii() && !c.is_control();
    let before_dot = name.split('.').next().unwrap_or_default();
    let device = before_dot.trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_lowercase();
    let is_device = cfg!(windows) && ["con", "prn", "aux", "nul", "com", "lpt"].contains(&&*device);
    let is_portable = (1..=200).contains(&name.len()) && !is_device && name.chars().all(is_allowed);
    if !is_portable || name.starts_with('.') {
        return Err(Failure::new(say!(lang, BadSaveName, name = quotable(name))));
    }
    Ok(format!("{name}.log"))
}

fn find(name: &str, lang: Lang) -> Result<PathBuf, Failure> {
    let file = file_name(name, lang)?;
    folders().into_iter().map(|folder| folder.join(&file)).find(|path| path.is_file()).ok_or_else(|| {
        let known = all_logs().map(|path| stem(&path));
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
fn read_log(path: &Path, lang: Lang) -> Result<MoveLog, Failure> {
    let saved = (!path.exists()).then(|| find(&path.to_string_lossy(), lang).ok()).flatten();
    let path = saved.as_deref().unwrap_or(path);
    let bytes = if paths::is_standard_stream(path) {
        files::read_standard_input(|_| MoveLog::MAX_BYTES, lang)
    } else {
        files::read(path, MoveLog::MAX_BYTES, lang)
    };
    let log = MoveLog::parse(&paths::to_text(path), bytes?, lang)?;
    problems::notes(log.notes(), lang);
    Ok(log)
}

/// As [`read_log`], for a log that is named on the command line.
pub fn read_game(path: &Path, lang: Lang) -> Result<MoveLog, Failure> {
    let log = read_log(path, lang)?;
    if log.may_be_cut_short() {
        problems::note(&say!(lang, LogMayBeCutShort, file = paths::shown(path)), lang);
    }
    Ok(log)
}

/// The saves of one world.
pub struct Saves {
    pub opened: Opened,
    pub lang: Lang,
    /// By loading a save, the player has said that it belongs here.
    loaded: Vec<PathBuf>,
}

impl Saves {
    pub fn new(opened: Opened, lang: Lang) -> Saves {
        Saves { opened, lang, loaded: Vec::new() }
    }

    pub fn owner(&self, path: &Path) -> Owner {
        let (head, own) = (files::head(path), &self.opened.origin);
        let whole_lines = head.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let Ok(log) = MoveLog::parse("", head[..whole_lines].to_vec(), self.lang) else {
            return Owner::Unknown;
        };
        let Some(reference) =
            log.header().world.as_ref().filter(|_| !log.header().is_stamped_by(&self.opened.world))
        else {
            return Owner::This;
        };
        let was_moved_here = |old: PathBuf, new: &Path| {
            old.file_name() == new.file_name()
                && (WorldSource::File(old).slug() == own.slug() || self.fits(path))
        };
        match (WorldSource::of_reference(reference, path, self.lang), reference, own) {
            (Ok(origin), ..) if origin.is_same(own) => Owner::This,
            (Ok(_), ..) => Owner::Other,
            _ if fs::canonicalize(path).is_ok_and(|path| self.loaded.contains(&path)) => Owner::This,
            (_, WorldRef::File { absolute, .. }, WorldSource::File(new))
                if was_moved_here(paths::from_text(absolute), new) =>
            {
                Owner::This
            }
            (_, WorldRef::File { .. }, WorldSource::File(_)) => Owner::Unknown,
            _ => Owner::Other,
        }
    }

    /// The game in a log, if this world gives it back whole.
    fn replayed(&self, path: &Path) -> Option<Session> {
        let mut trial = Session::new(self.opened.world.clone(), self.lang);
        let log =
            MoveLog::parse("", files::read(path, MoveLog::MAX_BYTES, self.lang).ok()?, self.lang).ok()?;
        trial.play_log(&log, Playback::Silent).ok().map(|()| trial)
    }

    fn fits(&self, path: &Path) -> bool {
        self.replayed(path).is_some()
    }

    pub fn save(&self, name: Option<&str>, session: &Session) -> Result<PathBuf, Failure> {
        let (lang, folder) = (self.lang, folders().swap_remove(0));
        let path = folder.join(file_name(name.unwrap_or(&self.opened.origin.slug()), lang)?);
        let write = || {
            fs::create_dir_all(&folder)?;
            let mut output = Output::try_claim(&path, Replaces::Log)?;
            if stem(&path).starts_with(JOURNAL_PREFIX) || self.owner(&path) != Owner::This {
                return Err(ClaimError::Occupied);
            }
            let log = session.write_log(&self.opened.header_for(&output));
            Ok(output.open(&|out| out.write_all(log.as_bytes()))?)
        };
        match write() {
            Ok(_) => Ok(path),
            Err(ClaimError::Io(error)) => {
                Err(Failure::new(say!(lang, SaveFailed, file = paths::shown(&path), reason = error)))
            }
            Err(_) => Err(Failure::new(say!(lang, SaveNameTaken, name = stem(&path)))),
        }
    }

    /// With no name: the save that was made without one, or else the latest log that is, or may be, of this world.
    pub fn load(&mut self, name: Option<&str>) -> Result<MoveLog, Failure> {
        let path = match name {
            Some(name) => find(name, self.lang)?,
            None => find(&self.opened.origin.slug(), self.lang)
                .ok()
                .or_else(|| self.newest("", Owner::This).next())
                .or_else(|| self.newest("", Owner::Unknown).find(|path| self.fits(path)))
                .ok_or_else(|| Failure::new(say!(self.lang, NoSavesYet)))?,
        };
        let log = read_log(&path, self.lang)?;
        match self.owner(&path) {
            Owner::Other => {
                return Err(Failure::new(say!(self.lang, SaveOfAnotherWorld, file = paths::shown(&path))));
            }
            Owner::Unknown if log.records_position() && self.fits(&path) => self.adopt(&log),
            _ => {}
        }
        Ok(log)
    }

    /// The saves and journals that are, or may be, of this world.
    pub fn names(&self) -> Vec<String> {
        all_logs()
            .filter(|path| !is_in_use(path) && self.owner(path) != Owner::Other)
            .map(|path| stem(&path))
            .collect()
    }

    /// Takes a log whose world cannot be found to be this world's.
    pub fn adopt(&mut self, log: &MoveLog) {
        self.loaded.extend(fs::canonicalize(paths::from_text(log.name())));
    }

    /// Claims the file of `--log`. Like a save, it is not taken from another world.
    pub fn claim_log(&self, path: &Path, force: bool) -> Result<Output, Failure> {
        let lang = self.lang;
        let output = Output::claim(path, Replaces::Log.or_anything_if(force), lang)?;
        if !force && output.old_file().is_some() && self.owner(path) != Owner::This {
            let message = say!(lang, LogOfAnotherWorld, file = paths::shown(path));
            return Err(Failure::unwritable(message, Some(say!(lang, UseForce))));
        }
        Ok(output)
    }

    /// Copies the game that `output` would replace to a journal, unless the new `moves` begin with all of its own.
    pub fn keep_replaced(
        &self,
        output: &Output,
        moves: impl Iterator<Item = String>,
        force: bool,
    ) -> Result<(), Failure> {
        let (lang, file) = (self.lang, paths::shown(&output.path));
        let Some(path) = output.old_file() else { return Ok(()) };
        let would_be_lost = match self.replayed(path) {
            Some(old) => !old.commands().eq(moves.take(old.moves())),
            None => Header::starts(&files::head(path)),
        };
        if !would_be_lost {
            return Ok(());
        }
        // The old log is opened first, since it may itself be the old journal that a new one pushes out.
        let kept = File::open(path).and_then(|old| {
            let mut journal = self.new_journal()?;
            journal.open(&|out| io::copy(&mut &old, out).map(drop)).map(|_| stem(&journal.path))
        });
        match kept {
            Ok(name) => problems::note(&say!(lang, ReplacedGameKept, file = file, name = name), lang),
            Err(error) => {
                let message = say!(lang, ReplacedGameNotKept, file = file, reason = error);
                if !force {
                    return Err(Failure::unwritable(message, Some(say!(lang, UseForce))));
                }
                problems::warn(&message, lang);
            }
        }
        Ok(())
    }

    fn newest(&self, prefix: &str, owner: Owner) -> impl Iterator<Item = PathBuf> {
        all_logs()
            .filter(move |path| stem(path).starts_with(prefix) && !stem(path).starts_with("example-"))
            .filter(move |path| !is_in_use(path) && self.owner(path) == owner)
    }

    /// The name of this world's latest journal, if its game was cut off.
    pub fn interrupted_game(&self) -> Option<String> {
        let path = self.newest(JOURNAL_PREFIX, Owner::This).next()?;
        let game = self.replayed(&path)?;
        (game.outcome() == Outcome::Playing && game.moves() > 0).then(|| stem(&path))
    }

    /// Makes room for a new journal, under a name that no other game has.
    pub fn new_journal(&self) -> io::Result<Output> {
        let folder = folders().swap_remove(0);
        fs::create_dir_all(&folder)?;
        let journals = logs_in(&folder)
            .into_iter()
            .filter(|path| stem(path).starts_with(JOURNAL_PREFIX) && Header::starts(&files::head(path)));
        for old in journals.skip(JOURNALS_KEPT - 1).filter(|path| !is_in_use(path)) {
            // One that cannot be removed does no harm.
            let _ = fs::remove_file(old);
        }
        self.claim_new(&folder, JOURNAL_PREFIX, "log")
    }

    pub fn new_script(&self) -> Result<TextFile, Failure> {
        let folder = folders().swap_remove(0);
        let claimed = fs::create_dir_all(&folder).and_then(|()| self.claim_new(&folder, "script-", "txt"));
        TextFile::create(claimed.map_err(|error| cannot_write(&folder, &error, self.lang))?, "", self.lang)
    }

    fn claim_new(&self, folder: &Path, prefix: &str, extension: &str) -> io::Result<Output> {
        let (slug, process) = (self.opened.origin.slug(), std::process::id());
        let mut time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        loop {
            let path = folder.join(format!("{prefix}{slug}-{time}-{process}.{extension}"));
            match Output::try_claim(&path, Replaces::Nothing) {
                Ok(output) => return Ok(output),
                Err(ClaimError::Io(error)) => return Err(error),
                Err(ClaimError::Occupied | ClaimError::InUse) => time += 1,
            }
        }
    }
}
