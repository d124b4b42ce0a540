//! `play --watch`: reloads the world when its files change.
//!
//! It polls the files by name. That is cheap for the few that a world has, needs nothing from the platform, and
//! is not fooled by editors that save by renaming.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use mazewright::unstable::say;
use mazewright::{Lang, Session};

use crate::failure::Failure;
use crate::problems;
use crate::screen::Look;

use crate::worlds::{Opened, Origin};

pub const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// `None` while a file is missing.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    /// What the last poll saw, if it saw a change.
    unsettled: Option<Vec<Stamp>>,
    lang: Lang,
    look: Look,
}

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).and_then(|data| Ok((data.modified()?, data.len()))).ok()
}

impl Watch {
    pub fn new(opened: &Opened, lang: Lang, look: Look) -> Result<Watch, Failure> {
        if !matches!(opened.origin, Origin::File(_)) {
            return Err(Failure::new(say!(lang, NothingToWatch)));
        }
        let mut files = Vec::new();
        // It has just loaded; this only learns which files it is made of.
        let _ =
            opened.origin.load(&opened.grid, lang, &mut |path| files.push((path.to_owned(), stamp(path))));
        Ok(Watch { files, unsettled: None, lang, look })
    }

    fn changed(&self) -> Option<Vec<Stamp>> {
        let now: Vec<Stamp> = self.files.iter().map(|(path, _)| stamp(path)).collect();
        self.files.iter().map(|(_, stamp)| stamp).ne(&now).then_some(now)
    }

    /// Waits for two polls to agree, so as not to read a file that is half saved.
    pub fn poll(&mut self, opened: &mut Opened, session: &mut Session) -> Option<String> {
        let before = self.unsettled.take();
        self.unsettled = self.changed();
        (before.is_some() && before == self.unsettled).then(|| self.catch_up(opened, session))?
    }

    /// Reloads now if anything has changed, and gives the text to show.
    pub fn catch_up(&mut self, opened: &mut Opened, session: &mut Session) -> Option<String> {
        self.changed()?;
        self.files.clear();
        let lang = self.lang;
        let mut text = Vec::new();
        match opened
            .origin
            .load(&opened.grid, lang, &mut |path| self.files.push((path.to_owned(), stamp(path))))
        {
            Ok(world) => {
                opened.world = Arc::new(world);
                self.look.write_reply(&mut text, &session.reload(Arc::clone(&opened.world))).ok()?;
            }
            Err(Failure::Problems(_, found)) => {
                let rendered = found
                    .iter()
                    .map(|problem| problems::render(problem, lang, None) + "\n")
                    .collect::<String>()
                    + &say!(lang, ReloadFailed)
                    + "\n";
                text = if self.look.has_colour {
                    rendered
                } else {
                    anstream::adapter::strip_str(&rendered).to_string()
                }
                .into();
            }
            Err(Failure::Output(_)) => {}
        }
        Some(format!("\n{}", String::from_utf8_lossy(&text)))
    }
}
