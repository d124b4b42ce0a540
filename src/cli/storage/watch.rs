//! `play --watch`: reloads the world when its files change.
//!
//! It polls the files by name. That is cheap for the few that a world has, needs nothing from the platform, and
//! is not fooled by editors that save by renaming.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::World;
use crate::base::lang::{Lang, say};
use crate::cli::failure::Failure;
use crate::cli::storage::worlds::{Opened, WorldSource};

pub const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// `None` while a file is missing.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    /// What the last poll saw, if it saw a change.
    unsettled: Option<Vec<Stamp>>,
    lang: Lang,
}

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).and_then(|data| Ok((data.modified()?, data.len()))).ok()
}

impl Watch {
    pub fn new(opened: &Opened, lang: Lang) -> Result<Watch, Failure> {
        if !matches!(opened.origin, WorldSource::File(_)) {
            return Err(Failure::new(say!(lang, NothingToWatch)));
        }
        let mut files = Vec::new();
        // The world is already loaded. Loading it again only finds out which files to watch.
        let _ =
            opened.origin.load(&opened.grid, lang, &mut |path| files.push((path.to_owned(), stamp(path))));
        Ok(Watch { files, unsettled: None, lang })
    }

    fn changed(&self) -> Option<Vec<Stamp>> {
        let now: Vec<Stamp> = self.files.iter().map(|(path, _)| stamp(path)).collect();
        self.files.iter().map(|(_, stamp)| stamp).ne(&now).then_some(now)
    }

    /// Waits for two polls to agree, so as not to read a file that is half saved.
    pub fn poll(&mut self, opened: &Opened) -> Option<Result<World, Failure>> {
        let before = self.unsettled.take();
        self.unsettled = self.changed();
        (before.is_some() && before == self.unsettled).then(|| self.catch_up(opened))?
    }

    /// Loads the world now, if anything has changed.
    pub fn catch_up(&mut self, opened: &Opened) -> Option<Result<World, Failure>> {
        self.changed()?;
        self.files.clear();
        let mut touched = |path: &Path| self.files.push((path.to_owned(), stamp(path)));
        Some(opened.origin.load(&opened.grid, self.lang, &mut touched))
    }
}
