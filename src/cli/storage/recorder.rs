//! `play --transcript`: writes a game down as a test.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use crate::{Lang, Recording, Reply, Session};

use super::output::{Output, cannot_write};
use super::worlds::Opened;
use crate::cli::failure::Failure;

pub struct Recorder {
    file: File,
    path: PathBuf,
    lang: Lang,
    /// The names saved so far. A test will have no other saves.
    pub saves: Vec<Option<String>>,
}

impl Recorder {
    pub fn create(
        mut output: Output,
        opened: &Opened,
        session: &Session,
        lang: Lang,
    ) -> Result<Recorder, Failure> {
        let opening = Recording::opening(&opened.header_for(&output), session);
        let file = output.open(&|out| out.write_all(opening.as_bytes()));
        let file = file.map_err(|error| cannot_write(&output.path, &error, lang))?;
        Ok(Recorder { file, path: output.path, saves: Vec::new(), lang })
    }

    pub fn record(&mut self, line: &str, reply: &Reply, session: &Session) -> Result<(), Failure> {
        let step = Recording::step(line, reply, session);
        self.file.write_all(step.as_bytes()).map_err(|error| cannot_write(&self.path, &error, self.lang))
    }
}
