//! `play --transcript`: writes a game down as a test.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use mazewright::unstable::Transcript;
use mazewright::{Lang, Reply, Session};

use crate::failure::Failure;
use crate::files::{self, Existing};
use crate::worlds::Opened;

pub struct Recorder {
    file: File,
    path: PathBuf,
    lang: Lang,
    pub saves: Vec<Option<String>>,
}

impl Recorder {
    /// A transcript may have been edited by hand, so none is overwritten without `force`.
    pub fn create(path: &Path, force: bool, opened: &Opened, lang: Lang) -> Result<Recorder, Failure> {
        let existing = Existing::replaced_if(force || files::head(path).is_empty());
        existing.check(path, lang)?;
        let opening = Transcript::recorded_opening(
            &opened.transcript_header_for(path),
            lang,
            &Session::new(opened.world.clone(), lang).opening(),
        );
        let file = files::write_atomically(path, existing, |out| out.write_all(opening.as_bytes()));
        Ok(Recorder {
            file: file.map_err(|error| files::cannot_write(path, &error, lang))?,
            path: path.to_owned(),
            saves: Vec::new(),
            lang,
        })
    }

    pub fn record(&mut self, line: &str, reply: &Reply, session: &Session) -> Result<(), Failure> {
        // Some replies depend on the window, on `--plain` or on where saves live, and so would not come out the same in a test.
        let reply = if session.was_reply_portable() { reply } else { &Reply::default() };
        let step = if line.trim().is_empty() {
            String::new()
        } else {
            Transcript::recorded_step(line, reply, session.outcome())
        };
        self.file
            .write_all(step.as_bytes())
            .map_err(|error| files::cannot_write(&self.path, &error, self.lang))
    }
}
