//! `play --transcript`: writes a game down as a test.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use mazewright::unstable::Transcript;
use mazewright::{Lang, Reply, Session};

use super::output::{Output, cannot_write};
use super::worlds::Opened;
use crate::failure::Failure;

pub struct Recorder {
    file: File,
    path: PathBuf,
    lang: Lang,
    /// The names saved so far. A test will have no other saves.
    pub saves: Vec<Option<String>>,
}

impl Recorder {
    pub fn create(mut output: Output, opened: &Opened, lang: Lang) -> Result<Recorder, Failure> {
        let opening = Transcript::recorded_opening(
            &opened.transcript_header_for(&output),
            lang,
            &Session::new(opened.world.clone(), lang).opening(),
        );
        let file = output.open(&|out| out.write_all(opening.as_bytes()));
        let file = file.map_err(|error| cannot_write(&output.path, &error, lang))?;
        Ok(Recorder { file, path: output.path, saves: Vec::new(), lang })
    }

    pub fn record(&mut self, line: &str, reply: &Reply, session: &Session) -> Result<(), Failure> {
        // Some replies depend on the window, on `--plain` or on where saves live, and so would not come out the same in a test.
        let reply = if session.was_reply_portable() { reply } else { &Reply::default() };
        let step = if line.trim().is_empty() {
            String::new()
        } else {
            Transcript::recorded_step(line, reply, session.outcome())
        };
        self.file.write_all(step.as_bytes()).map_err(|error| cannot_write(&self.path, &error, self.lang))
    }
}
